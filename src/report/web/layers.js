import { shown, unpack, unpackRows } from "./numbers.js";

/** @import { LayerData, MapData } from "./types" */

// A cell's danger over all play counts for this many deaths beside those of one persona or period.
const WHOLE_RUN_DEATHS = 1;

/** The values of the map's layers, under the reader's filters. */
export class Layers {
  /** @param {MapData} map */
  constructor(map) {
    this.map = map;
    this.cells = unpack(map.cells);
    this.places = new Map(this.cells.map((cell, place) => [cell, place]));
    this.layers = map.layers.map((data) => ({
      data,
      values: unpack(data.values),
      low: unpack(data.low),
      high: unpack(data.high),
      thin: new Set(unpack(data.thin)),
    }));
    this.deaths = unpackRows(map.deaths?.rows ?? "", 10).map(
      ([place, x, y, killerX, killerY, killer, cause, persona, period, weight]) => ({
        place,
        x,
        y,
        killerX,
        killerY,
        killer,
        cause,
        persona,
        period,
        weight: Number.isNaN(weight) ? 1 : weight,
      }),
    );
    this.exposure = (map.deaths?.exposure ?? []).map(unpack);
    this.periods = map.deaths?.periods.length ?? 0;
    // Below 0, a filter lets all pass.
    this.filter = { killer: -1, cause: -1, persona: -1, from: 0, to: this.periods - 1 };
    this.refresh();
  }

  get limitsPlay() {
    const { persona, from, to } = this.filter;
    return persona >= 0 || from > 0 || to < this.periods - 1;
  }

  get isFiltered() {
    return this.limitsPlay || this.filter.killer >= 0 || this.filter.cause >= 0;
  }

  /**
   * @param {number} persona
   * @param {number} period
   */
  isInPlay(persona, period) {
    const { filter } = this;
    const isInTime = this.periods === 0 || (period >= filter.from && period <= filter.to);
    return isInTime && (filter.persona < 0 || persona === filter.persona);
  }

  /**
   * The place in `cells` of the cell at a point, if it has any data.
   * @param {number} x
   * @param {number} y
   */
  placeAt(x, y) {
    const { origin, tile, block, columns } = this.map;
    const column = Math.floor((x - origin[0]) / tile[0] / block);
    const row = Math.floor((y - origin[1]) / tile[1] / block);
    return column < 0 || column >= columns ? undefined : this.places.get(row * columns + column);
  }

  /** After a change to `filter`. */
  refresh() {
    const { killer, cause } = this.filter;
    const zeros = () => this.cells.map(() => 0);
    const [inPlay, deaths, killers, seconds] = [zeros(), zeros(), zeros(), zeros()];
    this.passing = this.deaths.filter((death) => {
      if (!this.isInPlay(death.persona, death.period)) return false;
      inPlay[death.place] += death.weight;
      if ((killer >= 0 && death.killer !== killer) || (cause >= 0 && death.cause !== cause))
        return false;
      deaths[death.place] += death.weight;
      const post = this.placeAt(death.killerX, death.killerY);
      if (post !== undefined) killers[post] += death.weight;
      return true;
    });
    this.exposure.forEach((slice, index) => {
      if (!this.isInPlay(Math.floor(index / this.periods), index % this.periods)) return;
      slice.forEach((time, place) => (seconds[place] += time || 0));
    });
    this.current = this.layers.map(({ data, values }) =>
      this.follows(data)
        ? values.map((whole, place) => {
            if (Number.isNaN(whole)) return whole;
            if (data.id === "deaths") return deaths[place];
            if (data.id === "killers") return killers[place];
            if (data.id === "time") return seconds[place] || NaN;
            return this.danger(whole, inPlay[place], deaths[place], seconds[place]);
          })
        : values,
    );
  }

  /**
   * Whether the filters now change a layer.
   * @param {LayerData} layer
   */
  follows(layer) {
    if (layer.id === "time") return this.limitsPlay && this.exposure.length > 0;
    return this.isFiltered && ["danger", "deaths", "killers"].includes(layer.id);
  }

  /**
   * The danger in the chosen play, times the chosen killer's part of the deaths.
   * @param {number} whole
   * @param {number} inPlay
   * @param {number} deaths
   * @param {number} seconds
   */
  danger(whole, inPlay, deaths, seconds) {
    let danger = whole;
    if (this.limitsPlay && this.exposure.length > 0) {
      if (seconds === 0 && inPlay === 0) return NaN;
      danger = whole > 0 ? (inPlay + WHOLE_RUN_DEATHS) / (seconds + WHOLE_RUN_DEATHS / whole) : 0;
    }
    const { killer, cause } = this.filter;
    return killer < 0 && cause < 0 ? danger : danger * (deaths / inPlay || 0);
  }

  /** @param {number} layer */
  valuesOf(layer) {
    return this.current?.[layer] ?? [];
  }

  /**
   * What a layer says of one cell.
   * @param {number} layer
   * @param {number | undefined} place
   */
  describe(layer, place) {
    const { data, low, high, thin } = this.layers[layer];
    const value = place === undefined ? NaN : this.valuesOf(layer)[place];
    if (place === undefined || !Number.isFinite(value)) return data.unknown;
    if (data.isChange)
      return value === 0 ? "no clear change" : `${shown(2 ** value)} times as much`;
    const hasInterval = Number.isFinite(high[place]) && !this.follows(data);
    const interval = hasInterval ? ` (${shown(low[place])} to ${shown(high[place])})` : "";
    return shown(value) + interval + (thin.has(place) ? ", from little play" : "");
  }
}
