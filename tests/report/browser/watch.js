// An open report follows `run --watch`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, PERIL, write } from "./reports.js";
import { visit } from "./visit.js";

const lane = (row) =>
  JSON.stringify({
    map: { rows: [row] },
    player: { at: "name=P", lives: 1, bot: "script", params: { steps: [{ go_to: "name=X" }] } },
    goal: [{ reach: "name=X" }],
  });

test("the page of a watch shows a broken save, and reloads after a good one", async (t) => {
  write("lane.peril.json", lane("P...X"));
  const flags = ["--watch", "--episodes", "20", "--json", "--out", "watched"];
  const watch = spawn(PERIL, ["run", "lane.peril.json", ...flags], { cwd: folder });
  t.after(async () => watch.kill("SIGINT") && (await once(watch, "exit")));
  await once(watch.stdout, "data");
  const follow = async (page) => {
    write("lane.peril.json", "{");
    assert.match(await page.locator(".watch-error:visible").innerText(), /lane\.peril\.json/);
    write("lane.peril.json", lane("P.^.X"));
    assert.match(await page.locator(".change").innerText(), /Harder/);
  };
  await visit("watched/report.html", follow, {
    also: pathToFileURL(join(folder, "watched/.watch.js")).href,
  });
});
