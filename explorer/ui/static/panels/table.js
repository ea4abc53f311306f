/** A small table. Numbers are set to the right, and lit rows are tinted. */

import { fit, label, measure } from "../drawing/marks.js";
import { clamp } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{headings: string[], rows: string[][], lit: number[], greyed: number[]}} Table
 */

/** @type {import("../figures/board.js").Layout<Table>} */
export function layout({ headings, rows, lit, greyed }, { width, height }, theme) {
  const lines = [headings, ...rows];
  const pitch = clamp(height / lines.length, 1.15 * theme.rem, 2.1 * theme.rem);
  const needs = headings.map((_, c) =>
    Math.max(...lines.map((cells) => Math.min(measure(cells[c], 1, theme, true), 24) + 1.4)),
  );
  const total = needs.reduce((a, b) => a + b);
  const size = Math.max(Math.min(0.78 * pitch, 1.1 * theme.rem, width / total), 0.72 * theme.rem);

  /** @type {Mark[]} */
  const marks = lit.map((row) => {
    const box = { x: 0, y: (row + 1) * pitch, w: width, h: pitch };
    return { kind: "rect", ...box, fill: theme.accent, alpha: 0.14, radius: 4 };
  });
  marks.push({ kind: "path", d: `M0 ${pitch}H${width}`, stroke: theme.border, width: 1.5 });
  let left = 0;
  for (const [c, need] of needs.entries()) {
    const w = (width * need) / total;
    const numeric = c > 0 && rows.every((cells) => /^[-−+<#]?[\d∞]|^$/.test(cells[c]));
    for (const [r, cells] of lines.entries()) {
      const ink = r === 0 || greyed.includes(r - 1) ? theme.muted : theme.text;
      const style = /** @type {const} */ ({
        align: numeric ? "right" : "left",
        bold: lit.includes(r - 1),
      });
      const text = fit(cells[c], w - 0.9 * size, size, theme);
      marks.push(
        label(
          left + (numeric ? w - 0.6 * size : 0.5 * size),
          (r + 0.5) * pitch,
          text,
          size,
          ink,
          style,
        ),
      );
    }
    left += w;
  }
  return {
    height: Math.floor(lines.length * pitch),
    marks,
    hit(_, y) {
      const row = Math.floor(y / pitch) - 1;
      const cells = rows[row]?.map((cell, c) => `${headings[c]}: ${cell}`);
      return cells ? { row, tip: cells.join("\n") } : null;
    },
  };
}

/** @type {import("../figures/board.js").Numbers<Table>} */
export const numbers = ({ headings, rows }) => [headings, ...rows];
