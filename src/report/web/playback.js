import { pairOf, unpackRows } from "./numbers.js";

/** @import { MarkData, Pair, ReplayData, StateData, TrackData } from "./types" */

/**
 * An actor at one tick.
 * @typedef {object} ActorNow
 * @property {string} id
 * @property {TrackData["role"]} role
 * @property {Pair} at
 * @property {Pair} half
 * @property {number} facing In degrees.
 * @property {number} health
 * @property {StateData} state
 * @property {number | undefined} windUp How far an attack has been wound up, above 0 and up to 1.
 */

// A hit is pointed out from this long before it lands until this long after.
const WARNING_SECONDS = 4;
const LINGER_SECONDS = 1;

/** @type {StateData} */
const NO_STATE = { name: "", cones: [], reach: 0 };

/**
 * Returns the index of the last row at or before a tick, or -1.
 * @param {number[][]} rows
 * @param {number} tick
 */
const rowAt = (rows, tick) => rows.findLastIndex((row) => row[0] <= tick);

class Track {
  /** @param {TrackData} data */
  constructor(data) {
    this.data = data;
    this.path = unpackRows(data.path, 3);
    this.facing = unpackRows(data.facing, 2);
    this.health = unpackRows(data.health, 2);
    this.states = unpackRows(data.states, 2);
    this.windUps = unpackRows(data.windUps, 2);
  }

  /** @param {number} tick */
  windUpAt(tick) {
    const [began, lands] = this.windUps[rowAt(this.windUps, tick)] ?? [0, 0];
    if (lands === 0) return undefined;
    return tick < lands ? (tick - began + 1) / (lands - began) : 1;
  }

  /**
   * @param {number} tick
   * @returns {Pair | undefined}
   */
  at(tick) {
    const index = rowAt(this.path, tick);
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
    const tracks = data.tracks.map((track) => new Track(track));
    const isProp = (/** @type {Track} */ track) => ["platform", "hazard"].includes(track.data.role);
    this.tracks = tracks.filter((track) => !isProp(track));
    this.propTracks = tracks.filter(isProp);
    this.movingIds = new Set(this.propTracks.map((track) => track.data.id));
    this.strikes = unpackRows(data.strikes, 7);
  }

  /**
   * Returns the actors at the current tick: the player, and then the others by distance.
   * @returns {ActorNow[]}
   */
  actors() {
    const { tick } = this;
    const now = (/** @type {number[][]} */ rows) => rows[rowAt(rows, tick)]?.[1];
    const actors = this.tracks.flatMap((track) => {
      const at = track.at(tick);
      if (!at) return [];
      const { id, role, half } = track.data;
      const [facing, health] = [now(track.facing) ?? 0, now(track.health) ?? 0];
      const state = this.data.states[now(track.states)] ?? NO_STATE;
      return [{ id, role, half, at, facing, health, state, windUp: track.windUpAt(tick) }];
    });
    const [x, y] = actors[0]?.at ?? [0, 0];
    return actors.sort(
      (a, b) => Math.hypot(a.at[0] - x, a.at[1] - y) - Math.hypot(b.at[0] - x, b.at[1] - y),
    );
  }

  /** @returns {ActorNow | undefined} */
  get player() {
    return this.actors()[0];
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  playerPath(from, to) {
    return Array.from({ length: to - from + 1 }, (_, step) =>
      this.tracks[0].at(from + step),
    ).filter((at) => at !== undefined);
  }

  /** Returns the moving platforms, and the moving hazards that are on. */
  movingProps() {
    return this.propTracks.flatMap((track) => {
      const at = track.at(this.tick);
      return at && this.isOn(track.data.id) ? [{ ...track.data, at }] : [];
    });
  }

  /**
   * Returns the tick that many seconds before the focus, but none in an earlier life.
   * @param {number} seconds
   */
  startOfLead(seconds) {
    const { events, focus, tickRate } = this.data;
    const death = events.findLast(({ hit, tick }) => hit?.isFatal && tick < focus);
    return Math.max(focus - seconds * tickRate, (death?.tick ?? -1) + 1);
  }

  /** @param {number} at */
  hitAt(at) {
    return this.data.events.findLast(({ hit, tick }) => hit && tick === at)?.hit;
  }

  /** Returns the event of the hit on the player that has just landed, or else of the next one. */
  hitInView() {
    const { events, tickRate } = this.data;
    const seconds = (/** @type {number} */ tick) => (tick - this.tick) / tickRate;
    const hits = events.filter(({ hit }) => hit);
    return (
      hits.findLast(({ tick }) => tick <= this.tick && seconds(tick) >= -LINGER_SECONDS) ??
      hits.find(({ tick }) => tick > this.tick && seconds(tick) <= WARNING_SECONDS)
    );
  }

  /**
   * Returns the enemy or the hazard that deals the hit in view. A fall has none.
   * @returns {{ at: Pair, half: Pair, state?: StateData } | undefined}
   */
  attacker() {
    const event = this.hitInView();
    const { by, box, isFatal } = event?.hit ?? {};
    // After a death the player is elsewhere, and the enemies may be back at their starts.
    if (!event || !box || (isFatal && event.tick < this.tick)) return undefined;
    const half = pairOf((axis) => box[axis + 2] / 2);
    const atHit = { at: pairOf((axis) => box[axis] + half[axis]), half };
    // A moving hazard is only in its box as the hit lands, and a shooter may be gone by then.
    const actor = this.actors().find(({ id }) => id === by);
    return actor ?? (event.tick === this.tick ? atHit : undefined);
  }

  /** The tick of a death shows the level as it was at the death, before any reset. */
  lastReset() {
    return this.data.resets.findLast(({ tick }) => tick < this.tick) ?? { tick: -1, kept: [] };
  }

  eventsSoFar() {
    return this.data.events.filter((event) => event.tick <= this.tick);
  }

  /**
   * Returns false for a timed hazard that is resting.
   * @param {string} id
   */
  isOn(id) {
    const timing = this.data.beats.find((beat) => beat.id === id);
    if (!timing) return true;
    const cycle = timing.on + timing.off;
    const phase = this.tick - Math.max(0, this.lastReset().tick) - 1 + timing.offset;
    return ((phase % cycle) + cycle) % cycle < timing.on;
  }

  /**
   * Returns whether to draw a mark at the current tick. Enemies' starts, taken pickups, open doors
   * and resting hazards are hidden, and so is whatever has a track.
   * @param {MarkData} mark
   */
  shows = (mark) => {
    if (this.movingIds.has(mark.id) || !this.isOn(mark.id)) return false;
    const reset = this.lastReset();
    const isUsedUp =
      ["pickup", "door", "block"].includes(mark.kind) &&
      (reset.kept.includes(mark.id) ||
        this.eventsSoFar().some(({ thing, tick }) => thing === mark.id && tick > reset.tick));
    const isOnActorOrProp =
      mark.kind === "enemy" || (mark.kind === "goal" && mark.boxes.length === 0);
    return !isOnActorOrProp && !isUsedUp;
  };
}
