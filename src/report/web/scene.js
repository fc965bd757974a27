import { FLOOR, HAZARD, INK, Scale, THING, WALL } from "./colour.js";
import { element, penOf } from "./dom.js";
import { unpackRows } from "./numbers.js";
import { SIGNS, drawSign, drawTag, strokeWithRim } from "./signs.js";

/** @import { Layers } from "./layers.js" */
/** @import { MapData, MarkData, Pair } from "./types" */

const MOST_LINES = 600;
// In screen pixels: the smallest cell that is dotted where the play was thin.
const SMALLEST_DOTTED = 7;
const THIN_WASH = 0.3;

/** @param {string[]} rows */
function pathsOf(rows) {
  const [walls, marks, spikes] = [new Path2D(), new Path2D(), new Path2D()];
  rows.forEach((row, y) => {
    for (const { 0: run, index: x } of row.matchAll(/#+|=+|\^|\|/g)) {
      if (run[0] === "#") walls.rect(x, y, run.length, 1);
      if (run[0] === "=") marks.rect(x, y, run.length, 0.2);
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
  return { walls, marks, spikes };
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

  /** After a change to the layer, the filters or the art. */
  paintHeat() {
    const values = this.layers.valuesOf(this.layer);
    const thin = this.layers.layers[this.layer]?.thin ?? new Set();
    // A guess from little play must not set the scale, unless there is nothing else.
    const sure = values.filter((value, place) => value > 0 && !thin.has(place));
    this.scale = new Scale(
      sure.length > 0 ? sure : values,
      this.map.layers[this.layer]?.isChange ?? false,
    );
    const pen = penOf(this.heat);
    const pixels = pen.createImageData(this.heat.width, this.heat.height);
    values.forEach((value, place) => {
      if (Number.isNaN(value)) return;
      const cover = this.showsArt ? this.scale.cover(value) : 1;
      const wash = thin.has(place) ? THIN_WASH : 0;
      const colour = this.scale
        .colourAt(this.scale.level(value))
        .map((part) => part + (255 - part) * wash);
      pixels.data.set([...colour, 255 * cover], 4 * this.layers.cells[place]);
    });
    pen.putImageData(pixels, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel The size of a screen pixel.
   * @param {boolean} isFaint Under a replay.
   */
  drawGround(pen, pixel, isFaint) {
    const { origin, size, tile, block, terrainBlock } = this.map;
    pen.fillStyle = FLOOR;
    pen.fillRect(...origin, ...size);
    pen.save();
    pen.beginPath();
    pen.rect(...origin, ...size);
    pen.clip();
    if (this.art && this.showsArt) {
      pen.imageSmoothingEnabled = this.art.width * pixel > size[0];
      pen.drawImage(this.art, ...origin, ...size);
    } else if (this.layer < this.map.layers.length) {
      this.drawHatch(pen, pixel);
    }
    pen.translate(...origin);
    pen.scale(...tile);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.heat, 0, 0, this.heat.width * block, this.heat.height * block);
    pen.fillStyle = `rgb(255 255 255 / ${isFaint ? 40 : 0}%)`;
    pen.fillRect(0, 0, this.heat.width * block, this.heat.height * block);
    if ((tile[0] * block) / pixel >= SMALLEST_DOTTED) this.drawThin(pen);
    if (this.shows.walls || !this.showsArt) {
      pen.scale(terrainBlock, terrainBlock);
      pen.globalAlpha = this.showsArt ? 0.6 : 1;
      pen.fillStyle = WALL;
      pen.fill(this.terrain.walls);
      pen.fill(this.terrain.marks);
      pen.fillStyle = HAZARD;
      pen.fill(this.terrain.spikes);
      if (block === 1) this.drawValuesInWalls(pen);
    }
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  drawHatch(pen, pixel) {
    const [[left, top], [width, height]] = [this.map.origin, this.map.size];
    pen.beginPath();
    for (let x = 0; x < width + height; x += 7 * pixel) {
      pen.moveTo(left + x, top);
      pen.lineTo(left + x - height, top + height);
    }
    pen.strokeStyle = "#d3d9e0";
    pen.lineWidth = pixel;
    pen.stroke();
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawThin(pen) {
    const { columns, block } = this.map;
    pen.fillStyle = WALL;
    for (const place of this.layers.layers[this.layer]?.thin ?? []) {
      const cell = this.layers.cells[place];
      pen.fillRect(
        ((cell % columns) + 0.43) * block,
        (Math.floor(cell / columns) + 0.43) * block,
        0.14 * block,
        0.14 * block,
      );
    }
  }

  /**
   * An enemy that ignores walls can kill from inside one, and a log's cells need not fit the walls.
   * @param {CanvasRenderingContext2D} pen
   */
  drawValuesInWalls(pen) {
    const { columns, terrain, terrainBlock } = this.map;
    this.layers.valuesOf(this.layer).forEach((value, place) => {
      const cell = this.layers.cells[place];
      const [x, y] = [cell % columns, Math.floor(cell / columns)];
      if (value && terrainBlock === 1 && terrain[y][x] === "#")
        pen.drawImage(this.heat, x, y, 1, 1, x + 0.2, y + 0.2, 0.6, 0.6);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  drawLines(pen, pixel) {
    const deaths = (this.layers.passing ?? []).filter((death) => !Number.isNaN(death.killerX));
    // Even steps through the weights, so that a busy place has its due number of lines.
    const step = Math.max(1, deaths.reduce((sum, death) => sum + death.weight, 0) / MOST_LINES);
    let owed = 0;
    pen.strokeStyle = pen.fillStyle = "rgb(0 90 170 / 45%)";
    pen.lineWidth = pixel;
    for (const { x, y, killerX, killerY, weight } of deaths) {
      owed += weight;
      if (owed < step) continue;
      owed %= step;
      pen.beginPath();
      pen.moveTo(killerX, killerY);
      pen.lineTo(x, y);
      pen.stroke();
      pen.fillRect(x - 2 * pixel, y - 2 * pixel, 4 * pixel, 4 * pixel);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   * @param {(mark: MarkData) => boolean} isThere
   */
  drawMarks(pen, pixel, isThere) {
    // A goal lies under the enemy or the pickup that it asks for.
    const marks = this.map.marks
      .filter(isThere)
      .sort((a, b) => Number(b.kind === "goal") - Number(a.kind === "goal"));
    for (const { kind, line, boxes } of marks) {
      pen.beginPath();
      for (const point of line) pen.lineTo(...point);
      pen.setLineDash([3 * pixel, 4 * pixel]);
      pen.strokeStyle = kind === "enemy" ? INK : THING;
      pen.lineWidth = pixel;
      pen.stroke();
      pen.setLineDash([]);
      pen.beginPath();
      for (const [x, y, width, height] of boxes) pen.rect(x, y, width, height);
      if (["door", "hazard", "goal"].includes(kind)) strokeWithRim(pen, SIGNS[kind].colour, pixel);
    }
    for (const { kind, at } of marks) drawSign(pen, kind, at, pixel);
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
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   * @param {number[][]} cells
   */
  drawOutline(pen, pixel, cells) {
    const { origin, tile } = this.map;
    const inside = new Set(cells.map(String));
    pen.beginPath();
    for (const [x, y] of cells) {
      for (const [dx, dy] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        if (inside.has(String([x + dx, y + dy]))) continue;
        pen.moveTo(
          origin[0] + (x + (1 + dx + dy) / 2) * tile[0],
          origin[1] + (y + (1 + dy + dx) / 2) * tile[1],
        );
        pen.lineTo(
          origin[0] + (x + (1 + dx - dy) / 2) * tile[0],
          origin[1] + (y + (1 + dy - dx) / 2) * tile[1],
        );
      }
    }
    strokeWithRim(pen, INK, 1.6 * pixel);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  drawFindings(pen, pixel) {
    if (this.chosenFinding >= 0) this.drawOutline(pen, pixel, this.findings[this.chosenFinding]);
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
      drawTag(pen, String(finding + 1), at, pixel, true);
    });
  }
}
