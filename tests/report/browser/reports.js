// Makes the reports that the tests open. Each is made once, when a test first asks for it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PERIL = resolve(process.env.PERIL);
const SCENARIOS = fileURLToPath(new URL("../../../scenarios", import.meta.url));
const ROOMS = join(SCENARIOS, "../bench/gate/rooms.peril.json");

export const folder = mkdtempSync(join(tmpdir(), "peril-browser-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const inFolder = (command, ...args) =>
  execFileSync(command, args, {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
    env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
  });
export const peril = (...args) => inFolder(PERIL, ...args);
export const write = (name, text) => writeFileSync(join(folder, name), text);
export const read = (name) => readFileSync(join(folder, name), "utf8");
export const table = (name) => {
  const [header, ...rows] = read(name)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((column, index) => [column, row[index]])));
};

export const shipped = (name) => join(SCENARIOS, `${name}.peril.json`);

/** Runs a scenario that is given in place, and returns the path of its page. */
export function run(name, scenario, episodes = 1) {
  write(`${name}.peril.json`, JSON.stringify(scenario));
  peril("run", `${name}.peril.json`, "--episodes", episodes, "--out", name);
  return `${name}/report.html`;
}

/** Returns a level of that size with a start every 20 cells along it, and spikes beside each. */
function corridor(width, height) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const [along, across] = width > height ? [x, y] : [y, x];
      return across === 8 ? ({ 5: "P", 7: "^" }[along % 20] ?? ".") : ".";
    }).join(""),
  );
  return { map: { rows }, duration: 300, player: { at: "name=P", bot: "random" } };
}

const SPEEDS = ["--vary", "player.speed=2..6"];
const MAKERS = {
  all: () => peril("run", SCENARIOS, "--episodes", "200", "--out", "all"),
  guard: () => peril("run", shipped("guard"), "--episodes", "200", "--out", "guard"),
  hearty: () => peril("run", shipped("crypt"), "--episodes", "200", "--out", "hearty"),
  crypt: () =>
    peril(
      "run",
      shipped("crypt"),
      "--set",
      "player.health=1",
      "--episodes",
      "400",
      "--out",
      "crypt",
    ),
  long: () => run("long", corridor(200, 16), 300),
  tall: () => run("tall", corridor(16, 200), 300),
  ranked() {
    for (const name of ["guard", "walker"])
      peril("run", shipped(name), "--episodes", "50", "--out", `ranked/${name}`);
    peril("report", "ranked");
  },
  compared: () => peril("compare", made("hearty"), made("crypt"), "--out", "compared"),
  "what-if": () => peril("what-if", shipped("walker"), "--episodes", "100", "--out", "what-if"),
  log: () => peril("heatmap", `${made("crypt")}/kills.csv`, "--out", "log"),
  predicted() {
    peril("run", shipped("patroller"), "--episodes", "200", "--out", "patroller");
    peril("rule", "patroller", "-o", "rule.json");
    peril("predict", shipped("guard"), "--rule", "rule.json", "--out", "predicted");
  },
  learned: () =>
    peril("learn", shipped("patroller"), "--rounds", "1", "--allow-unfair", "--out", "learned"),
  suggested: () =>
    peril("suggest", shipped("walker"), "--target", "win_rate=0.8", "--out", "suggested"),
  checked() {
    const check = ["check", ROOMS, "--episodes", "2000", "--baseline", "baseline.json"];
    peril(...check, "--update");
    assert.throws(() => peril(...check, "--set", "things.spikes.at=name=e", "--out", "checked"), {
      status: 1,
    });
  },
  swept: () => peril("sweep", ROOMS, ...SPEEDS, "--vary", "player.lives=1,3", "--out", "swept"),
  tuned: () => peril("tune", ROOMS, ...SPEEDS, "--target", "caught_rate=0.12", "--out", "tuned"),
};
const done = new Set();

/** Makes one of the folders above if it is not there yet, and returns its name. */
export function made(name) {
  if (!done.has(name)) MAKERS[name]();
  done.add(name);
  return name;
}

export const pageOf = (name) =>
  `${made(name)}/${["all", "ranked"].includes(name) ? "index" : "report"}.html`;
