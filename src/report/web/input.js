import { clamp, pairOf } from "./numbers.js";

/** @import { Pair } from "./types" */
/** @import { Viewport } from "./viewport.js" */

export const ZOOM_STEP = 1.5;
const WHEEL_PIXELS_PER_DOUBLING = 300;
const PAN_STEP = 60; // screen pixels
const CURSOR_SHARE = 0.8; // The keyboard's cursor is kept within this share of the view.

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Viewport} view
 * @param {Pair} arrow
 */
function moveCursor(view, arrow) {
  const { tile, block, origin, size } = view.map;
  const from = view.cursor ?? view.centre;
  const cursor = pairOf((axis) => {
    const side = tile[axis] * block;
    const cell = Math.floor((from[axis] - origin[axis]) / side) + arrow[axis];
    return origin[axis] + (clamp(cell, 0, Math.ceil(size[axis] / side) - 1) + 0.5) * side;
  });
  view.keepInSight(cursor, CURSOR_SHARE);
  view.point(cursor);
}

/**
 * @param {Viewport} view
 * @param {KeyboardEvent} event
 */
function press(view, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[event.key];
  if (arrow && event.shiftKey) view.panBy(pairOf((axis) => arrow[axis] * PAN_STEP));
  else if (arrow) moveCursor(view, arrow);
  else if (event.key === "+" || event.key === "=") view.zoomBy(ZOOM_STEP, view.cursor);
  else if (event.key === "-") view.zoomBy(1 / ZOOM_STEP);
  else if (event.key === "0") view.showAll();
  else return;
  event.preventDefault();
}

/**
 * Lets the pointer and the keyboard pan, zoom and point at the map.
 * @param {Viewport} view
 */
export function listenTo(view) {
  const { canvas } = view;
  /** @param {MouseEvent} event */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return pairOf((axis) => [clientX - left, clientY - top][axis]);
  };
  const pointAt = (/** @type {Pair} */ at) =>
    view.point(view.isInPane(at) ? view.toMap(at) : undefined);
  /** @type {Pair | undefined} */
  let dragged;
  canvas.addEventListener("keydown", (event) => press(view, event));
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointAt((dragged = placeOf(event)));
  });
  canvas.addEventListener("lostpointercapture", () => (dragged = undefined));
  canvas.addEventListener("pointermove", (event) => {
    const at = placeOf(event);
    if (dragged) {
      view.panBy([dragged[0] - at[0], dragged[1] - at[1]]);
      dragged = at;
    }
    pointAt(at);
  });
  canvas.addEventListener("mouseleave", () => view.point(undefined));
  canvas.addEventListener("blur", () => view.point(undefined));
  canvas.addEventListener(
    "wheel",
    (event) => {
      // When the whole map is in view, scrolling down scrolls the page.
      if (!view.camera && event.deltaY > 0) return;
      event.preventDefault();
      view.zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), view.toMap(placeOf(event)));
    },
    { passive: false },
  );
}
