/** The desk: a second window, in which the lecturer reads what students typed before the class can. */

import { themeButton } from "../../figures/static/alone/figure_view.js";
import { button, el } from "../../figures/static/dom.js";
import { offerKeysTo } from "../../figures/static/keys.js";
import { askingForm, movesOf, progressOf, talliesLink } from "./controls.js";
import { ENDED, Line } from "./line.js";
import { codeInAddress, questionOf, refill } from "./parts.js";

/** @typedef {import("./line.js").State} State */

const WARNING = "Keep this window off the projector. If your screen is mirrored, blank it first.";

class Desk {
  constructor() {
    const code = codeInAddress();
    /** @param {object} command */
    this.send = (command) => void this.line.send(command);
    /** @type {State | null} */
    this.state = null;
    /** @type {Map<string, HTMLElement>} By answer. */
    this.rows = new Map();
    this.title = el("h1", {}, "Desk");
    this.trouble = el("p", { class: "message problem", role: "alert", hidden: "" });
    this.question = el("div");
    this.progress = el("p", { role: "status" });
    this.moves = el("div", { class: "moves" });
    this.box = el("select");
    this.into = el("label", {}, "“Put in” writes into the box ", this.box);
    this.list = el("ul", { class: "typed" });
    const summary = el("summary", {}, "Read what they typed");
    this.typed = el("details", { hidden: "" }, summary, this.into, this.list);
    this.typed.addEventListener("toggle", () => this.listAnew());
    const asking = el("details", {}, el("summary", {}, "Ask a quick question"));
    asking.append(askingForm(this.send));
    const warning = el("p", { class: "caption" }, WARNING);
    const parts = [warning, this.question, this.progress, this.moves, this.typed, asking];
    this.main = el("main", { class: "desk" }, ...parts);
    const tools = el("div", { class: "tools" }, talliesLink(code), themeButton());
    document.body.append(el("header", {}, this.title, tools), this.trouble, this.main);
    /** @type {Line} */
    this.line = new Line(code, "lead", this);
  }

  /** @param {string} trouble */
  tell(trouble) {
    Object.assign(this.trouble, { textContent: trouble, hidden: !trouble });
    if (trouble === ENDED) this.main.remove();
  }

  /** @param {{state?: State, refusal?: string}} message */
  hear({ state, refusal }) {
    if (refusal !== undefined) this.tell(refusal);
    if (!state) return;
    const { poll, joined, boxes } = state;
    if (poll?.id !== this.state?.poll?.id) {
      this.typed.open = false; // The window may have come onto the projector since.
      this.rows.clear();
      this.list.replaceChildren();
    }
    this.state = state;
    this.title.textContent = `Desk: ${joined.toLocaleString("en")} joined`;
    refill(this.question, poll?.words ?? "", () => (poll ? [questionOf(poll)] : []));
    this.progress.textContent = poll ? progressOf(poll, joined) : "No question is open.";
    refill(this.moves, [poll?.id, poll?.moves], () => (poll ? movesOf(poll, this.send) : []));
    const options = Object.entries(boxes).map(([name, label]) => new Option(label, name));
    refill(this.box, boxes, () => options);
    this.into.hidden = !options.length;
    this.typed.hidden = !(poll?.kind === "word" || poll?.kind === "text");
    this.listAnswers();
  }

  /** The commonest first. */
  listAnew() {
    this.rows.clear();
    this.list.replaceChildren();
    this.listAnswers();
  }

  /** No row moves while the list is open, or a click could land on an answer that was not read. */
  listAnswers() {
    if (!(this.typed.open && this.state?.poll)) return;
    const { poll, typed, boxes } = this.state;
    for (const row of this.rows.values()) row.inert = true; // Unless someone still says it.
    for (const { key, answer, count, isShown } of typed) {
      const row = this.rows.get(key) ?? this.addRow(key, answer, poll.id);
      const [, tally, show, put] = /** @type {HTMLElement[]} */ ([...row.children]);
      row.inert = false;
      tally.textContent = String(count);
      show.ariaPressed = String(isShown);
      put.hidden = !Object.keys(boxes).length;
    }
  }

  /** @param {string} key @param {string} answer @param {number} poll */
  addRow(key, answer, poll) {
    const show = button("Show", () =>
      this.send({ do: "show", poll, answer, isShown: show.ariaPressed !== "true" }),
    );
    const put = button("Put in", () => this.send({ do: "put", poll, answer, box: this.box.value }));
    const row = el("li", {}, el("bdi", {}, answer), el("b"), show, put);
    this.rows.set(key, row);
    return this.list.appendChild(row);
  }
}

/** The clicker goes on driving the projector while this window has the focus.
 * @param {number} direction */
function passOn(direction) {
  const key = direction > 0 ? "PageDown" : "PageUp";
  opener?.document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return Boolean(opener);
}

export function start() {
  offerKeysTo(passOn);
  new Desk();
}
