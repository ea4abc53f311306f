/** Labelled bars. An outline behind a bar shows what it was before, or what it is compared with. */

import { fit, label, widest } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { clamp, exact, fixed, largestSize, percent } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{labels: string[], values: Float32Array, outlines: Float32Array | null,
 *   notes: string[], lit: number[], colour: string, digits: number | null, most: number}} Bars
 */

/** @type {(value: number, digits: number | null) => string} */
function written(value, digits) {
  if (digits !== null) return fixed(value, digits);
  if (value <= 0 || value >= 0.095) return percent(value);
  return `${value < 0.0005 ? "<0.1" : fixed(100 * value, 1)}%`;
}

/** @type {import("../slots.js").Layout<Bars>} */
export function layout(bars, { width, height }, theme) {
  const { labels, values, outlines, notes, lit, digits } = bars;
  const { rem } = theme;
  const pitch = clamp(height / labels.length, 1.05 * rem, (onPhone() ? 2.3 : 7) * rem);
  const figures = Array.from(values, (value) => written(value, digits));
  const needs = [labels, figures, notes].map((texts) => widest(texts, 1, theme, true));
  // The type grows with the rows, while the bars keep a good part of the width.
  const snug = (0.6 * width) / (needs[0] + needs[1] + needs[2]);
  const tall = Math.min(0.8 * pitch, Math.max(0.52 * pitch, 1.1 * rem), 1.75 * rem);
  const size = Math.min(tall, Math.max(snug, 0.85 * rem));
  const [numbers, aside] = [needs[1] * size, needs[2] * size];
  const names = Math.min(needs[0] * size + 2, Math.max(0.8 * width - numbers - aside, 0.4 * width));
  const most = Math.max(bars.most, largestSize(values), largestSize(outlines ?? [])) || 1;
  const least = Math.min(0, ...values);
  const unit = Math.max(width - names - numbers - aside - 16, 8) / (most - least);
  const zero = names + 6 - least * unit;

  const marks = labels.flatMap((name, row) => {
    const [y, h, bold] = [(row + 0.5) * pitch, 0.7 * pitch, lit.includes(row)];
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
      label(names, y, fit(name, names, size, theme, bold), size, theme.text, {
        align: "right",
        bold,
      }),
      { ...bar(values[row]), fill: theme.colour(bars.colour), alpha },
      ...(outlines ? [{ ...bar(outlines[row]), stroke: theme.text, width: 0.07 * size }] : []),
      label(end + 5, y, figures[row], 0.92 * size, theme.text, { bold }),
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

/** No outline's number is printed.
 * @type {(bars: Bars, hit: import("../drawing/stage.js").Hit) => import("../drawing/stage.js").Place} */
export const cellOf = (_, { row = 0 }) => ({ row, column: [0, 1] });
