import { unpackRows } from "./numbers.js";

/** @import { MapData, Pair } from "./types" */

const RAY_SPACING = 2; // degrees
const RADIANS_PER_DEGREE = Math.PI / 180;

/**
 * Returns each side of a polygon as x and y of its start, and then of its end.
 * @param {number[][]} corners
 */
const sidesOf = (corners) =>
  corners.map((from, index) => [...from, ...corners[(index + 1) % corners.length]]);

/**
 * Returns how far a ray goes before it meets a side, or Infinity.
 * @param {Pair} from
 * @param {Pair} way A unit vector.
 * @param {number[]} side
 */
function distanceToSide([x, y], [dx, dy], [x0, y0, x1, y1]) {
  const cross = dx * (y1 - y0) - dy * (x1 - x0);
  const distance = ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / cross;
  const along = ((x0 - x) * dy - (y0 - y) * dx) / cross;
  return distance >= 0 && along >= 0 && along <= 1 ? distance : Infinity;
}

/** Works out what can be seen from a point, since walls and shut doors cut a cone of sight short. */
export class Sight {
  /** @param {MapData} map */
  constructor(map) {
    this.map = map;
    this.shapeSides = map.shapes
      .filter(([, isFilled, isHazard]) => isFilled && !isHazard)
      .flatMap(([corners]) => sidesOf(unpackRows(corners, 2)));
  }

  /**
   * Walks a ray from cell to cell, until it meets a wall or leaves the level.
   * @param {Pair} from
   * @param {Pair} way A unit vector.
   * @param {number} range
   */
  distanceToWall(from, way, range) {
    const { origin, tile, terrain, terrainBlock } = this.map;
    const side = tile.map((length) => length * terrainBlock);
    const cell = from.map((at, axis) => Math.floor((at - origin[axis]) / side[axis]));
    const next = cell.map((index, axis) =>
      way[axis] === 0
        ? Infinity
        : (origin[axis] + (index + Number(way[axis] > 0)) * side[axis] - from[axis]) / way[axis],
    );
    for (;;) {
      const axis = next[0] < next[1] ? 0 : 1;
      if (next[axis] >= range) return range;
      cell[axis] += Math.sign(way[axis]);
      if ((terrain[cell[1]]?.[cell[0]] ?? "#") === "#") return next[axis];
      next[axis] += side[axis] / Math.abs(way[axis]);
    }
  }

  /**
   * Returns the corners of the ground that a cone covers.
   * @param {Pair} from
   * @param {number} facing In degrees.
   * @param {Pair} cone Its range, and its whole width in degrees.
   * @param {number[][]} boxes Further obstacles, each x, y, width and height.
   * @returns {Pair[]}
   */
  outline(from, facing, [range, width], boxes) {
    const sides = boxes
      .flatMap(([x, y, across, down]) =>
        sidesOf([
          [x, y],
          [x + across, y],
          [x + across, y + down],
          [x, y + down],
        ]),
      )
      .concat(this.shapeSides)
      .filter((side) =>
        from.every(
          (at, axis) =>
            Math.min(side[axis], side[axis + 2]) <= at + range &&
            Math.max(side[axis], side[axis + 2]) >= at - range,
        ),
      );
    const rays = Math.max(1, Math.ceil(width / RAY_SPACING));
    const ends = Array.from({ length: rays + 1 }, (_, ray) => {
      const angle = (facing + width * (ray / rays - 0.5)) * RADIANS_PER_DEGREE;
      /** @type {Pair} */
      const way = [Math.cos(angle), Math.sin(angle)];
      const distance = sides.reduce(
        (least, side) => Math.min(least, distanceToSide(from, way, side)),
        this.distanceToWall(from, way, range),
      );
      return /** @type {Pair} */ ([from[0] + way[0] * distance, from[1] + way[1] * distance]);
    });
    return width < 360 ? [from, ...ends] : ends;
  }
}
