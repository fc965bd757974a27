import { element, contextOf } from "./dom.js";
import { clamp, pairOf } from "./numbers.js";
import { heightNeeded, stripsOf } from "./strips.js";
import { onThemeChange, themeColour } from "./theme.js";

/** @import { Pane } from "./strips.js" */
/** @import { MapData, Pair } from "./types" */

// These sizes are in screen pixels.
const LARGEST_CELL = 160;
const LEAST_HEIGHT = 240;
const EDGE_ROOM = 36; // A close view may go this far past the level, to show a fall out of it.
const ICON_ROOM = 6; // An icon may stick out this far past the end of a strip that is not a cut.
const CAPTION_RISE = 5;

const MOST_OF_THE_WINDOW = 0.8; // The map takes at most this share of the window's height.

/**
 * What a viewport shows.
 * @typedef {object} Painter
 * @property {(ctx: CanvasRenderingContext2D, pixel: number) => void} drawLevel Draws in map pixels,
 *   once for each pane. `pixel` is the size of a screen pixel.
 * @property {(ctx: CanvasRenderingContext2D) => void} drawLabels Draws on top, in screen pixels.
 * @property {() => void} describeCursor
 */

/** A canvas that shows the whole level, or a part of it from closer. */
export class Viewport {
  /**
   * @param {MapData} map
   * @param {Painter} painter
   */
  constructor(map, painter) {
    this.map = map;
    this.painter = painter;
    this.canvas = element("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label":
        "Map. Arrows move the cursor, and with Shift the map. Plus and minus zoom, and 0 shows all.",
    });
    this.stage = element("div", { class: "stage" }, this.canvas);
    /** @type {{ centre: Pair, scale: number } | undefined} It is unset while all is in view. */
    this.camera = undefined;
    /** @type {Pair | undefined} */
    this.cursor = undefined;
    this.isRedrawPending = false;
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    addEventListener("resize", () => this.fitStage());
    onThemeChange(() => this.redraw());
  }

  /** Asks for the height that the level needs. The style sheet may allow less. */
  fitStage() {
    const height = heightNeeded(this.map, [this.room[0], MOST_OF_THE_WINDOW * innerHeight]);
    this.stage.style.height = `${Math.ceil(Math.max(LEAST_HEIGHT, height))}px`;
  }

  /** @returns {Pair} */
  get room() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** @returns {Pane[]} */
  get panes() {
    const { camera, room } = this;
    if (!camera) return stripsOf(this.map, room);
    const { centre, scale } = camera;
    /** @type {Pair} */
    const offset = [room[0] / 2 - centre[0] * scale, room[1] / 2 - centre[1] * scale];
    return [{ low: [0, 0], high: room, offset, scale, caption: "" }];
  }

  /** The number of screen pixels for each map pixel. */
  get scale() {
    return this.panes[0].scale;
  }

  /** The point of the level in the middle of the view. */
  get centre() {
    const { origin, size } = this.map;
    return this.camera?.centre ?? pairOf((axis) => origin[axis] + size[axis] / 2);
  }

  /** @param {Pair} point */
  toScreen(point) {
    const inPane = (/** @type {Pane} */ { offset, scale }) =>
      pairOf((axis) => offset[axis] + point[axis] * scale);
    return inPane(nearestPane(this.panes, inPane));
  }

  /** @param {Pair} at A point on the canvas. */
  toMap(at) {
    const { offset, scale } = nearestPane(this.panes, () => at);
    return pairOf((axis) => (at[axis] - offset[axis]) / scale);
  }

  /**
   * Returns whether a point on the canvas is in a pane, and not between two.
   * @param {Pair} at
   */
  isInPane(at) {
    return this.panes.some((pane) => distanceTo(pane, at) === 0);
  }

  /**
   * Moves the view, but no farther than keeps it filled with the level.
   * @param {Pair} point
   * @param {number} scale
   */
  lookAt(point, scale = this.scale) {
    const { origin, size } = this.map;
    const centre = pairOf((axis) => {
      const reach = Math.min(size[axis] / 2, (this.room[axis] / 2 - EDGE_ROOM) / scale);
      return clamp(point[axis], origin[axis] + reach, origin[axis] + size[axis] - reach);
    });
    this.setCamera({ centre, scale });
  }

  /** @param {Viewport["camera"]} camera */
  setCamera(camera) {
    this.camera = camera;
    // A finger scrolls the page over a whole map, and drags a close one.
    this.canvas.style.touchAction = camera ? "pinch-zoom" : "";
    this.redraw();
  }

  /** @param {Pair} distance In screen pixels. */
  panBy(distance) {
    const { camera } = this;
    if (camera) this.lookAt(pairOf((axis) => camera.centre[axis] + distance[axis] / camera.scale));
  }

  /**
   * Pans just far enough to bring a point into the middle part of the view.
   * @param {Pair} point
   * @param {number} share That part's share of the view's width and height.
   */
  keepInSight(point, share) {
    const [at, room] = [this.toScreen(point), this.room];
    const edge = pairOf((axis) => (room[axis] * (1 - share)) / 2);
    this.panBy(pairOf((axis) => at[axis] - clamp(at[axis], edge[axis], room[axis] - edge[axis])));
  }

  /**
   * @param {number} factor
   * @param {Pair} about This point of the level stays where it is on the canvas, if it can.
   */
  zoomBy(factor, about = this.centre) {
    const whole = stripsOf(this.map, this.room)[0].scale;
    const scale = Math.min(this.scale * factor, LARGEST_CELL / this.map.tile[0]);
    // The margin allows for rounding, after as many steps out as there were in.
    if (scale <= whole * (1 + 1e-6)) return this.showAll();
    const [at, room] = [this.toScreen(about), this.room];
    this.lookAt(
      pairOf((axis) => about[axis] + (room[axis] / 2 - at[axis]) / scale),
      scale,
    );
  }

  /** Shows the whole level, with room under it in which to see a fall. */
  showAllAndBelow() {
    const scale = (this.room[1] - 2 * EDGE_ROOM) / this.map.size[1];
    if (scale < this.scale) this.lookAt(this.centre, scale);
  }

  showAll() {
    this.setCamera(undefined);
  }

  /** @param {Pair | undefined} cursor */
  point(cursor) {
    this.cursor = cursor;
    this.painter.describeCursor();
    this.redraw();
  }

  redraw() {
    if (this.isRedrawPending) return;
    this.isRedrawPending = true;
    requestAnimationFrame(() => {
      this.isRedrawPending = false;
      const { canvas, panes } = this;
      [canvas.width, canvas.height] = this.room.map((side) => Math.round(side * devicePixelRatio));
      const ctx = contextOf(canvas);
      ctx.scale(devicePixelRatio, devicePixelRatio);
      panes.forEach((pane, index) => this.drawPane(ctx, pane, index === 0));
      this.painter.drawLabels(ctx);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Pane} pane
   * @param {boolean} isFirst
   */
  drawPane(ctx, { low, high, offset, scale, caption }, isFirst) {
    ctx.save();
    ctx.font = "12px system-ui, sans-serif";
    ctx.fillStyle = themeColour("faint");
    ctx.fillText(caption, low[0], low[1] - CAPTION_RISE, high[0] - low[0]);
    const overhang = isFirst ? ICON_ROOM : 0;
    ctx.beginPath();
    ctx.rect(low[0] - overhang, low[1], high[0] - low[0] + overhang, high[1] - low[1]);
    ctx.clip();
    ctx.translate(...offset);
    ctx.scale(scale, scale);
    this.painter.drawLevel(ctx, 1 / scale);
    ctx.restore();
  }
}

/**
 * @param {Pane} pane
 * @param {Pair} at
 */
function distanceTo({ low, high }, at) {
  return Math.hypot(...pairOf((axis) => at[axis] - clamp(at[axis], low[axis], high[axis])));
}

/**
 * @param {Pane[]} panes
 * @param {(pane: Pane) => Pair} pointFor
 */
function nearestPane(panes, pointFor) {
  const distances = panes.map((pane) => distanceTo(pane, pointFor(pane)));
  return panes[distances.indexOf(Math.min(...distances))];
}
