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
 * @typedef {{x: number, y: number, scale: number, stretch: number}} Lens The middle of the
 *   picture, the pixels for one of the map's units, and how many times as many there are across.
 * @typedef {ReturnType<typeof look>} Sight
 */

// On a map so large, with so many dots in sight, the dots are painted as one image.
const [LARGE, CROWD] = [6000, 1000];
const [LIT, STRAY, DIM] = [0.7, 0.3, 0.09]; // How much of the background a dot covers.
const TINTS_UNTIL = 1.25; // The gap between dots, in rem.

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
  { x, y, scale, stretch },
  { width, height },
  { rem },
) {
  const [left, top, across] = [width / 2 - x * scale, height / 2 - y * scale, stretch * scale];
  const dots = new Int32Array(xy.length / 2);
  const pixels = new Float32Array(xy.length); // An x and a y for each of `dots`.
  let count = 0;
  for (let dot = 0; dot < dots.length; dot++) {
    const right = left + xy[2 * dot] * across;
    const down = top + xy[2 * dot + 1] * scale;
    if (right < 0 || right >= width || down < 0 || down >= height) continue;
    dots[count] = dot;
    pixels[2 * count] = right;
    pixels[2 * count + 1] = down;
    count++;
  }
  const isCrowd = dots.length > LARGE && count > CROWD;
  const gap = (spacing * scale * Math.sqrt(stretch)) / rem;
  /** @param {number[]} at In the map's units. */
  const toPixels = (at) => [left + at[0] * across, top + at[1] * scale];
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

/** A wash of colour over each region's land. One stroke makes it even.
 * @type {(cloud: Cloud, sight: Sight) => Mark[]} */
function tints({ land, colours, isLit }, { toPixels, scale }) {
  return land.map(({ group, dots, plots, side }) => ({
    kind: "path",
    d: plots.map((plot) => `M${toPixels(plot).join(" ")}h0.01`).join(""),
    stroke: colours[group],
    width: 1.5 * side * scale,
    alpha: isLit(dots[0]) ? 0.15 : 0.03,
  }));
}

/** The dim dots, and over them the lit ones. If none is dim, a dot off its own land is paler.
 * @type {(sight: Sight, cloud: Cloud) => Mark[]} */
function oneByOne({ dots, pixels, radius, isTinted }, { groups, colours, isLit, settled }) {
  /** @type {(alpha: number) => import("../drawing/marks.js").Dots[]} */
  const layer = (alpha) => colours.map((fill) => ({ kind: "dots", xy: [], radius, fill, alpha }));
  const [dim, stray, lit] = [DIM, STRAY, LIT].map(layer);
  const showsStrays = isTinted && dots.every((dot) => isLit(dot));
  for (let n = 0; n < dots.length; n++) {
    const dot = dots[n];
    const own = showsStrays && !settled.has(dot) ? stray : lit;
    (isLit(dot) ? own : dim)[groups[dot]].xy.push(pixels[2 * n], pixels[2 * n + 1]);
  }
  return [...dim, ...stray, ...lit];
}

/** Lines from the chosen dot to its neighbours, or between two chosen dots. A ring marks each of
 * these, since its colour stands for something.
 * @type {(cloud: Cloud, sight: Sight, theme: Theme) => Mark[]} */
function star({ data: { chosen }, near, groups, colours }, { place, radius }, theme) {
  if (!chosen.length) return [];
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
