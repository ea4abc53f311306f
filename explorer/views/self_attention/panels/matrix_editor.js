/**
 * A grid in which a matrix is typed or pasted. It only sends text: Python reads the numbers.
 *
 * Each answer from Python draws the grid anew, perhaps while the next cell is being typed. So what
 * Python has not yet seen is kept in the figure's memory.
 */

import { button, el } from "../../../figures/static/dom.js";
import { ALL_DIGITS, asText, pastedText, shortened } from "./matrix_text.js";

/**
 * @typedef {{param: string, title: string, text: string, cells: string[][], values: Float32Array,
 *   rows: string[], columns: string[], letters: number, names_param: string, colour: string,
 *   wrong: number[][], resizes: boolean,
 *   most_rows: number, most_columns: number, longest: number}} Data
 * @typedef {import("../../../figures/static/slots.js").PanelInput<Data>} Input
 * @typedef {{cells: string[][], names: string[]}} Grid
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Field
 * @typedef {object} Kept
 * @property {Grid & {text: string}} [sent] The last edit, which Python may not have answered.
 * @property {Field} [focused] It may belong to the last drawing, and be off the page.
 * @property {string} [pasted] A text that is to be tidied in the address, once Python has read it.
 * @property {string} [draft] What is in the box for pasting, while that is open.
 * @property {string} [readable] The last text that Python could read, to which Cancel goes back.
 * @property {string} [remark]
 */

const SEVERAL_CELLS = /\S\s+\S|[;[&]|,.*,/;
/** @type {Record<string, number>} */
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

class Editor {
  /** @param {HTMLElement} root @param {Input} input */
  constructor(root, input) {
    const { data, link, memory } = input;
    this.root = root;
    this.input = input;
    memory.editors ??= {};
    memory.editors[data.param] ??= {};
    /** @type {Kept} */
    this.kept = memory.editors[data.param];
    const { sent } = this.kept;
    const params = [data.param, data.names_param].filter(Boolean);
    this.isAnswered = params.every((name) => link.text(name) === link.params[name][0]);
    const isAhead = sent && !this.isAnswered && sent.text === link.text(data.param);
    /** @type {Grid} */
    this.grid = structuredClone(isAhead ? sent : { cells: data.cells, names: data.rows });
  }

  /** The rows' names go with the numbers, since a pasted text may have held both. */
  send() {
    const { data, link } = this.input;
    const { cells, names } = this.grid;
    const text = asText(cells);
    Object.assign(this.kept, { sent: structuredClone({ cells, names, text }), pasted: undefined });
    const naming = data.names_param ? { [data.names_param]: names.join(",") } : {};
    link.commit({ [data.param]: text, ...naming });
  }

  /** A host cuts what is too long for an address, so such a text is never sent.
   * @param {string} pasted */
  sendText(pasted) {
    const { data, link } = this.input;
    const { text, digits } = shortened(pasted, data.longest) ?? {};
    if (text === undefined) {
      this.kept.draft = pasted;
      this.kept.remark = `This is too long. There is room for ${data.most_rows} rows of ${data.most_columns} numbers.`;
    } else {
      const remark = digits === ALL_DIGITS ? "" : `Rounded to ${digits} digits, to fit in a link.`;
      Object.assign(this.kept, { pasted: text, draft: undefined, remark });
      link.commit({ [data.param]: text });
    }
    this.show();
  }

  /** @param {string[][]} cells */
  reshape(cells) {
    const { names } = this.grid;
    this.grid = { cells, names: cells.map((_, row) => names[row] ?? "") };
    this.send();
    this.show();
  }

  /** @type {(name: string, holder: string[], at: number) => HTMLInputElement} */
  field(name, holder, at) {
    const { link } = this.input;
    const field = el("input", { type: "text", "aria-label": name, autocomplete: "off" });
    Object.assign(field, { value: holder[at], readOnly: !link.hasPython, spellcheck: false });
    field.dataset.finished = field.value;
    const finish = () => {
      if (field.value === holder[at]) return;
      holder[at] = field.value;
      field.dataset.finished = field.value;
      this.send();
    };
    this.watchFocus(field, finish);
    field.addEventListener(
      "click",
      () => field.selectionStart === field.selectionEnd && field.select(),
      { once: true },
    );
    field.addEventListener("keydown", (event) => {
      if (!(event.key in ROW_STEPS)) return;
      event.preventDefault();
      finish();
      const fields = [...this.root.querySelectorAll("input")];
      const across = fields.length / this.grid.cells.length;
      const next = fields[fields.indexOf(field) + ROW_STEPS[event.key] * across];
      next?.focus();
      next?.select();
    });
    return field;
  }

  /** @type {(row: number, column: number) => HTMLElement} */
  cell(row, column) {
    const { data, link } = this.input;
    const { cells } = this.grid;
    const field = this.field(
      `${data.title}, row ${row + 1}, column ${column + 1}`,
      cells[row],
      column,
    );
    const isNoNumber = Number.isNaN(data.values[row * cells[row].length + column]);
    const isWrong = data.wrong.some((at) => at[0] === row && at[1] === column);
    field.ariaInvalid = String(this.isAnswered && (isWrong || (isNoNumber && field.value !== "")));
    field.addEventListener("paste", (event) => {
      const text = pastedText(event);
      if (!link.hasPython || !SEVERAL_CELLS.test(text)) return;
      event.preventDefault();
      this.sendText(text);
    });
    return el("td", {}, field);
  }

  /** A sentence that is pasted into one name goes on down the rows. @param {number} row */
  name(row) {
    const { data, link } = this.input;
    const { names } = this.grid;
    if (!data.names_param) return el("th", { scope: "row" }, names[row] || String(row + 1));
    const field = this.field(`${data.title}, token ${row + 1}`, names, row);
    field.addEventListener("paste", (event) => {
      const words = event.clipboardData?.getData("text/plain").match(/[^\s,]+/g) ?? [];
      if (!link.hasPython || words.length < 2) return;
      event.preventDefault();
      names.splice(row, words.length, ...words);
      this.send();
      this.show();
    });
    return el("th", { scope: "row", class: "token" }, field);
  }

  table() {
    const { data, theme } = this.input;
    const { cells } = this.grid;
    const headings = cells[0].map((_, at) =>
      el("th", { scope: "col" }, data.columns[at] ?? `${at + 1}`),
    );
    const rows = cells.map((each, row) =>
      el("tr", {}, this.name(row), ...each.map((_, column) => this.cell(row, column))),
    );
    const style = `--letters: ${data.letters}; --ink: ${theme.colour(data.colour)}`;
    const table = el("table", { style }, el("tr", {}, el("td"), ...headings), ...rows);
    const roomy = data.resizes || cells.length > 3 ? "" : "roomy";
    return el("div", { class: `cells ${cells[0].length > 6 ? "dense" : roomy}` }, table);
  }

  buttons() {
    const { data } = this.input;
    const cells = () => this.grid.cells;
    const [rows, columns] = [cells().length, cells()[0].length];
    /** @type {[string, string, boolean, () => string[][]][]} */
    const changes = [
      [
        "+ row",
        "Add a row to",
        rows < data.most_rows,
        () => [...cells(), cells()[0].map(() => "0")],
      ],
      ["−", "Take the last row from", rows > 1, () => cells().slice(0, -1)],
      [
        "+ col",
        "Add a column to",
        columns < data.most_columns,
        () => cells().map((row) => [...row, "0"]),
      ],
      ["−", "Take the last column from", columns > 1, () => cells().map((row) => row.slice(0, -1))],
      ["Aᵀ", "Transpose", true, () => cells()[0].map((_, at) => cells().map((row) => row[at]))],
    ];
    const reshaping = changes.map(([sign, does, isPossible, changed]) => {
      const made = button(`${does} ${data.title}`, () => this.reshape(changed()), sign);
      return Object.assign(made, { disabled: !isPossible });
    });
    const clear = () => this.sendText("");
    const open = () => {
      this.kept.draft = cells()
        .map((row) => row.join("\t"))
        .join("\n");
      this.show();
      this.root.querySelector("textarea")?.select();
    };
    return [
      button(`Paste ${data.title}`, open, "Paste"),
      ...(data.resizes ? reshaping : [button(`Clear ${data.title}`, clear, "Clear")]),
    ];
  }

  /** The box for pasting, and its buttons. It is all there is of a text that could not be read. */
  textBox() {
    const { data } = this.input;
    const box = el("textarea", { rows: "5", "aria-label": `${data.title} as text`, wrap: "off" });
    Object.assign(box, { value: this.kept.draft ?? data.text, spellcheck: false });
    box.placeholder = "Python, NumPy, PyTorch, MATLAB, LaTeX or a spreadsheet's cells";
    box.addEventListener("input", () => Object.assign(this.kept, { draft: box.value }));
    box.addEventListener("paste", (event) => {
      event.preventDefault();
      box.setRangeText(pastedText(event), box.selectionStart, box.selectionEnd, "end");
      this.kept.draft = box.value;
    });
    this.watchFocus(box, () => {});
    const cancel = () => {
      Object.assign(this.kept, { draft: undefined, remark: "" });
      if (this.grid.cells.length) this.show();
      else this.sendText(this.kept.readable ?? "");
    };
    const use = button(`Use as ${data.title}`, () => this.sendText(box.value));
    return [box, el("div", { class: "bar" }, use, button("Cancel", cancel))];
  }

  show() {
    this.kept.focused = undefined;
    const isText = this.kept.draft !== undefined || !this.grid.cells.length;
    const buttons = () => (this.input.link.hasPython ? this.buttons() : []);
    const parts = isText
      ? this.textBox()
      : [this.table(), el("div", { class: "bar" }, ...buttons())];
    const remark = this.kept.remark
      ? [el("div", { class: "caption", role: "status" }, this.kept.remark)]
      : [];
    this.root.replaceChildren(el("div", { class: "stack editor" }, ...parts, ...remark));
  }

  /** A field also loses the focus when it is drawn anew, and then its successor has it at once.
   * @type {(field: Field, left: () => void) => void} */
  watchFocus(field, left) {
    const { kept } = this;
    field.addEventListener("focusin", () => Object.assign(kept, { focused: field }));
    field.addEventListener("focusout", async () => {
      await Promise.resolve();
      if (kept.focused !== field) return;
      kept.focused = undefined;
      left();
    });
  }

  /** @param {Field} old */
  goOnFrom(old) {
    const fields = [
      ...this.root.querySelectorAll("input"),
      ...this.root.querySelectorAll("textarea"),
    ];
    const field = fields.find((each) => each.ariaLabel === old.ariaLabel);
    if (!field) return;
    if (old.value !== old.dataset.finished) field.value = old.value;
    field.focus({ preventScroll: true });
    field.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data } = input;
  const editor = new Editor(root, input);
  const { kept } = editor;
  const { focused } = kept;
  editor.show();
  if (focused) editor.goOnFrom(focused);
  if (!data.cells.length) return;
  kept.readable = data.text;
  // What was pasted is much longer than its numbers, and a link should be short.
  if (editor.isAnswered && kept.pasted === data.text) editor.send();
}
