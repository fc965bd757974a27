import { Scale } from "./colour.js";
import { palette } from "./data.js";
import { element, contextOf } from "./dom.js";
import { clamp, unpackRows } from "./numbers.js";
import { ICONS, drawIcon, strokeWithRim } from "./icons.js";

/** @import { Layers } from "./layers.js" */
/** @import { MapData, MarkData } from "./types" */

const MOST_LINES = 600;
const HATCH_SPACING = 6; // screen pixels
const OPACITY_UNDER_REPLAY = 0.3;
// Icons shrink on cells smaller than this, though not below the share, or they would hide the heat.
const CELL_FOR_FULL_ICONS = 16; // screen pixels
const SMALLEST_ICON_SHARE = 0.6;
const OUTLINED = ["door", "hazard", "goal", "platform", "block"];

/** @param {string[]} rows */
function pathsOf(rows) {
  const [walls, marks, spikes, pits] = Array.from({ length: 4 }, () => new Path2D());
  rows.forEach((row, y) => {
    for (const { 0: run, index: x } of row.matchAll(/#+|=+|~+|_+|\^|\|/g)) {
      if (run[0] === "#") walls.rect(x, y, run.length, 1);
      if (run[0] === "=") marks.rect(x, y, run.length, 0.2);
      if (run[0] === "_") marks.rect(x, y + 0.8, run.length, 0.2);
      if (run[0] === "~") pits.rect(x, y, run.length, 1);
      if (run === "^")
        spikes.addPath(
          new Path2D(`M${x} ${y + 1}l.17 -.35l.16 .35l.17 -.35l.17 .35l.16 -.35l.17 .35z`),
        );
      if (run === "|")
        marks.addPath(
          new Path2D(
            `M${x + 0.25} ${y}h.08v1h-.08zm.42 0h.08v1h-.08zm-.42 .2h.5v.08h-.5zm0 .5h.5v.08h-.5z`,
          ),
        );
    }
  });
  return { walls, marks, spikes, pits };
}

/** @param {MapData["shapes"][number]} shape */
function shapeOf([corners, isFilled, isHazard]) {
  const path = new Path2D();
  for (const [x, y] of unpackRows(corners, 2)) path.lineTo(x, y);
  if (isFilled) path.closePath();
  return { path, isFilled, isHazard };
}

/** Returns a small picture of diagonal lines, which repeats into a hatch. */
function hatchTile() {
  const side = Math.round(HATCH_SPACING * devicePixelRatio);
  const tile = element("canvas", { width: side, height: side });
  const ctx = contextOf(tile);
  ctx.fillStyle = palette.hatch;
  for (let x = 0; x < side; x++) {
    for (let thickness = 0; thickness < Math.round(devicePixelRatio); thickness++)
      ctx.fillRect((x + thickness) % side, side - 1 - x, 1, 1);
  }
  return tile;
}

/** Draws the level, one layer and the marks. */
export class Scene {
  /**
   * @param {MapData} map
   * @param {Layers} layers
   */
  constructor(map, layers) {
    this.map = map;
    this.layers = layers;
    this.levels = [map, map.before ?? map].map(({ terrain, terrainBlock, shapes, marks }) => ({
      terrain,
      terrainBlock,
      marks,
      paths: pathsOf(terrain),
      shapes: shapes.map(shapeOf),
    }));
    /** @type {HTMLCanvasElement | undefined} */
    this.art = undefined;
    this.shows = { art: true, walls: !map.art?.isWhole, marks: true, findings: true, lines: false };
    this.layer = 0;
    this.fitsScaleToFilter = false;
    this.hatch = hatchTile();
    this.thinCells = new Path2D();
    this.scale = new Scale([], false);
    this.heat = element("canvas", {
      width: map.columns,
      height: Math.ceil(Math.round(map.size[1] / map.tile[1]) / map.block),
    });
  }

  /** The walls and marks that go with the chosen layer: those from before a change, or after it. */
  get level() {
    return this.levels[this.map.layers[this.layer]?.isBefore ? 1 : 0];
  }

  get showsArt() {
    return this.shows.art && this.art !== undefined;
  }

  /**
   * A filter leaves the scale as it is unless the reader asks, so that a colour keeps its meaning.
   * @param {number[]} values The values that are shown.
   */
  scaleFor(values) {
    const own = this.layers.layers[this.layer];
    if (!own) return new Scale([], false);
    const { scaleGroup, isChange } = own.data;
    let sources = this.layers.layers.filter(
      (other) => other === own || (scaleGroup && other.data.scaleGroup === scaleGroup),
    );
    if (this.fitsScaleToFilter && this.layers.isAffected(own.data)) sources = [{ ...own, values }];
    // Cells with thin evidence do not set the scale, unless no other cell has a value.
    const reliable = sources.flatMap((source) =>
      source.values.filter((value, slot) => value > 0 && !source.thin.has(slot)),
    );
    const scale = new Scale(
      reliable.length > 0 ? reliable : sources.flatMap((source) => source.values),
      isChange,
    );
    scale.isClipped ||= values.some((value) => value > scale.top);
    return scale;
  }

  /** Repaints the heat image. Call it after a change to the layer, the filters or the art. */
  paintHeat() {
    const { columns, block } = this.map;
    const values = this.layers.valuesOf(this.layer);
    const thin = this.layers.layers[this.layer]?.thin ?? new Set();
    this.scale = this.scaleFor(values);
    this.thinCells = new Path2D();
    const ctx = contextOf(this.heat);
    const pixels = ctx.createImageData(this.heat.width, this.heat.height);
    values.forEach((value, slot) => {
      if (Number.isNaN(value)) return;
      const cell = this.layers.cells[slot];
      const opacity = this.showsArt ? this.scale.opacity(value) : 1;
      pixels.data.set([...this.scale.colourAt(this.scale.level(value)), 255 * opacity], 4 * cell);
      if (thin.has(slot))
        this.thinCells.rect(
          (cell % columns) * block,
          Math.floor(cell / columns) * block,
          block,
          block,
        );
    });
    ctx.putImageData(pixels, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel The size of a screen pixel.
   * @param {boolean} isFaint Whether to fade the layer, as it is under a replay.
   */
  drawGround(ctx, pixel, isFaint) {
    const { origin, size, tile, block } = this.map;
    const { terrainBlock, paths } = this.level;
    ctx.fillStyle = palette.floor;
    ctx.fillRect(...origin, ...size);
    ctx.save();
    ctx.beginPath();
    ctx.rect(...origin, ...size);
    ctx.clip();
    if (this.art && this.showsArt) {
      ctx.imageSmoothingEnabled = this.art.width * pixel > size[0];
      ctx.drawImage(this.art, ...origin, ...size);
    } else if (this.layer < this.map.layers.length && !isFaint) {
      this.useHatch(ctx);
      ctx.fillRect(...origin, ...size);
    }
    const inMapPixels = ctx.getTransform();
    ctx.translate(...origin);
    ctx.scale(...tile);
    ctx.imageSmoothingEnabled = false;
    ctx.globalAlpha = isFaint ? OPACITY_UNDER_REPLAY : 1;
    ctx.drawImage(this.heat, 0, 0, this.heat.width * block, this.heat.height * block);
    this.useHatch(ctx);
    if (!isFaint) ctx.fill(this.thinCells);
    if (this.shows.walls || !this.showsArt) {
      ctx.scale(terrainBlock, terrainBlock);
      ctx.globalAlpha = this.showsArt ? palette.wallOpacityOverArt : 1;
      ctx.fillStyle = palette.pit;
      ctx.fill(paths.pits);
      ctx.fillStyle = palette.wall;
      ctx.fill(paths.walls);
      ctx.fill(paths.marks);
      ctx.fillStyle = palette.hazard;
      ctx.fill(paths.spikes);
      if (block === 1 && !isFaint) this.drawValuesInWalls(ctx);
      ctx.setTransform(inMapPixels);
      this.drawShapes(ctx, pixel);
    }
    ctx.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   */
  drawShapes(ctx, pixel) {
    const opacity = ctx.globalAlpha;
    for (const { path, isFilled, isHazard } of this.level.shapes) {
      ctx.fillStyle = ctx.strokeStyle = isHazard ? palette.hazard : palette.wall;
      ctx.globalAlpha = isHazard ? opacity / 2 : opacity;
      if (isFilled) ctx.fill(path, "evenodd");
      ctx.globalAlpha = opacity;
      ctx.lineWidth = (isFilled ? 0.5 : 2.5) * pixel;
      ctx.stroke(path);
    }
  }

  /**
   * Makes the hatch the fill, at the same size on the screen whatever the zoom.
   * @param {CanvasRenderingContext2D} ctx
   */
  useHatch(ctx) {
    const pattern = ctx.createPattern(this.hatch, "repeat");
    pattern?.setTransform(ctx.getTransform().inverse());
    ctx.fillStyle = pattern ?? "transparent";
  }

  /**
   * An enemy that ignores walls can kill from inside one, and a log's cells need not fit the walls.
   * @param {CanvasRenderingContext2D} ctx
   */
  drawValuesInWalls(ctx) {
    const { columns } = this.map;
    const { terrain, terrainBlock } = this.level;
    this.layers.valuesOf(this.layer).forEach((value, slot) => {
      const cell = this.layers.cells[slot];
      const [x, y] = [cell % columns, Math.floor(cell / columns)];
      if (value && terrainBlock === 1 && "#~".includes(terrain[y][x]))
        ctx.drawImage(this.heat, x, y, 1, 1, x + 0.2, y + 0.2, 0.6, 0.6);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   */
  drawLines(ctx, pixel) {
    const deaths = (this.layers.passing ?? []).filter((death) => !Number.isNaN(death.killerX));
    // Sample at even steps of total weight, so that each place gets its share of the lines.
    const step = Math.max(1, deaths.reduce((sum, death) => sum + death.weight, 0) / MOST_LINES);
    let accumulated = 0;
    ctx.strokeStyle = ctx.fillStyle = "rgb(0 90 170 / 45%)";
    ctx.lineWidth = pixel;
    for (const { x, y, killerX, killerY, weight } of deaths) {
      accumulated += weight;
      if (accumulated < step) continue;
      accumulated %= step;
      ctx.beginPath();
      ctx.moveTo(killerX, killerY);
      ctx.lineTo(x, y);
      ctx.stroke();
      ctx.fillRect(x - 2 * pixel, y - 2 * pixel, 4 * pixel, 4 * pixel);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   * @param {(mark: MarkData) => boolean} isVisible
   */
  drawMarks(ctx, pixel, isVisible) {
    // Goals are drawn first, so that each lies under the enemy or pickup that it asks for.
    const marks = this.level.marks
      .filter(isVisible)
      .sort((a, b) => Number(b.kind === "goal") - Number(a.kind === "goal"));
    for (const { kind, line, boxes } of marks) {
      ctx.beginPath();
      for (const point of line) ctx.lineTo(...point);
      ctx.setLineDash([3 * pixel, 4 * pixel]);
      ctx.strokeStyle = kind === "enemy" ? palette.text : palette.prop;
      ctx.lineWidth = pixel;
      ctx.stroke();
      ctx.setLineDash([]);
      ctx.beginPath();
      for (const [x, y, width, height] of boxes) ctx.rect(x, y, width, height);
      if (OUTLINED.includes(kind)) strokeWithRim(ctx, ICONS[kind].colour, pixel);
    }
    const share = clamp(this.map.tile[0] / pixel / CELL_FOR_FULL_ICONS, SMALLEST_ICON_SHARE, 1);
    for (const { kind, at } of marks) drawIcon(ctx, kind, at, share * pixel);
  }
}
