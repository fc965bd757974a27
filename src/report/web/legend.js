import { css } from "./colour.js";
import { palette } from "./data.js";
import { element, contextOf } from "./dom.js";
import { ICONS, drawIcon } from "./icons.js";
import { formatNumber } from "./numbers.js";

/** @import { Scene } from "./scene.js" */
/** @import { Pair } from "./types" */

const SWATCH = 18; // pixels
const SWATCH_DENSITY = 2; // A swatch has this many pixels for each of the page's, to look sharp.
const SWATCH_LEVEL = 0.4; // A sample of the scale, from 0 to 1.

/**
 * @param {string} text
 * @param {Element} swatch
 */
export const entry = (text, swatch) => element("span", { class: "entry" }, swatch, text);

/** @param {string} background */
export function colourSwatch(background) {
  const swatch = element("i");
  swatch.style.background = background;
  return swatch;
}

/** @param {(ctx: CanvasRenderingContext2D, centre: Pair) => void} draw */
export function drawnSwatch(draw) {
  const side = SWATCH * SWATCH_DENSITY;
  const swatch = element("canvas", { width: side, height: side, "aria-hidden": "true" });
  const ctx = contextOf(swatch);
  ctx.scale(SWATCH_DENSITY, SWATCH_DENSITY);
  draw(ctx, [SWATCH / 2, SWATCH / 2]);
  return swatch;
}

/** @param {string} colour */
const hatchedSwatch = (colour) =>
  colourSwatch(`repeating-linear-gradient(135deg, ${colour} 0 4px, ${palette.hatch} 4px 5px)`);

/** @param {Scene} scene */
function scaleBar({ scale }) {
  if (!scale.isChange && scale.top === 0)
    return entry("none anywhere", colourSwatch(css(scale.colourAt(0))));
  const bar = element("div", { class: "scale" });
  const stops = Array.from({ length: 15 }, (_, stop) => css(scale.colourAt(stop / 14)));
  bar.style.backgroundImage = `linear-gradient(to right, ${stops.join()})`;
  for (const value of scale.ticks()) {
    const level = scale.level(value);
    const more = level === 1 && scale.isClipped ? "+" : "";
    const factor = `${value < 0 ? "÷" : "×"}${formatNumber(2 ** Math.abs(value), 2)}`;
    const mark = element("span", {}, scale.isChange ? factor : formatNumber(value) + more);
    mark.style.left = `${100 * level}%`;
    bar.append(mark);
  }
  return bar;
}

/** @param {Scene} scene */
export function legendOf(scene) {
  const { map, layers, level, shows } = scene;
  const layer = map.layers[scene.layer];
  const key = element("div", { class: "key" });
  if (layer) {
    key.append(
      scene.showsArt
        ? element("span", {}, `no colour: ${layer.unknown}`)
        : entry(layer.unknown, hatchedSwatch(palette.floor)),
    );
    if (layers.layers[scene.layer].thin.size > 0)
      key.append(
        entry(
          "little play, so a rough value",
          hatchedSwatch(css(scene.scale.colourAt(SWATCH_LEVEL))),
        ),
      );
  }
  const has = (/** @type {string} */ cell) =>
    (shows.walls || !scene.showsArt) && level.terrain.some((row) => row.includes(cell));
  if (has("#")) key.append(entry("wall", colourSwatch(palette.wall)));
  if (has("~")) key.append(entry("pit or water", colourSwatch(palette.pit)));
  if (has("^"))
    key.append(
      entry(
        "hazard cell",
        colourSwatch(`conic-gradient(from 150deg at top, ${palette.hazard} 60deg, white 0)`),
      ),
    );
  if (shows.lines)
    key.append(element("span", {}, "lines run from the killer to a dot on the victim"));
  for (const [kind, { name }] of Object.entries(ICONS)) {
    if (shows.marks && level.marks.some((mark) => mark.kind === kind))
      key.append(
        entry(
          name,
          drawnSwatch((ctx, at) => drawIcon(ctx, kind, at, 1)),
        ),
      );
  }
  if (!layer) return [key];

  const notes = [layer.advice];
  if (map.block > 1) notes.push(`Each square here is ${map.block} by ${map.block} cells.`);
  if (layer.scaleGroup) notes.push("Before and after share this scale.");
  if (layers.isFiltered && !layers.isAffected(layer))
    notes.push("The filters do not change this layer.");
  if (layers.isFiltered && !map.deaths?.isWhole)
    notes.push("Filtered values are estimates, from a sample of the deaths.");
  const unit = layer.unit + (layers.isAffected(layer) ? `, only ${layers.filterText}` : "");
  const heading = element("div", { class: "unit" }, element("b", {}, unit), scaleBar(scene));
  return [heading, key, element("p", { class: "faint" }, notes.join(" "))];
}
