import { HAZARD, WALL, css } from "./colour.js";
import { element, penOf } from "./dom.js";
import { shown } from "./numbers.js";
import { SIGNS, drawSign } from "./signs.js";

/** @import { Scene } from "./scene.js" */

const LEVELS = [0, 0.25, 0.5, 0.75, 1];
const CHANGE_LEVELS = [0, 1 / 3, 0.5, 2 / 3, 1];
const SWATCH = 18; // pixels

/**
 * @param {string} text
 * @param {Element} swatch
 */
const entry = (text, swatch) => element("span", { class: "entry" }, swatch, text);

/** @param {string} background */
function patch(background) {
  const swatch = element("i");
  swatch.style.background = background;
  return swatch;
}

/** @param {string} kind */
function sign(kind) {
  const swatch = element("canvas", {
    width: 2 * SWATCH,
    height: 2 * SWATCH,
    "aria-hidden": "true",
  });
  drawSign(penOf(swatch), kind, [SWATCH, SWATCH], 2);
  return swatch;
}

/** @param {Scene} scene */
function scaleBar({ scale }) {
  if (!scale.isChange && scale.top === 0)
    return entry("none anywhere", patch(css(scale.colourAt(0))));
  const bar = element("div", { class: "scale" });
  const stops = Array.from({ length: 15 }, (_, stop) => css(scale.colourAt(stop / 14)));
  bar.style.backgroundImage = `linear-gradient(to right, ${stops.join()})`;
  for (const level of scale.isChange ? CHANGE_LEVELS : LEVELS) {
    const value = scale.valueAt(level);
    const more = level === 1 && scale.isClipped ? "+" : "";
    const factor = `${value < 0 ? "÷" : "×"}${shown(2 ** Math.abs(value))}`;
    const mark = element("span", {}, scale.isChange ? factor : shown(value) + more);
    mark.style.left = `${100 * level}%`;
    bar.append(mark);
  }
  return bar;
}

/** @param {Scene} scene */
export function legendOf(scene) {
  const { map, layers, shows } = scene;
  const layer = map.layers[scene.layer];
  const key = element("div", { class: "key" });
  if (layer) {
    const hatch = "repeating-linear-gradient(135deg, #f4f6f8 0 4px, #bcc5cf 4px 5px)";
    key.append(
      scene.showsArt
        ? element("span", {}, `no colour: ${layer.unknown}`)
        : entry(layer.unknown, patch(hatch)),
    );
    if (layers.layers[scene.layer].thin.size > 0)
      key.append(entry("little play", patch(`radial-gradient(${WALL} 2px, #fcfdbf 2.5px)`)));
  }
  const has = (/** @type {string} */ cell) =>
    (shows.walls || !scene.showsArt) && map.terrain.some((row) => row.includes(cell));
  if (has("#")) key.append(entry("wall", patch(WALL)));
  if (has("^"))
    key.append(
      entry("hazard cell", patch(`conic-gradient(from 150deg at top, ${HAZARD} 60deg, white 0)`)),
    );
  if (shows.lines)
    key.append(element("span", {}, "lines run from the killer to a dot on the victim"));
  for (const [kind, { name }] of Object.entries(SIGNS)) {
    if (shows.marks && map.marks.some((mark) => mark.kind === kind))
      key.append(entry(name, sign(kind)));
  }
  if (!layer) return [key];

  const notes = [layer.advice];
  if (map.block > 1) notes.push(`Each square here is ${map.block} by ${map.block} cells.`);
  if (layers.isFiltered && !layers.follows(layer))
    notes.push("The filters do not change this layer.");
  if (layers.isFiltered && !map.deaths?.isWhole)
    notes.push("Filtered values are estimates, from a sample of the deaths.");
  const heading = element("div", { class: "unit" }, element("b", {}, layer.unit), scaleBar(scene));
  return [heading, key, element("p", { class: "faint" }, notes.join(" "))];
}
