import { element } from "./dom.js";
import { pairOf } from "./numbers.js";

/** @import { Findings } from "./findings.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Pair } from "./types" */
/** @import { Viewport } from "./viewport.js" */

const MARK_REACH = 10; // screen pixels
const TIP_GAP = 16; // screen pixels
const MOST_MARKS = 3;
// In a log whose cells are smaller than this in its own units, positions need decimals.
const FINE_CELL = 4;

const note = (/** @type {string} */ text) => element("div", { class: "faint" }, text);

/** The box beside the pointer, which gives the values of the one cell under it. */
export class Readout {
  /**
   * @param {Scene} scene
   * @param {Findings} findings
   * @param {Viewport} view
   */
  constructor(scene, findings, view) {
    this.scene = scene;
    this.findings = findings;
    this.view = view;
    this.node = element("div", { class: "tip", role: "status" });
  }

  /** @param {Pair | undefined} cursor */
  show(cursor) {
    const { node, view } = this;
    node.replaceChildren();
    if (!cursor) return;
    node.append(this.heading(cursor), ...this.values(cursor));
    const finding = this.findings.at(cursor);
    if (finding >= 0)
      node.append(note(`It is in finding ${finding + 1}, whose figures are for that whole place.`));
    const [at, room] = [view.toScreen(cursor), view.room];
    const size = [node.offsetWidth, node.offsetHeight];
    [node.style.left, node.style.top] = at.map((from, axis) => {
      const isPastEdge = from + TIP_GAP + size[axis] > room[axis];
      return `${Math.max(0, isPastEdge ? from - TIP_GAP - size[axis] : from + TIP_GAP)}px`;
    });
  }

  /**
   * Names the cell by its centre, as danger.csv does.
   * @param {Pair} cursor
   */
  heading(cursor) {
    const { origin, tile, block, units } = this.scene.map;
    const where = pairOf((axis) => {
      const side = tile[axis] * block;
      return origin[axis] + (Math.floor((cursor[axis] - origin[axis]) / side) + 0.5) * side;
    }).map((at, axis) => {
      const isFine = Math.abs(tile[axis] * units.scale[axis]) < FINE_CELL;
      return Number((units.origin[axis] + at * units.scale[axis]).toFixed(isFine ? 2 : 1));
    });
    const reach = Math.max(MARK_REACH / this.view.scale, tile[0] / 2);
    const near = this.scene.level.marks
      .filter(({ at }) => Math.hypot(at[0] - cursor[0], at[1] - cursor[1]) <= reach)
      .slice(0, MOST_MARKS);
    const what = block > 1 ? `The ${block} by ${block} cells` : "The one cell";
    return note([`${what} at (${where.join(", ")})`, ...near.map(({ id }) => id)].join(" · "));
  }

  /**
   * Lists the layer in view, and every other that has a value here. Under a filter, the values that
   * it changes stand apart from those that it cannot.
   * @param {Pair} cursor
   */
  values(cursor) {
    const { layers, layer: chosen, map } = this.scene;
    const slot = layers.slotAt(...cursor);
    const rows = map.layers.flatMap((data, layer) => {
      if (layer !== chosen && !(slot !== undefined && layers.layers[layer].values[slot] > 0))
        return [];
      const text = `${data.unit}: ${layers.describe(layer, slot)}`;
      const node = element("div", {}, layer === chosen ? element("b", {}, text) : text);
      return [{ node, isFiltered: layers.isAffected(data) }];
    });
    if (!layers.isFiltered) return rows.map(({ node }) => node);
    const group = (/** @type {string} */ title, /** @type {boolean} */ isFiltered) => {
      const nodes = rows.filter((row) => row.isFiltered === isFiltered).map(({ node }) => node);
      return nodes.length > 0 ? [note(title), ...nodes] : [];
    };
    return [...group(`Only ${layers.filterText}:`, true), ...group("Not filtered:", false)];
  }
}
