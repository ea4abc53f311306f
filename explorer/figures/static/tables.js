/** Lays out the tables that Python declared in `figures/tables.py`, and writes them as CSV. */

import { exact, range } from "./numbers.js";

/**
 * @typedef {string | number} Cell NaN stands for no number.
 * @typedef {Cell[][]} Rows A table, with its headings first.
 * @typedef {{values?: any, live?: string, width?: number, names?: string[]}} Several
 * @typedef {Cell | null | Cell[] | Float32Array | Several} Column
 * @typedef {object} Numbers As `_pack_table` in `figures/packing.py` writes it.
 * @property {Column} name
 * @property {(Cell | Cell[])[]} headings
 * @property {[number, ...Column[]][]} blocks Each has its count of rows, and then its columns.
 * @typedef {Record<string, unknown>} Live What a panel is drawing now, by name. A matrix is flat.
 */

/** @type {(column: Column, row: number, live: Live) => Cell[]} */
function cellsOf(column, row, live) {
  if (column === null || typeof column !== "object") return [column ?? ""];
  if ("length" in column) return [column[row] ?? ""];
  const { width = 1, names } = column;
  const values = column.live ? live[column.live] : column.values;
  if (values === null || typeof values !== "object") return [values ?? ""];
  const cells = range(width).map((at) => values[row * width + at] ?? "");
  return names ? cells.map((place) => names[place]) : cells;
}

/** The twin of `Numbers.rows`. @type {(table: Numbers, live?: Live, most?: number) => Rows} */
export function rowsOf({ headings, blocks }, live = {}, most = Number.POSITIVE_INFINITY) {
  const rows = [headings.flat()];
  for (const [length, ...columns] of blocks) {
    for (let row = 0; row < length && rows.length < most; row++) {
      rows.push(columns.flatMap((column) => cellsOf(column, row, live)));
    }
  }
  return rows;
}

/** With its name in a row above it. @type {(table: Numbers, live: Live) => Rows} */
export const namedRows = (table, live) => [cellsOf(table.name, 0, live), ...rowsOf(table, live)];

/** Its name and its first few cells, for a screen reader. @param {Numbers} table */
export function describe(table) {
  /** @param {Cell} cell */
  const spoken = (cell) => {
    if (typeof cell !== "number") return cell;
    return Number.isNaN(cell) ? "blank" : exact(cell);
  };
  const rows = rowsOf(table, {}, 9).map((row) => row.slice(0, 6).map(spoken).join(" "));
  return `${table.name}: ${rows.join("; ")}`;
}

/** The twin of `_field` in `figures/csv_files.py`. @param {Cell} cell */
function field(cell) {
  if (typeof cell !== "string") {
    if (Number.isNaN(cell)) return "";
    const rounded = Number.isSafeInteger(cell) ? cell : Number(Number(cell).toPrecision(7));
    return String(rounded).replace("Infinity", "inf");
  }
  if (/^[-−+]?\d+(\.\d+)?$/.test(cell)) return cell.replace("−", "-");
  const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The twin of `as_csv`. @param {Rows[]} tables */
export function asCsv(tables) {
  const texts = tables.map((rows) => rows.map((row) => `${row.map(field).join(",")}\r\n`).join(""));
  return new Blob(["\ufeff", texts.join("\r\n")], { type: "text/csv" });
}
