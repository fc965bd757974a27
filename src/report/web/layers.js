import { formatNumber, unpack, unpackRows } from "./numbers.js";

/** @import { LayerData, MapData } from "./types" */

// The danger under a filter leans toward the cell's danger in all play, which weighs as this many deaths.
const PRIOR_DEATHS = 1;

/** The values of the map's layers, under the reader's filters. */
export class Layers {
  /** @param {MapData} map */
  constructor(map) {
    this.map = map;
    this.cells = unpack(map.cells);
    this.slots = new Map(this.cells.map((cell, slot) => [cell, slot]));
    this.layers = map.layers.map((data) => ({
      data,
      values: unpack(data.values),
      low: unpack(data.low),
      high: unpack(data.high),
      thin: new Set(unpack(data.thin)),
    }));
    this.deaths = unpackRows(map.deaths?.rows ?? "", 10).map(
      ([slot, x, y, killerX, killerY, killer, cause, persona, period, weight]) => ({
        slot,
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
    const { killers = [], causes = [], personaTitle = "", personas = [] } = map.deaths ?? {};
    /** @type {{ key: "killer" | "cause" | "persona", title: string, names: string[] }[]} */
    this.choices = [
      { key: "killer", title: "Killer", names: killers },
      { key: "cause", title: "Cause", names: causes },
      { key: "persona", title: personaTitle, names: personas },
    ];
    // A filter of -1 lets every death pass.
    this.filter = { killer: -1, cause: -1, persona: -1, from: 0, to: this.periods - 1 };
    this.refresh();
  }

  get filtersPlay() {
    const { persona, from, to } = this.filter;
    return persona >= 0 || from > 0 || to < this.periods - 1;
  }

  get isFiltered() {
    return this.filtersPlay || this.filter.killer >= 0 || this.filter.cause >= 0;
  }

  /** Says what the filters let pass: 'the killer "bat", from 10 s'. */
  get filterText() {
    const { filter } = this;
    const periods = this.map.deaths?.periods ?? [];
    return [
      ...this.choices
        .filter(({ key }) => filter[key] >= 0)
        .map(({ key, title, names }) => `the ${title.toLowerCase()} "${names[filter[key]]}"`),
      ...(filter.from > 0 ? [`from ${periods[filter.from]}`] : []),
      ...(filter.to < this.periods - 1 ? [`until ${periods[filter.to + 1]}`] : []),
    ].join(", ");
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
   * Returns the slot (the index in `cells`) of the cell at a point, if that cell has any data.
   * @param {number} x
   * @param {number} y
   */
  slotAt(x, y) {
    const { origin, tile, block, columns } = this.map;
    const column = Math.floor((x - origin[0]) / tile[0] / block);
    const row = Math.floor((y - origin[1]) / tile[1] / block);
    return column < 0 || column >= columns ? undefined : this.slots.get(row * columns + column);
  }

  /** Recomputes the layers' values. Call it after changing `filter`. */
  refresh() {
    const { killer, cause } = this.filter;
    const zeros = () => this.cells.map(() => 0);
    const [all, inPlay, deaths, killers] = [zeros(), zeros(), zeros(), zeros()];
    const [allSeconds, seconds] = [zeros(), zeros()];
    this.passing = this.deaths.filter((death) => {
      all[death.slot] += death.weight;
      if (!this.isInPlay(death.persona, death.period)) return false;
      inPlay[death.slot] += death.weight;
      if ((killer >= 0 && death.killer !== killer) || (cause >= 0 && death.cause !== cause))
        return false;
      deaths[death.slot] += death.weight;
      const killerSlot = this.slotAt(death.killerX, death.killerY);
      if (killerSlot !== undefined) killers[killerSlot] += death.weight;
      return true;
    });
    this.exposure.forEach((slice, index) => {
      const isInPlay = this.isInPlay(Math.floor(index / this.periods), index % this.periods);
      slice.forEach((time, slot) => {
        allSeconds[slot] += time || 0;
        if (isInPlay) seconds[slot] += time || 0;
      });
    });
    this.current = this.layers.map(({ data, values }) =>
      this.isAffected(data)
        ? values.map((whole, slot) => {
            if (Number.isNaN(whole)) return whole;
            if (data.source === "deaths") return deaths[slot];
            if (data.source === "killers") return killers[slot];
            if (data.source === "exposure") return seconds[slot] || NaN;
            const timeShare = seconds[slot] / allSeconds[slot] || 0;
            return whole * this.dangerFactor(all[slot], inPlay[slot], deaths[slot], timeShare);
          })
        : values,
    );
  }

  /**
   * Returns whether the current filters change a layer.
   * @param {LayerData} layer
   */
  isAffected(layer) {
    if (layer.source === "exposure") return this.filtersPlay && this.exposure.length > 0;
    return this.isFiltered && layer.source !== "none";
  }

  /**
   * Returns what the filters multiply a cell's danger by. It is 1 where they let everything pass, so
   * that one cell never has two dangers for the same play.
   * @param {number} all The cell's deaths.
   * @param {number} inPlay Those of the chosen persona and time.
   * @param {number} passing Those of them that are by the chosen killer and cause.
   * @param {number} timeShare The chosen persona's and time's share of the cell's exposure.
   */
  dangerFactor(all, inPlay, passing, timeShare) {
    // Without exposure there are only counts, and every filter takes its share of them.
    if (this.exposure.length === 0) return passing / all || 0;
    let factor = 1;
    if (this.filtersPlay) {
      if (timeShare === 0 && inPlay === 0) return NaN;
      if (timeShare > 0) factor = (inPlay + PRIOR_DEATHS) / (all * timeShare + PRIOR_DEATHS);
    }
    const { killer, cause } = this.filter;
    return killer < 0 && cause < 0 ? factor : factor * (passing / inPlay || 0);
  }

  /** @param {number} layer */
  valuesOf(layer) {
    return this.current?.[layer] ?? [];
  }

  /**
   * Returns the tooltip's text for a layer's value in one cell.
   * @param {number} layer
   * @param {number | undefined} slot
   */
  describe(layer, slot) {
    const { data, low, high, thin } = this.layers[layer];
    const value = slot === undefined ? NaN : this.valuesOf(layer)[slot];
    if (slot === undefined || !Number.isFinite(value)) return data.unknown;
    if (data.isChange)
      return value === 0 ? "no clear change" : `${formatNumber(2 ** value, 2)} times as much`;
    const hasInterval = Number.isFinite(high[slot]) && !this.isAffected(data);
    const interval = hasInterval
      ? ` (${formatNumber(low[slot])} to ${formatNumber(high[slot])})`
      : "";
    return formatNumber(value) + interval + (thin.has(slot) ? ", from little play" : "");
  }
}
