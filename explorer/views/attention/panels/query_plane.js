/** One query as an arrow that is also a ruler: a key's score is read off where its line lands. */

import { ticks } from "../../../figures/static/drawing/axes.js";
import { Labels } from "../../../figures/static/drawing/labels.js";
import { fit, label, line } from "../../../figures/static/drawing/marks.js";
import { exact, fixed } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{query: string, keys: string[], scores: Float32Array, across: Float32Array,
 *   weights: Float32Array}} QueryPlane
 * @typedef {{x: number, y: number, radius: number, text: string}} Dot
 */

/** Each dot's name in the nearest free place of the field.
 * @type {(dots: Dot[], field: Box, size: number, theme: Theme) => Mark[]} */
function names(dots, field, size, theme) {
  const labels = new Labels({ width: field.w, height: field.y + field.h }, theme);
  labels.taken.push({ x: 0, y: 0, w: field.w, h: field.y });
  for (const { x, y, radius } of dots) labels.avoid([x, y], radius);
  for (const [order, { x, y, radius, text }] of dots.entries()) {
    labels.write([x, y], { text, size, ink: theme.key, bold: order === 0, radius });
  }
  return labels.marks;
}

/** The query, as an arrow with scores marked along it.
 * @type {(query: string, span: {least: number, most: number}, at: {width: number, y: number,
 *   size: number, ticks: number}, theme: Theme) => Mark[]} */
function arrow(query, { least, most }, { width, y, size, ticks: count }, theme) {
  const { rem } = theme;
  const ends = [2, width - 4].map((x) => [x, y]);
  const asking = fit(`Query: what ${query} looks for`, 0.62 * width, size, theme, true);
  /** @type {Mark[]} */
  const marks = [
    { kind: "path", d: line(ends, rem), stroke: theme.query, width: 5 },
    label(2, y + 2.9 * rem, asking, size, theme.query, { bold: true }),
    label(width - 2, y + 2.9 * rem, "higher score →", size, theme.text, { align: "right" }),
  ];
  const inset = 0.05 * (most - least);
  for (const tick of ticks(least + inset, most - inset, count)) {
    const x = ((tick - least) / (most - least)) * width;
    marks.push(
      { kind: "path", d: `M${x} ${y}v${0.5 * rem}`, stroke: theme.query, width: 2 },
      label(x, y + 1.25 * rem, exact(tick), 1.1 * rem, theme.muted, { align: "center" }),
    );
  }
  return marks;
}

/** @type {import("../../../figures/static/slots.js").Layout<QueryPlane>} */
export function layout({ query, keys, scores, across, weights }, room, theme) {
  const { rem } = theme;
  const { width } = room;
  const isNarrow = width < 30 * rem;
  const height = isNarrow ? Math.min(room.height, 1.2 * width) : room.height;
  const size = (isNarrow || keys.length > 16 ? 1 : 1.4) * rem;
  const ruler = height - 3.7 * rem;
  const field = { x: 0, y: 1.7 * rem, w: width, h: ruler - 2.2 * rem };
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const margin = 0.13 * (highest - lowest) || 1;
  const [least, most] = [lowest - 0.7 * margin, highest + margin];
  /** @param {number} score */
  const xOf = (score) => ((score - least) / (most - least)) * width;
  const [below, above] = [Math.min(...across), Math.max(...across)];
  const up = (field.h - 3.4 * size) / (above - below || 1);
  const dots = keys.map((key, i) => ({
    x: xOf(scores[i]),
    y: field.y + field.h / 2 - (across[i] - (above + below) / 2) * up,
    radius: (0.28 + 0.6 * Math.sqrt(weights[i])) * size,
    text: fit(key, 0.4 * width, size, theme),
  }));

  const heading = isNarrow ? rem : 1.2 * rem;
  const marks = [
    label(2, 0.7 * rem, "Keys: what each token offers", heading, theme.key, { bold: true }),
    ...arrow(
      query,
      { least, most },
      { width, y: ruler, size: heading, ticks: isNarrow ? 5 : 9 },
      theme,
    ),
  ];
  for (const [i, { x, y, radius }] of dots.entries()) {
    const style = i ? { width: 1.3, dashed: true, alpha: 0.5 } : { width: 3 };
    marks.push(
      { kind: "path", d: `M${x} ${y}V${ruler}`, stroke: theme.key, ...style },
      { kind: "dots", xy: [x, ruler], radius: 0.25 * rem, fill: theme.key },
      { kind: "dots", xy: [x, y], radius, fill: theme.key },
    );
  }
  const best = /** @type {const} */ ({ bold: true, halo: true, align: "right" });
  marks.push(label(dots[0].x - 7, ruler - size, fixed(scores[0], 1), size, theme.key, best));

  return {
    height,
    marks: [...marks, ...names(dots, field, size, theme)],
    hit(x, y) {
      const row = dots.findIndex((dot) => Math.hypot(dot.x - x, dot.y - y) < dot.radius + 8);
      if (row < 0) return null;
      return {
        row,
        tip: `${keys[row]}\nscore ${exact(scores[row])}, weight ${exact(weights[row])}`,
      };
    },
  };
}
