/** Where a map's regions lie, and how closely its dots stand. */

import { range } from "../numbers.js";

/**
 * @typedef {{regions: Float32Array, names: string[]}} Naming `Naming` in `figures/point_map.py`.
 * @typedef {object} Region
 * @property {string[]} name
 * @property {number[]} members
 * @property {number[]} core The half of its dots that lie closest together.
 * @property {number[]} middle Of its core.
 * @property {number} spread How far its core reaches from there.
 */

const MOST_TRIED = 40; // So many members are tried as a region's middle.
const GRID = 40;
const PLOT = 3.5; // The side of a plot of land, in gaps between dots.

/** @type {(points: number[], xy: Float32Array) => [number, number]} */
function middleOf(points, xy) {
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
 * @type {(naming: Naming, xy: Float32Array, fewest: number) => Region[]} */
export function findRegions({ regions, names }, xy, fewest) {
  const members = names.map(() => /** @type {number[]} */ ([]));
  for (const [i, region] of regions.entries()) members[region].push(i);
  return range(names.length)
    .filter((id) => names[id] && members[id].length >= fewest)
    .map((id) => {
      const core = thickestHalf(members[id], xy);
      const [x, y] = middleOf(core, xy);
      const spread = Math.max(...core.map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y)));
      return { name: names[id].split(", "), members: members[id], core, middle: [x, y], spread };
    })
    .sort((a, b) => b.members.length - a.members.length);
}

/** The dots in each square of a grid that has any. @type {(xy: Float32Array, side: number) => number[][]} */
function squaresOf(xy, side) {
  const squares = new Map();
  for (let dot = 0; dot < xy.length / 2; dot++) {
    const key = 4096 * Math.floor(xy[2 * dot] / side) + Math.floor(xy[2 * dot + 1] / side);
    if (!squares.has(key)) squares.set(key, []);
    squares.get(key).push(dot);
  }
  return [...squares.values()];
}

/** The side of the square that each dot has to itself, where there are dots, in the map's units.
 * @param {Float32Array} xy */
export function spacingOf(xy) {
  const count = xy.length / 2;
  const side = 2 / Math.min(GRID, Math.sqrt(count));
  return side * Math.sqrt(squaresOf(xy, side).length / count);
}

/** Each group's land: the plots in which most of the dots are its own. Where groups mingle the
 * land is nobody's, since their tints would blend into mud.
 * @param {Float32Array} groups @param {Float32Array} xy @param {number} spacing */
export function findLand(groups, xy, spacing) {
  const side = Math.max(PLOT * spacing, 2 / GRID);
  /** @type {Map<number, {group: number, dots: number[], side: number, plots: number[][]}>} */
  const land = new Map();
  for (const dots of squaresOf(xy, side)) {
    // A group that has most of the dots also has the middle one, when they are sorted by group.
    dots.sort((a, b) => groups[a] - groups[b]);
    const group = groups[dots[Math.floor(dots.length / 2)]];
    const own = dots.filter((each) => groups[each] === group);
    if (own.length < 3 || own.length <= dots.length / 2) continue;
    if (!land.has(group)) land.set(group, { group, dots: [], side, plots: [] });
    for (const dot of own) land.get(group)?.dots.push(dot);
    land.get(group)?.plots.push(middleOf(own, xy));
  }
  return [...land.values()];
}
