/** The parts of a picture of a cosine: two arrows with their angle, a line of sums, and a gauge. */

import { label, line, measure } from "../../../figures/static/drawing/marks.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {[text: string, ink?: string]} Run A run with an ink of its own is bold.
 */

/**
 * Two arrows from one point, and the angle between them.
 * @param {number[]} origin
 * @param {number[][]} tips
 * @param {string[]} inks
 * @param {import("../../../figures/static/drawing/labels.js").Labels} labels
 * @returns {Mark[]}
 */
export function arrowsWithAngle(origin, tips, inks, labels) {
  const { rem, text } = labels.theme;
  const [x, y] = origin;
  /** @type {Mark[]} */
  const arrows = tips.map((tip, i) => {
    labels.lines.push([origin, tip]);
    return { kind: "path", d: line([origin, tip], 1.2 * rem), stroke: inks[i], width: 0.36 * rem };
  });
  const shortest = Math.min(...tips.map((tip) => Math.hypot(tip[0] - x, tip[1] - y)));
  if (!shortest) return arrows;
  const [from, to] = tips.map((tip) => Math.atan2(tip[1] - y, tip[0] - x));
  const turn = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  const radius = Math.min(3 * rem, 0.6 * shortest);
  /** @param {number} angle */
  const at = (angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  const d = `M${at(from).join(" ")}A${radius} ${radius} 0 0 ${+(turn > 0)} ${at(from + turn).join(" ")}`;
  const degrees = `${Math.round((Math.abs(turn) * 180) / Math.PI)}°`;
  const middle = from + turn / 2;
  labels.write(at(middle), { text: degrees, size: 1.3 * rem, ink: text, radius: 2, side: middle });
  return [{ kind: "path", d, stroke: text, width: 2 }, ...arrows];
}

/** The width of a line of runs, in ems. @type {(runs: Run[], theme: Theme) => number} */
export const emsOf = (runs, theme) =>
  runs.reduce((sum, [text, ink]) => sum + measure(text, 1, theme, Boolean(ink)), 0);

/** @type {(runs: Run[], x: number, y: number, size: number, theme: Theme) => Mark[]} */
export const writeRuns = (runs, x, y, size, theme) =>
  runs.map(([text, ink], i) => {
    // Spaces become distances, since SVG drops those at the ends of a text.
    const indent = measure(text.match(/^ */)?.[0] ?? "", 1, theme);
    const left = x + (emsOf(runs.slice(0, i), theme) + indent) * size;
    return label(left, y, text.trim(), size, ink ?? theme.text, { bold: Boolean(ink) });
  });

/** A cosine's place between −1 and 1. It is three times `size` high.
 * @type {(cosine: number | null, box: {y: number, width: number, size: number}, theme: Theme) => Mark[]} */
export function gauge(cosine, { y, width, size }, theme) {
  /** @param {number} value */
  const at = (value) => width / 2 + value * (width / 2 - 0.7 * size);
  const track = y + 0.6 * size;
  const ticks = [-1, 0, 1].map((value) => `M${at(value)} ${track - 7}v14`).join("");
  const under = track + 1.45 * size;
  /** @type {Mark[]} */
  const marks = [
    { kind: "path", d: `M${at(-1)} ${track}H${at(1)}${ticks}`, stroke: theme.muted, width: 2 },
    label(0, under, "−1 opposite", size, theme.muted),
    label(at(0), under, "0 right angle", size, theme.muted, { align: "center" }),
    label(width, under, "1 same way", size, theme.muted, { align: "right" }),
  ];
  if (cosine === null) return marks;
  const d = `M${at(0)} ${track}H${at(cosine)}`;
  return [
    ...marks,
    { kind: "path", d, stroke: theme.text, width: 0.35 * size },
    { kind: "dots", xy: [at(cosine), track], radius: 0.55 * size, fill: theme.text },
  ];
}
