/**
 * Finding each dot's label a place of its own: beside the dot if there is room, and otherwise
 * farther off, with a leader, which is a thin line back to the dot.
 */

import { clamp, range } from "../numbers.js";

/**
 * @typedef {import("./marks.js").Box} Box
 * @typedef {{x: number, y: number, radius: number}} Dot
 * @typedef {{dot: Dot, w: number, h: number, mayLead: boolean}} Label
 * @typedef {{box: Box, leader: number[][] | null}} Place
 * @typedef {object} Surroundings
 * @property {number} width
 * @property {number} height
 * @property {Box[]} taken No label may touch these.
 * @property {Dot[]} dots
 * @property {number[][][]} lines Each has two ends.
 */

// What a place costs for each thing that the label would hide or cross. The cheapest is taken.
const COST = { dot: 6, line: 1.2, leader: 1, crossing: 2.5, stranger: 0.8, distance: 0.6 };
const EDGE = 4;

/** Right, left, above, below, and then the corners, as eighths of a turn. */
const BESIDE = [0, 4, 6, 2, 7, 1, 5, 3];

/** Directions and distances, in heights of the label, with the cheapest first. */
const SPOTS = [
  ...BESIDE.map((eighth, i) => ({ angle: (eighth * Math.PI) / 4, away: 0, cost: 0.05 * i })),
  ...[1, 1.8, 2.8, 4, 5.5, 7.5, 10].flatMap((away) =>
    range(16).map((i) => ({
      angle: (i * Math.PI) / 8,
      away,
      cost: COST.leader + COST.distance * away,
    })),
  ),
];

/** @type {(a: Box, b: Box) => boolean} */
const touch = (a, b) =>
  a.x < b.x + b.w + 5 && b.x < a.x + a.w + 5 && a.y < b.y + b.h + 1 && b.y < a.y + a.h + 1;

/** @type {(box: Box, dot: Dot) => number} */
function gapBetween(box, { x, y, radius }) {
  const [dx, dy] = [x - clamp(x, box.x, box.x + box.w), y - clamp(y, box.y, box.y + box.h)];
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

/** @type {(label: Label, angle: number, away: number) => Place} */
function placeAt({ dot, w, h }, angle, away) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  /** @param {number} distance */
  const out = (distance) => [dot.x + dx * distance, dot.y + dy * distance];
  const reach = dot.radius + (0.22 + away) * h;
  const [x, y] = out(reach);
  // The side or corner of the box that faces the dot goes at that point.
  const [across, down] = [dx, dy].map((part) => (clamp(1.6 * part, -1, 1) - 1) / 2);
  const box = { x: x + across * w, y: y + down * h, w, h };
  return { box, leader: away ? [out(dot.radius + 1), out(reach - 2)] : null };
}

/** @type {(place: Place, own: Dot, around: Surroundings) => number} */
function costOf({ box, leader }, own, { width, height, taken, dots, lines }) {
  const isInside = Math.min(box.x, box.y, width - box.x - box.w, height - box.y - box.h) >= EDGE;
  if (!isInside || taken.some((other) => touch(box, other))) return Number.POSITIVE_INFINITY;
  let cost = 0;
  for (const dot of dots) {
    if (dot === own) continue;
    const gap = gapBetween(box, dot);
    if (gap < 0) cost += COST.dot;
    else if (gap < 0.25 * box.h) cost += COST.stranger; // It could be taken for that dot's label.
  }
  for (const ends of lines) if (crosses(ends, box)) cost += COST.line;
  for (const other of leader ? taken : [])
    if (leader && crosses(leader, other)) cost += COST.crossing;
  return cost;
}

/** Earlier labels choose first. One that finds no free place gets null.
 * @type {(labels: Label[], surroundings: Surroundings) => (Place | null)[]} */
export function placeLabels(labels, surroundings) {
  const around = {
    ...surroundings,
    taken: [...surroundings.taken],
    lines: [...surroundings.lines],
  };
  return labels.map((label) => {
    /** @type {Place | null} */
    let best = null;
    let lowest = Number.POSITIVE_INFINITY;
    for (const spot of SPOTS) {
      if (spot.cost >= lowest || (spot.away && !label.mayLead)) break;
      const place = placeAt(label, spot.angle, spot.away);
      const cost = spot.cost + costOf(place, label.dot, around);
      if (cost < lowest) [best, lowest] = [place, cost];
    }
    if (best) around.taken.push(best.box);
    if (best?.leader) around.lines.push(best.leader);
    return best;
  });
}
