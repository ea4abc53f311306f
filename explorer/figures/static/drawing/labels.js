/**
 * Finding each label a place of its own: beside its dot if there is room, and otherwise farther
 * off, with a leader, which is a thin line back to the dot. Earlier labels choose first.
 */

import { clamp, range } from "../numbers.js";
import { label, line, measure } from "./marks.js";

/**
 * @typedef {import("./marks.js").Box} Box
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {{x: number, y: number, radius: number}} Dot
 * @typedef {{box: Box, leader: number[][] | null}} Place
 * @typedef {{angle: number, away: number, cost: number}} Spot A place to try. `away` is in heights
 *   of the label: 0 is beside the dot, and −1 is right over it.
 *
 * @typedef {object} Wish
 * @property {string} ink
 * @property {number} [radius] Of the dot.
 * @property {Spot[]} [spots] With the cheapest first.
 * @property {number} [side] The one that is tried first, in radians on the screen.
 * @property {number} [margin] Later labels stay so much farther off.
 * @property {boolean} [mayHide] Whether it would rather hide a dot than be left out.
 */

// What a place costs for each thing that the label would hide or cross. The cheapest is taken.
const COST = { dot: 6, line: 1.2, leader: 1, crossing: 2.5, stranger: 0.8, distance: 0.6 };
const EDGE = 4;

/** Right, left, above, below, and then the corners, as eighths of a turn. */
const SIDES = [0, 4, 6, 2, 7, 1, 5, 3];

/** @type {(away: number, cost: number) => Spot[]} */
const sides = (away, cost) =>
  SIDES.map((eighth, i) => ({ angle: (eighth * Math.PI) / 4, away, cost: cost + 0.02 * i }));

/** @type {(away: number) => Spot[]} */
const ring = (away) =>
  range(16).map((i) => ({
    angle: (i * Math.PI) / 8,
    away,
    cost: COST.leader + COST.distance * away,
  }));

export const BESIDE = sides(0, 0);
export const ANYWHERE = [...BESIDE, ...[1, 1.8, 2.8, 4, 5.5, 7.5, 10].flatMap(ring)];
/** For the name of an area, which stands on it if it can. */
export const OVER = [
  { angle: 0, away: -1, cost: 0 },
  ...[-0.7, -0.35, 0].flatMap((away) => sides(away, 0.6 * (1 + away))),
  ...[0.5, 1, 1.8, 2.8].flatMap(ring),
];

export class Labels {
  /** @param {{width: number, height: number}} room @param {import("./theme.js").Theme} theme */
  constructor(room, theme) {
    this.room = room;
    this.theme = theme;
    /** @type {Box[]} No label may touch these. */
    this.taken = [];
    /** @type {Dot[]} */
    this.dots = [];
    /** @type {number[][][]} Each has two ends. */
    this.lines = [];
    /** @type {Mark[]} */
    this.leaders = [];
    /** @type {Mark[]} */
    this.writing = [];
  }

  get marks() {
    return [...this.leaders, ...this.writing];
  }

  /** A dot that labels would rather not hide. @param {number[]} at @param {number} radius */
  avoid([x, y], radius) {
    this.dots.push({ x, y, radius });
  }

  /** Take the box, if it is free. @param {Box} box */
  claim(box) {
    const isFree = this.isFree(box);
    if (isFree) this.taken.push(box);
    return isFree;
  }

  /** Write a label for the dot that is `at` a place.
   * @param {number[]} at @param {Wish & {text: string, size: number, bold?: boolean}} wish
   * @returns {Box | null} Where it stands, unless no place was free. */
  write(at, wish) {
    const { text, size, ink, bold = false } = wish;
    const box = this.reserve(at, measure(text, size, this.theme, bold), size, wish);
    if (box)
      this.writing.push(label(box.x, box.y + size / 2, text, size, ink, { halo: true, bold }));
    return box;
  }

  /** Take the best place for a box of this size, and draw its leader if it needs one.
   * @param {number[]} at @param {number} w @param {number} h @param {Wish} wish */
  reserve([x, y], w, h, wish) {
    const { ink, radius = 0.3 * h, spots = ANYWHERE, side = 0, margin = 0, mayHide = true } = wish;
    const dot = { x, y, radius };
    /** @type {Place | null} */
    let best = null;
    let lowest = mayHide ? Number.POSITIVE_INFINITY : COST.dot;
    for (const { angle, away, cost } of spots) {
      if (cost >= lowest) break;
      const place = placeAt(dot, w, h, side + angle, away);
      place.box.x = clamp(place.box.x, EDGE, this.room.width - w - EDGE);
      place.box.y = clamp(place.box.y, EDGE, this.room.height - h - EDGE);
      const hidesItsDot = away >= 0 && gapBetween(place.box, dot) < 0;
      if (hidesItsDot || !this.isFree(place.box)) continue;
      const total = cost + this.costOf(place, dot);
      if (total < lowest) [best, lowest] = [place, total];
    }
    if (!best) return null;
    this.taken.push(grown(best.box, margin));
    if (best.leader) {
      const [from] = best.leader;
      const leader = [from, nearestPoint(best.box, from[0], from[1])];
      this.lines.push(leader);
      this.leaders.push({ kind: "path", d: line(leader), stroke: ink, width: 1, alpha: 0.55 });
    }
    return best.box;
  }

  /** @param {Box} box */
  isFree(box) {
    return !this.taken.some((other) => touch(box, other));
  }

  /** @param {Place} place @param {Dot} own */
  costOf({ box, leader }, own) {
    let cost = 0;
    for (const dot of this.dots) {
      if (dot.x === own.x && dot.y === own.y) continue;
      const gap = gapBetween(box, dot);
      if (gap < 0) cost += COST.dot;
      else if (gap < 0.25 * box.h) cost += COST.stranger; // It could be taken for that dot's label.
    }
    for (const ends of this.lines) if (crosses(ends, box)) cost += COST.line;
    if (leader) cost += COST.crossing * this.taken.filter((other) => crosses(leader, other)).length;
    return cost;
  }
}

/** @type {(dot: Dot, w: number, h: number, angle: number, away: number) => Place} */
function placeAt(dot, w, h, angle, away) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const reach = dot.radius + (0.22 + Math.max(away, 0)) * h;
  // The side or corner of the box that faces the dot goes at that distance from it.
  const right = dx * reach + (clamp(1.6 * dx, -1, 1) * w) / 2;
  const down = dy * reach + (clamp(1.6 * dy, -1, 1) * h) / 2;
  const share = Math.min(1 + away, 1);
  const box = { x: dot.x + share * right - w / 2, y: dot.y + share * down - h / 2, w, h };
  /** @param {number} distance */
  const out = (distance) => [dot.x + dx * distance, dot.y + dy * distance];
  return { box, leader: away > 0 ? [out(dot.radius + 1), out(reach)] : null };
}

/** @type {(box: Box, by: number) => Box} */
const grown = ({ x, y, w, h }, by) => ({ x: x - by, y: y - by, w: w + 2 * by, h: h + 2 * by });

/** @type {(a: Box, b: Box) => boolean} */
const touch = (a, b) =>
  a.x < b.x + b.w + 5 && b.x < a.x + a.w + 5 && a.y < b.y + b.h + 1 && b.y < a.y + a.h + 1;

/** @type {(box: Box, x: number, y: number) => number[]} */
const nearestPoint = (box, x, y) => [
  clamp(x, box.x, box.x + box.w),
  clamp(y, box.y, box.y + box.h),
];

/** @type {(box: Box, dot: Dot) => number} */
function gapBetween(box, { x, y, radius }) {
  const dx = x - clamp(x, box.x, box.x + box.w);
  const dy = y - clamp(y, box.y, box.y + box.h);
  return Math.sqrt(dx * dx + dy * dy) - radius;
}

/** Whether any of a line is in the box. @type {(ends: number[][], box: Box) => boolean} */
function crosses([[x0, y0], [x1, y1]], { x, y, w, h }) {
  if (Math.max(x0, x1) < x || Math.min(x0, x1) > x + w) return false;
  if (Math.max(y0, y1) < y || Math.min(y0, y1) > y + h) return false;
  const [dx, dy] = [x1 - x0, y1 - y0];
  const aside = Math.abs(dx * (y + h / 2 - y0) - dy * (x + w / 2 - x0));
  return aside <= (Math.abs(dx) * h + Math.abs(dy) * w) / 2;
}
