/** Labelled bars. An outline behind a bar shows what it was before, or what it is compared with. */

import { fit, label, measure } from "../drawing/marks.js";
import { clamp, exact, fixed, largestSize, percent } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{labels: string[], values: Float32Array, outlines: Float32Array | null,
 *   notes: string[], lit: number[], colour: string, digits: number | null, most: number}} Bars
 */

/** @type {import("../slots.js").Layout<Bars>} */
export function layout(bars, { width, height }, theme) {
  const { labels, values, outlines, notes, lit, digits } = bars;
  const pitch = clamp(height / labels.length, 1.05 * theme.rem, 2.3 * theme.rem);
  const size = Math.min(0.8 * pitch, 1.1 * theme.rem);
  /** @param {number} value */
  const written = (value) =>
    digits === null
      ? value < 0.095 && value > 0
        ? `${value < 0.0005 ? "<0.1" : fixed(100 * value, 1)}%`
        : percent(value)
      : fixed(value, digits);
  /** @param {string[]} texts */
  const widest = (texts) => Math.max(0, ...texts.map((text) => measure(text, size, theme, true)));
  const names = Math.min(widest(labels) + 2, 0.45 * width);
  const [numbers, aside] = [widest(Array.from(values, written)), widest(notes)];
  const most = Math.max(bars.most, largestSize(values), largestSize(outlines ?? [])) || 1;
  const least = Math.min(0, ...values);
  const unit = Math.max(width - names - numbers - aside - 16, 8) / (most - least);
  const zero = names + 6 - least * unit;

  const marks = labels.flatMap((name, row) => {
    const [y, h, bold] = [(row + 0.5) * pitch, 0.66 * pitch, lit.includes(row)];
    /** @param {number} value */
    const bar = (value) => ({
      kind: "rect",
      x: zero + Math.min(value, 0) * unit,
      y: y - h / 2,
      w: Math.max(Math.abs(value) * unit, 1),
      h,
      radius: 3,
    });
    const end = zero + Math.max(values[row], outlines?.[row] ?? 0, 0) * unit;
    const alpha = lit.length && !bold ? 0.5 : 1;
    return /** @type {Mark[]} */ ([
      label(names, y, fit(name, names, size, theme), size, theme.text, { align: "right", bold }),
      { ...bar(values[row]), fill: theme.colour(bars.colour), alpha },
      ...(outlines ? [{ ...bar(outlines[row]), stroke: theme.text, width: 1.2 }] : []),
      label(end + 5, y, written(values[row]), 0.92 * size, theme.text, { bold }),
      label(width - 1, y, notes[row] ?? "", 0.92 * size, theme.muted, { align: "right" }),
    ]);
  });
  return {
    height: Math.floor(labels.length * pitch),
    marks,
    hit(_, y) {
      const row = Math.floor(y / pitch);
      if (!(row in labels)) return null;
      const outline = outlines ? `\noutline: ${exact(outlines[row])}` : "";
      return { row, tip: `${labels[row]}: ${exact(values[row])}${outline}` };
    },
  };
}

/** @type {import("../slots.js").Numbers<Bars>} */
export const numbers = ({ labels, values, outlines }) => [
  ["label", "value", ...(outlines ? ["outline"] : [])],
  ...labels.map((name, row) => [name, values[row], ...(outlines ? [outlines[row]] : [])]),
];
