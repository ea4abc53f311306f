/** Passages as dots. From afar the regions are named, and close up the passages' openings show. */

import { MapLabels } from "../../../figures/static/drawing/map_labels.js";
import { findRegions, middleOf } from "../../../figures/static/drawing/map_regions.js";
import { inkFor } from "../../../figures/static/drawing/scatter.js";
import { clamp, range } from "../../../figures/static/numbers.js";
import { crowd, DIM, LIT } from "./map_crowd.js";

/**
 * @typedef {import("./map_crowd.js").Sight} Sight
 * @typedef {import("../../../figures/static/drawing/map_regions.js").Region & {middle: number[], spread: number}} Region
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 *
 * @typedef {object} Cloud
 * @property {string[]} texts
 * @property {Float32Array} xy
 * @property {number} spacing The usual gap between dots, in the map's units.
 * @property {Region[][]} levels The wide regions, and the narrow ones.
 * @property {Float32Array} groups
 * @property {string[]} colours For each group.
 * @property {boolean} tinted Whether a region's name takes the colour of its dots.
 * @property {number} chosen
 * @property {number[]} near
 * @property {(point: number) => boolean} isLit
 */

const CROWD = 1000; // More dots in sight than this are painted as one image.
const FEW = 400; // On a map of no more than this, no writing may hide a dot.
const NAME_AREA = 30; // In square rem: a narrow region is named once it is so large.
const SMALL_REGION = 1.2; // In rem. A name in the middle of a smaller one would hide it.
// The gap between dots, in rem, from which passages are written: on any map, and on a sparse one.
const [OPENINGS_FROM, SPARSE_OPENINGS_FROM] = [2.2, 5];
const MOST_OPENINGS = 120;
const OPENING = 26; // Characters.
// Rings around a point, in rem. They are wider than high, as a name is.
const AROUND = [0, 1.8, 2.4, 3.2, 4.2].flatMap((far) =>
  range(far ? 16 : 1).map((n) => [
    1.8 * far * Math.sin((n * Math.PI) / 8),
    -far * Math.cos((n * Math.PI) / 8),
  ]),
);

/** The regions that can be named, with the middle of each and how far its core lies from that.
 * @type {(naming: import("../../../figures/static/drawing/map_regions.js").Naming, xy: Float32Array) => Region[]} */
export function measureRegions(naming, xy) {
  const fewest = xy.length / 2 <= FEW ? 2 : undefined;
  return findRegions(naming, xy, fewest).map((region) => {
    const [x, y] = middleOf(region.core, xy);
    const distances = region.core.map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y));
    return { ...region, middle: [x, y], spread: Math.max(...distances) };
  });
}

/** @param {string} text */
function openingOf(text) {
  const letters = [...text.slice(0, 2 * OPENING)];
  return letters.length > OPENING ? `${letters.slice(0, OPENING).join("").trimEnd()}…` : text;
}

/** @type {(xy: Float32Array, left: number, top: number, scale: number, room: import("../../../figures/static/drawing/scatter.js").Room) => Sight} */
function inSight(xy, left, top, scale, { width, height }) {
  const dots = new Int32Array(xy.length / 2);
  const pixels = new Float32Array(xy.length);
  let count = 0;
  for (let i = 0; i < dots.length; i++) {
    const x = left + xy[2 * i] * scale;
    const y = top + xy[2 * i + 1] * scale;
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    dots[count] = i;
    pixels[2 * count] = x;
    pixels[2 * count + 1] = y;
    count++;
  }
  return { dots: dots.subarray(0, count), pixels };
}

/**
 * @param {Cloud} cloud
 * @param {{x: number, y: number, scale: number}} view
 * @param {import("../../../figures/static/drawing/scatter.js").Room} room
 * @param {Theme} theme
 */
export function scatterPassages(cloud, view, room, theme) {
  const { texts, xy, groups, colours } = cloud;
  const { rem } = theme;
  const [left, top] = [room.width / 2 - view.x * view.scale, room.height / 2 - view.y * view.scale];
  /** @type {(at: number[]) => number[]} */
  const toPixels = ([x, y]) => [left + x * view.scale, top + y * view.scale];
  /** @type {import("../../../figures/static/drawing/scatter.js").Place} */
  const place = (i) => toPixels([xy[2 * i], xy[2 * i + 1]]);

  const sight = inSight(xy, left, top, view.scale, room);
  const isCrowd = sight.dots.length > CROWD;
  const isSparse = texts.length <= FEW;
  const gap = (cloud.spacing * view.scale) / rem;
  const radius = rem * clamp(0.2 * Math.sqrt(gap), 0.08, isCrowd ? 0.17 : 0.36);

  const labels = new MapLabels(room, theme);
  for (const box of room.covered) labels.taken.claim(box, 0);
  for (const [x, y] of (isSparse ? [...sight.dots] : [cloud.chosen, ...cloud.near]).map(place)) {
    labels.taken.claim({ x: x - 2, y: y - 2, w: 4, h: 4 }, Math.max(radius - 2, 0));
  }
  const regions = regionsToName(cloud, gap);
  const from = isSparse ? SPARSE_OPENINGS_FROM : OPENINGS_FROM;
  const isClose = !isCrowd && (gap >= from || !regions.length);
  for (const region of isClose ? [] : regions) {
    const [x, y] = toPixels(region.middle);
    if (x < 0 || x >= room.width || y < 0 || y >= room.height) continue;
    const ink = cloud.tinted ? inkFor(colours[groups[region.core[0]]], theme) : theme.text;
    const others = room.width < 30 * rem ? 1 : 2;
    const before = labels.written.length;
    const offsets = namePlaces((region.spread * view.scale) / rem, isSparse);
    const spots = offsets.map(([right, down]) => [x + right * rem, y + down * rem]);
    for (const spot of isSparse ? ownSideFirst(spots, region, sight) : spots) {
      labels.name(region, spot, { ink, others });
      if (labels.written.length > before) break;
    }
  }
  for (const i of isClose ? sight.dots.filter(cloud.isLit).slice(0, MOST_OPENINGS) : []) {
    labels.word(i, openingOf(texts[i]), place(i), { gap: radius + 8, isRoomy: true });
  }

  const dots = isCrowd ? [crowd(sight, cloud, radius, room)] : oneByOne(sight, cloud, radius);
  return { labels, sight, marks: [...dots, ...star(cloud, place, radius, theme), ...labels.marks] };
}

/** Lines from the chosen dot to its nearest. Each keeps its colour, which stands for something.
 * @type {(cloud: Cloud, place: import("../../../figures/static/drawing/scatter.js").Place, radius: number, theme: Theme) => import("../../../figures/static/drawing/marks.js").Mark[]} */
function star({ chosen, near, groups, colours }, place, radius, theme) {
  const d = near.map((i) => `M${place(chosen).join(" ")}L${place(i).join(" ")}`).join("");
  const size = Math.max(radius, 0.22 * theme.rem);
  /** @type {(dot: number, size: number, ring: number) => import("../../../figures/static/drawing/marks.js").Mark[]} */
  const ringed = (dot, size, ring) => [
    { kind: "dots", xy: place(dot), radius: size + ring, fill: theme.text },
    { kind: "dots", xy: place(dot), radius: size, fill: colours[groups[dot]] },
  ];
  return [
    { kind: "path", d, stroke: theme.text, width: 1.5, alpha: 0.6 },
    ...near.flatMap((dot) => ringed(dot, size, 1.2)),
    ...ringed(chosen, 1.15 * size, 3.5),
  ];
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

/** @type {(cloud: Cloud, gap: number) => Region[]} */
function regionsToName({ levels: [wide, narrow], texts }, gap) {
  const area = (texts.length / narrow.length) * gap ** 2;
  return narrow.length && area >= NAME_AREA ? narrow : wide;
}

/** Where a name may stand, in rem from its region's middle. It takes the first that is free.
 * @type {(spread: number, isSparse: boolean) => number[][]} */
function namePlaces(spread, isSparse) {
  if (isSparse) return AROUND;
  return spread < SMALL_REGION ? [[0, -1.4 - spread]] : [[0, 0]];
}

/** A name is taken for that of the dots beside it, so a spot nearer to others is a last resort.
 * @type {(spots: number[][], region: Region, sight: Sight) => number[][]} */
function ownSideFirst(spots, { members }, sight) {
  const isOwn = spots.map(([x, y]) => members.includes(dotAt(sight, x, y, Infinity) ?? -1));
  return [...spots.filter((_, n) => isOwn[n]), ...spots.filter((_, n) => !isOwn[n])];
}

/** The dim dots, and over them the lit ones.
 * @type {(sight: Sight, cloud: Cloud, radius: number) => import("../../../figures/static/drawing/marks.js").Dots[]} */
function oneByOne({ dots, pixels }, { groups, colours, isLit }, radius) {
  const [dim, lit] = [DIM, LIT].map((alpha) =>
    colours.map(
      (fill) =>
        /** @type {import("../../../figures/static/drawing/marks.js").Dots} */ ({
          kind: "dots",
          xy: [],
          radius,
          fill,
          alpha,
        }),
    ),
  );
  for (const [n, dot] of dots.entries()) {
    (isLit(dot) ? lit : dim)[groups[dot]].xy.push(pixels[2 * n], pixels[2 * n + 1]);
  }
  return [...dim, ...lit];
}
