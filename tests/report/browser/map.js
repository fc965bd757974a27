// The map, its readout, danger.csv and the PNGs say the same of a cell.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, inFolder, made, pageOf, peril, run, table, write } from "./reports.js";
import {
  choose,
  colourAt,
  colourInPng,
  countNear,
  dataOf,
  drawn,
  isAlike,
  onCanvas,
  picture,
  rgbOf,
  tipAt,
  visit,
} from "./visit.js";

const CRYPT_TILE = 30; // pixels
const deadliestCell = () =>
  table(`${made("crypt")}/danger.csv`).sort((a, b) => b.deaths - a.deaths)[0];
const dangerIn = (tip) => Number(tip.match(/smoothed: ([\d.]+)/)[1]);
const isNear = (a, b) => Math.abs(a / b - 1) < 0.01;
const scaleLabels = (page) => page.locator(".scale span").allTextContents();

/** Works out, apart from the page's script, which colour the legend gives a value. */
async function colourByLegend(page, value) {
  const { heatStops } = (await dataOf(page)).palette;
  const top = parseFloat((await scaleLabels(page)).at(-1));
  const position = Math.sqrt(Math.min(1, value / top)) * (heatStops.length - 1);
  const [low, high] = [Math.floor(position), Math.ceil(position)].map((stop) =>
    rgbOf(`#${heatStops[stop].toString(16).padStart(6, "0")}`),
  );
  return low.map((part, channel) => part + (high[channel] - part) * (position % 1));
}

/** Reads a cell's colour near its corner, where no icon covers it. */
async function colourOfCell(page, { x, y }) {
  await page.mouse.move(0, 0);
  return colourAt(page, x - CRYPT_TILE / 4, y - CRYPT_TILE / 4);
}

async function showDangerAlone(page) {
  const { layers } = (await dataOf(page)).map;
  await choose(page, "Layer", { index: layers.findIndex(({ source }) => source === "danger") });
  for (const box of await page.getByLabel(/^(Objects|Numbers|Art)$/).all()) await box.uncheck();
}

test("a cell has one danger in the readout, danger.csv, the map and the PNG", async () => {
  const cells = table(`${made("crypt")}/danger.csv`)
    .filter(({ deaths, seconds }) => deaths > 0 && seconds > 10)
    .sort((a, b) => b.danger - a.danger);
  assert.ok(cells.length >= 10);
  await visit(pageOf("crypt"), async (page) => {
    await showDangerAlone(page);
    const { size, tile } = (await dataOf(page)).map;
    const side = Math.round(Math.min(900 / size[0], 760 / size[1]) * tile[0]);
    for (const cell of [cells[0], cells[4], cells.at(-1)]) {
      const tip = await tipAt(page, cell.x - 5, cell.y - 5);
      assert.ok(tip.startsWith(`The one cell at (${cell.x}, ${cell.y})`), tip);
      assert.deepEqual(
        tip
          .match(/smoothed: ([\d.]+) \(([\d.]+) to ([\d.]+)\)/)
          .slice(1)
          .map((text, index) => isNear(text, [cell.danger, cell.low, cell.high][index])),
        [true, true, true],
      );
      const wanted = await colourByLegend(page, cell.danger);
      assert.ok(isAlike(await colourOfCell(page, cell), wanted));
      const inPng = [20 + cell.column * side + 3, 52 + cell.row * side + 3];
      assert.ok(isAlike(await colourInPng(page, "crypt/danger.png", ...inPng), wanted));
    }
  });
});

test("the readout says that a finding's figures are not those of one of its cells", async () => {
  await visit(pageOf("crypt"), async (page) => {
    const [x, y] = (await dataOf(page)).map.findings[0]
      .split(",")
      .map((cell) => (Number(cell) + 0.5) * CRYPT_TILE);
    assert.match(await tipAt(page, x, y), /in finding 1, whose figures are for that whole place/);
    assert.doesNotMatch(await tipAt(page, 5, 5), /finding/);
  });
});

test("the filters change a cell's deaths as the log says, and the readout names them", async () => {
  const cell = deadliestCell();
  const here = table("crypt/kills.csv").filter(
    (kill) =>
      kill.victim === "player" &&
      String(Math.floor(kill.victim_x / CRYPT_TILE)) === cell.column &&
      String(Math.floor(kill.victim_y / CRYPT_TILE)) === cell.row,
  );
  await visit("crypt/report.html", async (page) => {
    await choose(page, "Layer", "Where the player died");
    const { killer, killer_kind: kind, cause, persona } = here[0];
    let left = here;
    for (const [title, label, keeps] of [
      ["Killer", killer || kind, (kill) => (kill.killer || kill.killer_kind) === (killer || kind)],
      ["Cause", cause, (kill) => kill.cause === cause],
      ["Persona", persona, (kill) => kill.persona === persona],
      ["From", "10 s", (kill) => kill.tick > 300],
      ["Until", "20 s", (kill) => kill.tick <= 600],
    ]) {
      await choose(page, title, label);
      left = left.filter(keeps);
      assert.match(
        await tipAt(page, cell.x, cell.y),
        new RegExp(`^Deaths: ${left.length}$`, "m"),
        title,
      );
    }
    assert.ok(left.length < here.length);
    const [filtered, whole] = (await tipAt(page, cell.x, cell.y)).split("Not filtered:");
    const filter = `the cause "${cause}", the persona "${persona}", from 10 s, until 20 s`;
    assert.ok(filtered.includes(filter) && filtered.includes("Deaths: "), filtered);
    assert.match(whole, /Enemies' seconds/);
    assert.ok((await page.locator(".unit").innerText()).includes(filter));
  });
});

test("under a filter the map's colour is still the readout's value, on the same scale", async () => {
  const cell = deadliestCell();
  await visit(pageOf("crypt"), async (page) => {
    await showDangerAlone(page);
    const ticks = async () => (await scaleLabels(page)).map(parseFloat);
    const wholeTicks = await ticks();
    const dangerUnder = async (title, index) => {
      await choose(page, title, { index });
      const danger = dangerIn(await tipAt(page, cell.x, cell.y));
      assert.ok(isAlike(await colourOfCell(page, cell), await colourByLegend(page, danger)), title);
      return danger;
    };
    let sum = 0;
    const { killers } = (await dataOf(page)).map.deaths;
    for (let index = killers.length; index > 0; index--) sum += await dangerUnder("Killer", index);
    assert.ok(isNear(sum, cell.danger), `the killers' parts add up to ${sum}`);
    assert.ok(isNear(await dangerUnder("Killer", 0), cell.danger));
    assert.ok(!isNear(await dangerUnder("Persona", 1), cell.danger));
    assert.deepEqual(await ticks(), wholeTicks);
    await page.getByLabel("Rescale colours").check();
    assert.notDeepEqual(await ticks(), wholeTicks);
    await dangerUnder("Persona", 1);
  });
});

test("a log's smoothed deaths follow the filter of time", async () => {
  const early = "5,5,1\n".repeat(30) + "95,95,1\n".repeat(30);
  write("timed.csv", `x,y,time\n${early}${"95,95,500\n".repeat(10)}`);
  peril("heatmap", "timed.csv", "--cell-size", "10", "--out", "timed");
  await visit("timed/report.html", async (page) => {
    const { origin, size } = (await dataOf(page)).map;
    const smoothed = async () =>
      Number(
        (await tipAt(page, origin[0] + size[0] - 1, origin[1] + size[1] - 1)).match(
          /Smoothed deaths in a cell: ([\d.]+)/,
        )[1],
      );
    const whole = await smoothed();
    await choose(page, "From", { index: (await dataOf(page)).map.deaths.periods.length - 1 });
    assert.ok(isNear(await smoothed(), whole / 4));
  });
});

test("before and after share one scale", async () => {
  for (const kind of ["compared", "learned", "checked"]) {
    await visit(pageOf(kind), async (page) => {
      const { layers } = (await dataOf(page)).map;
      const befores = layers.filter(({ id }) => id.endsWith("before"));
      assert.ok(befores.length > 0);
      for (const before of befores) {
        const after = layers.find(({ id }) => id === before.id.replace("before", "after"));
        assert.notEqual(before.values, after.values);
        const labels = [];
        for (const layer of [before, after]) {
          await choose(page, "Layer", { index: layers.indexOf(layer) });
          labels.push(await scaleLabels(page));
        }
        assert.deepEqual(labels[0], labels[1], `${kind} ${before.id}`);
      }
    });
  }
});

test("a comparison draws each run over its own walls and enemies", async () => {
  const level = (row) => ({
    map: { rows: ["P....", row] },
    duration: 100,
    player: { at: "name=P", bot: "random" },
    enemies: [{ brain: "walker", at: "name=g" }],
  });
  run("old", level("#...g"), 50);
  run("new", level("g...#"), 50);
  peril("compare", "old", "new", "--out", "moved");
  await visit("moved/report.html", async (page) => {
    const { wall, text } = (await dataOf(page)).palette;
    for (const [label, wallX, enemyX] of [
      ["Danger before", 15, 135],
      ["Danger after", 135, 15],
    ]) {
      await choose(page, "Layer", label);
      await page
        .getByLabel("Numbers")
        .evaluateAll((all) => all.forEach((box) => box.checked && box.click()));
      assert.ok(isAlike(await colourAt(page, wallX, 45), rgbOf(wall)), label);
      assert.ok((await countNear(page, text, [enemyX, 45], 5)) > 10, label);
    }
  });
});

test("the map zooms, pans, reads out and draws its lines by keyboard", async () => {
  await visit(pageOf("crypt"), async (page) => {
    const whole = await picture(page);
    const pictures = new Set([whole]);
    await page.locator(".stage canvas").focus();
    for (const key of ["+", "Shift+ArrowLeft"]) {
      await page.keyboard.press(key);
      pictures.add(await picture(page));
    }
    await page.keyboard.press("0");
    assert.ok((await picture(page)) === whole);
    await page.keyboard.press("ArrowDown");
    assert.match(await page.getByRole("status").innerText(), / at \(495, 315\)/);
    await page.getByLabel("Kill lines").focus();
    await page.keyboard.press("Space");
    assert.equal(pictures.add(await picture(page)).size, 4);
  });
});

test("tile art is drawn as Tiled draws it, flips and tile objects included", async () => {
  made("crypt");
  const flips = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => 9 + bits * 2 ** 29);
  write(
    "art.tmx",
    `<map orientation="orthogonal" width="4" height="4" tilewidth="90" tileheight="90">
    <tileset firstgid="1" name="t" tilewidth="90" tileheight="90" margin="70" spacing="30"><image source="crypt/danger.png"/></tileset>
    <layer name="a" width="4" height="4"><data encoding="csv">${[...flips, ...flips]}</data></layer>
    <objectgroup offsetx="10"><object id="1" gid="${10 + 2 ** 31}" x="100" y="250" width="180" height="90" rotation="90"/></objectgroup></map>`,
  );
  write(
    "art.peril.json",
    JSON.stringify({
      map: { file: "art.tmx" },
      duration: 1,
      player: { at: [45, 45], bot: "idle" },
    }),
  );
  peril("run", "art.peril.json", "--episodes", "1", "--out", "art");
  inFolder("tmxrasterizer", "art.tmx", "tiled.png");
  await visit("art/report.html", async (page) => {
    await choose(page, "Layer", "None");
    for (const box of await page.getByLabel(/^(Objects|Numbers)$/).all()) await box.uncheck();
    await drawn(page);
    const corners = [await onCanvas(page, 0, 0), await onCanvas(page, 360, 360)];
    const unlike = await page.evaluate(
      async ([source, from, to]) => {
        const tiled = Object.assign(new Image(), { src: source });
        await tiled.decode();
        const pixels = (image, ...part) => {
          const pen = new OffscreenCanvas(360, 360).getContext("2d");
          pen.drawImage(image, ...part, 0, 0, 360, 360);
          return pen.getImageData(0, 0, 360, 360).data;
        };
        const ours = pixels(
          document.querySelector(".stage canvas"),
          from.x,
          from.y,
          to.x - from.x,
          to.y - from.y,
        );
        return (
          pixels(tiled, 0, 0, 360, 360).filter((value, index) => Math.abs(value - ours[index]) > 40)
            .length / ours.length
        );
      },
      [`data:image/png;base64,${readFileSync(join(folder, "tiled.png"), "base64")}`, ...corners],
    );
    assert.ok(unlike < 0.01, `${unlike} of the pixels differ`);
  });
});
