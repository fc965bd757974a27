// Every kind of page opens, and its controls work.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, made, pageOf, peril, read, table, write } from "./reports.js";
import { useEverything, visit } from "./visit.js";

const HOSTILE = `</script><img src=x onerror="document.title='run'"><!--`;

test("every shipped scenario's report opens from the index, and all its controls work", async () => {
  let links;
  await visit(pageOf("all"), async (page) => {
    links = await page
      .locator("td a")
      .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  });
  assert.ok(links.length > 10);
  for (const link of links) await visit(join("all", link), useEverything);
});

test("the other kinds of page do too", async () => {
  for (const kind of ["compared", "what-if", "log", "predicted", "learned", "checked"]) {
    await visit(pageOf(kind), async (page) => {
      assert.ok((await page.locator(".finding").count()) > 0, kind);
      await useEverything(page);
    });
  }
});

test("that of suggestions shows each edit before and after", async () => {
  await visit(pageOf("suggested"), async (page) => {
    const widths = await page
      .locator(".pictures img")
      .evaluateAll((pictures) => pictures.map((picture) => picture.naturalWidth));
    assert.ok(widths.length >= 2 && widths.every((width) => width > 0));
  });
});

test("those of a sweep and a tuning draw their curves", async () => {
  for (const kind of ["swept", "tuned"]) {
    await visit(pageOf(kind), async (page) => {
      assert.ok((await page.locator(".chart canvas").count()) > 0, kind);
    });
  }
});

test("flowcharts mark the states never entered", async () => {
  const never = JSON.parse(read(`${made("guard")}/summary.json`)).states.filter(
    ({ entries }) => entries === 0,
  );
  assert.ok(never.length > 0);
  await visit(pageOf("guard"), async (page) => {
    const marked = await page.locator("svg .name", { hasText: "never entered" }).allTextContents();
    assert.deepEqual(
      marked,
      never.map(({ state }) => `${state}never entered`),
    );
  });
});

test("names from users' files stay text", async () => {
  const name = HOSTILE.replaceAll("/", "");
  write(
    "names.peril.json",
    JSON.stringify({
      about: HOSTILE,
      map: { rows: ["P....", "....g"] },
      duration: 300,
      zones: { [HOSTILE]: [0, 0, 150, 60] },
      player: { at: "name=P", bot: "random" },
      brains: { [name]: { body: { hurts_on_touch: true }, states: { [HOSTILE]: [{ chase: 3 }] } } },
      enemies: [{ id: name, brain: name, at: "name=g" }],
    }),
  );
  peril("run", "names.peril.json", "--episodes", "100", "--out", "names");
  write(
    "names.csv",
    `killer,weapon,x,y\n${`"${HOSTILE.replaceAll('"', '""')}",<b>,1,1\nother,axe,2,2\n`.repeat(30)}`,
  );
  peril("heatmap", "names.csv", "--out", "names-log");
  for (const kind of ["names", "names-log"]) {
    await visit(`${kind}/report.html`, async (page) => {
      await useEverything(page);
      assert.equal(await page.locator("img").count(), 0);
      assert.notEqual(await page.title(), "run");
      assert.ok((await page.locator("body").textContent()).includes(HOSTILE));
    });
  }
});

test("a report stays under 5 MB with a huge level, a crowd and a great many deaths", async () => {
  const side = 700;
  const rows = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) =>
      x % 20 === 3 && y % 20 === 3
        ? "P"
        : x % 30 === 8 && y % 30 === 8
          ? "g"
          : (x * x + 3 * y * y) % 23 === 1
            ? "^"
            : ".",
    ).join(""),
  );
  write(
    "huge.peril.json",
    JSON.stringify({
      map: { rows },
      duration: "200 s",
      player: { at: "name=P", bot: "random", lives: 500, speed: 20, grace: 15 },
      enemies: [{ brain: "walker", at: "name=g" }],
    }),
  );
  peril("run", "huge.peril.json", "--episodes", "500", "--out", "huge");
  assert.ok(table("huge/kills.csv").length > 60000);
  const bytes = statSync(join(folder, "huge/report.html")).size;
  console.log(`the huge report has ${bytes} bytes`);
  assert.ok(bytes < 5e6);
  await visit("huge/report.html", (page) => page.locator(".finding button").first().click());
});
