// A replay shows who hurt the player, and why.

import assert from "node:assert/strict";
import { test } from "node:test";

import { made, peril, read, run, shipped } from "./reports.js";
import { choose, colourAt, countNear, dataOf, isAlike, pixelsIn, rgbOf, visit } from "./visit.js";

const ATTACKER = "#c4001d";
const WIND_UP = "#7a1fd1";

const caption = (page) => page.locator(".caption").innerText();
const slider = (page) => page.getByLabel("Tick", { exact: true });
const goTo = (page, tick) => slider(page).fill(String(tick));
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Plays one episode, opens its replay, and gives `use` the events of the hits on the player. */
function watch(name, scenario, use) {
  return visit(run(name, { duration: 150, ...scenario }), async (page) => {
    await choose(page, "Replay", { index: 1 });
    const [replay] = (await dataOf(page)).replays;
    await use(
      page,
      replay.events.filter(({ hit }) => hit),
      replay,
    );
  });
}

const ARENA = { rows: [".........", ".........", ".P.....g.", ".........", "........."] };
const hunter = (hunt) => ({
  brains: { hunter: { body: { hurts_on_touch: true }, states: { hunt } } },
  enemies: [{ id: "wolf", brain: "hunter", at: [225, 75] }],
});

test("a finding plays its example, in which each enemy has the state that a trace gives", async () => {
  const { episode, tick } = JSON.parse(read(`${made("crypt")}/findings.json`)).findings[0].example;
  const ticks = peril("trace", "crypt/inputs/scenario.json", "--episode", episode, "--json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await visit("crypt/report.html", async (page) => {
    await page.locator(".finding button").first().focus();
    await page.keyboard.press("Enter");
    await choose(page, "Speed", "4×");
    await page.locator(".clock", { hasText: `tick ${tick}` }).waitFor();
    assert.match(await caption(page), /kills the player|and dies/);
    await page.keyboard.press(",");
    const listed = await page.locator(".actors").textContent();
    for (const { id, state } of ticks[tick - 1].actors)
      assert.ok(listed.includes(`${id} ${state},`), `${id} ${state} in ${listed}`);
    const replay = (await dataOf(page)).replays.find(({ focus }) => focus === tick);
    const path = replay.tracks[0].path.split(",").map(Number);
    for (let i = 0; i + 3 < path.length; i += 3) {
      const middle = Math.floor((path[i] + path[i + 3]) / 2);
      const x =
        path[i + 1] + ((path[i + 4] - path[i + 1]) * (middle - path[i])) / (path[i + 3] - path[i]);
      assert.ok(Math.abs(x - ticks[middle].actors[0].x) < 2, `tick ${middle}`);
    }
  });
});

test("the killer is marked where it killed, though the death resets the level", async () => {
  const player = { at: "name=P", bot: "idle", lives: 2, respawn: { mode: "reset" } };
  await watch("reset", { map: ARENA, player, ...hunter([{ chase: 4 }]) }, async (page, [death]) => {
    const { text } = (await dataOf(page)).palette;
    const [killerX, killerY] = death.hit.box;
    assert.ok(killerX < 90);
    await goTo(page, death.tick);
    assert.match(
      await caption(page),
      /^At .*"wolf" kills the player by touch, in its state "hunt"\.$/,
    );
    assert.ok(isAlike(await colourAt(page, killerX + 5, killerY + 5), rgbOf(text)));
    assert.ok((await countNear(page, ATTACKER, [killerX + 18, killerY], 12)) > 20);
    assert.equal(await countNear(page, text, [225, 75]), 0);
    await goTo(page, 1);
    assert.match(await caption(page), /^Coming at .*"wolf" kills/);
    assert.ok((await countNear(page, ATTACKER, [225, 75], 70)) > 100);
  });
});

test("a hit that does not kill is shown, and a shot is traced to its shooter", async () => {
  const player = { at: "name=P", bot: "idle", health: 3, lives: 1, grace: 0 };
  const shoots = hunter(["turn_toward", { if: { after: 30 }, do: { shoot: 8 }, goto: "hunt" }]);
  await watch("shot", { map: ARENA, player, ...shoots }, async (page, [first]) => {
    await goTo(page, first.tick);
    assert.match(
      await caption(page),
      /"wolf" hits the player with a shot from 6 tiles away, .* has 2 health left\.$/,
    );
    assert.ok((await countNear(page, ATTACKER, [135, 75], 5)) > 5);
    assert.deepEqual(
      await page.locator(".replay .entry", { hasText: /^(hit|death|fall)$/ }).allTextContents(),
      ["hit", "death"],
    );
  });
});

test("a hazard that kills is named and outlined", async () => {
  const scenario = {
    map: ARENA,
    player: {
      at: "name=P",
      bot: "script",
      lives: 1,
      params: { steps: [{ move: "right", ticks: 150 }] },
    },
    things: [{ id: "spikes", type: "hazard", at: "name=g" }],
  };
  await watch("spiked", scenario, async (page, [death]) => {
    await goTo(page, death.tick);
    assert.match(await caption(page), /The player touches the hazard "spikes" and dies\./);
    const [x, y, width, height] = death.hit.box;
    assert.deepEqual([x + width / 2, y + height / 2], [225, 75]);
    assert.ok((await countNear(page, ATTACKER, [x + width, 75], 4)) > 5);
  });
});

test("a fall is told from the last footing, with what began it", async () => {
  const rows = [
    "..............",
    "..............",
    "..............",
    ".P.g..........",
    "###..........#",
    "###..........#",
  ];
  const walk = { move: "right", ticks: 150 };
  const pusher = {
    brains: {
      pusher: { body: { flies: true, hurts_on_touch: true }, states: { push: [{ chase: 2 }] } },
    },
    enemies: [{ id: "ram", brain: "pusher", at: [15, 110] }],
  };
  const knockback = { speed: 8, lift: 4, stun: 20 };
  for (const [name, steps, extra, wanted] of [
    ["walked", [walk], {}, /goes over an edge without jumping, and falls/],
    [
      "jumped",
      [{ ...walk, ticks: 10 }, { ...walk, ticks: 10, jump: true }, walk],
      {},
      /takes off, misses the landing/,
    ],
    ["pushed", [{ ticks: 150 }], pusher, /is knocked back by "ram", and falls/],
  ]) {
    const player = {
      at: "name=P",
      bot: "script",
      health: 5,
      lives: 1,
      knockback,
      params: { steps },
    };
    await watch(name, { view: "side", map: { rows }, player, ...extra }, async (page, hits) => {
      const { tick, hit } = hits.at(-1);
      await goTo(page, tick);
      await press(page, "Fit the whole map");
      assert.match(await caption(page), wanted);
      assert.ok(hit.fellFrom < tick - 5);
      assert.ok((await countNear(page, ATTACKER, [hit.at[0], 175], 12)) > 20, name);
      assert.equal(await page.locator(".replay .entry", { hasText: "death" }).count(), 0);
    });
  }
});

test("a cone of sight points where the enemy faces, and stops at a wall", async () => {
  const scenario = {
    map: { rows: [".........", "....#....", "P...#..g.", ".........", "........."] },
    player: { at: "name=P", bot: "idle" },
    enemies: [
      {
        brain: "guard",
        at: "name=g",
        params: { direction: "left", sight: "6 tiles", view: 90, notice: 1 },
      },
    ],
  };
  await watch("cone", scenario, async (page) => {
    await choose(page, "Layer", "None");
    await goTo(page, 5);
    const floor = rgbOf((await dataOf(page)).palette.floor);
    const isSeen = async (x, y) => !isAlike(await colourAt(page, x, y), floor);
    // These are in front of the guard, past the wall's end, behind the wall, behind the guard, and too far.
    const points = [
      [180, 75],
      [100, 125],
      [100, 70],
      [255, 75],
      [35, 135],
    ];
    const seen = [];
    for (const point of points) seen.push(await isSeen(...point));
    assert.deepEqual(seen, [true, true, false, false, false]);
  });
});

test("a wind-up's ring closes until the blow lands", async () => {
  const scenario = {
    map: ARENA,
    player: { at: "name=P", bot: "idle", lives: 1 },
    enemies: [{ brain: "guard", at: "name=g", params: { direction: "left", wind_up: 20 } }],
  };
  await watch("blow", scenario, async (page, [death], { tracks }) => {
    const [began, lands] = tracks[1].windUps.split(",").map(Number);
    assert.deepEqual([lands - began, lands], [20, death.tick]);
    const counts = [];
    for (const tick of [began - 1, began + 4, lands - 1]) {
      await goTo(page, tick);
      counts.push(await countNear(page, WIND_UP, death.hit.box, 60));
    }
    assert.ok(counts[0] === 0 && counts[1] > 0 && counts[2] > 2 * counts[1], `${counts}`);
  });
});

test("buttons and keys step by ticks and by events, and stop at the ends", async () => {
  const player = { at: "name=P", bot: "idle", health: 2, lives: 1, grace: 20 };
  await watch("steps", { map: ARENA, player, ...hunter([{ chase: 4 }]) }, async (page, hits) => {
    const [hit, death] = hits.map(({ tick }) => tick);
    for (const step of [(name) => press(page, name), (_, key) => page.keyboard.press(key)]) {
      await goTo(page, 0);
      for (const [name, key, tick] of [
        ["Previous tick", ",", 0],
        ["Next tick", ".", 1],
        ["Next event", "]", hit],
        ["Next event", "]", death],
        ["Next tick", ".", death],
        ["Previous tick", ",", death - 1],
        ["Previous event", "[", hit],
      ]) {
        await step(name, key);
        assert.equal(await slider(page).inputValue(), String(tick), name);
      }
    }
    await page.keyboard.press("k");
    await page.locator(".clock", { hasText: `tick ${death}` }).waitFor();
    await page.keyboard.press("Escape");
    assert.ok((await page.locator(".legend").isVisible()) && !(await slider(page).isVisible()));
  });
});

test("a replay in a long level moves in close, and follows the player", async () => {
  const rows = Array.from({ length: 16 }, (_, y) =>
    y === 8 ? `P${".".repeat(198)}^` : ".".repeat(200),
  );
  const player = {
    at: "name=P",
    bot: "script",
    speed: 20,
    lives: 1,
    params: { steps: [{ move: "right", ticks: 400 }] },
  };
  await watch("far", { map: { rows }, duration: 400, player }, async (page, [death]) => {
    const colour = rgbOf((await dataOf(page)).palette.player);
    for (const tick of [100, death.tick - 5]) {
      await goTo(page, tick);
      const { width, height } = await page.locator(".stage").boundingBox();
      const band = await pixelsIn(page, { x: 0, y: height / 2 - 40, width, height: 80 });
      // In the whole map the body would be about 7 pixels high.
      const rowsOf = band.flatMap((pixel, index) =>
        isAlike(pixel, colour) ? [Math.floor(index / Math.round(width))] : [],
      );
      assert.ok(new Set(rowsOf).size >= 14, `tick ${tick}`);
    }
  });
});

test("the map draws a slope, and a replay moves a platform", async () => {
  peril("run", shipped("games/precision-level"), "--episodes", "100", "--out", "precision");
  await visit("precision/report.html", async (page) => {
    const wall = rgbOf((await dataOf(page)).palette.wall);
    const isWall = async (x, y) => isAlike(await colourAt(page, x, y), wall, 0);
    await page.getByLabel("Numbers").uncheck();
    // These two points are in one cell, on either side of its slope.
    assert.deepEqual([await isWall(83, 131), await isWall(93, 141)], [false, true]);
    await page.locator(".finding button").first().click();
    await press(page, "Fit the whole map");
    const ends = [];
    for (const tick of [1, 110]) {
      await goTo(page, tick);
      ends.push([await isWall(342, 157), await isWall(458, 157)]);
    }
    assert.deepEqual(ends, [
      [true, false],
      [false, true],
    ]);
  });
});
