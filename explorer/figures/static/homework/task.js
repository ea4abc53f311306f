/** One task: its words, the box for its answer and, in practice, the verdict and the working. */

import { button, el, fromMarkup } from "../dom.js";
import { askPython } from "../python.js";
import { linkTo } from "./parts.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {import("./sheet.js").Task} Task
 * @typedef {import("./work.js").Work} Work
 * @typedef {{element: HTMLElement, show: (text: string) => void}} Entry
 */

const PAUSE = 500; // Milliseconds without a key, after which a number is read.
const SEE_BELOW = "Nothing is held back below now. “The maths” is under the picture.";

/** @type {(task: Task, write: (text: string) => void) => Entry} */
function choicesOf({ choices }, write) {
  const boxes = choices.map((value) => el("input", { type: "radio", name: "choice", value }));
  for (const box of boxes) box.addEventListener("change", () => write(box.value));
  const labels = boxes.map((box) => el("label", { dir: "auto" }, box, box.value));
  const group = { class: "options", role: "radiogroup", "aria-label": "Your answer" };
  return {
    element: el("div", group, ...labels),
    show(text) {
      for (const box of boxes) box.checked = box.value === text;
    },
  };
}

/** A number's box is one for text, since a phone's keypad has no minus, slash or percent sign.
 * @type {(task: Task, write: (text: string) => void) => Entry} */
function boxOf({ kind }, write) {
  const named = { "aria-label": "Your answer", placeholder: "Your answer", dir: "auto" };
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const box =
    kind === "text"
      ? el("textarea", { ...named, rows: "3" })
      : el("input", { ...named, ...plain, maxlength: "200" });
  box.addEventListener("input", () => write(box.value));
  return {
    element: box,
    show(text) {
      if (box.value !== text) box.value = text;
    },
  };
}

class Card {
  /** @param {Sheet} sheet @param {Work} work @param {Task} task */
  constructor(sheet, work, task) {
    this.sheet = sheet;
    this.work = work;
    this.task = task;
    this.timer = 0;
    this.reading = { of: "", sentence: "" }; // How Python reads the number that was typed.
    this.entry = (task.kind === "choice" ? choicesOf : boxOf)(task, (text) => this.type(text));
    this.status = el("p", { role: "status", class: "verdict" });
    this.reveal = button("Show the working", () => this.write({ isShown: true }));
    this.working = el("div", { class: "notice prose working" });
    this.earlier = el("div", { class: "stack" });
    this.drawn = new Map();

    const { data } = sheet;
    const isLast = task.number === data.tasks.length;
    const next = linkTo(data, isLast ? 0 : task.number + 1, isLast ? "Finish" : "Next task");
    const isChecked = data.isPractice && task.kind !== "text";
    const check = isChecked ? el("button", { class: "main" }, "Check") : "";
    const words = el("div", { class: "prose" }, ...fromMarkup(task.words));
    const form = el(
      "form",
      { class: "stack answer" },
      ...(task.kind ? [this.entry.element, this.status] : []),
      el("div", { class: "actions" }, ...(task.kind ? [check, this.reveal] : []), next),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    const asking = el("div", { class: "words" }, el("h2", {}, task.heading), words);
    const both = el("div", { class: "task" }, asking, form);
    this.element = el("div", { class: "stack" }, both, this.earlier, this.working);
    this.readNumber();
  }

  get text() {
    return this.work.answerTo(this.task)?.text ?? "";
  }

  /** @param {Partial<import("../report/store.js").Answer>} changes */
  async write(changes) {
    const storing = this.work.write(this.task, changes);
    this.sheet.update();
    await storing;
    if (!this.work.isKept) this.sheet.update();
  }

  /** @param {string} text */
  type(text) {
    this.write({ text, isUnread: false });
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.readNumber(), PAUSE);
  }

  async readNumber() {
    const { text } = this;
    if (this.task.kind !== "number" || !text.trim() || this.reading.of === text) return;
    // With no line to Python the answer is kept all the same, and read when there is one again.
    const found = await askPython("read entry", { text }).catch(() => null);
    if (!found || text !== this.text) return;
    this.reading = { of: text, sentence: found.sentence };
    if (found.isNumber === Boolean(this.work.answerTo(this.task)?.isUnread)) {
      this.write({ isUnread: !found.isNumber });
    } else this.sheet.update();
  }

  async submit() {
    await this.readNumber();
    const answer = this.work.answerTo(this.task);
    if (!this.sheet.data.isPractice || !answer?.text.trim() || answer.isUnread) return;
    if (answer.checked !== answer.text) this.write({ checked: answer.text, isRight: undefined });
  }

  /** A screen reader announces a status each time that it is written.
   * @type {(element: HTMLElement, key: string, make: () => (Node | string)[]) => void} */
  fill(element, key, make) {
    if (this.drawn.get(element) !== key) element.replaceChildren(...make());
    this.drawn.set(element, key);
  }

  refresh() {
    const { task, work, text } = this;
    const { feedback, isPractice } = this.sheet.data;
    const answer = work.answerTo(task);
    const verdict = feedback?.guess === text ? feedback.verdict : "";
    const isRight = verdict ? (feedback?.isRight ?? undefined) : undefined;
    if (verdict && answer && answer.isRight !== isRight) {
      this.write({ isRight, isShown: answer.isShown || isRight });
      return;
    }
    this.entry.show(text);
    this.entry.element.ariaInvalid = String(Boolean(answer?.isUnread));

    const reading = this.reading.of === text ? this.reading.sentence : "";
    const told = answer?.isUnread ? reading : `${task.advice} ${reading}`;
    const again = isRight === false && !answer?.isShown ? " You can try again." : "";
    this.status.dataset.state = answer?.isUnread ? "unread" : `${isRight ?? ""}`;
    this.fill(this.status, verdict + again || told, () =>
      verdict ? [...fromMarkup(verdict), again] : [told],
    );

    const working = feedback?.working ?? null;
    const hasTried = task.kind === "text" ? text.trim() : answer?.checked;
    this.reveal.hidden = !(isPractice && hasTried) || working !== null;
    this.working.hidden = working === null;
    this.fill(this.working, `${working}`, () => [
      el("b", {}, "The working"),
      ...fromMarkup(working ?? ""),
      el("p", { class: "caption" }, SEE_BELOW),
    ]);
    this.offerEarlier();
  }

  offerEarlier() {
    const answers = this.work
      .leftOver(this.sheet.data.tasks)
      .filter((each) => each.task === this.task.number && each.text !== this.text);
    /** @param {import("../report/store.js").Answer} answer */
    const offer = ({ digest, text }) =>
      el(
        "div",
        { class: "message problem bar" },
        digest ? "This task has changed since you answered:" : "You also once answered:",
        el("b", { dir: "auto" }, text),
        this.text.trim() ? "" : button("Use that answer", () => this.type(text)),
      );
    this.earlier.hidden = !answers.length;
    const key = JSON.stringify([answers, !this.text.trim()]);
    this.fill(this.earlier, key, () => answers.map(offer));
  }
}

/** @type {(sheet: Sheet, work: Work, task: Task) => import("./sheet.js").Part} */
export const taskCard = (sheet, work, task) => new Card(sheet, work, task);
