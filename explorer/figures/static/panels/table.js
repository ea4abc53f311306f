/** A small table. Numbers are set to the right, and lit rows are tinted. */

import { fit, label, measure } from "../drawing/marks.js";
import { clamp, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{headings: string[], rows: string[][], lit: number[], greyed: number[]}} Table
 */

/** The columns in runs that each fit the room. @param {number[]} needs @param {number} room */
function fold(needs, room) {
  /** @type {number[][]} */
  const runs = [];
  let left = -1;
  for (const [c, need] of needs.entries()) {
    if (need > left) {
      runs.push([]);
      left = room;
    }
    runs[runs.length - 1].push(c);
    left -= need;
  }
  return runs;
}

/** @type {import("../slots.js").Layout<Table>} */
export function layout({ headings, rows, lit, greyed }, { width, height }, theme) {
  const [lines, smallest] = [[headings, ...rows], 0.72 * theme.rem];
  const needs = headings.map((_, c) =>
    Math.max(...lines.map((cells) => Math.min(measure(cells[c], 1, theme, true), 24) + 1.4)),
  );
  // On a phone, a row that is too wide goes on in further lines.
  const runs = innerWidth < 640 ? fold(needs, width / smallest) : [range(needs.length)];
  const totals = runs.map((run) => run.reduce((sum, c) => sum + needs[c], 0));
  const pitch = clamp(height / lines.length / runs.length, 1.15 * theme.rem, 2.1 * theme.rem);
  const gap = runs.length > 1 ? 0.5 * theme.rem : 0;
  const tall = pitch * runs.length + gap;
  const fitting = Math.min(0.78 * pitch, 1.1 * theme.rem, width / Math.max(...totals));
  const size = Math.max(fitting, smallest);

  /** @type {Mark[]} */
  const marks = lit.map((row) => {
    const box = { x: 0, y: (row + 1) * tall, w: width, h: tall };
    return { kind: "rect", ...box, fill: theme.accent, alpha: 0.14, radius: 4 };
  });
  const rules = range(gap ? rows.length : 1).map((r) => `M0 ${(r + 1) * tall}H${width}`);
  marks.push({ kind: "path", d: rules.join(""), stroke: theme.border, width: 1.5 });
  for (const [line, run] of runs.entries()) {
    let left = 0;
    for (const c of run) {
      const w = (width * needs[c]) / totals[line];
      const numeric = c > 0 && rows.every((cells) => /^[-−+<#]?[\d∞]|^$/.test(cells[c]));
      const x = left + (numeric ? w - 0.6 * size : 0.5 * size);
      for (const [r, cells] of lines.entries()) {
        const ink = r === 0 || greyed.includes(r - 1) ? theme.muted : theme.text;
        const style = /** @type {const} */ ({
          align: numeric ? "right" : "left",
          bold: lit.includes(r - 1),
        });
        const y = r * tall + gap / 2 + (line + 0.5) * pitch;
        marks.push(label(x, y, fit(cells[c], w - 0.9 * size, size, theme), size, ink, style));
      }
      left += w;
    }
  }
  return {
    height: Math.floor(lines.length * tall),
    marks,
    hit(_, y) {
      const row = Math.floor(y / tall) - 1;
      const cells = rows[row]?.map((cell, c) => `${headings[c]}: ${cell}`);
      return cells ? { row, tip: cells.join("\n") } : null;
    },
  };
}

/** @type {import("../slots.js").Numbers<Table>} */
export const numbers = ({ headings, rows }) => [headings, ...rows];
