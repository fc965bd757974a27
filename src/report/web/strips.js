// Fits a whole level on the canvas. As in the PNGs, a long level is cut into strips that are
// stacked, and a tall one into strips that stand side by side.

/** @import { MapData, Pair } from "./types" */

/**
 * A part of the canvas that shows the level at one scale.
 * @typedef {object} Pane
 * @property {Pair} low The pane's top left corner on the canvas.
 * @property {Pair} high Its bottom right corner.
 * @property {Pair} offset Where the level's point (0, 0) would be on the canvas.
 * @property {number} scale The number of screen pixels for each map pixel.
 * @property {string} caption
 */

// These sizes are in screen pixels.
const MARGIN = 10;
const CAPTION_HEIGHT = 18;
const STRIP_GAP = 6;
const LEGIBLE_CELL = 10;

const MOST_STRIPS = 16;
// A level that is nearer to a square than this is easier to read in one piece, however small.
const LEAST_ELONGATION = 2.5;
// One more strip must make the cells this many times as large.
const LEAST_GAIN = 1.1;

/**
 * Works out the largest scale at which that many strips fit.
 * @param {MapData} map
 * @param {Pair} room The canvas's size.
 * @param {number} count
 */
function cut({ size, tile }, room, count) {
  const along = size[1] > size[0] ? 1 : 0;
  const across = 1 - along;
  const cells = Math.round(size[along] / tile[along]);
  const cellsEach = Math.ceil(cells / count);
  const caption = count > 1 ? CAPTION_HEIGHT : 0;
  const gap = STRIP_GAP + (along === 0 ? caption : STRIP_GAP);
  const free = [room[0] - 2 * MARGIN, room[1] - 2 * MARGIN - caption];
  const length = count > 1 ? cellsEach * tile[along] : size[along];
  const scale = Math.max(
    Number.EPSILON,
    Math.min(free[along] / length, (free[across] - (count - 1) * gap) / (count * size[across])),
  );
  const extent = [length * scale, count * (size[across] * scale + gap) - gap];
  if (along === 1) extent.reverse();
  return { count, along, across, cells, cellsEach, caption, gap, free, length, scale, extent };
}

/**
 * Returns the fewest strips that make the cells legible, or else those that come nearest.
 * @param {MapData} map
 * @param {Pair} room
 */
function bestCut(map, room) {
  let best = cut(map, room, 1);
  if (Math.max(...map.size) < LEAST_ELONGATION * Math.min(...map.size)) return best;
  for (let count = 2; count <= MOST_STRIPS && best.scale * map.tile[0] < LEGIBLE_CELL; count++) {
    const next = cut(map, room, count);
    const hasNoEmptyStrip = (count - 1) * next.cellsEach < next.cells;
    if (hasNoEmptyStrip && next.scale >= LEAST_GAIN * best.scale) best = next;
  }
  return best;
}

/**
 * Returns how much of the room's height the whole level takes.
 * @param {MapData} map
 * @param {Pair} room
 */
export function heightNeeded(map, room) {
  const { extent, caption } = bestCut(map, room);
  return extent[1] + caption + 2 * MARGIN;
}

/**
 * @param {MapData} map
 * @param {Pair} room
 * @returns {Pane[]}
 */
export function stripsOf(map, room) {
  const { origin, size } = map;
  const { count, along, across, cells, cellsEach, caption, gap, free, length, scale, extent } =
    bestCut(map, room);
  return Array.from({ length: count }, (_, strip) => {
    /** @type {Pair} */
    const low = [MARGIN + (free[0] - extent[0]) / 2, MARGIN + caption + (free[1] - extent[1]) / 2];
    low[across] += strip * (size[across] * scale + gap);
    /** @type {Pair} */
    const offset = [low[0] - origin[0] * scale, low[1] - origin[1] * scale];
    if (count === 1) return { low: [0, 0], high: room, offset, scale, caption: "" };
    offset[along] -= strip * length * scale;
    /** @type {Pair} */
    const high = [...low];
    high[along] += Math.min(length, size[along] - strip * length) * scale;
    high[across] += size[across] * scale;
    const range = `${strip * cellsEach} to ${Math.min(cells, (strip + 1) * cellsEach) - 1}`;
    return { low, high, offset, scale, caption: `${along === 0 ? "columns" : "rows"} ${range}` };
  });
}
