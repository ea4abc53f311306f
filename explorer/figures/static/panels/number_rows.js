/** A row of large numbers for each name. Columns that do not fit are left to an ellipsis. */

import { CENTRED, fit, label, measure } from "../drawing/marks.js";
import { numberCell, written } from "../drawing/number_cells.js";
import { clamp, exact, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{names: string[], values: Float32Array, headings: string[], limit: number,
 *   digits: number, lit: number[], colours: string[], ruled: number[], spaced: number[],
 *   skips: number[], texts: string[]}} NumberRows
 */

const ALWAYS_SHOWN = 3; // Columns. The type shrinks to fit so many.
const SKIP = 0.5; // The width of an ellipsis, in cells.
const SPACE = 0.5; // Between groups, in rows.

/** The type size, and where the columns that fit begin.
 * @param {NumberRows} panel @param {number} width @param {number} largest @param {Theme} theme */
function fitColumns({ names, values, headings, digits, skips, texts }, width, largest, theme) {
  /** @param {string[]} several */
  const widest = (several) => Math.max(...several.map((text) => measure(text, 1, theme, true)));
  const nameEms = Math.min(widest(names), 8) + 1.1;
  const cellEms =
    widest(Array.from(values, (value, at) => texts[at] ?? written(value, digits))) + 0.7;
  const all = headings.length;
  const least = skips.length ? all + SKIP * skips.length : Math.min(all, ALWAYS_SHOWN + SKIP);
  const size = Math.min(largest, (width - 6) / (nameEms + least * cellEms));
  const room = width - 6 - nameEms * size;
  const fitting = room / (cellEms * size) + 1e-6;
  const count = skips.length || all <= fitting ? all : Math.floor(fitting - SKIP);
  const gaps = count < all ? [count] : skips;
  const cell = Math.min(room / (count + SKIP * gaps.length), 1.7 * Math.max(cellEms, 3) * size);
  const used = cell * (count + SKIP * gaps.length);
  const left = nameEms * size + (room - used) / 2;
  /** @param {number} column */
  const start = (column) =>
    left + cell * (column + SKIP * gaps.filter((at) => at <= column).length);
  return { size, count, gaps, cell, left, right: left + used, nameRoom: nameEms * size, start };
}

/** @type {import("../slots.js").Layout<NumberRows>} */
export function layout(panel, { width, height }, theme) {
  const { names, values, headings, lit, spaced } = panel;
  const { rem } = theme;
  const top = 1.7 * rem;
  const lines = names.length + SPACE * spaced.length;
  const pitch = clamp((height - top - 3) / lines, 1.4 * rem, (width < 24 * rem ? 2.6 : 6.5) * rem);
  const columns = fitColumns(panel, width, Math.min(0.58 * pitch, 2.2 * rem), theme);
  const { size, count, gaps, cell, left, right, nameRoom, start } = columns;
  const scale = panel.limit ? theme.signedScale(panel.limit) : null;
  /** @param {number} row */
  const rowTop = (row) => top + pitch * (row + SPACE * spaced.filter((at) => at <= row).length);

  /** @type {Mark[]} */
  const marks = range(count).map((column) => {
    const small = Math.min(1.1 * rem, 1.2 * (cell / measure(headings[column], 1, theme)));
    return label(start(column) + cell / 2, top / 2, headings[column], small, theme.muted, CENTRED);
  });
  for (const [row, name] of names.entries()) {
    const y = rowTop(row);
    const isLit = lit.includes(row);
    const ink = theme.colour(panel.colours[row] || (isLit ? "accent" : "text"));
    const style = { align: /** @type {const} */ ("right"), bold: isLit || !!panel.colours[row] };
    const text = fit(name, nameRoom - 0.9 * size, size, theme);
    marks.push(label(left - 0.5 * size, y + pitch / 2, text, size, ink, style));
    for (const column of range(count)) {
      const box = { x: start(column), y: y + 2, w: cell, h: pitch - 4 };
      const at = row * headings.length + column;
      const look = { size, digits: panel.digits, scale, text: panel.texts[at] };
      marks.push(...numberCell(box, values[at], look, theme));
    }
    for (const column of gaps) {
      const [x, small] = [start(column) - (SKIP * cell) / 2, Math.min(size, 0.42 * cell)];
      marks.push(label(x, y + pitch / 2, "…", small, theme.muted, CENTRED));
    }
    const outline = { x: left - nameRoom + 2, y, w: right - left + nameRoom, h: pitch };
    if (isLit)
      marks.push({ kind: "rect", ...outline, stroke: theme.accent, width: 2.5, radius: 8 });
    if (panel.ruled.includes(row))
      marks.push({ kind: "path", d: `M${left} ${y}H${right}`, stroke: theme.text, width: 2 });
  }
  return {
    height: Math.ceil(top + lines * pitch + 2),
    marks,
    hit(x, y) {
      const row = names.findIndex((_, each) => y >= rowTop(each) && y < rowTop(each) + pitch);
      if (row < 0) return null;
      const column = range(count).find((each) => x >= start(each) && x < start(each) + cell);
      if (column === undefined) return { row };
      const value = exact(values[row * headings.length + column]);
      return { row, column, tip: `${names[row]}, ${headings[column]}: ${value}` };
    },
  };
}
