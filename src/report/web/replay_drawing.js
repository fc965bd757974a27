import { palette } from "./data.js";
import { LABEL_HEIGHT, drawLabel, labelWidth, strokeWithRim } from "./icons.js";
import { clamp, pairOf } from "./numbers.js";
import { Sight } from "./sight.js";

/** @import { ActorNow, Playback } from "./playback.js" */
/** @import { HitData, MapData, Pair } from "./types" */
/** @import { Viewport } from "./viewport.js" */

const TRAIL_SECONDS = 1.5;
const STRIKE_SECONDS = 0.15;
// Only so many actors get a label, or have their sight drawn, the nearest to the player first.
const MOST_LABELS = 8;
const MOST_LOOKOUTS = 12;

// These sizes are in screen pixels.
const SMALLEST_HALF_BODY = 3;
const RING_GAP = 4; // The wind-up's ring is this far out from the body, and the attacker's twice.
const HIT_MARK = 6;
const LABEL_GAP = 12;

export const REPLAY_COLOURS = {
  player: palette.player,
  enemy: palette.text,
  ally: palette.hazard,
  shot: "#d55e00",
  platform: palette.wall,
  hazard: palette.hazard,
  attacker: "#c4001d",
  windUp: "#7a1fd1",
  strike: "rgb(213 94 0 / 55%)",
  sight: "rgb(21 88 214 / 16%)",
  sightEdge: "rgb(21 88 214 / 70%)",
};
const [SWING, BLAST] = [1, 2]; // These follow Strike::Shape.

/**
 * Marks a hit: a fall by an arrow that points down, a death by a cross, and any other by a star.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} pixel
 * @param {Pair} at
 * @param {Pick<HitData, "isFatal" | "fellFrom">} hit
 */
export function drawHitMark(ctx, pixel, [x, y], { isFatal, fellFrom }) {
  const size = HIT_MARK * pixel;
  ctx.beginPath();
  if (fellFrom !== undefined) {
    for (const side of [-1, 0, 1]) {
      ctx.moveTo(x + side * size, y - (side === 0 ? size : 0));
      ctx.lineTo(x, y + size);
    }
  } else {
    const spokes = isFatal ? [1, 3] : [0, 1, 2, 3]; // eighths of a turn
    for (const eighths of spokes) {
      const angle = (eighths * Math.PI) / 4;
      const length = isFatal ? Math.SQRT2 * size : size;
      ctx.moveTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
      ctx.lineTo(x - length * Math.cos(angle), y - length * Math.sin(angle));
    }
  }
  strokeWithRim(ctx, REPLAY_COLOURS.attacker, (isFatal ? 2.5 : 1.4) * pixel);
}

/**
 * @param {Pair} half
 * @param {number} pixel
 */
const radiusOf = (half, pixel) => Math.max(Math.hypot(...half), SMALLEST_HALF_BODY * pixel);

/** Draws one tick of a replay over the map. */
export class ReplayDrawing {
  /** @param {MapData} map */
  constructor(map) {
    this.map = map;
    this.sight = new Sight(map);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   * @param {Playback} playback
   */
  draw(ctx, pixel, playback) {
    const actors = playback.actors();
    this.drawSight(ctx, pixel, playback, actors);
    for (const { at, half, role } of playback.movingProps()) {
      ctx.beginPath();
      ctx.rect(at[0] - half[0], at[1] - half[1], 2 * half[0], 2 * half[1]);
      strokeWithRim(ctx, "white", pixel / 2);
      ctx.fillStyle = REPLAY_COLOURS[role];
      ctx.fill();
    }
    drawTrail(ctx, pixel, playback);
    drawStrikes(ctx, pixel, playback);
    for (const actor of actors) drawWindUp(ctx, pixel, actor);
    drawAttacker(ctx, pixel, playback);
    for (const actor of actors.toReversed()) drawActor(ctx, pixel, actor);
    for (const { hit } of playback.eventsSoFar()) {
      if (hit) drawHitMark(ctx, pixel, this.onLevel(hit.at, pixel), hit);
    }
  }

  /**
   * A fall ends below the level, where it may be out of view, so its mark is moved up to the edge.
   * @param {Pair} at
   * @param {number} pixel
   * @returns {Pair}
   */
  onLevel([x, y], pixel) {
    const { origin, size } = this.map;
    return [x, Math.min(y, origin[1] + size[1] - (HIT_MARK + RING_GAP) * pixel)];
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   * @param {Playback} playback
   * @param {ActorNow[]} actors
   */
  drawSight(ctx, pixel, playback, actors) {
    const lookouts = actors.filter(({ state, health }) => health > 0 && state.cones.length > 0);
    const obstacles = this.map.marks
      .filter((mark) => ["door", "block"].includes(mark.kind) && playback.shows(mark))
      .flatMap(({ boxes }) => boxes);
    for (const { at, facing, state } of lookouts.slice(0, MOST_LOOKOUTS)) {
      for (const cone of state.cones) {
        const isAllRound = cone[1] >= 360;
        ctx.beginPath();
        for (const corner of this.sight.outline(at, facing, cone, obstacles)) ctx.lineTo(...corner);
        ctx.closePath();
        // Sight in all directions is only outlined, or a few enemies would tint the whole room.
        ctx.fillStyle = REPLAY_COLOURS.sight;
        if (!isAllRound) ctx.fill();
        ctx.setLineDash(isAllRound ? [2 * pixel, 4 * pixel] : []);
        ctx.strokeStyle = REPLAY_COLOURS.sightEdge;
        ctx.lineWidth = pixel;
        ctx.stroke();
      }
    }
    ctx.setLineDash([]);
  }

  /**
   * Names the attacker, and gives the nearest actors' states where there is room for them.
   * @param {CanvasRenderingContext2D} ctx In screen pixels.
   * @param {Viewport} view
   * @param {Playback} playback
   */
  drawLabels(ctx, view, playback) {
    const { room, scale } = view;
    const actors = playback.actors().filter(({ role }) => role !== "shot");
    const attacker = playback.attacker();
    const hit = playback.hitInView()?.hit;
    const labels = actors
      .filter(({ id, role, health }) => id !== hit?.by && (role !== "player" || health > 0))
      .slice(0, MOST_LABELS)
      .map(({ at, half, state }) => ({ at, half, text: state.name, background: "" }));
    if (attacker && hit) {
      const text = [hit.isFatal ? "killer" : "attacker", attacker.state?.name].filter(Boolean);
      labels.unshift({ ...attacker, text: text.join(": "), background: REPLAY_COLOURS.attacker });
    }
    // The bodies of the player and of its attacker are kept clear as well.
    const taken = [...actors.slice(0, 1), ...(attacker ? [attacker] : [])].map(({ at, half }) => ({
      centre: view.toScreen(at),
      half: pairOf((axis) => half[axis] * scale),
    }));
    for (const { at, half, text, background } of labels) {
      const [x, y] = view.toScreen(at);
      if (!text || !view.isInPane([x, y])) continue;
      const size = pairOf((axis) => [labelWidth(ctx, text), LABEL_HEIGHT][axis] / 2);
      const rise = half[1] * scale + LABEL_GAP + (background ? 3 * RING_GAP : RING_GAP);
      const centre = [y - rise, y + rise]
        .map((top) => pairOf((axis) => [clamp(x, size[0], room[0] - size[0]), top][axis]))
        .find(
          (spot) =>
            spot[1] > size[1] &&
            spot[1] < room[1] - size[1] &&
            taken.every((other) =>
              spot.some(
                (to, axis) => Math.abs(to - other.centre[axis]) >= size[axis] + other.half[axis],
              ),
            ),
        );
      if (!centre) continue;
      taken.push({ centre, half: size });
      drawLabel(ctx, text, centre, { background });
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} pixel
 * @param {ActorNow} actor
 */
function drawActor(ctx, pixel, { at, half, role, facing }) {
  const [across, down] = half.map((side) => Math.max(side, SMALLEST_HALF_BODY * pixel));
  const rounding = role === "enemy" ? 0 : Math.min(across, down);
  ctx.beginPath();
  ctx.roundRect(at[0] - across, at[1] - down, 2 * across, 2 * down, rounding);
  strokeWithRim(ctx, "white", pixel);
  ctx.fillStyle = REPLAY_COLOURS[role];
  ctx.fill();
  if (role === "shot") return;
  const angle = (facing * Math.PI) / 180;
  ctx.beginPath();
  ctx.moveTo(...at);
  ctx.lineTo(at[0] + across * Math.cos(angle), at[1] + down * Math.sin(angle));
  ctx.stroke();
}

/**
 * A ring closes as the attack nears, and a dashed line shows how far the blow will reach.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} pixel
 * @param {ActorNow} actor
 */
function drawWindUp(ctx, pixel, { at, half, state: { reach }, windUp }) {
  if (windUp === undefined) return;
  if (reach > 0) {
    const [across, down] = half.map((side) => side + reach);
    ctx.beginPath();
    ctx.roundRect(at[0] - across, at[1] - down, 2 * across, 2 * down, reach);
    ctx.setLineDash([4 * pixel, 3 * pixel]);
    ctx.strokeStyle = REPLAY_COLOURS.windUp;
    ctx.lineWidth = pixel;
    ctx.stroke();
    ctx.setLineDash([]);
  }
  ctx.beginPath();
  ctx.arc(
    ...at,
    radiusOf(half, pixel) + RING_GAP * pixel,
    -Math.PI / 2,
    (2 * windUp - 0.5) * Math.PI,
  );
  strokeWithRim(ctx, REPLAY_COLOURS.windUp, 3 * pixel);
}

/**
 * Rings whoever or whatever deals the hit, and joins it to the victim once the hit has landed.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} pixel
 * @param {Playback} playback
 */
function drawAttacker(ctx, pixel, playback) {
  const attacker = playback.attacker();
  const event = playback.hitInView();
  if (!attacker || !event?.hit) return;
  const { at, half } = attacker;
  const gap = 2 * RING_GAP * pixel;
  ctx.beginPath();
  if (event.hit.by) ctx.arc(...at, radiusOf(half, pixel) + gap, 0, 2 * Math.PI);
  else ctx.rect(at[0] - half[0], at[1] - half[1], 2 * half[0], 2 * half[1]);
  if (event.hit.by && event.tick <= playback.tick) {
    ctx.moveTo(...at);
    ctx.lineTo(...event.hit.at);
  }
  strokeWithRim(ctx, REPLAY_COLOURS.attacker, 2.5 * pixel);
}

/**
 * Draws the player's latest path. That of a fall is red, from the last footing on.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} pixel
 * @param {Playback} playback
 */
function drawTrail(ctx, pixel, playback) {
  const { tick: now, data } = playback;
  const lastDeath = data.events.findLast(({ hit, tick }) => hit?.isFatal && tick < now)?.tick ?? -1;
  const stroke = (/** @type {Pair[]} */ points, /** @type {string} */ colour, width = 1.5) => {
    ctx.beginPath();
    for (const point of points) ctx.lineTo(...point);
    strokeWithRim(ctx, colour, width * pixel);
  };
  const first = Math.max(lastDeath + 1, now - Math.round(TRAIL_SECONDS * data.tickRate));
  stroke(playback.playerPath(first, now), palette.player);
  const event = playback.hitInView();
  if (event?.hit?.fellFrom === undefined) return;
  const fall = playback.playerPath(event.hit.fellFrom, Math.min(now, event.tick));
  stroke(fall, REPLAY_COLOURS.attacker, 2.5);
  if (fall.length === 0) return;
  ctx.beginPath();
  ctx.arc(...fall[0], RING_GAP * pixel, 0, 2 * Math.PI);
  strokeWithRim(ctx, REPLAY_COLOURS.attacker, 2 * pixel);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} pixel
 * @param {Playback} playback
 */
function drawStrikes(ctx, pixel, { strikes, tick: now, data }) {
  ctx.fillStyle = REPLAY_COLOURS.strike;
  for (const [tick, shape, x, y, facing, reach, spread] of strikes) {
    if (tick > now || tick < now - STRIKE_SECONDS * data.tickRate) continue;
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate((facing * Math.PI) / 180);
    ctx.beginPath();
    ctx.moveTo(0, 0);
    if (shape === SWING || shape === BLAST) {
      const side = shape === BLAST ? Math.PI : (spread * Math.PI) / 360;
      ctx.arc(0, 0, reach, -side, side);
    } else {
      ctx.rect(0, -spread / 2, reach, Math.max(spread, pixel));
    }
    ctx.fill();
    ctx.restore();
  }
}
