/**
 * Which cell of a figure's tables a click on its picture means.
 *
 * A panel says where it thinks the cell is, and that is believed only if the cell holds what is
 * printed under the pointer, or what the pointer's tip says. In any doubt the tables are shown.
 */

import { measure } from "../drawing/marks.js";

/**
 * @typedef {import("../tables.js").Cell} Cell
 * @typedef {import("../tables.js").Rows} Rows With the table's name above its headings.
 * @typedef {import("../drawing/stage.js").Stage} Stage
 * @typedef {{table: number, row: number, column: number, value: Cell}} Found
 */

const PRINTED_NUMBER = /^[#+]?(-?\d[\d,]*)(?:\.(\d+))?(%?)$/;
const ROUGH_NUMBER = /^[<>][\d.]+%?$/; // Such as "<1%".
const NUMBERS_IN_A_TIP = /[-−]?\d+(\.\d+)?(e[-−]\d+)?%?/g;
const SLACK = 3; // Pixels around a text.

/** The cells that can be an answer. @type {(tables: Rows[], table: number) => Found[]} */
export function cellsOf(tables, table) {
  return tables[table]
    .slice(2)
    .flatMap((cells, row) => cells.map((value, column) => ({ table, row, column, value })))
    .filter(({ value }) => isFilled(value));
}

/** @param {Cell} value */
export const isFilled = (value) =>
  typeof value === "string" ? value.trim() !== "" : Number.isFinite(value);

/** Whether this is the cell, rounded or cut short. @type {(printed: string, value: Cell) => boolean} */
export function isPrintOf(printed, value) {
  const text = printed.trim();
  if (typeof value === "string") {
    const isCut = text.length > 1 && text.endsWith("…") && value.startsWith(text.slice(0, -1));
    return isCut || [text, text.replace(/^[✓✗] /, "")].includes(value.trim());
  }
  const plain = text.replaceAll("−", "-");
  if (/^-?[\d.]+e-\d+$/.test(plain)) return Math.abs(value / Number(plain) - 1) < 1e-3;
  const [, whole, decimals = "", percent] = plain.match(PRINTED_NUMBER) ?? [];
  if (!whole) return false;
  const number = Number(`${whole.replaceAll(",", "")}.${decimals}`);
  return Math.abs(number - value * (percent ? 100 : 1)) <= 0.501 * 10 ** -decimals.length;
}

/** The text that is painted at a place, if any is. @param {Stage} stage @param {number[]} place */
export function printedAt({ scene, theme }, [x, y]) {
  const found = scene.marks.findLast((mark) => {
    if (mark.kind !== "text" || mark.turn || mark.alpha === 0) return false;
    const width = measure(mark.text, mark.size, theme, mark.bold);
    const left = mark.x - width * (mark.align === "center" ? 0.5 : mark.align === "right" ? 1 : 0);
    const isLevel = Math.abs(y - mark.y) < 0.6 * mark.size;
    return width > 0 && isLevel && x > left - SLACK && x < left + width + SLACK;
  });
  return found?.kind === "text" ? found.text : "";
}

/** Unless a panel says otherwise, its hit counts as a table does, beside a column of names.
 * Its tip must then name that row and that column.
 * @type {(hit: import("../drawing/stage.js").Hit, rows: Rows) => import("../drawing/stage.js").Place | null} */
function usualPlace({ row, column, tip = "" }, [, headings, ...body]) {
  if (row === undefined || !body[row]) return null;
  const names = column === undefined ? [body[row][0]] : [body[row][0], headings[column + 1]];
  const isNamed = names.every((name) => tip.includes(String(name).trim()));
  return isNamed ? { row, column: column === undefined ? undefined : column + 1 } : null;
}

/**
 * The cell that was meant, if that is sure, and the cells that look like what was clicked.
 * @param {Rows[]} tables All of the open frame's.
 * @param {import("../board.js").OpenPanel} panel
 * @param {Stage} stage
 * @param {[number, number]} at
 * @param {boolean} wantsWord Which a click beside both a word and its number means.
 * @returns {{sure?: Found, alike: Found[]}}
 */
export function findCell(tables, panel, stage, at, wantsWord) {
  const [hit, printed] = [stage.scene.hit?.(...at), printedAt(stage, at)];
  const cells = panel.tables.flatMap((table) => cellsOf(tables, table));
  const alike = cells.filter(({ value }) => isPrintOf(printed, value));
  const usual = hit && stage === panel.stage && usualPlace(hit, tables[panel.tables[0]]);
  const place = hit ? (stage.options.cellOf?.(hit) ?? usual) : stage.options.cellsBeside?.();
  if (!place) return { alike };

  const there = cells.filter(
    ({ table, row, column }) =>
      table === panel.tables[place.table ?? 0] &&
      row === place.row &&
      [place.column ?? column].flat().includes(column),
  );
  const tip = hit?.tip ?? "";
  const isOneCell = typeof place.column === "number";
  /** @param {Found} cell */
  function isInTip({ value }) {
    const isWord = typeof value === "string";
    if (!isOneCell && isWord !== (wantsWord && !printed)) return false;
    if (isWord) return tip.includes(value);
    return tip.match(NUMBERS_IN_A_TIP)?.some((number) => isPrintOf(number, value));
  }
  const isNumber = PRINTED_NUMBER.test(printed.replace("−", "-"));
  const goesByTip = !printed || ROUGH_NUMBER.test(printed) || (place.isOfWord && !isNumber);
  const meant = there.filter((cell) => (goesByTip ? isInTip(cell) : alike.includes(cell)));
  return meant.length === 1 ? { sure: meant[0], alike } : { alike: meant.length ? meant : alike };
}
