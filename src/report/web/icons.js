import { palette } from "./data.js";

// Icons and labels keep their size on the screen at any zoom. Each kind of mark has its own shape,
// so that none depends on colour alone.

/** @import { Pair } from "./types" */

/** @type {Record<string, { name: string, colour: string, corners: number, radius: number, turn?: number }>} */
export const ICONS = {
  start: { name: "player start", colour: palette.player, corners: 0, radius: 6 },
  goal: { name: "goal", colour: palette.goal, corners: 5, radius: 9 },
  enemy: { name: "enemy start", colour: palette.text, corners: 3, radius: 6.5, turn: 0.5 },
  pickup: { name: "pickup", colour: palette.prop, corners: 4, radius: 6 },
  checkpoint: { name: "checkpoint", colour: palette.player, corners: 4, radius: 7 },
  switch: { name: "switch", colour: palette.prop, corners: 6, radius: 6 },
  door: { name: "door", colour: palette.prop, corners: 4, radius: 6, turn: 0.125 },
  hazard: { name: "hazard", colour: palette.hazard, corners: 3, radius: 6 },
  spring: { name: "spring", colour: palette.prop, corners: 3, radius: 6 },
  platform: { name: "platform", colour: palette.wall, corners: 4, radius: 5, turn: 0.125 },
  block: { name: "block", colour: palette.prop, corners: 8, radius: 4 },
  object: { name: "object", colour: palette.prop, corners: 0, radius: 3 },
};

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} kind
 * @param {Pair} at
 * @param {number} pixel The size of a screen pixel.
 */
export function drawIcon(ctx, kind, [x, y], pixel) {
  const { colour, corners, radius, turn = 0 } = ICONS[kind];
  ctx.beginPath();
  if (corners === 0) ctx.arc(x, y, radius * pixel, 0, 2 * Math.PI);
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (corner / corners + turn);
    ctx.lineTo(x + radius * pixel * Math.sin(angle), y - radius * pixel * Math.cos(angle));
  }
  ctx.closePath();
  strokeWithRim(ctx, "white", pixel);
  ctx.fillStyle = colour;
  ctx.fill();
}

/**
 * Strokes the path over a white rim, so that it shows on any colour.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} colour
 * @param {number} width
 */
export function strokeWithRim(ctx, colour, width) {
  ctx.lineJoin = ctx.lineCap = "round";
  ctx.strokeStyle = "white";
  ctx.lineWidth = 2.4 * width;
  ctx.stroke();
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

export const LABEL_HEIGHT = 18; // screen pixels
const LABEL_PADDING = 4; // screen pixels

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 */
export function labelWidth(ctx, text) {
  ctx.font = "600 12px system-ui, sans-serif";
  return Math.max(LABEL_HEIGHT, ctx.measureText(text).width + 2 * LABEL_PADDING);
}

/**
 * Draws white text on a background of some dark colour, or else dark text on white.
 * @param {CanvasRenderingContext2D} ctx In screen pixels.
 * @param {string} text
 * @param {Pair} at The label's centre.
 * @param {{ background: string, isRound?: boolean }} style
 */
export function drawLabel(ctx, text, [x, y], { background, isRound = false }) {
  const width = labelWidth(ctx, text);
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.beginPath();
  ctx.roundRect(
    x - width / 2,
    y - LABEL_HEIGHT / 2,
    width,
    LABEL_HEIGHT,
    isRound ? LABEL_HEIGHT / 2 : 3,
  );
  if (background) strokeWithRim(ctx, background, 1);
  ctx.fillStyle = background || "rgb(255 255 255 / 88%)";
  ctx.fill();
  ctx.fillStyle = background ? "white" : palette.text;
  ctx.fillText(text, x, y + 0.5);
}
