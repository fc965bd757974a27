import { clamp } from "./numbers.js";

export const INK = "#1c2330";
export const WALL = "#66788a";
export const FLOOR = "#f4f6f8";
export const PLAYER = "#00b0f0";
export const THING = "#1558d6";
export const HAZARD = "#12805c";
export const GOAL = "#2fc42f";

// Okabe and Ito's colours, which stay apart with colour blindness.
export const SERIES = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

// The same scales as the pictures have: see colour.h.
const HEAT = [0xfcfdbf, 0xfec287, 0xfb8761, 0xe55064, 0xb5367a, 0x812581, 0x4f127b, 0x1c1044];
const CHANGE = [0x08458a, 0x5aa7dc, 0xffffff, 0xf5a04a, 0x8f3500];

// The darkest colour starts here, so that one extreme cell does not wash out the rest.
const TOP_QUANTILE = 0.99;
const WIDEST_CHANGE = 3; // doublings

/**
 * @param {number[]} stops
 * @param {number} level From 0 to 1.
 */
function along(stops, level) {
  const place = clamp(level, 0, 1) * (stops.length - 1);
  const below = Math.min(Math.floor(place), stops.length - 2);
  return [16, 8, 0].map((shift) => {
    const [from, to] = [stops[below], stops[below + 1]].map((stop) => (stop >> shift) & 255);
    return Math.round(from + (to - from) * (place - below));
  });
}

/** @param {number} level */
export const heatColour = (level) => along(HEAT, level);

/** @param {number[]} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

/** Maps a layer's values to colours. */
export class Scale {
  /**
   * @param {number[]} values
   * @param {boolean} isChange
   */
  constructor(values, isChange) {
    const sorted = values.filter((value) => value > 0).sort((a, b) => a - b);
    this.isChange = isChange;
    this.top = sorted[Math.floor(TOP_QUANTILE * sorted.length)] ?? 0;
    this.isClipped = (sorted.at(-1) ?? 0) > this.top;
  }

  /** @param {number} value */
  level(value) {
    if (this.isChange) return 0.5 + clamp(value / WIDEST_CHANGE, -1, 1) / 2;
    return this.top > 0 ? Math.sqrt(Math.min(1, value / this.top)) : 0;
  }

  /** @param {number} level */
  valueAt(level) {
    return this.isChange ? (2 * level - 1) * WIDEST_CHANGE : this.top * level * level;
  }

  /** @param {number} level */
  colourAt(level) {
    return along(this.isChange ? CHANGE : HEAT, level);
  }

  /**
   * How much a value hides of the art under it.
   * @param {number} value
   */
  cover(value) {
    const level = this.level(value);
    if (this.isChange) return value === 0 ? 0.25 : 0.9;
    return 0.4 + 0.55 * Math.min(1, 2 * level);
  }
}
