/** A map's dots, with all that is worked out once about them and not for each picture. */

import { startingPlaces } from "../drawing/map_motion.js";
import { Scale } from "../drawing/theme.js";
import { range } from "../numbers.js";
import { findLand, surrounds } from "./land.js";
import { findRegions, onTheirLand, spacingOf } from "./regions.js";

/**
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {ReturnType<typeof cloudOf>} Cloud
 * @typedef {{title: string, groups: Float32Array, names: string[], colours: (number | string)[],
 *   ordered: boolean, cells: string[]}} Colouring
 *
 * @typedef {object} Data `PointMap` in `figures/point_map.py`, which explains each field.
 * @property {string} noun
 * @property {string[]} texts
 * @property {Float32Array} xy
 * @property {number[]} extent
 * @property {Colouring} colouring
 * @property {import("./regions.js").Naming[]} levels
 * @property {number} added
 * @property {string[]} sources
 * @property {Float32Array | null} source_of
 * @property {Float32Array | null} counts
 * @property {number[]} chosen
 * @property {string[]} flags
 * @property {(number | null)[]} near
 * @property {number[]} lit
 * @property {number[][]} joined
 * @property {string | null} subject
 * @property {[string, number][]} neighbours
 * @property {string} measure
 * @property {boolean} approach
 * @property {number} stretch
 * @property {Float32Array | null} numbers
 * @property {"" | "isolate" | "list"} selecting
 * @property {number} stamp
 */

const FEW = 400; // A map of no more dots than this is sparse: no writing should hide one.

/** @param {import("../slots.js").PanelInput<Data>} input */
export function cloudOf({ data, theme, memory }) {
  const { texts, colouring } = data;
  const isSparse = texts.length <= FEW;
  const isOfWords = data.noun === "word";
  // Another chosen dot often leaves all the dots where they are.
  const lasting = withoutAdded(data);
  if (!hasSameDots(memory.ground?.data, lasting)) memory.ground = groundOf(lasting, isSparse);
  return {
    ...withAdded(memory.ground, data),
    data,
    isSparse,
    isOfWords,
    /** Where the dots are now. They glide here from where the last picture left them. */
    xy: startingPlaces({ words: texts, xy: data.xy }, memory.map),
    groups: colouring.groups,
    colours: coloursOf(colouring, theme),
    near: data.near.filter((dot) => dot !== null),
    /** @type {(dot: number) => boolean} */
    isLit: () => true,
    isAllLit: true,
    /** While the dots travel, there is time for no tints and few words. */
    isMoving: false,
    /** While they or the camera move, there is no time to make small dots round. */
    isHurried: false,
  };
}

/** The regions and their land. @param {Data} data @param {boolean} isSparse */
function groundOf(data, isSparse) {
  const { texts, colouring, xy } = data;
  const spacing = spacingOf(xy);
  const fewest = isSparse && data.noun !== "word" ? 2 : 5; // So many make a region worth naming.
  const [wide = [], narrow = []] = data.levels.map((level) => findRegions(level, xy, fewest));
  const isTinted = !colouring.title && !isSparse;
  const land = isTinted ? findLand(colouring.groups, xy, spacing) : [];
  const isSettled = new Uint8Array(texts.length);
  for (const { dots } of land.flatMap(({ pieces }) => pieces)) {
    for (const dot of dots) isSettled[dot] = 1;
  }
  return {
    data,
    spacing,
    wide: onTheirLand(wide, land, xy, (dots) => nameOfPiece(data, dots)),
    narrow,
    land,
    /** Whether each dot stands on its own region's land. */
    isSettled,
  };
}

/** As far as `groundOf` reads. @type {(data: Data) => Data} */
function withoutAdded(data) {
  const count = data.texts.length - data.added;
  return {
    ...data,
    texts: data.texts.slice(0, count),
    xy: data.xy.subarray(0, 2 * count),
    colouring: { ...data.colouring, groups: data.colouring.groups.subarray(0, count) },
    levels: data.levels.map(({ regions, names }) => ({
      regions: regions.subarray(0, count),
      names,
    })),
  };
}

/** The added dots join their regions. @param {ReturnType<typeof groundOf>} ground @param {Data} data */
function withAdded(ground, { texts, xy, colouring, levels, added }) {
  const dots = range(added).map((n) => texts.length - added + n);
  const isSettled = new Uint8Array(texts.length);
  isSettled.set(ground.isSettled);
  for (const dot of dots) {
    const pieces = ground.land.find(({ group }) => group === colouring.groups[dot])?.pieces ?? [];
    const [x, y] = xy.subarray(2 * dot);
    isSettled[dot] = Number(pieces.some(({ shore }) => surrounds(shore, x, y)));
  }
  const [wide, narrow] = [ground.wide, ground.narrow].map((regions, level) =>
    regions.map((region) => {
      const joining = dots.filter((dot) => levels[level].regions[dot] === region.id);
      return region.isOutlying ? region : { ...region, members: region.members.concat(joining) };
    }),
  );
  return { ...ground, wide, narrow, isSettled };
}

/** In all that `groundOf` reads. @type {(before: Data | undefined, now: Data) => boolean} */
function hasSameDots(before, now) {
  /** @type {(data: Data) => ArrayLike<unknown>[]} */
  const listsOf = ({ noun, texts, xy, colouring, levels }) => [
    [noun, colouring.title, levels.length],
    noun === "word" ? texts : [],
    xy,
    colouring.groups,
    ...levels.flatMap(({ regions, names }) => [regions, names]),
  ];
  if (!before) return false;
  const earlier = listsOf(before);
  return listsOf(now).every((list, n) => isSameList(list, earlier[n]));
}

/** @type {(a: ArrayLike<unknown>, b: ArrayLike<unknown>) => boolean} */
function isSameList(a, b) {
  for (let n = 0; n < a.length; n++) if (a[n] !== b[n]) return false;
  return a.length === b.length;
}

/** By the narrow region that has most of its dots: the first word of it that is here, or its name.
 * @type {(data: Data, dots: number[]) => string[]} */
function nameOfPiece({ noun, texts, levels: [wide, { regions, names }] }, dots) {
  const counts = names.map(() => 0);
  for (const dot of dots) counts[regions[dot]]++;
  const fullest = counts.indexOf(Math.max(...counts));
  const name = names[fullest].split(", ");
  if (noun !== "word") return name;
  const [taken] = wide.names[wide.regions[dots[0]]].split(", ");
  const own = dots.filter((dot) => regions[dot] === fullest && texts[dot] !== taken);
  const words = own.map((dot) => texts[dot]);
  const [first, ...others] = new Set([...name.filter((word) => words.includes(word)), ...words]);
  // One numeral or letter would not show what the others are.
  return [/^(\d.*|\w\w?)$/.test(first) ? [first, ...others.slice(0, 2)].join(", ") : first];
}

/** @type {(colouring: Colouring, theme: Theme) => string[]} */
function coloursOf({ colours, ordered }, theme) {
  const steps = Math.max(1, ...colours.filter((colour) => typeof colour === "number"));
  return colours.map((colour) => {
    if (typeof colour === "string") return theme.colour(colour);
    // In the palest end of the scale, a dot could not be seen.
    if (ordered) return theme.weightScale.colour(0.22 + (0.78 * colour) / steps);
    const hue = theme.categories[colour % 10];
    return colour < 10 ? hue : new Scale([hue, theme.weightScale.ink(0)], 0, 1).colour(0.5);
  });
}

/** Where a dot comes from, and what its colour stands for. @type {(data: Data, dot: number) => string} */
export function sourceOf({ sources, source_of, counts, colouring }, dot) {
  const source = sources[source_of?.[dot] ?? 0] ?? "";
  if (counts) return `${counts[dot].toLocaleString("en")} × in ${source}`;
  const { title, cells, names, groups } = colouring;
  const cell = (cells[dot] ?? names[groups[dot]]) || "(blank)";
  const isNews = title && title !== "File";
  return [source, isNews && `${title}: ${cell}`].filter(Boolean).join(" · ");
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
