/** Hearing which number of the open figure is clicked: in its picture, or else in its tables. */

import { button, el } from "../dom.js";
import { exact } from "../numbers.js";
import { openFigure } from "../saving/dialog.js";
import { hint, row } from "./boxes.js";
import { cellsOf, findCell, isFilled, isPrintOf } from "./cells.js";

/**
 * @typedef {import("./cells.js").Found} Found
 * @typedef {import("./cells.js").Rows} Rows
 */

const STILL_WORKS = ".bar, .stepper, .choices, .zoom"; // So that another frame can be opened.
const [MOST_ROWS, MOST_COLUMNS] = [60, 65]; // At first.

export class Picker {
  /** @param {HTMLDialogElement} dialog For the tables. @param {boolean} wantsWord
   * @param {(cell: Found) => void} picked */
  constructor(dialog, wantsWord, picked) {
    this.wantsWord = wantsWord;
    this.dialog = dialog;
    this.picked = picked;
  }

  /** Until the signal, the figure's panels get no clicks of their own. @param {AbortSignal} signal */
  listen(signal) {
    /** @param {MouseEvent | KeyboardEvent} event */
    const hear = (event) => {
      const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
      const figure = openFigure();
      const isKey = event instanceof KeyboardEvent;
      if (!figure?.root.contains(target) || (isKey && event.key !== "Enter")) return;
      if (!target.closest(".panel") || target.closest(STILL_WORKS)) return;
      event.stopPropagation();
      if (event.type === "pointerdown") return;
      event.preventDefault();
      this.take(figure.input, target, isKey ? null : event);
    };
    for (const type of /** @type {const} */ (["pointerdown", "click", "keydown"]))
      addEventListener(type, hear, { capture: true, signal });
  }

  /** @param {import("../mount.js").Input<unknown>} input @param {HTMLElement} target
   * @param {MouseEvent | null} click Null for Enter, where the arrow keys have led. */
  take({ memory, stages }, target, click) {
    /** @type {[Rows[], import("../board.js").OpenPanel[]]} */
    const [tables, panels] = [memory.tables(), memory.panels()];
    const panel = panels.find(({ element }) => element.contains(target));
    if (!panel) return;
    const stage = stages.find(({ canvas }) => canvas === target);
    const at = stage && (click ? stage.locate(click) : stage.cursor);
    if (stage && at) {
      const { sure, alike } = findCell(tables, panel, stage, at, this.wantsWord);
      return sure ? this.picked(sure) : this.showTables(tables, panel.tables, alike);
    }
    const printed = target instanceof HTMLInputElement ? target.value : target.textContent;
    const cells = panel.tables.flatMap((table) => cellsOf(tables, table));
    const alike = cells.filter(({ value }) => isPrintOf(printed, value));
    const shortestFirst = panel.tables.toSorted((a, b) => tables[a].length - tables[b].length);
    this.showTables(tables, shortestFirst, alike);
  }

  showAll() {
    /** @type {Rows[]} */
    const tables = openFigure()?.input.memory.tables() ?? [];
    this.showTables(tables, [...tables.keys()], []);
  }

  /** @param {Rows[]} tables @param {number[]} which @param {Found[]} alike */
  showTables(tables, which, alike) {
    const { dialog } = this;
    const heading = row(
      el("h3", {}, "Click the answer in its table"),
      button("Back", () => dialog.close()),
    );
    const told = hint(alike.length ? "The cells that look like what you clicked are ringed." : "");
    const grids = which.map((table) => this.grid(tables[table], table, alike, false));
    dialog.replaceChildren(el("div", { class: "stack" }, heading, told, ...grids));
    dialog.showModal();
    /** @type {HTMLElement | null} */ (dialog.querySelector(".alike"))?.focus();
  }

  /** @type {(rows: Rows, table: number, alike: Found[], isWhole: boolean) => HTMLElement} */
  grid(rows, table, alike, isWhole) {
    const [[name], headings, ...body] = rows;
    const ringed = alike.filter((cell) => cell.table === table).slice(0, MOST_ROWS);
    const width = isWhole ? undefined : MOST_COLUMNS;
    /** @param {Found} cell */
    const offer = (cell) => {
      if (!isFilled(cell.value)) return "";
      const text = typeof cell.value === "string" ? cell.value : exact(cell.value);
      const choice = button(text, () => this.picked(cell));
      const isAlike = ringed.some(({ row, column }) => row === cell.row && column === cell.column);
      choice.className = isAlike ? "alike" : "";
      return choice;
    };
    const lines = body.flatMap((cells, row) => {
      if (!isWhole && row >= MOST_ROWS && !ringed.some((cell) => cell.row === row)) return [];
      const offers = cells
        .slice(0, width)
        .map((value, column) => offer({ table, row, column, value }));
      return [el("tr", {}, ...offers.map((each) => el("td", {}, each)))];
    });
    const top = el("tr", {}, ...headings.slice(0, width).map((each) => el("th", {}, String(each))));
    const isCut = lines.length < body.length || top.children.length < headings.length;
    const rest = () => element.replaceWith(this.grid(rows, table, alike, true));
    const element = el(
      "div",
      { class: "numbers" },
      el("table", {}, el("caption", {}, String(name)), top, ...lines),
      isCut ? button("Show all of it", rest) : "",
    );
    return element;
  }
}
