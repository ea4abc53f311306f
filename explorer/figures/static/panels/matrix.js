/** A matrix with every number written out. Columns that do not fit go on underneath. */

import { CENTRED, fit, inside, label, measure, widest } from "../drawing/marks.js";
import { clamp, exact, largestSize, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{values: Float32Array, texts: string[], rows: string[], headings: string[],
 *   colour: string, column_colour: string, are_weights: boolean, hidden: number[],
 *   lit_row: number | null, lit_column: number | null, tallest: number, share: number}} Matrix
 */

const [SMALLEST_REM, LARGEST_REM] = [0.76, 2]; // Of the type.
const LONGEST_NAME = 5.2; // In ems.
const FOOT_REM = 2.8; // Left free for the buttons under the matrices.
const PALE = 1.8; // The colours stop short of their strongest, so that the numbers stand out.

/** The type size, and each cell's box.
 * @param {Matrix} matrix @param {{width: number, height: number}} room @param {Theme} theme */
function arrange({ texts, rows, headings, tallest, share }, { width, height }, theme) {
  const { rem } = theme;
  const nameEms = Math.min(widest(rows, 1, theme, true), LONGEST_NAME) + 0.6;
  const headingEms = Math.min(0.8 * widest(headings, 1, theme), 2.6);
  const cellEms = Math.max(widest(texts, 1, theme), headingEms, 1.1) + 0.55;
  const lines = Math.max(tallest, rows.length) + 0.7;
  const pitch = clamp((share * height - FOOT_REM * rem) / lines, 1.3 * rem, 6 * rem);
  const fitting = (width - 3) / (nameEms + headings.length * cellEms);
  const size = clamp(Math.min(fitting, 0.56 * pitch), SMALLEST_REM * rem, LARGEST_REM * rem);
  const left = nameEms * size;
  const most = Math.max(Math.floor((width - 3 - left) / (cellEms * size) + 1e-6), 1);
  const bands = Math.ceil(headings.length / most);
  const across = Math.ceil(headings.length / bands);
  const w = Math.min((width - 3 - left) / across, Math.max(1.5 * cellEms * size, 1.2 * pitch));
  const h = innerWidth < 640 ? Math.min(pitch, 2 * size) : pitch;
  const top = 1.3 * size;
  const band = top + rows.length * h + 4;
  /** @type {(row: number, column: number) => Box} */
  const boxOf = (row, column) => ({
    x: left + (column % across) * w,
    y: Math.floor(column / across) * band + top + row * h,
    w,
    h,
  });
  return { size, left, across, boxOf, height: Math.ceil(bands * band) };
}

/** @type {(matrix: Matrix, places: ReturnType<typeof arrange>, theme: Theme) => Mark[]} */
function names({ rows, headings, colour, column_colour }, { size, left, across, boxOf }, theme) {
  const need = widest(headings, 1, theme);
  const small = clamp((boxOf(0, 0).w - 3) / need, 0.68 * theme.rem, Math.max(0.75 * size, 12));
  return headings.flatMap((heading, column) => {
    const { x, y, w } = boxOf(0, column);
    const text = fit(heading, w - 2, small, theme);
    const over = label(
      x + w / 2,
      y - 0.6 * size,
      text,
      small,
      theme.colour(column_colour),
      CENTRED,
    );
    const beside = (column % across ? [] : rows).map((name, row) => {
      const box = boxOf(row, column);
      const shown = fit(name, left - 0.5 * size, size, theme, true);
      const start = left - 0.4 * size - measure(shown, size, theme, true);
      return label(start, box.y + box.h / 2 + 1, shown, size, theme.colour(colour), { bold: true });
    });
    return [over, ...beside];
  });
}

/** @type {import("../slots.js").Layout<Matrix>} */
export function layout(matrix, room, theme) {
  const { values, texts, rows, headings, lit_row, lit_column } = matrix;
  const places = arrange(matrix, room, theme);
  const limit = PALE * largestSize(values.filter(Number.isFinite));
  const scale = matrix.are_weights ? theme.weightScale : theme.signedScale(limit);
  const cells = range(values.length).map((at) => {
    const [row, column] = [Math.floor(at / headings.length), at % headings.length];
    return { at, row, column, box: places.boxOf(row, column) };
  });
  const marks = names(matrix, places, theme);
  for (const { at, row, column, box } of cells) {
    const inner = { x: box.x + 1, y: box.y + 1, w: box.w - 2, h: box.h - 2 };
    const isHidden = matrix.hidden.includes(at);
    const isBlank = Number.isNaN(values[at]); // As in a homework's task.
    const fill = isBlank ? theme.panel : scale.colour(values[at]);
    marks.push(
      isHidden ? { kind: "hatch", ...inner } : { kind: "rect", ...inner, fill, radius: 4 },
    );
    const isLit =
      (lit_row ?? lit_column) !== null &&
      (lit_row ?? row) === row &&
      (lit_column ?? column) === column;
    const outline = isLit ? { stroke: theme.text, width: 2 } : { stroke: theme.border };
    marks.push({ kind: "rect", ...inner, ...outline, radius: 4 });
    const ink = isHidden || isBlank ? theme.text : scale.ink(values[at]);
    const [x, y] = [box.x + box.w / 2, box.y + box.h / 2 + 1];
    marks.push(label(x, y, texts[at], places.size, ink, { ...CENTRED, halo: isHidden }));
  }
  return {
    height: places.height,
    marks,
    hit(x, y) {
      const cell = cells.find(({ box }) => inside(box, x, y));
      if (!cell) return null;
      const { at, row, column } = cell;
      const value = Number.isNaN(values[at]) ? texts[at] : exact(values[at]);
      return { row, column, tip: `${rows[row]}, ${headings[column]}: ${value}` };
    },
  };
}
