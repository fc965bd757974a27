import { palette } from "./data.js";
import { clamp } from "./numbers.js";

// A legend labels round values near these levels of the scale, as the PNGs do.
const TICK_LEVELS = [0.24, 0.47, 0.7];
// Black has more contrast than white on a colour whose relative luminance is above this.
const MID_LUMINANCE = 0.179;

/**
 * @param {number[]} stops
 * @param {number} level From 0 to 1.
 */
function sampleGradient(stops, level) {
  const position = clamp(level, 0, 1) * (stops.length - 1);
  const below = Math.min(Math.floor(position), stops.length - 2);
  return [16, 8, 0].map((shift) => {
    const [from, to] = [stops[below], stops[below + 1]].map((stop) => (stop >> shift) & 255);
    return Math.round(from + (to - from) * (position - below));
  });
}

/** @param {number} level */
export const heatColour = (level) => sampleGradient(palette.heatStops, level);

/** @param {number[]} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

/**
 * Returns black or white, whichever is easier to read on a colour, by the formula of WCAG 2.
 * @param {number[]} colour
 */
export function textColourOn(colour) {
  const [red, green, blue] = colour
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > MID_LUMINANCE ? "black" : "white";
}

/** Maps a layer's values to colours, as ColourScale in colour.h does for the PNGs. */
export class Scale {
  /**
   * @param {number[]} values
   * @param {boolean} isChange
   */
  constructor(values, isChange) {
    const sorted = values.filter((value) => value > 0).sort((a, b) => a - b);
    this.isChange = isChange;
    const quantile = sorted[Math.floor(palette.topQuantile * sorted.length)] ?? 0;
    this.top = isChange ? palette.widestChange : quantile;
    this.isClipped = (sorted.at(-1) ?? 0) > this.top;
  }

  /** @param {number} value */
  level(value) {
    if (this.isChange) return 0.5 + clamp(value / this.top, -1, 1) / 2;
    return this.top > 0 ? Math.sqrt(Math.min(1, value / this.top)) : 0;
  }

  /** Returns the values to label in the legend. */
  ticks() {
    if (this.isChange) return [-this.top, -1, 0, 1, this.top];
    const round = TICK_LEVELS.map((level) => Number((this.top * level * level).toPrecision(1)));
    return [0, ...round, this.top];
  }

  /** @param {number} level */
  colourAt(level) {
    return sampleGradient(this.isChange ? palette.changeStops : palette.heatStops, level);
  }

  /**
   * Returns the opacity with which a value is drawn over the level's art.
   * @param {number} value
   */
  opacity(value) {
    const [faintest, strongest] = palette.opacityOverArt;
    if (this.isChange) return value === 0 ? faintest : strongest;
    return faintest + (strongest - faintest) * Math.min(1, 2 * this.level(value));
  }
}
