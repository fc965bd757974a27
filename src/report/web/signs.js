import { GOAL, HAZARD, INK, PLAYER, THING } from "./colour.js";

// What keeps its size on the screen, however far the map is zoomed. Each kind has a shape of its own,
// so none depends on its colour.

/** @import { Pair } from "./types" */

/** @type {Record<string, { name: string, colour: string, corners: number, radius: number, turn?: number }>} */
export const SIGNS = {
  start: { name: "player start", colour: PLAYER, corners: 0, radius: 6 },
  goal: { name: "goal", colour: GOAL, corners: 5, radius: 9 },
  enemy: { name: "enemy start", colour: INK, corners: 3, radius: 6.5, turn: 0.5 },
  pickup: { name: "pickup", colour: THING, corners: 4, radius: 6 },
  checkpoint: { name: "checkpoint", colour: PLAYER, corners: 4, radius: 7 },
  switch: { name: "switch", colour: THING, corners: 6, radius: 6 },
  door: { name: "door", colour: THING, corners: 4, radius: 6, turn: 0.125 },
  hazard: { name: "hazard", colour: HAZARD, corners: 3, radius: 6 },
  object: { name: "object", colour: THING, corners: 0, radius: 3 },
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} kind
 * @param {Pair} at
 * @param {number} pixel The size of a screen pixel.
 */
export function drawSign(pen, kind, [x, y], pixel) {
  const { colour, corners, radius, turn = 0 } = SIGNS[kind];
  pen.beginPath();
  if (corners === 0) pen.arc(x, y, radius * pixel, 0, 2 * Math.PI);
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (corner / corners + turn);
    pen.lineTo(x + radius * pixel * Math.sin(angle), y - radius * pixel * Math.cos(angle));
  }
  pen.closePath();
  strokeWithRim(pen, "white", pixel);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * Strokes the path over a white rim, so that it shows on any colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} width
 */
export function strokeWithRim(pen, colour, width) {
  pen.lineJoin = pen.lineCap = "round";
  pen.strokeStyle = "white";
  pen.lineWidth = 2.4 * width;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Pair} at Its centre.
 * @param {number} pixel
 * @param {boolean} isBold
 */
export function drawTag(pen, text, [x, y], pixel, isBold = false) {
  pen.save();
  pen.translate(x, y);
  pen.scale(pixel, pixel);
  pen.font = `${isBold ? "bold " : ""}12px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const width = Math.max(17, pen.measureText(text).width + 8);
  pen.beginPath();
  pen.roundRect(-width / 2, -8.5, width, 17, isBold ? 8.5 : 3);
  if (isBold) strokeWithRim(pen, INK, 1);
  pen.fillStyle = isBold ? INK : "rgb(255 255 255 / 85%)";
  pen.fill();
  pen.fillStyle = isBold ? "white" : INK;
  pen.fillText(text, 0, 0.5);
  pen.restore();
}
