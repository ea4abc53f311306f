/** Where a map's regions lie, and how closely its dots stand. */

import { range } from "../numbers.js";
import { surrounds } from "./land.js";

/**
 * @typedef {{regions: Float32Array, names: string[]}} Naming `Naming` in `figures/point_map.py`.
 * @typedef {object} Region
 * @property {number} id
 * @property {string[]} name
 * @property {number[]} members
 * @property {number[]} core Its dots on one piece of land, or the half that lie closest together.
 * @property {number[]} middle Of its core.
 * @property {number} spread How far its core reaches from there.
 * @property {boolean} [isOutlying] Whether it is only a lesser piece of a region's land.
 */

const MOST_TRIED = 40; // So many members are tried as a region's middle.
const GRID = 40;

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
  const distances = new Float32Array(sample.length);
  const reaches = sample.map((i) => {
    for (let n = 0; n < sample.length; n++) distances[n] = apart(i, sample[n]);
    return distances.sort()[Math.floor(0.4 * sample.length)];
  });
  const least = Math.min(...reaches);
  const middle = sample[reaches.indexOf(least)];
  return members.filter((i) => apart(middle, i) <= 1.01 * least);
}

/** Those with enough dots to name, the largest first.
 * @type {(naming: Naming, xy: Float32Array, fewest: number) => Region[]} */
export function findRegions({ regions, names }, xy, fewest) {
  const members = names.map(() => /** @type {number[]} */ ([]));
  for (let dot = 0; dot < regions.length; dot++) members[regions[dot]].push(dot);
  return range(names.length)
    .filter((id) => names[id] && members[id].length >= fewest)
    .map((id) => {
      const place = placeOf(thickestHalf(members[id], xy), xy);
      return { id, name: names[id].split(", "), members: members[id], ...place };
    })
    .sort((a, b) => b.members.length - a.members.length);
}

/** @param {number[]} core @param {Float32Array} xy */
function placeOf(core, xy) {
  const [x, y] = middleOf(core, xy);
  const spread = Math.max(...core.map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y)));
  return { core, middle: [x, y], spread };
}

/** Each region with its name on its fullest piece of land, and after them all the other pieces.
 * @param {Region[]} regions @param {import("./land.js").Land[]} land @param {Float32Array} xy
 * @param {(dots: number[]) => string[]} nameOf @returns {Region[]} */
export function onTheirLand(regions, land, xy, nameOf) {
  const pieces = regions.map(({ id }) => land.find(({ group }) => group === id)?.pieces ?? []);
  /** The middle of a bent piece can lie off it. @param {import("./land.js").Piece} piece */
  function placeOn({ shore, dots }) {
    const whole = placeOf(dots, xy);
    const [x, y] = whole.middle;
    return surrounds(shore, x, y) ? whole : placeOf(thickestHalf(dots, xy), xy);
  }
  const outlying = regions.flatMap(({ id }, n) =>
    pieces[n].slice(1).map((piece) => {
      const members = piece.dots;
      return { id, name: nameOf(members), members, ...placeOn(piece), isOutlying: true };
    }),
  );
  return [
    ...regions.map((region, n) =>
      pieces[n][0] ? { ...region, ...placeOn(pieces[n][0]) } : region,
    ),
    ...outlying.filter(({ name }) => name[0]).sort((a, b) => b.members.length - a.members.length),
  ];
}

/** How many squares of a grid have a dot. @type {(xy: Float32Array, side: number) => number} */
function squaresTaken(xy, side) {
  const squares = new Set();
  for (let at = 0; at < xy.length; at += 2) {
    squares.add(4096 * Math.floor(xy[at] / side) + Math.floor(xy[at + 1] / side));
  }
  return squares.size;
}

/** The side of the square that each dot has to itself, where there are dots, in the map's units.
 * @param {Float32Array} xy */
export function spacingOf(xy) {
  const count = xy.length / 2;
  const side = 2 / Math.min(GRID, Math.sqrt(count));
  return side * Math.sqrt(squaresTaken(xy, side) / count);
}
