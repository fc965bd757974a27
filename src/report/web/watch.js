// Keeps the page of `run --watch` up to date. A page that was opened from a file may not fetch
// anything, but it may load a script, so the watch tells its status in one.

import { element } from "./dom.js";

const POLL_MS = 250;
// The watch removes its script when it ends. After this many misses the page stops asking.
const MOST_MISSES = 8;

/** @param {import("./types").WatchData} watch */
export function followWatch({ file, number }) {
  const banner = element("p", { class: "warning watch-error", role: "alert", hidden: "" });
  document.querySelector("header")?.append(banner);
  window.addEventListener("watch", (event) => {
    /** @type {{number: number, error: string}} */
    const status = /** @type {CustomEvent} */ (event).detail;
    if (status.number > number) location.reload();
    const text = `This report is from before your last save, which cannot be played: ${status.error}`;
    if (banner.textContent !== text) banner.textContent = text;
    banner.hidden = status.error === "";
  });
  /** @param {number} misses */
  const poll = (misses) => {
    const script = element("script", { src: `${file}?${Date.now()}` });
    /** @param {number} count */
    const goOn = (count) => {
      script.remove();
      if (count < MOST_MISSES) setTimeout(() => poll(count), POLL_MS);
    };
    script.addEventListener("load", () => goOn(0));
    script.addEventListener("error", () => goOn(misses + 1));
    document.head.append(script);
  };
  poll(0);
}
