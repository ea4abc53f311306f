/** Words as dots. From afar its wide regions are named, then its narrow ones, then the words. */

import { clamp } from "../numbers.js";
import { MapLabels } from "./map_labels.js";
import { middleOf } from "./map_regions.js";
import { Scale } from "./theme.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./map_regions.js").Region} Region
 * @typedef {import("./theme.js").Theme} Theme
 *
 * @typedef {object} Cloud
 * @property {string[]} words Earlier words get their labels first.
 * @property {Float32Array} xy
 * @property {number} spacing The usual gap between dots, in the map's units.
 * @property {Region[][]} levels The wide regions, and the narrow ones.
 * @property {Float32Array} groups
 * @property {string[]} colours For each group.
 * @property {boolean} tinted Whether a region's name takes the colour of its dots.
 * @property {number} chosen A point, or −1.
 * @property {number[]} near The chosen word's neighbours, nearest first.
 * @property {(point: number) => boolean} isLit
 * @property {boolean} isMoving While the dots travel, there is time for no tints and few words.
 *
 * @typedef {{width: number, height: number, covered: import("./marks.js").Box[]}} Room
 * @typedef {(point: number) => number[]} Place A dot's place, in pixels.
 */

const MOST_BLOTS = 30;
const NAME_AREA = 17; // In square rem: a narrow region is named once it is so large.
// The gaps between dots, in rem, from which words are written, and from which all have room.
const [WORDS_FROM, ROOMY_FROM] = [1.25, 2.6];

/**
 * @param {Cloud} cloud
 * @param {{x: number, y: number, scale: number}} view
 * @param {Room} room
 * @param {Theme} theme
 * @returns {import("./stage.js").Scene & {labels: MapLabels}}
 */
export function scatter(cloud, view, room, theme) {
  const { words, xy, groups, colours, isLit } = cloud;
  const { width, height } = room;
  const [left, top] = [width / 2 - view.x * view.scale, height / 2 - view.y * view.scale];
  /** @type {(at: ArrayLike<number>) => number[]} */
  const toPixels = (at) => [left + at[0] * view.scale, top + at[1] * view.scale];
  /** @type {Place} */
  const place = (i) => [left + xy[2 * i] * view.scale, top + xy[2 * i + 1] * view.scale];

  /** @type {number[]} */
  const visible = [];
  const [lit, dim] = [0, 1].map(() => colours.map(() => /** @type {number[]} */ ([])));
  for (let i = 0; i < words.length; i++) {
    const [x, y] = [left + xy[2 * i] * view.scale, top + xy[2 * i + 1] * view.scale];
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    visible.push(i);
    (isLit(i) ? lit : dim)[groups[i]].push(x, y);
  }
  const gap = (cloud.spacing * view.scale) / theme.rem;
  const radius = theme.rem * clamp(0.17 * Math.sqrt(gap), 0.05, 0.28);
  /** @type {(points: number[][], alpha: number) => Mark[]} */
  const dots = (points, alpha) =>
    points.map((each, group) => ({ kind: "dots", xy: each, radius, fill: colours[group], alpha }));

  const labels = new MapLabels(room, theme);
  for (const box of room.covered) labels.taken.claim(box, 0);
  writeChosen(labels, cloud, place, gap >= WORDS_FROM);
  const named = regionsToName(cloud, gap);
  for (const region of named) {
    const ink = cloud.tinted ? inkFor(colours[groups[region.core[0]]], theme) : theme.text;
    const others = width < 30 * theme.rem ? 1 : 2;
    labels.name(region, toPixels(middleOf(region.core, xy)), { ink, others });
  }
  if (gap >= WORDS_FROM && !cloud.isMoving) {
    const options = { gap: radius + 2, isRoomy: gap >= ROOMY_FROM };
    const others = visible.filter((i) => isLit(i) && i !== cloud.chosen && !cloud.near.includes(i));
    for (const i of others) labels.word(i, words[i], place(i), options);
  }

  const land =
    cloud.tinted && !cloud.isMoving
      ? named.map((region) => tint(region, cloud, place, gap * theme.rem))
      : [];
  const marks = [...land, ...dots(dim, 0.08), ...dots(lit, 0.55), ...star(cloud, place, theme)];
  return {
    height,
    labels,
    marks: [...marks, ...labels.marks],
    hit(x, y) {
      let [row, least] = [-1, theme.rem];
      for (const i of visible) {
        const [dotX, dotY] = place(i);
        const distance = Math.abs(dotX - x) + Math.abs(dotY - y);
        if (distance < least) [row, least] = [i, distance];
      }
      return row < 0 ? null : { row };
    },
  };
}

/** @type {(cloud: Cloud, gap: number) => Region[]} */
function regionsToName({ levels: [wide, narrow], words }, gap) {
  if (gap >= ROOMY_FROM) return [];
  const area = (words.length / narrow.length) * gap ** 2;
  return narrow.length && area >= NAME_AREA ? narrow : wide;
}

/** A wash of colour where a region's dots lie thickest. One stroke makes it even.
 * @type {(region: Region, cloud: Cloud, place: Place, gap: number) => Mark} */
function tint({ core }, { colours, groups, isLit }, place, gap) {
  const stride = Math.ceil(core.length / MOST_BLOTS);
  const blots = core.filter((_, n) => n % stride === 0).map((i) => `M${place(i).join(" ")}h0.01`);
  const [stroke, alpha] = [colours[groups[core[0]]], isLit(core[0]) ? 0.13 : 0.03];
  return { kind: "path", d: blots.join(""), stroke, width: 5 * gap * Math.sqrt(stride), alpha };
}

/** @type {(labels: MapLabels, cloud: Cloud, place: Place, isClose: boolean) => void} */
function writeChosen(labels, { words, chosen, near }, place, isClose) {
  if (chosen < 0) return;
  labels.flag(chosen, words[chosen], place(chosen));
  for (const [x, y] of [chosen, ...(isClose ? near : [])].map(place)) {
    labels.taken.claim({ x: x - 3, y: y - 3, w: 6, h: 6 }, 0);
  }
  for (const i of isClose ? near : []) labels.neighbour(i, words[i], place(i));
}

/** The chosen word's dot, with a line to each of its neighbours.
 * @type {(cloud: {chosen: number, near: number[]}, place: Place, theme: Theme) => Mark[]} */
export function star({ chosen, near }, place, theme) {
  if (chosen < 0) return [];
  const d = near.map((i) => `M${place(chosen).join(" ")}L${place(i).join(" ")}`).join("");
  /** @type {(xy: number[], size: number, fill: string) => Mark[]} */
  const ringed = (xy, size, fill) => [
    { kind: "dots", xy, radius: size * theme.rem + 1.5, fill: theme.background },
    { kind: "dots", xy, radius: size * theme.rem, fill },
  ];
  return [
    { kind: "path", d, stroke: theme.accent, width: 1.5, alpha: 0.6 },
    ...ringed(near.flatMap(place), 0.27, theme.accent),
    ...ringed(place(chosen), 0.42, theme.text),
  ];
}

/** @type {Map<string, string>} */
const inks = new Map();

/** A dot's colour, moved away from the background's until it can be read as type.
 * @type {(colour: string, theme: Theme) => string} */
export function inkFor(colour, theme) {
  const far = theme.weightScale.ink(0);
  const key = colour + far;
  if (!inks.has(key)) inks.set(key, new Scale([colour, far], 0, 1).colour(0.35));
  return inks.get(key) ?? colour;
}
