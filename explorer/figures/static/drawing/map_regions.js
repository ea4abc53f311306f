/** Where a map's regions lie, and how much can be named at a given zoom. */

import { range } from "../numbers.js";

/**
 * @typedef {{regions: Float32Array, names: string[]}} Naming `Naming` in `figures/word_map.py`.
 * @typedef {object} Region
 * @property {number} id
 * @property {string[]} name
 * @property {number[]} members
 * @property {number[]} core The half of its dots that lie closest together.
 */

const FEWEST_MEMBERS = 5;
const MOST_TRIED = 40; // So many members are tried as a region's middle.
const GRID = 40;

/** @type {(points: number[], xy: Float32Array) => [number, number]} */
export function middleOf(points, xy) {
  let [x, y] = [0, 0];
  for (const i of points) {
    x += xy[2 * i];
    y += xy[2 * i + 1];
  }
  return [x / points.length, y / points.length];
}

/** A region can be torn in two, and its mean would then lie among strangers.
 * @type {(members: number[], xy: Float32Array) => number[]} */
function thickestHalf(members, xy) {
  const stride = Math.ceil(members.length / MOST_TRIED);
  const sample = members.filter((_, n) => n % stride === 0);
  /** @type {(i: number, j: number) => number} */
  const apart = (i, j) => (xy[2 * i] - xy[2 * j]) ** 2 + (xy[2 * i + 1] - xy[2 * j + 1]) ** 2;
  const reaches = sample.map((i) => {
    const distances = new Float32Array(sample.map((j) => apart(i, j))).sort();
    return distances[Math.floor(0.4 * sample.length)];
  });
  const least = Math.min(...reaches);
  const middle = sample[reaches.indexOf(least)];
  return members.filter((i) => apart(middle, i) <= 1.01 * least);
}

/** Those with enough dots to name, the largest first.
 * @type {(naming: Naming, xy: Float32Array, fewest?: number) => Region[]} */
export function findRegions({ regions, names }, xy, fewest = FEWEST_MEMBERS) {
  const members = names.map(() => /** @type {number[]} */ ([]));
  for (const [i, region] of regions.entries()) members[region].push(i);
  return range(names.length)
    .filter((id) => names[id] && members[id].length >= fewest)
    .map((id) => ({
      id,
      name: names[id].split(", "),
      members: members[id],
      core: thickestHalf(members[id], xy),
    }))
    .sort((a, b) => b.members.length - a.members.length);
}

/** The side of the square that each dot has to itself, where there are dots, in the map's units.
 * @param {Float32Array} xy */
export function spacingOf(xy) {
  const count = xy.length / 2;
  const side = 2 / Math.min(GRID, Math.sqrt(count));
  const cells = new Set();
  for (let i = 0; i < xy.length; i += 2) {
    cells.add(4096 * Math.floor(xy[i] / side) + Math.floor(xy[i + 1] / side));
  }
  return side * Math.sqrt(cells.size / count);
}
