/** One picture of a map: its tints, its dots, the lines between them, and its writing. */

import { line } from "../drawing/marks.js";
import { clamp } from "../numbers.js";
import { crowd } from "./crowd.js";
import { Writing } from "./writing.js";

/**
 * @typedef {import("./cloud.js").Cloud} Cloud
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{width: number, height: number, covered: import("../drawing/marks.js").Box[]}} Room
 * @typedef {import("./camera.js").View & import("./camera.js").Fit} Lens
 * @typedef {ReturnType<typeof look>} Sight
 */

// On a map so large, with so many dots in sight, the dots are painted as one image.
const [LARGE, CROWD] = [6000, 1000];
// How much of the background a dot covers.
const [LIT, STRAY, DIM, SPARSE_DIM] = [0.7, 0.33, 0.09, 0.2];
const STRAY_SIZE = 0.65;
const ROUGH_UNTIL = 3; // Pixels of radius.
const [TINT, DIM_TINT] = [0.2, 0.06];
const [TINTS_UNTIL, STRAYS_UNTIL] = [1.25, 0.8]; // The gap between dots, in rem.

/** @param {Cloud} cloud @param {Lens} lens @param {Room} room @param {Theme} theme */
export function scatter(cloud, lens, room, theme) {
  const sight = look(cloud, lens, room, theme);
  const writing = new Writing(cloud, sight, room, theme);
  const d = cloud.data.joined.map((pair) => line(pair.map(sight.place))).join("");
  /** @type {Mark[]} */
  const marks = [
    ...(sight.isTinted ? tints(cloud, sight) : []),
    { kind: "path", d, stroke: theme.muted, width: 1, alpha: 0.3 },
    ...(sight.isCrowd ? [crowd(sight, cloud, room)] : oneByOne(sight, cloud)),
    ...star(cloud, sight, theme),
    ...writing.labels.marks,
  ];
  return { marks, sight, writing };
}

/** Which dots are in the picture, where, and how large.
 * @param {Cloud} cloud @param {Lens} lens @param {Room} room @param {Theme} theme */
function look(
  { xy, spacing, land, isMoving },
  { x, y, across, down, isUpright },
  { width, height },
  { rem },
) {
  const scale = Math.sqrt(across * down);
  const [sideways, downward] = isUpright ? [1, 0] : [0, 1]; // Which of the map's axes runs so.
  const [left, top] = [width / 2 - [x, y][sideways] * across, height / 2 - [x, y][downward] * down];
  const dots = new Int32Array(xy.length / 2);
  const pixels = new Float32Array(xy.length); // An x and a y for each of `dots`.
  let count = 0;
  for (let dot = 0; dot < dots.length; dot++) {
    const right = left + xy[2 * dot + sideways] * across;
    const low = top + xy[2 * dot + downward] * down;
    if (right < 0 || right >= width || low < 0 || low >= height) continue;
    dots[count] = dot;
    pixels[2 * count] = right;
    pixels[2 * count + 1] = low;
    count++;
  }
  const isCrowd = dots.length > LARGE && count > CROWD;
  const gap = (spacing * scale) / rem;
  /** @param {number[]} at In the map's units. */
  const toPixels = (at) => [left + at[sideways] * across, top + at[downward] * down];
  return {
    dots: dots.subarray(0, count),
    pixels,
    isCrowd,
    isTinted: land.length > 0 && gap < TINTS_UNTIL && !isMoving,
    scale,
    /** The usual gap between dots, in rem. */
    gap,
    radius: rem * clamp(0.19 * Math.sqrt(gap), 0.06, isCrowd ? 0.17 : 0.32),
    toPixels,
    /** The same, as a canvas takes it. */
    matrix: isUpright ? [0, down, across, 0, left, top] : [across, 0, 0, down, left, top],
    /** @param {number} dot */
    place: (dot) => toPixels([xy[2 * dot], xy[2 * dot + 1]]),
  };
}

/** The dot nearest to a pixel, if there is one within reach.
 * @type {(sight: Sight, x: number, y: number, reach: number) => number | undefined} */
export function dotAt({ dots, pixels }, x, y, reach) {
  let nearest;
  for (let n = 0; n < dots.length; n++) {
    const distance = Math.abs(pixels[2 * n] - x) + Math.abs(pixels[2 * n + 1] - y);
    if (distance < reach) [nearest, reach] = [dots[n], distance];
  }
  return nearest;
}

/** A wash of colour over each region's land. @type {(cloud: Cloud, sight: Sight) => Mark[]} */
function tints({ land, colours, isLit }, { matrix }) {
  return land.map(({ group, pieces, outline }) => {
    const alpha = pieces.some(({ dots }) => isLit(dots[0])) ? TINT : DIM_TINT;
    return { kind: "area", outline, matrix, fill: colours[group], alpha };
  });
}

/** The dim dots, and over them the lit ones. If none is dim, a stray, which is a dot off its own
 * land, is paler and smaller.
 * @type {(sight: Sight, cloud: Cloud) => Mark[]} */
function oneByOne({ dots, pixels, radius, isTinted, gap }, cloud) {
  const { groups, colours, isLit, isSettled } = cloud;
  const isRough = cloud.isHurried && dots.length > CROWD && radius < ROUGH_UNTIL;
  /** @type {(alpha: number) => import("../drawing/marks.js").Dots[]} */
  const layer = (alpha) =>
    colours.map((fill) => ({ kind: "dots", xy: [], radius, fill, alpha, isRough }));
  const [dim, stray, lit] = [cloud.isSparse ? SPARSE_DIM : DIM, STRAY, LIT].map(layer);
  const showsStrays = isTinted && cloud.isAllLit && gap < STRAYS_UNTIL;
  for (const strays of stray) strays.radius *= STRAY_SIZE;
  for (let n = 0; n < dots.length; n++) {
    const dot = dots[n];
    const own = showsStrays && !isSettled[dot] ? stray : lit;
    (isLit(dot) ? own : dim)[groups[dot]].xy.push(pixels[2 * n], pixels[2 * n + 1]);
  }
  return [...dim, ...stray, ...lit];
}

/** Lines from the chosen dot to its neighbours, or between two chosen dots. A ring marks each of
 * these, since its colour stands for something.
 * @type {(cloud: Cloud, sight: Sight, theme: Theme) => Mark[]} */
function star({ data: { chosen }, near, groups, colours }, { place, radius }, theme) {
  const ends = chosen.length === 1 ? near : chosen.slice(1);
  const d = ends.map((dot) => line([place(chosen[0]), place(dot)])).join("");
  const size = Math.max(radius, 0.22 * theme.rem);
  /** @type {(dot: number, size: number, ring: number) => Mark[]} */
  const ringed = (dot, size, ring) => [
    { kind: "dots", xy: place(dot), radius: size + ring, fill: theme.text },
    { kind: "dots", xy: place(dot), radius: size, fill: colours[groups[dot]] },
  ];
  return [
    { kind: "path", d, stroke: theme.accent, width: chosen.length === 1 ? 1.5 : 3, alpha: 0.7 },
    ...near.flatMap((dot) => ringed(dot, size, 1.2)),
    ...chosen.flatMap((dot) => ringed(dot, 1.15 * size, 3.5)),
  ];
}
