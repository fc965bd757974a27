import { paintArt } from "./art.js";
import { palette } from "./data.js";
import { button, choice, element, toggle } from "./dom.js";
import { filterControls } from "./filters.js";
import { Findings } from "./findings.js";
import { strokeWithRim } from "./icons.js";
import { ZOOM_STEP, listenTo } from "./input.js";
import { Layers } from "./layers.js";
import { legendOf } from "./legend.js";
import { pairOf } from "./numbers.js";
import { Readout } from "./readout.js";
import { ReplayDrawing } from "./replay_drawing.js";
import { ReplayPanel } from "./replay.js";
import { Scene } from "./scene.js";
import { Viewport } from "./viewport.js";

/** @import { MapData, ReplayData } from "./types" */

// A replay moves in closer if a cell would be smaller than the first size, up to the second.
const SMALLEST_CELL_IN_REPLAY = 18; // screen pixels
const CELL_IN_REPLAY = 28; // screen pixels
// A close view keeps the player, and whoever hits it, within these shares of its width and height.
const PLAYER_SHARE = 0.3;
const FIGHT_SHARE = 0.8;

/** The map with its controls, its legend and its replays. */
export class MapPanel {
  /**
   * @param {HTMLElement} holder
   * @param {MapData} map
   * @param {ReplayData[]} replays
   */
  constructor(holder, map, replays) {
    this.holder = holder;
    this.map = map;
    this.layers = new Layers(map);
    this.scene = new Scene(map, this.layers);
    this.findings = new Findings(map);
    this.view = new Viewport(map, this);
    this.readout = new Readout(this.scene, this.findings, this.view);
    this.replayDrawing = new ReplayDrawing(map);
    this.replay = new ReplayPanel(
      replays,
      () => this.frameReplay(),
      () => this.followPlayer(),
    );
    this.legend = element("div", { class: "legend" });
    listenTo(this.view);
    this.view.stage.append(this.readout.node);
    holder.replaceChildren(
      this.layerControls(),
      filterControls(this.scene, () => this.refresh()),
      this.view.stage,
      this.legend,
      ...(replays.length > 0 ? [this.replay.node] : []),
    );
    this.view.fitStage();
    this.refresh();
    if (map.art) {
      paintArt(map.art, map).then((art) => {
        this.scene.art = art;
        this.refresh();
      });
    }
  }

  layerControls() {
    const { map, scene, view } = this;
    const layer = choice("Layer", [...map.layers.map(({ title }) => title), "None"], (index) => {
      scene.layer = index;
      this.refresh();
    });
    const hasArt = map.art !== undefined;
    /** @type {[keyof Scene["shows"], string, boolean][]} */
    const switches = [
      ["art", "Art", hasArt],
      ["walls", "Walls", hasArt && map.terrain.some((row) => row.includes("#"))],
      ["marks", "Objects", map.marks.length > 0],
      ["findings", "Numbers", map.findings.length > 0],
      ["lines", "Kill lines", this.layers.deaths.some((death) => !Number.isNaN(death.killerX))],
    ];
    const toggles = switches
      .filter(([, , applies]) => applies)
      .map(([key, title]) =>
        toggle(title, scene.shows[key], (isOn) => {
          scene.shows[key] = isOn;
          this.refresh();
        }),
      );
    const zoom = element(
      "div",
      { class: "zoom" },
      button("+", () => view.zoomBy(ZOOM_STEP, this.pointOfInterest), "Zoom in"),
      button("−", () => view.zoomBy(1 / ZOOM_STEP), "Zoom out"),
      button("Fit", () => view.showAll(), "Fit the whole map"),
    );
    return element("div", { class: "controls" }, layer.label, ...toggles, zoom);
  }

  /** The first step in from the whole map goes toward the player, or else the chosen finding. */
  get pointOfInterest() {
    if (this.view.camera) return undefined;
    return this.replay.playback?.player?.at ?? this.findings.centreOf(this.findings.chosen);
  }

  refresh() {
    this.scene.paintHeat();
    this.legend.replaceChildren(...legendOf(this.scene));
    this.describeCursor();
    this.view.redraw();
  }

  /**
   * @param {number} finding
   * @param {number} replay The replay to open, or -1 for none.
   */
  showFinding(finding, replay) {
    this.findings.chosen = finding;
    this.replay.open(replay);
    const centre = this.findings.centreOf(finding);
    if (centre && replay < 0) this.view.keepInSight(centre, PLAYER_SHARE);
    this.holder.scrollIntoView({ block: "nearest" });
  }

  /** Sets the view for a replay that has just been opened or closed. */
  frameReplay() {
    const { view, map } = this;
    const { playback } = this.replay;
    if (!playback && !this.holder.classList.contains("replaying")) return view.redraw();
    this.holder.classList.toggle("replaying", playback !== undefined);
    view.showAll();
    const isLegible =
      view.panes.length === 1 && view.scale * map.tile[0] >= SMALLEST_CELL_IN_REPLAY;
    if (!playback?.player) return;
    const { at, box, fellFrom } = playback.hitAt(playback.data.focus) ?? {};
    if (isLegible && fellFrom !== undefined) view.showAllAndBelow();
    if (isLegible) return;
    const scales = view.room.map((side, axis) =>
      at && box ? (FIGHT_SHARE * side) / Math.abs(box[axis] - at[axis]) : Infinity,
    );
    const scale = Math.min(CELL_IN_REPLAY / map.tile[0], ...scales);
    if (scale > view.scale) view.lookAt(playback.player.at, scale);
  }

  followPlayer() {
    const { view } = this;
    const { playback } = this.replay;
    const at = playback?.player?.at;
    if (at) {
      view.keepInSight(at, PLAYER_SHARE);
      const attacker = playback.attacker();
      if (attacker) view.keepInSight(attacker.at, FIGHT_SHARE);
      view.keepInSight(at, FIGHT_SHARE);
    }
    view.redraw();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   */
  drawLevel(ctx, pixel) {
    const { scene, map, cursor } = this;
    const { playback } = this.replay;
    scene.drawGround(ctx, pixel, playback !== undefined);
    if (scene.shows.lines) scene.drawLines(ctx, pixel);
    if (scene.shows.marks) scene.drawMarks(ctx, pixel, playback?.shows ?? (() => true));
    if (playback) this.replayDrawing.draw(ctx, pixel, playback);
    else if (scene.shows.findings) this.findings.drawOutline(ctx, pixel);
    if (!cursor) return;
    const size = pairOf((axis) => map.tile[axis] * map.block);
    ctx.beginPath();
    ctx.rect(
      ...pairOf((axis) => cursor[axis] - ((cursor[axis] - map.origin[axis]) % size[axis])),
      ...size,
    );
    strokeWithRim(ctx, palette.text, pixel);
  }

  /** @param {CanvasRenderingContext2D} ctx */
  drawLabels(ctx) {
    const { playback } = this.replay;
    if (playback) this.replayDrawing.drawLabels(ctx, this.view, playback);
    else if (this.scene.shows.findings) this.findings.drawNumbers(ctx, this.view);
  }

  /** The viewport's cursor, while it is on the level. */
  get cursor() {
    const { origin, size } = this.map;
    const { cursor } = this.view;
    const isOnLevel = cursor?.every(
      (at, axis) => at >= origin[axis] && at < origin[axis] + size[axis],
    );
    return isOnLevel ? cursor : undefined;
  }

  describeCursor() {
    // In a replay the box would cover the action, and describe a layer whose legend is not shown.
    this.readout.show(this.replay.playback ? undefined : this.cursor);
  }
}
