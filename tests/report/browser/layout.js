// The pages fit a laptop and a phone, and can be read in both themes.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { made, pageOf, peril, read, run, write } from "./reports.js";
import { LAPTOP, PHONE, dataOf, pixelsIn, rgbOf, visit } from "./visit.js";

const WITH_A_MAP = ["crypt", "long", "compared", "learned", "log", "checked"];
const EVERY_KIND = [...WITH_A_MAP, "swept", "ranked"];
const TALLEST_ROW = 120; // pixels, which hold five lines
// These are the least contrasts that WCAG 2 asks for.
const TEXT_CONTRAST = 4.5;
const GRAPHIC_CONTRAST = 3;

function contrast(...colours) {
  const luminances = colours.map((colour) => {
    const [red, green, blue] = colour
      .map((part) => part / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(...luminances) / Math.min(...luminances);
}

const parsed = (css) =>
  css
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);
const themeColour = async (page, name) =>
  rgbOf(await page.evaluate((key) => getComputedStyle(document.body).getPropertyValue(key), name));

const boxOf = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((node) => node.getBoundingClientRect().toJSON());

async function assertOnScreen(page, selectors, viewport) {
  for (const selector of selectors) {
    const { top, bottom, left, right, height } = await boxOf(page, selector);
    const fits = top >= -1 && left >= 0 && bottom <= viewport.height + 1 && right <= viewport.width;
    assert.ok(
      fits && height > 0,
      `${selector} is at ${[left, top, right, bottom]} in ${page.url()}`,
    );
  }
}

async function assertPassesAxe(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
}

test("a laptop's first screen holds the verdict, the first finding, the map and its scale", async () => {
  for (const kind of [...WITH_A_MAP, "tall"]) {
    await visit(pageOf(kind), (page) =>
      assertOnScreen(page, [".verdict", ".finding", ".stage", ".scale"], LAPTOP),
    );
  }
});

test("long guesses and many warnings do not push the first finding off that screen", async () => {
  const long = "a long note ".repeat(30);
  const scenario = JSON.parse(read(`${made("long")}.peril.json`));
  const notes = Object.fromEntries(Object.keys(scenario).map((key) => [key, long]));
  const page = run("noted", { ...scenario, guesses: notes, left_out: { [long]: long } }, 300);
  // The run has no warnings of its own, so it is given those of a log with several faults.
  write("faulty.csv", `x,y\n${"5,5\n".repeat(40)}none,5\n5\n`);
  peril("heatmap", "faulty.csv", "--out", "faulty");
  const [warnings] = read("faulty/report.html").match(/<details class="warning">.*?<.details>/s);
  write(
    page,
    read(page).replace("</header>", `${warnings.replace("</b>", `</b>${long}`)}</header>`),
  );
  await visit(page, async (shown) => {
    assert.equal(await shown.locator(".guesses").count(), 2);
    await assertOnScreen(shown, [".verdict", ".warning", ".finding p", ".stage"], LAPTOP);
  });
});

test("an open replay fits the screen with its caption and its buttons", async () => {
  for (const viewport of [LAPTOP, PHONE]) {
    for (const kind of ["crypt", "long"]) {
      const use = async (page) => {
        await page.getByRole("button", { name: "Play an example" }).last().click();
        await assertOnScreen(page, [".stage", ".caption", ".steps"], viewport);
      };
      await visit(pageOf(kind), use, { viewport });
    }
  }
});

test("on a phone nothing sticks out, the map follows the first finding, and controls suit a finger", async () => {
  for (const kind of EVERY_KIND) {
    const use = async (page) => {
      assert.ok((await page.evaluate(() => document.body.scrollWidth)) <= PHONE.width, kind);
      const rows = await page
        .locator("tr")
        .evaluateAll((all) => all.map((row) => row.offsetHeight));
      assert.ok(Math.max(0, ...rows) < TALLEST_ROW, `${kind} squeezes a table's text`);
      if (!WITH_A_MAP.includes(kind)) return;
      const [first, map] = [await boxOf(page, ".finding"), await boxOf(page, "#map")];
      assert.ok(map.top >= first.bottom && map.top < first.bottom + 30, kind);
      assert.ok((await boxOf(page, ".stage")).width > 0.9 * PHONE.width, kind);
      const sides = await page
        .locator("button:visible, select:visible, label:visible")
        .evaluateAll((all) => all.map((node) => Math.min(node.offsetWidth, node.offsetHeight)));
      assert.ok(Math.min(...sides) >= 36, kind);
    };
    await visit(pageOf(kind), use, { viewport: PHONE });
  }
});

for (const theme of ["light", "dark"]) {
  test(`in the ${theme} theme every kind of page passes axe, which measures the text's contrast`, async () => {
    for (const kind of ["guard", ...EVERY_KIND.slice(2)]) {
      const use = async (page) => {
        const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(contrast(parsed(paper), [0, 0, 0]) < 2, theme === "dark");
        await assertPassesAxe(page);
        if (kind !== "guard") return;
        await page.getByRole("button", { name: "Play an example" }).first().click();
        await page.getByText("Actors, events").click();
        await assertPassesAxe(page);
      };
      await visit(pageOf(kind), use, { theme });
    }
  });

  test(`in the ${theme} theme charts, flowcharts and the map's captions have enough contrast`, async () => {
    const onCharts = async (page) => {
      const paper = await themeColour(page, "--paper");
      const series = [0, 1, 2, 3, 4, 5].map((index) => `--series-${index}`);
      for (const name of ["--bar", "--edge", ...series])
        assert.ok(contrast(await themeColour(page, name), paper) >= GRAPHIC_CONTRAST, name);
      // The most opaque pixel at a chart's foot is in the title of its axis.
      for (const chart of await page.locator(".chart canvas").all()) {
        const ink = await chart.evaluate((canvas) => {
          const copy = new OffscreenCanvas(canvas.width, 20).getContext("2d");
          copy.drawImage(canvas, 0, 20 - canvas.height);
          const { data } = copy.getImageData(0, 0, canvas.width, 20);
          const alphas = data.filter((_, index) => index % 4 === 3);
          const strongest = 4 * alphas.indexOf(alphas.reduce((a, b) => Math.max(a, b)));
          return [...data.slice(strongest, strongest + 4)];
        });
        assert.ok(ink[3] > 0 && contrast(ink, paper) >= TEXT_CONTRAST, `chart text is ${ink}`);
      }
      const states = await page
        .locator("svg .state")
        .evaluateAll((all) =>
          all.map((box) =>
            [box, box.nextElementSibling].map((node) => getComputedStyle(node).fill),
          ),
        );
      assert.ok(states.length > 5);
      for (const fills of states)
        assert.ok(contrast(...fills.map(parsed)) >= TEXT_CONTRAST, `${fills}`);
    };
    await visit(pageOf("guard"), onCharts, { theme });
    const onMap = async (page) => {
      const { width } = await boxOf(page, ".stage");
      const caption = await pixelsIn(page, { x: 0, y: 0, width: width / 3, height: 26 });
      const ink = caption.reduce((best, pixel) => (pixel[3] > best[3] ? pixel : best));
      assert.ok(ink[3] > 0 && contrast(ink, await themeColour(page, "--tint")) >= TEXT_CONTRAST);
    };
    await visit(pageOf("long"), onMap, { theme });
  });
}

for (const [kind, axis] of [
  ["long", 0],
  ["tall", 1],
]) {
  test(`a ${kind} level is cut into strips, in which each cell is legible and reads out right`, async () => {
    for (const [viewport, smallestCell] of [
      [LAPTOP, 10],
      [PHONE, 4.5],
    ]) {
      const use = async (page) => {
        await page.locator(".stage").scrollIntoViewIfNeeded();
        const stage = await boxOf(page, ".stage");
        const { tile } = (await dataOf(page)).map;
        const cellAt = async (x, y) => {
          await page.mouse.move(stage.left + x, stage.top + y);
          const place = (await page.locator(".tip").innerText()).match(/\(([\d.]+), ([\d.]+)\)/);
          return place && Math.floor(place[axis + 1] / tile[axis]);
        };
        // Going across the strips, each starts where the one before it ends.
        const [middleX, middleY] = [stage.width / 2, stage.height / 2];
        const seen = new Map();
        for (let share = 0.1; share < 1; share += 0.1) {
          const at = axis === 0 ? [middleX, share * stage.height] : [share * stage.width, middleY];
          const cell = await cellAt(...at);
          if (cell !== null) seen.set(cell, at);
        }
        const middles = [...seen.keys()];
        assert.ok(middles.length >= 2, `${middles}`);
        const length = 200 / middles.length;
        middles.forEach((cell, strip) =>
          assert.ok(Math.abs(cell - (strip + 0.5) * length) < 4, `${middles}`),
        );
        const farther = seen.get(middles[0]).map((at, along) => at + (along === axis ? 100 : 0));
        const cells = (await cellAt(...farther)) - middles[0];
        assert.ok(cells > 0 && cells <= Math.ceil(100 / smallestCell), `${cells} cells in 100 px`);
      };
      await visit(pageOf(kind), use, { viewport });
    }
  });
}
