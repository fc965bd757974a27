// Opens pages in the browser under test, and reads what they show.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

import { folder, inFolder } from "./reports.js";

const IS_FIREFOX = process.env.PERIL_BROWSER === "Firefox";
export const LAPTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };
const MAP_MARGIN = 10; // pixels

const browsers = new Map();
const firstFound = (...names) =>
  inFolder("sh", "-c", names.map((name) => `command -v ${name}`).join(" || ")).trim();

/** Firefox is driven by WebDriver BiDi, which sets the theme only for a whole browser. */
function launch(theme) {
  if (!IS_FIREFOX)
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? firstFound("chromium") });
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? firstFound("firefox-esr", "firefox"),
    firefoxUserPrefs: {
      "layout.css.prefers-color-scheme.content-override": theme === "dark" ? 0 : 1,
    },
  });
}

after(async () => {
  for (const browser of browsers.values()) await browser.close();
});

/** Fails if the page logs anything, throws, or asks for any file but itself and `also`. */
export async function visit(
  file,
  use = async () => {},
  { viewport = LAPTOP, theme = "light", also = "data:" } = {},
) {
  const key = IS_FIREFOX ? theme : "any";
  if (!browsers.has(key)) browsers.set(key, await launch(theme));
  const page = await browsers.get(key).newPage({ viewport, colorScheme: theme, offline: true });
  const address = pathToFileURL(join(folder, file)).href;
  const faults = [];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) =>
      request.url() !== address &&
      !["data:", also].some((start) => request.url().startsWith(start)) &&
      faults.push(request.url()),
  );
  try {
    await page.goto(address);
    await drawn(page);
    await use(page);
    await drawn(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, [], file);
}

export const drawn = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
export const dataOf = (page) =>
  page.evaluate(() => JSON.parse(document.getElementById("data").textContent));
export const choose = (page, title, label) =>
  page.getByLabel(title, { exact: true }).selectOption(label);
export const picture = async (page) => (
  await drawn(page),
  page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL())
);

/** Where a point of the map is on the canvas, while the whole map is in view in one piece. */
export async function onCanvas(page, x, y) {
  const { origin, size } = (await dataOf(page)).map;
  const [width, height] = await page
    .locator(".stage canvas")
    .evaluate((canvas) => [canvas.clientWidth, canvas.clientHeight]);
  const scale = Math.min((width - 2 * MAP_MARGIN) / size[0], (height - 2 * MAP_MARGIN) / size[1]);
  return {
    x: width / 2 + (x - origin[0] - size[0] / 2) * scale,
    y: height / 2 + (y - origin[1] - size[1] / 2) * scale,
  };
}

export async function tipAt(page, x, y) {
  await page
    .locator(".stage canvas")
    .hover({ position: await onCanvas(page, Number(x), Number(y)) });
  return page.locator(".tip").innerText();
}

export async function useEverything(page) {
  for (const control of await page.locator(".finding button, input[type=checkbox]").all())
    await control.dispatchEvent("click");
  // The choices are forced, since an open replay hides the filters and a closed one its speed.
  for (const list of await page.locator("select").all()) {
    for (let index = (await list.locator("option").count()) - 1; index >= 0; index -= 2)
      await list.selectOption({ index }, { force: true });
  }
}

export const rgbOf = (hex) => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));

/** Returns the red, green, blue and alpha of each pixel in a part of the map's canvas. */
export async function pixelsIn(page, { x, y, width = 1, height = 1 }) {
  await drawn(page);
  const channels = await page
    .locator(".stage canvas")
    .evaluate((canvas, [left, top, across, down]) => {
      // Reading the page's own canvas again and again would make Chromium log a warning.
      const copy = new OffscreenCanvas(across, down).getContext("2d");
      copy.drawImage(canvas, -left, -top);
      return [...copy.getImageData(0, 0, across, down).data];
    }, [x, y, width, height].map(Math.round));
  return Array.from({ length: channels.length / 4 }, (_, i) => channels.slice(4 * i, 4 * i + 4));
}

export async function colourAt(page, x, y) {
  const [pixel] = await pixelsIn(page, await onCanvas(page, Number(x), Number(y)));
  return pixel.slice(0, 3);
}

export const isAlike = (a, b, tolerance = 3) =>
  [0, 1, 2].every((channel) => Math.abs(a[channel] - b[channel]) <= tolerance);

/** Counts the pixels of a colour on the canvas, within `reach` of a point of the map. */
export async function countNear(page, hex, [x, y], reach = 30) {
  const at = await onCanvas(page, x, y);
  const area = { x: at.x - reach, y: at.y - reach, width: 2 * reach, height: 2 * reach };
  return (await pixelsIn(page, area)).filter((pixel) => isAlike(pixel, rgbOf(hex), 12)).length;
}

/** Returns the colour of one pixel of a PNG in the tests' folder. */
export function colourInPng(page, file, x, y) {
  return page.evaluate(
    async ([source, left, top]) => {
      const image = Object.assign(new Image(), { src: source });
      await image.decode();
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(image, -left, -top);
      return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
    },
    [`data:image/png;base64,${readFileSync(join(folder, file), "base64")}`, x, y],
  );
}
