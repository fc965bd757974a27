import { HAZARD, INK, PLAYER } from "./colour.js";
import { unpackRows } from "./numbers.js";
import { drawTag, strokeWithRim } from "./signs.js";

/** @import { MarkData, Pair, ReplayData, TrackData } from "./types" */

const TRAIL_SECONDS = 1.5;
const STRIKE_SECONDS = 0.15;
// With more, only the enemies nearest the player are labelled.
const MOST_TAGS = 8;
const COLOURS = { player: PLAYER, enemy: INK, ally: HAZARD, shot: "#d55e00" };
const [SWING, BLAST] = [1, 2];

/**
 * The last of the rows whose tick is not after this one, or -1.
 * @param {number[][]} rows
 * @param {number} tick
 */
const lastBy = (rows, tick) => rows.findLastIndex((row) => row[0] <= tick);

class Track {
  /** @param {TrackData} data */
  constructor(data) {
    this.data = data;
    this.path = unpackRows(data.path, 3);
    this.facing = unpackRows(data.facing, 2);
    this.health = unpackRows(data.health, 2);
    this.states = unpackRows(data.states, 2);
  }

  /**
   * @param {number} tick
   * @returns {Pair | undefined}
   */
  at(tick) {
    const index = lastBy(this.path, tick);
    const [from, to] = [this.path[index], this.path[index + 1]];
    if (!from || (!to && from[0] < tick)) return undefined;
    const share = to ? (tick - from[0]) / (to[0] - from[0]) : 0;
    const [x, y] = [1, 2].map((axis) => from[axis] + ((to ?? from)[axis] - from[axis]) * share);
    return [x, y];
  }
}

/** One recorded episode, at any of its ticks. */
export class Playback {
  /** @param {ReplayData} data */
  constructor(data) {
    this.data = data;
    this.tick = data.from;
    this.tracks = data.tracks.map((track) => new Track(track));
    this.strikes = unpackRows(data.strikes, 7);
  }

  /** Those in the world now: the player, and then the nearest first. */
  actors() {
    const { tick } = this;
    const now = (/** @type {number[][]} */ rows) => rows[lastBy(rows, tick)]?.[1] ?? 0;
    const actors = this.tracks.flatMap((track) => {
      const at = track.at(tick);
      const state = this.data.stateNames[now(track.states)] ?? "";
      return at
        ? [{ ...track.data, at, state, facing: now(track.facing), health: now(track.health) }]
        : [];
    });
    const [x, y] = actors[0]?.at ?? [0, 0];
    return actors.sort(
      (a, b) => Math.hypot(a.at[0] - x, a.at[1] - y) - Math.hypot(b.at[0] - x, b.at[1] - y),
    );
  }

  eventsSoFar() {
    return this.data.events.filter((event) => event.tick <= this.tick);
  }

  /**
   * Enemies have left their starts, pickups get taken, doors open and hazards rest.
   * @param {MarkData} mark
   */
  shows = (mark) => {
    const beat = this.data.beats.find(({ id }) => id === mark.id);
    if (beat) {
      const cycle = beat.on + beat.off;
      return (((this.tick - 1 + beat.offset) % cycle) + cycle) % cycle < beat.on;
    }
    const isUsedUp =
      ["pickup", "door"].includes(mark.kind) &&
      this.eventsSoFar().some(({ thing }) => thing === mark.id);
    const isOnActorOrThing =
      mark.kind === "enemy" || (mark.kind === "goal" && mark.boxes.length === 0);
    return !isOnActorOrThing && !isUsedUp;
  };

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  draw(pen, pixel) {
    this.drawTrail(pen, pixel);
    this.drawStrikes(pen, pixel);
    this.drawActors(pen, pixel);
    for (const { at } of this.eventsSoFar()) {
      if (!at) continue;
      pen.beginPath();
      for (const side of [-6 * pixel, 6 * pixel]) {
        pen.moveTo(at[0] + side, at[1] - 6 * pixel);
        pen.lineTo(at[0] - side, at[1] + 6 * pixel);
      }
      strokeWithRim(pen, "#b3001b", 2.5 * pixel);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  drawActors(pen, pixel) {
    const actors = this.actors();
    for (const { at, half, role, facing } of [...actors].reverse()) {
      const [across, down] = half.map((side) => Math.max(side, 3 * pixel));
      pen.beginPath();
      pen.roundRect(
        at[0] - across,
        at[1] - down,
        2 * across,
        2 * down,
        role === "enemy" ? 0 : Math.min(across, down),
      );
      strokeWithRim(pen, "white", pixel);
      pen.fillStyle = COLOURS[role];
      pen.fill();
      if (role === "shot") continue;
      const angle = (facing * Math.PI) / 180;
      pen.beginPath();
      pen.moveTo(...at);
      pen.lineTo(at[0] + across * Math.cos(angle), at[1] + down * Math.sin(angle));
      pen.stroke();
    }
    for (const { at, half, role, state } of actors
      .filter(({ role }) => role !== "shot")
      .slice(0, MOST_TAGS)) {
      const rise = half[1] + 12 * pixel;
      if (state) drawTag(pen, state, [at[0], at[1] + (role === "player" ? rise : -rise)], pixel);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  drawTrail(pen, pixel) {
    const born =
      this.eventsSoFar().findLast((event) => event.at && event.tick < this.tick)?.tick ?? -1;
    const first = Math.max(born + 1, this.tick - TRAIL_SECONDS * this.data.tickRate);
    pen.beginPath();
    for (let tick = this.tick; tick >= first; tick--) {
      const at = this.tracks[0].at(tick);
      if (at) pen.lineTo(...at);
    }
    strokeWithRim(pen, PLAYER, 1.5 * pixel);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  drawStrikes(pen, pixel) {
    pen.fillStyle = "rgb(213 94 0 / 45%)";
    for (const [tick, shape, x, y, facing, reach, spread] of this.strikes) {
      if (tick > this.tick || tick < this.tick - STRIKE_SECONDS * this.data.tickRate) continue;
      pen.save();
      pen.translate(x, y);
      pen.rotate((facing * Math.PI) / 180);
      pen.beginPath();
      pen.moveTo(0, 0);
      if (shape === SWING || shape === BLAST) {
        const side = shape === BLAST ? Math.PI : (spread * Math.PI) / 360;
        pen.arc(0, 0, reach, -side, side);
      } else {
        pen.rect(0, -spread / 2, reach, Math.max(spread, pixel));
      }
      pen.fill();
      pen.restore();
    }
  }
}
