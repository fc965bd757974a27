import { palette } from "./data.js";
import { drawLabel, strokeWithRim } from "./icons.js";
import { pairOf, unpackRows } from "./numbers.js";

/** @import { MapData, Pair } from "./types" */
/** @import { Viewport } from "./viewport.js" */

// A number stands off from its place, so that it does not hide the colour there. All in screen pixels.
const NUMBER_RADIUS = 10;
const NUMBER_DISTANCES = [18, 36, 54]; // These are from the pointer's tip.
const WIDEST_POINTER_GAP = 8; // The tip stops this short of the centre, or at the edge of a small cell.
const NUMBER_DIRECTIONS = [0, 1, -1, 2, -2, 3, -3, 4]; // eighths of a turn from straight up

const NEIGHBOURS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** The places of the findings, which the map outlines and numbers. */
export class Findings {
  /** @param {MapData} map */
  constructor(map) {
    this.map = map;
    this.cells = map.findings.map((cells) => unpackRows(cells, 2));
    this.cellSets = this.cells.map((cells) => new Set(cells.map(String)));
    this.chosen = 0;
  }

  /** @param {number} finding */
  centreOf(finding) {
    const { origin, tile } = this.map;
    const first = this.cells[finding]?.[0];
    return first && pairOf((axis) => origin[axis] + (first[axis] + 0.5) * tile[axis]);
  }

  /**
   * Returns the first finding whose place holds a point, or -1.
   * @param {Pair} point
   */
  at(point) {
    const { origin, tile } = this.map;
    const cell = String(pairOf((axis) => Math.floor((point[axis] - origin[axis]) / tile[axis])));
    return this.cellSets.findIndex((cells) => cells.has(cell));
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   */
  drawOutline(ctx, pixel) {
    const { origin, tile } = this.map;
    ctx.beginPath();
    for (const [x, y] of this.cells[this.chosen] ?? []) {
      for (const [dx, dy] of NEIGHBOURS) {
        if (this.cellSets[this.chosen].has(String([x + dx, y + dy]))) continue;
        ctx.moveTo(
          origin[0] + (x + (1 + dx + dy) / 2) * tile[0],
          origin[1] + (y + (1 + dy + dx) / 2) * tile[1],
        );
        ctx.lineTo(
          origin[0] + (x + (1 + dx - dy) / 2) * tile[0],
          origin[1] + (y + (1 + dy - dx) / 2) * tile[1],
        );
      }
    }
    strokeWithRim(ctx, palette.text, 1.5 * pixel);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx In screen pixels.
   * @param {Viewport} view
   */
  drawNumbers(ctx, view) {
    const { room } = view;
    const places = this.cells.flatMap((_, finding) => {
      const centre = this.centreOf(finding);
      const at = centre && view.toScreen(centre);
      return at && view.isInPane(at) ? [{ finding, at }] : [];
    });
    const gap = Math.min(WIDEST_POINTER_GAP, (this.map.tile[1] * view.scale) / 2);
    const taken = places.map(({ at }) => at);
    const isFree = (/** @type {Pair} */ spot) =>
      view.isInPane([spot[0], spot[1] - NUMBER_RADIUS]) &&
      spot.every((at, axis) => at > NUMBER_RADIUS && at < room[axis] - NUMBER_RADIUS) &&
      taken.every(([x, y]) => Math.hypot(x - spot[0], y - spot[1]) >= 2 * NUMBER_RADIUS);
    const numbers = places.map(({ finding, at }) => {
      const spots = NUMBER_DISTANCES.flatMap((distance) =>
        NUMBER_DIRECTIONS.map((eighths) => {
          const way = [Math.sin((eighths * Math.PI) / 4), -Math.cos((eighths * Math.PI) / 4)];
          const along = (/** @type {number} */ far) => pairOf((axis) => at[axis] + way[axis] * far);
          return { tip: along(gap), spot: along(gap + distance) };
        }),
      );
      const { tip, spot } = spots.find((place) => isFree(place.spot)) ?? spots[0];
      taken.push(spot);
      ctx.beginPath();
      ctx.moveTo(...tip);
      ctx.lineTo(...spot);
      strokeWithRim(ctx, palette.text, 1.2);
      return { finding, spot };
    });
    // The worst finding is drawn last, so that nothing covers it.
    for (const { finding, spot } of numbers.reverse())
      drawLabel(ctx, String(finding + 1), spot, { background: palette.text, isRound: true });
  }
}
