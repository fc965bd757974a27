import { Scale } from "./colour.js";
import { palette } from "./data.js";
import { element, contextOf } from "./dom.js";
import { unpackRows } from "./numbers.js";
import { ICONS, drawIcon, drawLabel, strokeWithRim } from "./icons.js";

/** @import { Layers } from "./layers.js" */
/** @import { MapData, MarkData, Pair } from "./types" */

const MOST_LINES = 600;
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

/** Draws the level, a layer and the findings. */
export class Scene {
  /**
   * @param {MapData} map
   * @param {Layers} layers
   */
  constructor(map, layers) {
    this.map = map;
    this.layers = layers;
    this.terrain = pathsOf(map.terrain);
    this.shapes = map.shapes.map(shapeOf);
    this.findings = map.findings.map((cells) => unpackRows(cells, 2));
    /** @type {HTMLCanvasElement | undefined} */
    this.art = undefined;
    this.shows = { art: true, walls: !map.art?.isWhole, marks: true, findings: true, lines: false };
    this.layer = 0;
    this.chosenFinding = -1;
    this.scale = new Scale([], false);
    this.heat = element("canvas", {
      width: map.columns,
      height: Math.ceil(Math.round(map.size[1] / map.tile[1]) / map.block),
    });
  }

  get showsArt() {
    return this.shows.art && this.art !== undefined;
  }

  /** Repaints the heat image. Call it after a change to the layer, the filters or the art. */
  paintHeat() {
    const values = this.layers.valuesOf(this.layer);
    const thin = this.layers.layers[this.layer]?.thin ?? new Set();
    const group = this.map.layers[this.layer]?.scaleGroup;
    const peers = this.layers.layers.filter(({ data }) => group && data.scaleGroup === group);
    const sources = peers.length > 0 ? peers : [{ values, thin }];
    // Cells with thin evidence do not set the scale, unless no other cell has a value.
    const reliable = sources.flatMap((source) =>
      source.values.filter((value, slot) => value > 0 && !source.thin.has(slot)),
    );
    this.scale = new Scale(
      reliable.length > 0 ? reliable : sources.flatMap((source) => source.values),
      this.map.layers[this.layer]?.isChange ?? false,
    );
    const ctx = contextOf(this.heat);
    const pixels = ctx.createImageData(this.heat.width, this.heat.height);
    values.forEach((value, slot) => {
      if (Number.isNaN(value)) return;
      const opacity = this.showsArt ? this.scale.opacity(value) : 1;
      const fade = thin.has(slot) ? palette.thinFade : 0;
      const colour = this.scale
        .colourAt(this.scale.level(value))
        .map((part) => part + (255 - part) * fade);
      pixels.data.set([...colour, 255 * opacity], 4 * this.layers.cells[slot]);
    });
    ctx.putImageData(pixels, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel The size of a screen pixel.
   * @param {boolean} isFaint Whether to fade the layer, as it is under a replay.
   */
  drawGround(ctx, pixel, isFaint) {
    const { origin, size, tile, block, terrainBlock } = this.map;
    ctx.fillStyle = palette.floor;
    ctx.fillRect(...origin, ...size);
    ctx.save();
    ctx.beginPath();
    ctx.rect(...origin, ...size);
    ctx.clip();
    if (this.art && this.showsArt) {
      ctx.imageSmoothingEnabled = this.art.width * pixel > size[0];
      ctx.drawImage(this.art, ...origin, ...size);
    } else if (this.layer < this.map.layers.length) {
      this.drawHatch(ctx, pixel);
    }
    const inMapPixels = ctx.getTransform();
    ctx.translate(...origin);
    ctx.scale(...tile);
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(this.heat, 0, 0, this.heat.width * block, this.heat.height * block);
    ctx.fillStyle = `rgb(255 255 255 / ${isFaint ? 40 : 0}%)`;
    ctx.fillRect(0, 0, this.heat.width * block, this.heat.height * block);
    if ((tile[0] * block) / pixel >= palette.smallestDottedCell) this.drawThin(ctx);
    if (this.shows.walls || !this.showsArt) {
      ctx.scale(terrainBlock, terrainBlock);
      ctx.globalAlpha = this.showsArt ? 0.6 : 1;
      ctx.fillStyle = palette.pit;
      ctx.fill(this.terrain.pits);
      ctx.fillStyle = palette.wall;
      ctx.fill(this.terrain.walls);
      ctx.fill(this.terrain.marks);
      ctx.fillStyle = palette.hazard;
      ctx.fill(this.terrain.spikes);
      if (block === 1) this.drawValuesInWalls(ctx);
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
    for (const { path, isFilled, isHazard } of this.shapes) {
      ctx.fillStyle = ctx.strokeStyle = isHazard ? palette.hazard : palette.wall;
      ctx.globalAlpha = isHazard ? opacity / 2 : opacity;
      if (isFilled) ctx.fill(path, "evenodd");
      ctx.globalAlpha = opacity;
      ctx.lineWidth = (isFilled ? 0.5 : 2.5) * pixel;
      ctx.stroke(path);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   */
  drawHatch(ctx, pixel) {
    const [[left, top], [width, height]] = [this.map.origin, this.map.size];
    ctx.beginPath();
    for (let x = 0; x < width + height; x += 7 * pixel) {
      ctx.moveTo(left + x, top);
      ctx.lineTo(left + x - height, top + height);
    }
    ctx.strokeStyle = "#d3d9e0";
    ctx.lineWidth = pixel;
    ctx.stroke();
  }

  /** @param {CanvasRenderingContext2D} ctx */
  drawThin(ctx) {
    const { columns, block } = this.map;
    ctx.fillStyle = palette.wall;
    for (const slot of this.layers.layers[this.layer]?.thin ?? []) {
      const cell = this.layers.cells[slot];
      ctx.fillRect(
        ((cell % columns) + 0.43) * block,
        (Math.floor(cell / columns) + 0.43) * block,
        0.14 * block,
        0.14 * block,
      );
    }
  }

  /**
   * An enemy that ignores walls can kill from inside one, and a log's cells need not fit the walls.
   * @param {CanvasRenderingContext2D} ctx
   */
  drawValuesInWalls(ctx) {
    const { columns, terrain, terrainBlock } = this.map;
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
    const marks = this.map.marks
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
    for (const { kind, at } of marks) drawIcon(ctx, kind, at, pixel);
  }

  /**
   * @param {number} finding
   * @returns {Pair | undefined}
   */
  centreOf(finding) {
    const { origin, tile } = this.map;
    const [first] = this.findings[finding];
    return (
      first && [origin[0] + (first[0] + 0.5) * tile[0], origin[1] + (first[1] + 0.5) * tile[1]]
    );
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   * @param {number[][]} cells
   */
  drawOutline(ctx, pixel, cells) {
    const { origin, tile } = this.map;
    const inside = new Set(cells.map(String));
    ctx.beginPath();
    for (const [x, y] of cells) {
      for (const [dx, dy] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        if (inside.has(String([x + dx, y + dy]))) continue;
        ctx.moveTo(
          origin[0] + (x + (1 + dx + dy) / 2) * tile[0],
          origin[1] + (y + (1 + dy + dx) / 2) * tile[1],
        );
        ctx.lineTo(
          origin[0] + (x + (1 + dx - dy) / 2) * tile[0],
          origin[1] + (y + (1 + dy - dx) / 2) * tile[1],
        );
      }
    }
    strokeWithRim(ctx, palette.text, 1.6 * pixel);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixel
   */
  drawFindings(ctx, pixel) {
    if (this.chosenFinding >= 0) this.drawOutline(ctx, pixel, this.findings[this.chosenFinding]);
    /** @type {Pair[]} */
    const taken = [];
    this.findings.forEach((_, finding) => {
      const centre = this.centreOf(finding);
      if (!centre || (!this.shows.findings && finding !== this.chosenFinding)) return;
      /** @type {Pair} */
      const at = [centre[0] + 11 * pixel, centre[1] - 11 * pixel];
      while (taken.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < 18 * pixel))
        at[0] += 6 * pixel;
      taken.push(at);
      drawLabel(ctx, String(finding + 1), at, pixel, true);
    });
  }
}
