/** One matrix of the flow picture: its cells, its numbers, its name and its labels. */

import { fit, label, measure } from "../drawing/marks.js";
import { fixed, largestSize, percent, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("./motion.js").Mover} Mover
 *
 * @typedef {object} Matrix As in `figures/flow.py`.
 * @property {string} id
 * @property {string} name
 * @property {Float32Array} values
 * @property {number[]} shape
 * @property {number} step
 * @property {string} operation
 * @property {string[]} sources
 * @property {string} meaning
 * @property {string} phrase
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string} colour
 * @property {number} digits
 * @property {number} divisor
 * @property {Float32Array | null} angles
 *
 * @typedef {object} Flow
 * @property {Matrix[]} matrices
 * @property {string[]} tokens
 * @property {number} token
 * @property {number} head
 * @property {number} step
 * @property {string} heading
 * @property {string} scene
 * @property {string[]} equation
 * @property {number[]} cell
 * @property {string} aside
 * @property {string} gloss
 * @property {{word: string, value: number[]} | null} twin
 * @property {string[]} swaps
 * @property {boolean} [canChoose] Whether a click on a word has a Python to answer it.
 * @property {{key: number, weight: number, label: string}[]} looks
 * @property {boolean} fills_blank
 *
 * @typedef {object} Place Where a matrix stands.
 * @property {Matrix} matrix
 * @property {number} x Of its first cell.
 * @property {number} y
 * @property {number} w Of one cell.
 * @property {number} h
 * @property {boolean} [transposed]
 * @property {boolean} [isTile] A small copy, in the overview.
 * @property {boolean} [isNew] Whether this step works it out.
 */

const CORNER = 4;
const SMALLEST_TYPE = 8;

/** @type {(flow: Flow, id: string) => Matrix} */
export const named = (flow, id) =>
  /** @type {Matrix} */ (flow.matrices.find((matrix) => matrix.id === id.replace("'", "")));

/** How many rows and columns are drawn. @type {(matrix: Matrix, transposed?: boolean) => number[]} */
export function drawnShape({ rows, shape, values }, transposed = false) {
  const height = rows.length || Math.min(shape[0], CORNER);
  return transposed ? [values.length / height, height] : [height, values.length / height];
}

/** @type {(matrix: Matrix, row: number, column: number) => number} */
export const valueAt = (matrix, row, column) => matrix.values[row * drawnShape(matrix)[1] + column];

/** @type {(matrix: Matrix, value: number) => string} */
export function written({ colour, digits }, value) {
  if (colour !== "shares") return fixed(value, digits);
  return percent(value);
}

/** The colour of its name and its frame. @type {(matrix: Matrix, theme: Theme) => string} */
export function inkOf({ colour }, theme) {
  if (colour === "shares") return theme.accent;
  return colour === "scores" || colour === "muted" ? theme.text : theme.colour(colour);
}

/** @type {(place: Place, row: number, column: number) => Box} */
export function cellBox({ x, y, w, h, transposed }, row, column) {
  const [down, across] = transposed ? [column, row] : [row, column];
  return { x: x + across * w, y: y + down * h, w, h };
}

/** @param {Place} place @returns {Box} */
export function boxOf({ matrix, x, y, w, h, transposed }) {
  const [rows, columns] = drawnShape(matrix, transposed);
  return { x, y, w: columns * w, h: rows * h };
}

/** The size of the type in its cells. @type {(place: Place, theme: Theme) => number} */
export function typeSize({ matrix, w, h }, theme) {
  const texts = Array.from(matrix.values, (value) => written(matrix, value));
  const longest = texts.reduce((a, b) => (b.length > a.length ? b : a));
  const fitting = (0.88 * w) / measure(longest, 1, theme, true);
  return Math.floor(Math.min(0.62 * h + 1, fitting, 1.7 * theme.rem));
}

/** @type {(flow: Flow, matrix: Matrix, theme: Theme) => (value: number) => {fill: string, alpha: number, ink: string}} */
function shading(flow, matrix, theme) {
  if (matrix.colour === "shares") {
    const scale = theme.weightScale;
    return (value) => ({ fill: scale.colour(value), alpha: 1, ink: scale.ink(value) });
  }
  if (matrix.colour === "scores") {
    // One scale for the scores before and after scaling, so that they are seen to fade.
    // Only their differences matter, so scores that are all of one sign are shaded about their mean.
    const scores = named(flow, "scores").values;
    const isOneSided = Math.min(...scores) * Math.max(...scores) > 0;
    const mean = isOneSided ? scores.reduce((a, b) => a + b) / scores.length : 0;
    const scale = theme.signedScale(1.15 * largestSize(scores.map((score) => score - mean)) || 1);
    const middle = matrix.id === "scores" ? mean : mean / named(flow, "scaled").divisor;
    return (value) => ({
      fill: scale.colour(value - middle),
      alpha: 1,
      ink: scale.ink(value - middle),
    });
  }
  const [fill, most] = [theme.colour(matrix.colour), largestSize(matrix.values) || 1];
  return (value) => ({ fill, alpha: 0.08 + (0.3 * Math.abs(value)) / most, ink: theme.text });
}

/** @type {(flow: Flow, place: Place, theme: Theme) => Mover[]} */
export function cellMarks(flow, place, theme) {
  const { matrix, isTile, isNew } = place;
  const [rows, columns] = drawnShape(matrix);
  const shade = shading(flow, matrix, theme);
  const size = isTile ? 0 : typeSize(place, theme);
  const gap = isTile ? 0 : Math.min(1.5, place.h / 20);
  /** @type {Mover[][]} */
  const [cells, numbers] = [[], []];
  for (const [at, value] of matrix.values.entries()) {
    const [row, column] = [Math.floor(at / columns), at % columns];
    const { x, y, w, h } = cellBox(place, row, column);
    const box = { x: x + gap, y: y + gap, w: w - 2 * gap, h: h - 2 * gap };
    const name = `${matrix.id} ${row} ${column}`;
    const arrival = isNew ? { wait: 0.45 + (0.35 * row) / rows } : { home: `tile ${name}` };
    const motion = isTile ? { key: `tile ${name}`, value } : { key: name, value, ...arrival };
    const isMasked = value === Number.NEGATIVE_INFINITY || isHidden(flow, matrix, row, column);
    const { fill, alpha, ink } = shade(isMasked ? 0 : value);
    if (isMasked) cells.push({ kind: "hatch", ...box, ...motion });
    else
      cells.push({ kind: "rect", ...box, fill, alpha: isTile ? alpha ** 0.6 : alpha, ...motion });
    if (size < SMALLEST_TYPE) continue;
    const text = written(matrix, value);
    const number = label(x + w / 2, y + h / 2 + 1, text, size, isMasked ? theme.muted : ink);
    numbers.push({ ...number, align: "center", ...motion, key: `number ${name}`, home: undefined });
  }
  return [...cells, ...numbers];
}

/** Whether the mask gave this weight its zero. @type {(flow: Flow, matrix: Matrix, row: number, column: number) => boolean} */
const isHidden = (flow, { id }, row, column) =>
  id.startsWith("weights") && !flow.fills_blank && column > row;

/** Dots after the last column and under the last row, where the matrix goes on.
 * @type {(place: Place, theme: Theme) => Mover[]} */
export function ellipses(place, theme) {
  const { matrix, transposed } = place;
  const drawn = drawnShape(matrix, transposed);
  const [rows, columns] = transposed ? [...matrix.shape].reverse() : matrix.shape;
  const { x, y, w, h } = boxOf(place);
  const pitch = 0.28 * theme.rem;
  const xy = range(3).flatMap((i) => [
    ...(columns > drawn[1] ? [x + w + (i + 1) * pitch, y + h / 2] : []),
    ...(rows > drawn[0] ? [x + w / 2, y + h + (i + 1) * pitch] : []),
  ]);
  return xy.length ? [{ kind: "dots", xy, radius: 1.7, fill: theme.muted }] : [];
}

/** A name such as "W_Q" with its subscript, then `after` in lighter type, centred on `x`.
 * @type {(name: string, after: string, at: {x: number, y: number, size: number}, ink: string, theme: Theme) => Mover[]} */
export function nameMarks(name, after, { x, y, size }, ink, theme) {
  const [, base, sign, small] = /** @type {string[]} */ (name.match(/^([^_^]*)([_^]?)(.*)$/));
  const parts = [
    { text: base, size, y, fill: ink, bold: true },
    {
      text: small,
      size: 0.7 * size,
      y: y + (sign === "_" ? 0.25 : -0.25) * size,
      fill: ink,
      bold: true,
    },
    { text: after && `  ${after}`, size: 0.8 * size, y: y + 1, fill: theme.muted, bold: false },
  ].filter(({ text }) => text);
  const widths = parts.map(({ text, size, bold }) => measure(text, size, theme, bold));
  let left = x - widths.reduce((a, b) => a + b) / 2;
  return parts.map((part, i) => {
    left += widths[i];
    return label(left - widths[i], part.y, part.text, part.size, part.fill, { bold: part.bold });
  });
}

/** Its name and shape, centred over it. @type {(place: Place, y: number, size: number, theme: Theme, name?: string) => Mover[]} */
export function titleMarks(place, y, size, theme, name = place.matrix.name) {
  const { matrix, transposed } = place;
  const box = boxOf(place);
  const sides = transposed ? [...matrix.shape].reverse() : matrix.shape;
  const shape = sides.map((side) => side.toLocaleString("en")).join("×");
  const at = { x: box.x + box.w / 2, y, size };
  const marks = nameMarks(transposed ? `${name}^T` : name, shape, at, inkOf(matrix, theme), theme);
  return marks.map((mark, i) => ({
    ...mark,
    key: `title ${matrix.id} ${name} ${transposed} ${i}`,
  }));
}

/** The words before its rows. @type {(flow: Flow, place: Place, room: number, theme: Theme) => Mover[]} */
export function rowLabels(flow, { matrix, x, y, h }, room, theme) {
  const size = Math.min(0.62 * h + 1, 1.25 * theme.rem);
  const ink = matrix.columns.length ? theme.query : theme.text;
  return matrix.rows.map((word, row) => {
    const text = fit(word, room - 0.6 * theme.rem, size, theme);
    const bold = row === flow.token || matrix.rows.length < flow.tokens.length;
    const mark = label(x - 0.45 * theme.rem, y + (row + 0.5) * h, text, size, ink, { bold });
    return { ...mark, align: "right", key: `row ${matrix.id} ${row}` };
  });
}
