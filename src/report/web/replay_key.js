import { element } from "./dom.js";
import { strokeWithRim } from "./icons.js";
import { colourSwatch, drawnSwatch, entry } from "./legend.js";
import { REPLAY_COLOURS, drawHitMark } from "./replay_drawing.js";

/** @import { HitData, ReplayData } from "./types" */

const RING_RADIUS = 6; // pixels

/**
 * @param {string} colour
 * @param {number} turns
 */
const ringSwatch = (colour, turns) =>
  drawnSwatch((ctx, at) => {
    ctx.arc(...at, RING_RADIUS, -Math.PI / 2, (2 * turns - 0.5) * Math.PI);
    strokeWithRim(ctx, colour, 2);
  });

/** @param {HitData} hit */
function nameOf({ fellFrom, isFatal }) {
  if (fellFrom !== undefined) return "fall";
  return isFatal ? "death" : "hit";
}

/**
 * Returns the legend of a replay, which lists only what that replay draws.
 * @param {ReplayData} replay
 */
export function replayKey({ events, states, tracks }) {
  const hits = events.flatMap(({ hit }) => (hit ? [hit] : []));
  const cones = states.flatMap((state) => state.cones);
  const hasRole = (/** @type {string} */ name) => tracks.some(({ role }) => role === name);
  const dotted = element("i");
  dotted.style.outline = `2px dotted ${REPLAY_COLOURS.sightEdge}`;
  dotted.style.background = "white";
  const { player, enemy, ally, shot, attacker, windUp, sight } = REPLAY_COLOURS;
  /** @type {[boolean, string, Element][]} */
  const entries = [
    [true, "player", colourSwatch(player)],
    [hasRole("enemy"), "enemy", colourSwatch(enemy)],
    [hasRole("ally"), "ally", colourSwatch(ally)],
    [hasRole("shot"), "shot", colourSwatch(shot)],
    [hits.some(({ box }) => box), "deals the hit", ringSwatch(attacker, 1)],
    [tracks.some(({ windUps }) => windUps), "wind-up", ringSwatch(windUp, 0.7)],
    [
      cones.some(([, width]) => width < 360),
      "sight",
      colourSwatch(`linear-gradient(${sight}, ${sight}), white`),
    ],
    [cones.some(([, width]) => width >= 360), "sight all round", dotted],
  ];
  const kinds = new Map(hits.map((hit) => [nameOf(hit), hit]));
  return [
    ...entries.filter(([isDrawn]) => isDrawn).map(([, text, swatch]) => entry(text, swatch)),
    ...[...kinds].map(([name, hit]) =>
      entry(
        name,
        drawnSwatch((ctx, at) => drawHitMark(ctx, 1, at, hit)),
      ),
    ),
  ];
}
