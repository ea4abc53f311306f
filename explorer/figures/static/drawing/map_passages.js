/** Passages as dots. From afar the regions are named, and close up the passages' openings show. */

import { clamp } from "../numbers.js";
import { crowd } from "./map_crowd.js";
import { MapLabels } from "./map_labels.js";
import { middleOf } from "./map_regions.js";
import { inkFor, star } from "./scatter.js";

/**
 * @typedef {import("./map_regions.js").Region} Region
 * @typedef {import("./theme.js").Theme} Theme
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

const CROWD = 1200; // More dots in sight than this are painted as one image.
const TURNS = 8; // The colours of a crowd take turns, or the last would hide the others.
const NAME_AREA = 30; // In square rem: a narrow region is named once it is so large.
const OPENINGS_FROM = 5; // The gap between dots, in rem, from which passages are written.
const MOST_OPENINGS = 120;
const OPENING = 26; // Characters.
const FEW = 400;
// In rem from a region's middle. Its name takes the first of these places that is free.
const NAME_PLACES = [
  [0, 0],
  [0, -2.2],
  [0, 2.2],
  [0, -3.4],
  [4.5, 0],
  [-4.5, 0],
  [0, 3.4],
];

/** @param {string} text */
function openingOf(text) {
  const letters = [...text.slice(0, 2 * OPENING)];
  return letters.length > OPENING ? `${letters.slice(0, OPENING).join("").trimEnd()}…` : text;
}

/**
 * @param {Cloud} cloud
 * @param {{x: number, y: number, scale: number}} view
 * @param {import("./scatter.js").Room} room
 * @param {Theme} theme
 */
export function scatterPassages(cloud, view, room, theme) {
  const { texts, xy, groups, colours } = cloud;
  const [left, top] = [room.width / 2 - view.x * view.scale, room.height / 2 - view.y * view.scale];
  /** @type {(x: number, y: number) => number[]} */
  const toPixels = (x, y) => [left + x * view.scale, top + y * view.scale];
  /** @type {import("./scatter.js").Place} */
  const place = (i) => toPixels(xy[2 * i], xy[2 * i + 1]);

  /** @type {number[]} */
  const visible = [];
  /** @type {number[]} */
  const pixels = [];
  for (let i = 0; i < texts.length; i++) {
    const x = left + xy[2 * i] * view.scale;
    const y = top + xy[2 * i + 1] * view.scale;
    if (x < 0 || x >= room.width || y < 0 || y >= room.height) continue;
    visible.push(i);
    pixels.push(x, y);
  }
  const gap = (cloud.spacing * view.scale) / theme.rem;
  const largest = visible.length > CROWD ? 0.2 : 0.36;
  const radius = theme.rem * clamp(0.2 * Math.sqrt(gap), 0.08, largest);

  const labels = new MapLabels(room, theme);
  for (const box of room.covered) labels.taken.claim(box, 0);
  // Where the dots are few, no writing may hide one.
  const isSparse = texts.length <= FEW;
  for (const [x, y] of (isSparse ? visible : [cloud.chosen, ...cloud.near]).map(place)) {
    labels.taken.claim({ x: x - 2, y: y - 2, w: 4, h: 4 }, radius - 2);
  }
  const regions = regionsToName(cloud, gap);
  const isClose = gap >= OPENINGS_FROM || !regions.length;
  for (const region of isClose ? [] : regions) {
    const ink = cloud.tinted ? inkFor(colours[groups[region.core[0]]], theme) : theme.text;
    const others = room.width < 30 * theme.rem ? 1 : 2;
    const [x, y] = toPixels(...middleOf(region.core, xy));
    const before = labels.written.length;
    for (const [right, down] of NAME_PLACES) {
      labels.name(region, [x + right * theme.rem, y + down * theme.rem], { ink, others });
      if (labels.written.length > before) break;
    }
  }
  for (const i of isClose ? visible.filter(cloud.isLit).slice(0, MOST_OPENINGS) : []) {
    labels.word(i, openingOf(texts[i]), place(i), { gap: radius + 8, isRoomy: true });
  }

  const dots = dotsOf(cloud, visible, pixels, radius);
  return {
    labels,
    marks: [
      ...(visible.length > CROWD ? [crowd(dots, room)] : dots),
      ...star(cloud, place, theme),
      ...labels.marks,
    ],
    /** The dot nearest to a pixel, if there is one within reach.
     * @type {(x: number, y: number, reach: number) => number | undefined} */
    dotAt(x, y, reach) {
      let nearest;
      for (let n = 0; n < visible.length; n++) {
        const distance = Math.abs(pixels[2 * n] - x) + Math.abs(pixels[2 * n + 1] - y);
        if (distance < reach) [nearest, reach] = [visible[n], distance];
      }
      return nearest;
    },
  };
}

/** @type {(cloud: Cloud, gap: number) => Region[]} */
function regionsToName({ levels: [wide, narrow], texts }, gap) {
  const area = (texts.length / narrow.length) * gap ** 2;
  return narrow.length && area >= NAME_AREA ? narrow : wide;
}

/** The dim dots, and over them the lit ones.
 * @type {(cloud: Cloud, visible: number[], pixels: number[], radius: number) => import("./marks.js").Dots[]} */
function dotsOf({ groups, colours, isLit }, visible, pixels, radius) {
  const turns = visible.length > CROWD ? TURNS : 1;
  const layers = Array.from({ length: (turns + 1) * colours.length }, (_, layer) => ({
    kind: /** @type {const} */ ("dots"),
    xy: /** @type {number[]} */ ([]),
    radius,
    fill: colours[layer % colours.length],
    alpha: layer < colours.length ? 0.1 : 0.7,
  }));
  for (let n = 0; n < visible.length; n++) {
    const i = visible[n];
    const turn = isLit(i) ? 1 + (i % turns) : 0;
    layers[turn * colours.length + groups[i]].xy.push(pixels[2 * n], pixels[2 * n + 1]);
  }
  return layers;
}
