/** What made one number of the flow picture: the cells to light, and the sum in words and figures. */

import { fixed, range } from "../numbers.js";
import { drawnShape, named, valueAt, written } from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Flow} Flow
 * @typedef {import("./matrix.js").Matrix} Matrix
 * @typedef {{id: string, row: number, column: number}} Cell
 * @typedef {{id: string, row?: number, column?: number}} Span A row, a column or a cell.
 * @typedef {{text: string, of?: Matrix, raised?: boolean, bold?: boolean}} Piece
 * @typedef {{lit: Span[], pieces: Piece[]}} Working
 */

const MOST_TERMS = 6;

/** A number as its cell shows it. @type {(matrix: Matrix, row: number, column: number) => Piece} */
const piece = (matrix, row, column) => ({
  text: written(matrix, valueAt(matrix, row, column)),
  of: matrix,
});

/** @param {Piece} number */
const bracketed = (number) =>
  number.text.startsWith("−") ? { ...number, text: `(${number.text})` } : number;

/** @type {(groups: Piece[][], sign: string) => Piece[]} */
const joined = (groups, sign) =>
  groups.flatMap((group, i) => (i ? [{ text: sign }, ...group] : group));

/** What a reader who trusts the drawn digits would take a number to be. @param {Piece} number */
function read({ text }) {
  const value = Number(text.replace("−", "-").replace(/[^\d.-]/g, ""));
  if (!text.endsWith("%")) return value;
  return /^[<>]/.test(text) ? Number.NaN : value / 100;
}

/** A row of `left` times a column of `right`, and what its drawn digits add up to.
 * @type {(flow: Flow, left: string, row: number, right: string, column: number) => Working & {sum: number}} */
function product(flow, left, row, right, column) {
  const [a, b, isTransposed] = [named(flow, left), named(flow, right), right.endsWith("'")];
  const pairs = range(drawnShape(a)[1])
    .filter((i) => a.colour !== "shares" || valueAt(a, row, i) > 0)
    .map((i) => [piece(a, row, i), isTransposed ? piece(b, column, i) : piece(b, i, column)]);
  const count = a.colour === "shares" ? pairs.length : a.shape[1];
  if (pairs.length > MOST_TERMS)
    pairs.sort((p, q) => (read(q[0]) || 0) - (read(p[0]) || 0)).splice(4);
  const terms = pairs.map(([x, y]) => [bracketed(x), { text: " × " }, bracketed(y)]);
  if (count > pairs.length) terms.push([{ text: `${count - pairs.length} more` }]);
  const sum = pairs.reduce((total, [x, y]) => total + read(x) * read(y), 0);
  return {
    lit: [{ id: a.id, row }, isTransposed ? { id: b.id, row: column } : { id: b.id, column }],
    pieces: joined(terms, "  +  "),
    sum: count > pairs.length ? Number.NaN : sum,
  };
}

/** @type {(flow: Flow, matrix: Matrix, cell: Cell) => Working & {sum: number}} */
function softmax(flow, matrix, { row, column }) {
  const source = named(flow, matrix.sources[0]);
  /** @param {number} at */
  const power = (at) => [{ text: "e" }, { ...piece(source, row, at), raised: true }];
  const seen = range(drawnShape(source)[1]).filter((at) =>
    Number.isFinite(valueAt(source, row, at)),
  );
  const isWhole = source.shape[1] === drawnShape(source)[1];
  const shown = seen.length > MOST_TERMS + 4 ? seen.slice(0, MOST_TERMS) : seen;
  const others = (isWhole ? seen.length : source.shape[1]) - shown.length;
  const terms = [
    ...shown.map(power),
    ...(others ? [[{ text: `${others.toLocaleString("en")} more` }]] : []),
  ];
  const total = shown.reduce((sum, at) => sum + Math.exp(read(piece(source, row, at))), 0);
  const top = seen.includes(column) ? Math.exp(read(piece(source, row, column))) : 0;
  return {
    lit: [{ id: source.id, row }],
    pieces: [...power(column), { text: "  ÷  (" }, ...joined(terms, " + "), { text: ")" }],
    sum: others ? Number.NaN : top / total,
  };
}

/** One number of a pair that rotary positions have turned. See `attention/rotary.py`.
 * @type {(flow: Flow, matrix: Matrix, cell: Cell) => Working & {sum: number}} */
function turn(flow, matrix, { row, column }) {
  const source = named(flow, matrix.sources[0]);
  const isFirst = column % 2 === 0;
  const pair = [column, isFirst ? column + 1 : column - 1];
  const [own, other] = pair.map((at) => bracketed(piece(source, row, at)));
  const angle = fixed(matrix.angles?.[row * drawnShape(matrix)[1] + column] ?? 0, 2);
  const sine = (isFirst ? -1 : 1) * Math.sin(Number(angle));
  return {
    lit: pair.map((at) => ({ id: source.id, row, column: at })),
    pieces: [
      own,
      { text: ` × cos ${angle}  ${isFirst ? "−" : "+"}  ` },
      other,
      { text: ` × sin ${angle}` },
    ],
    sum: read(own) * Math.cos(Number(angle)) + read(other) * sine,
  };
}

/** @type {(flow: Flow, matrix: Matrix, cell: Cell) => Working & {sum: number}} */
function operands(flow, matrix, cell) {
  const { operation, sources } = matrix;
  const { row, column } = cell;
  if (operation === "product") return product(flow, sources[0], row, sources[1], column);
  if (operation === "softmax") return softmax(flow, matrix, cell);
  if (operation === "turn") return turn(flow, matrix, cell);
  if (operation === "join") {
    const size = named(flow, "v").shape[1];
    const head = Math.floor(column / size);
    return product(flow, sources[2 * head], row, sources[2 * head + 1], column % size);
  }
  const source = named(flow, /** @type {string} */ (sources.at(-1)));
  const [same, lit] = [piece(source, row, column), [{ ...cell, id: source.id }]];
  if (operation === "add") {
    const mixed = product(flow, sources[0], row, sources[1], column);
    const pieces = [...mixed.pieces, { text: "  +  " }, bracketed(same)];
    return { lit: [...mixed.lit, ...lit], pieces, sum: mixed.sum + read(same) };
  }
  if (operation === "scale") {
    const text = `  ÷  √${named(flow, "q").shape[1]}`;
    return { lit, pieces: [same, { text }], sum: read(same) / matrix.divisor };
  }
  return { lit, pieces: [same, { text: "  +  0" }], sum: read(same) };
}

/** What the number is, in words. @type {(matrix: Matrix, cell: Cell) => string} */
export function subject(matrix, { row, column }) {
  if (!matrix.phrase)
    return `${matrix.name.replace("_", "")}, row ${row + 1}, column ${column + 1}`;
  const words = matrix.phrase.replace(/\{(row|column)\}/g, (_, side) =>
    side === "row" ? `“${matrix.rows[row]}”` : `“${matrix.columns[column]}”`,
  );
  return matrix.columns.length ? words : `${words}, number ${column + 1}`;
}

/** @type {(flow: Flow, cell: Cell) => Working} */
export function workOut(flow, cell) {
  const matrix = named(flow, cell.id);
  const value = valueAt(matrix, cell.row, cell.column);
  const opening = { text: `${subject(matrix, cell)}:   ` };
  const result = { ...piece(matrix, cell.row, cell.column), bold: true };
  if (matrix.operation === "learned" || matrix.operation === "given") {
    const origin = matrix.operation === "learned" ? ", learned in training" : "";
    return { lit: [], pieces: [opening, result, { text: origin }] };
  }
  if (value === Number.NEGATIVE_INFINITY) {
    const [asker, later] = [matrix.rows[cell.row], matrix.columns[cell.column]];
    const reason = cell.column === cell.row + 1 ? "is just what it must guess" : "comes later";
    const text = `“${asker}” may not look at “${later}”, which ${reason}:   `;
    return { lit: [{ ...cell, id: matrix.sources[0] }], pieces: [{ text }, result] };
  }
  const { lit, pieces, sum } = operands(flow, matrix, cell);
  // The drawn digits are rounded, so on paper they may not give quite the drawn result.
  const isExact = Number.isNaN(sum) || written(matrix, sum) === result.text;
  const sign = /^[<>]/.test(result.text) ? "  is  " : isExact ? "  =  " : "  ≈  ";
  return { lit, pieces: [opening, ...pieces, { text: sign }, result] };
}
