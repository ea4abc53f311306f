/**
 * Each group's land: where its dots lie thicker than any other group's. Where many groups mingle,
 * or there is hardly a dot, the land is nobody's.
 */

import { range } from "../numbers.js";

/**
 * @typedef {number[][]} Shore A closed line, as points in the map's units.
 * @typedef {{shore: Shore, dots: number[]}} Piece
 * @typedef {{group: number, pieces: Piece[], outline: {d: string}}} Land The fullest piece is first.
 */

const BLUR = 1.9; // How far a dot's weight spreads, in gaps between dots.
const [LEAST_BLUR, MOST_BLUR] = [0.02, 0.045]; // In the map's units.
const REACH = 4; // The same, in the grid's cells, to where the weight has all but faded.
const SPAN = 2 * REACH + 1;
const CELLS_A_BLUR = 1.5;
const SEA_LEVEL = 0.22; // As a share of the usual thickness.
const LEAD = 1.12; // An owner has so many times the weight of the next, which leaves a thin border.
const LEAST_SHARE = 0.26; // Of all the weight at a place.
const [FEWEST_DOTS, LEAST_PIECE] = [6, 0.002]; // The second is a share of all the dots.

/** A dot's weight at the crossings along one axis. @type {(weights: Float64Array, offset: number) => void} */
function writeBell(weights, offset) {
  for (let n = 0; n < SPAN; n++) {
    const away = (n - REACH - offset) / CELLS_A_BLUR;
    weights[n] = Math.exp(-0.5 * away * away);
  }
}

/** A square grid over the map, with a rim on which no weight falls. */
class Grid {
  /** @param {number} cell Its side. */
  constructor(cell) {
    this.cell = cell;
    this.middle = Math.ceil(1 / cell) + REACH + 2;
    this.side = 2 * this.middle + 1;
  }

  /** How thickly these dots lie at each crossing. @param {number[]} dots @param {Float32Array} xy */
  thickness(dots, xy) {
    const { cell, middle, side } = this;
    const weights = new Float32Array(side * side);
    const [across, down] = [new Float64Array(SPAN), new Float64Array(SPAN)];
    for (const dot of dots) {
      const [x, y] = [xy[2 * dot] / cell, xy[2 * dot + 1] / cell];
      const [column, row] = [Math.round(x), Math.round(y)];
      if (Math.max(Math.abs(column), Math.abs(row)) >= middle - REACH) continue; // A far stray.
      writeBell(across, x - column);
      writeBell(down, y - row);
      const corner = (middle + row - REACH) * side + middle + column - REACH;
      for (let j = 0; j < SPAN; j++) {
        for (let i = 0; i < SPAN; i++) weights[corner + j * side + i] += across[i] * down[j];
      }
    }
    return weights;
  }

  /** The squares that have both land and sea, by their first corners. @param {Float32Array} heights */
  coast(heights) {
    const { side } = this;
    const squares = [];
    for (let at = 0; at < heights.length - side - 1; at++) {
      const isLand = heights[at] > 0;
      const isEven = heights[at + 1] > 0 === isLand && heights[at + side] > 0 === isLand;
      if (!isEven || heights[at + side + 1] > 0 !== isLand) squares.push(at);
    }
    return squares;
  }

  /** The lines along which `heights` is 0, by marching squares. Each has the land on its right.
   * @param {Float32Array} heights @returns {Shore[]} */
  shores(heights) {
    const { cell, middle, side } = this;
    /** @type {Map<number, {point: number[], next: number}>} By the edge of the grid it crosses. */
    const links = new Map();
    /** @type {(from: number, to: number) => number} */
    const edge = (from, to) => 2 * Math.min(from, to) + Number(Math.abs(from - to) > 1);
    for (const at of this.coast(heights)) {
      const corners = [at, at + 1, at + side + 1, at + side, at];
      const isLand = corners.map((corner) => heights[corner] > 0);
      for (let n = 0; n < 4; n++) {
        if (!isLand[n] || isLand[n + 1]) continue;
        let back = (n + 1) % 4; // The side along which the land comes back.
        while (!isLand[back + 1]) back = (back + 1) % 4;
        const [from, to] = [corners[n], corners[n + 1]];
        const share = heights[from] / (heights[from] - heights[to]);
        const column = (from % side) + share * ((to - from) % side);
        const row = Math.floor(from / side) + share * Math.trunc((to - from) / side);
        const point = [(column - middle) * cell, (row - middle) * cell];
        links.set(edge(from, to), { point, next: edge(corners[back], corners[back + 1]) });
      }
    }
    const shores = [];
    for (const first of links.keys()) {
      const shore = [];
      for (let at = first, link = links.get(at); link; at = link.next, link = links.get(at)) {
        shore.push(link.point);
        links.delete(at);
      }
      shores.push(shore);
    }
    return shores;
  }
}

/** Negative for a lake, whose shore runs the other way round. @param {Shore} shore */
function areaOf(shore) {
  let area = 0;
  for (let n = 0, a = shore[shore.length - 1]; n < shore.length; a = shore[n++]) {
    area += (a[0] * shore[n][1] - shore[n][0] * a[1]) / 2;
  }
  return area;
}

/** From inside, a line to the right crosses the shore an odd number of times.
 * @type {(shore: Shore, x: number, y: number) => boolean} */
export function surrounds(shore, x, y) {
  let isInside = false;
  for (let n = 0, a = shore[shore.length - 1]; n < shore.length; a = shore[n++]) {
    const b = shore[n];
    if (a[1] > y === b[1] > y) continue;
    if (x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) isInside = !isInside;
  }
  return isInside;
}

/** A path that curves from each side's middle to the next, past the corner. @param {Shore} shore */
function rounded(shore) {
  /** @type {(x: number, y: number) => string} */
  const written = (x, y) => `${x.toFixed(4)} ${y.toFixed(4)}`;
  const middles = shore.map(([x, y], n) => {
    const [nextX, nextY] = shore[(n + 1) % shore.length];
    return written((x + nextX) / 2, (y + nextY) / 2);
  });
  const curves = shore.map(([x, y], n) => `Q${written(x, y)} ${middles[n]}`);
  return `M${middles[middles.length - 1]}${curves.join("")}Z`;
}

/** At each crossing, the thickness that a group must pass to own it.
 * @type {(thicknesses: Float32Array[], sea: number) => Float32Array} */
function barsOf(thicknesses, sea) {
  const [most, second, total] = range(3).map(() => new Float32Array(thicknesses[0].length));
  for (const thickness of thicknesses) {
    for (let at = 0; at < thickness.length; at++) {
      if (thickness[at] === 0) continue;
      second[at] = Math.max(second[at], Math.min(most[at], thickness[at]));
      most[at] = Math.max(most[at], thickness[at]);
      total[at] += thickness[at];
    }
  }
  return total.map((sum, at) => Math.max(sea, LEAD * second[at], LEAST_SHARE * sum));
}

/** As a share, a steep edge looks the same from both sides, and two lands do not overlap.
 * @type {(thickness: Float32Array, bars: Float32Array) => Float32Array} */
function heightsOf(thickness, bars) {
  const heights = new Float32Array(bars.length);
  for (let at = 0; at < bars.length; at++) {
    heights[at] = (thickness[at] - bars[at]) / (thickness[at] + bars[at]);
  }
  return heights;
}

/** @type {(groups: Float32Array, xy: Float32Array, spacing: number) => Land[]} */
export function findLand(groups, xy, spacing) {
  const blur = Math.min(Math.max(BLUR * spacing, LEAST_BLUR), MOST_BLUR);
  const grid = new Grid(blur / CELLS_A_BLUR);
  /** @type {Map<number, number[]>} */
  const members = new Map([...new Set(groups)].map((group) => [group, []]));
  for (let dot = 0; dot < groups.length; dot++) members.get(groups[dot])?.push(dot);
  const thicknesses = [...members.values()].map((dots) => grid.thickness(dots, xy));
  const bars = barsOf(thicknesses, SEA_LEVEL * 2 * Math.PI * (blur / spacing) ** 2);
  const fewest = Math.max(FEWEST_DOTS, LEAST_PIECE * groups.length);

  return [...members].map(([group, own], n) => {
    const shores = grid.shores(heightsOf(thicknesses[n], bars));
    const pieces = shores
      .filter((shore) => areaOf(shore) > blur ** 2)
      .map((shore) => {
        return { shore, dots: own.filter((i) => surrounds(shore, xy[2 * i], xy[2 * i + 1])) };
      })
      .filter(({ dots }) => dots.length >= fewest)
      .sort((a, b) => b.dots.length - a.dots.length);
    const lakes = shores
      .filter((shore) => -areaOf(shore) > 4 * blur ** 2)
      .filter(([[x, y]]) => pieces.some(({ shore }) => surrounds(shore, x, y)));
    const d = [...pieces.map(({ shore }) => shore), ...lakes].map(rounded).join("");
    return { group, pieces, outline: { d } };
  });
}
