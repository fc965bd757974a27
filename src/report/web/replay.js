import { button, choice, element } from "./dom.js";
import { clamp } from "./numbers.js";
import { Playback } from "./playback.js";
import { replayKey } from "./replay_key.js";

/** @import { ReplayData } from "./types" */

const SPEEDS = [0.25, 0.5, 1, 2, 4];
// A replay starts this long before its focus tick.
const LEAD_SECONDS = 4;
const ACTORS_LISTED = 12;
const EVENTS_LISTED = 5;

/** The controls of the replays, and the words that go with the picture. */
export class ReplayPanel {
  /**
   * @param {ReplayData[]} replays
   * @param {() => void} onOpen Called when a replay has been opened or closed.
   * @param {() => void} onTick
   */
  constructor(replays, onOpen, onTick) {
    this.replays = replays;
    this.onOpen = onOpen;
    this.onTick = onTick;
    /** @type {Playback | undefined} */
    this.playback = undefined;
    this.frame = 0;

    this.chooser = choice("Replay", ["none", ...replays.map(({ label }) => label)], (index) =>
      this.open(index - 1),
    );
    this.speed = choice(
      "Speed",
      SPEEDS.map((speed) => `${speed}×`),
      () => {},
    );
    this.speed.list.selectedIndex = SPEEDS.indexOf(1);
    this.scrubber = element("input", { type: "range", "aria-label": "Tick" });
    this.scrubber.addEventListener("input", () => this.stopAt(this.scrubber.valueAsNumber));
    this.clock = element("span", { class: "clock" });
    this.caption = element("p", { class: "caption", tabindex: 0, "aria-live": "polite" });
    this.key = element("div", { class: "key" });
    this.actors = element("ul", { class: "actors", tabindex: 0, "aria-label": "Actors" });
    this.events = element("ul", { class: "events", tabindex: 0, "aria-label": "Events" });
    this.command = element("code", { class: "command" });

    /** @type {Map<string, HTMLElement>} */
    this.shortcuts = new Map();
    this.playButton = this.keyed("k", "Play", () => (this.frame ? this.pause() : this.play()));
    const steps = element(
      "div",
      { class: "steps" },
      this.keyed("[", "‹ Event", () => this.stepToEvent(-1), "Previous event"),
      this.keyed(",", "‹ Tick", () => this.stepBy(-1), "Previous tick"),
      this.playButton,
      this.keyed(".", "Tick ›", () => this.stepBy(1), "Next tick"),
      this.keyed("]", "Event ›", () => this.stepToEvent(1), "Next event"),
    );
    const close = this.keyed("Escape", "Close", () => this.close(), "Close the replay");
    const transport = element("div", { class: "controls" }, steps, this.scrubber, this.clock);
    const details = element(
      "details",
      {},
      element("summary", {}, "Actors, events and the command"),
      element("div", { class: "lists" }, this.actors, this.events, this.command),
    );
    this.whileOpen = [this.caption, transport, this.speed.label, close, this.key, details];
    for (const part of this.whileOpen) part.hidden = true;
    this.node = element(
      "div",
      { class: "replay" },
      this.caption,
      transport,
      element("div", { class: "controls" }, this.chooser.label, this.speed.label, close),
      this.key,
      details,
    );
    // The keys work anywhere on the page, since a replay is often opened from the list of findings.
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * Returns a button that a key presses too.
   * @param {string} key
   * @param {string} text
   * @param {() => void} onPress
   * @param {string} label
   */
  keyed(key, text, onPress, label = "") {
    const node = button(text, onPress, label);
    node.setAttribute("aria-keyshortcuts", key);
    node.title = `${label || "Play or pause"} (key: ${key})`;
    this.shortcuts.set(key, node);
    return node;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // Some keyboards type the brackets with AltGr, which is reported as both Ctrl and Alt.
    const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
    const isTypedIntoList = event.target instanceof HTMLSelectElement && /^\w$/.test(event.key);
    const control = this.shortcuts.get(event.key);
    if (!this.playback || !control || isCommand || isTypedIntoList) return;
    event.preventDefault();
    control.click();
  }

  /** @param {number} index The replay to open, or -1 for none. */
  open(index) {
    this.pause();
    const data = this.replays[index];
    this.chooser.list.selectedIndex = index + 1;
    for (const part of this.whileOpen) part.hidden = !data;
    this.playback = data && new Playback(data);
    if (!this.playback) return this.onOpen();
    this.scrubber.min = String(data.from);
    this.scrubber.max = String(data.to);
    this.command.textContent = data.command;
    this.key.replaceChildren(...replayKey(data));
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.show(isStill ? data.focus : this.playback.startOfLead(LEAD_SECONDS));
    this.onOpen();
    this.onTick();
    if (!isStill) this.play();
  }

  close() {
    // The control that has the focus is about to be hidden.
    if (this.node.contains(document.activeElement)) this.chooser.list.focus();
    this.open(-1);
  }

  play() {
    if (!this.playback) return;
    const { from, to, focus, tickRate } = this.playback.data;
    let tick = this.playback.tick < to ? this.playback.tick : from;
    // Playback pauses at the focus tick, so that the reader sees who stood where.
    const end = tick < focus ? focus : to;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      tick += ((now - before) / 1000) * tickRate * SPEEDS[this.speed.list.selectedIndex];
      before = now;
      this.show(Math.min(end, Math.floor(tick)));
      if (tick >= end) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.playButton.textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.playButton.textContent = "Play";
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.pause();
    this.show(tick);
  }

  /** @param {number} ticks */
  stepBy(ticks) {
    if (this.playback) this.stopAt(this.playback.tick + ticks);
  }

  /** @param {1 | -1} direction */
  stepToEvent(direction) {
    if (!this.playback) return;
    const { tick: now, data } = this.playback;
    const distances = [data.from, data.focus, data.to, ...data.events.map(({ tick }) => tick)]
      .map((tick) => (tick - now) * direction)
      .filter((distance) => distance > 0);
    this.stepBy(distances.length > 0 ? direction * Math.min(...distances) : 0);
  }

  /** @param {number} wanted */
  show(wanted) {
    const { playback } = this;
    if (!playback) return;
    const { from, to, tickRate, omitted } = playback.data;
    const seconds = (/** @type {number} */ ticks) => `${(ticks / tickRate).toFixed(1)} s`;
    const tick = (playback.tick = clamp(wanted, from, to));
    this.scrubber.value = String(tick);
    this.clock.textContent = this.scrubber.ariaValueText = `${seconds(tick)}, tick ${tick}`;
    this.showCaption(playback, seconds);
    const actors = playback.actors().filter(({ role }) => role !== "shot");
    const rest = Math.max(0, actors.length - ACTORS_LISTED);
    this.actors.replaceChildren(
      ...actors
        .slice(0, ACTORS_LISTED)
        .map(({ id, state, health }) =>
          element("li", {}, element("b", {}, id), ` ${state.name || "plays"}, health ${health}`),
        ),
      ...(rest > 0 ? [element("li", {}, `and ${rest} farther off`)] : []),
      ...(omitted > 0
        ? [element("li", {}, `${omitted} far-off actors are not in this replay`)]
        : []),
    );
    this.events.replaceChildren(
      ...playback
        .eventsSoFar()
        .slice(-EVENTS_LISTED)
        .map((event) => element("li", {}, `${seconds(event.tick)}: ${event.text}`)),
    );
    this.onTick();
  }

  /**
   * @param {Playback} playback
   * @param {(ticks: number) => string} seconds
   */
  showCaption(playback, seconds) {
    const { events } = playback.data;
    const latest = playback.eventsSoFar().at(-1);
    const event = latest?.tick === playback.tick ? latest : (playback.hitInView() ?? latest);
    let text = "Nothing has happened yet.";
    if (event) {
      const when = `${event.tick > playback.tick ? "Coming at" : "At"} ${seconds(event.tick)}`;
      const texts = events.filter(({ tick }) => tick === event.tick).map((same) => same.text);
      text = `${when}: ${texts.join(" ")}`;
    }
    // A screen reader would repeat the caption at every change of its node.
    if (this.caption.textContent !== text) this.caption.textContent = text;
  }
}
