/** The lesson editor: the steps on the left, the chosen one's boxes, and its preview on the right.
 *
 * It stands in a shadow root of its own, outside the host's page, so it outlives any change of page.
 */

import { button, el } from "../dom.js";
import { hint, refill, row } from "./boxes.js";
import { Draft, newId } from "./draft.js";
import { OnPage } from "./on_page.js";
import { previewOf } from "./preview.js";
import { Replies } from "./reviews.js";
import { StepForm } from "./step_form.js";
import { stepCard } from "./step_list.js";
import { finishingButtons, lessonBoxes, openingButtons } from "./whole.js";

/** @typedef {import("./corner.js").LessonButtons} Host */

const SHEETS = ["../figure.css", "../prose.css", "editor.css"];
const COLOURS = ["text", "background", "secondary-background", "primary", "border"];
const THEME = ["--st-font", ...COLOURS.map((name) => `--st-${name}-color`)];
const HOW_TO_BEGIN =
  "Close the editor, set up any view as students should see it, and press “Add to my lesson”. " +
  "Or open a lesson, below, to change it.";

/** @type {Promise<Editor> | undefined} */
let only;

/** @param {Host} host */
export function editorFor(host) {
  only ??= new Editor(host).mounted();
  return only;
}

export class Editor {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.draft = new Draft(() => this.dialog.open && this.show());
    const listener = { heard: () => this.showReplies(), failed: this.complain.bind(this) };
    /** @type {Replies<import("./reviews.js").Preview[]>} */
    this.previews = new Replies("preview step", 80, this.draft, listener);
    /** @type {Replies<import("./reviews.js").Review>} */
    this.reviews = new Replies("review step", 700, this.draft, listener);
    this.onPage = new OnPage(this);
    this.chosen = "";
    this.isWorking = false;
    /** @type {{step: import("./draft.js").Step, place: number}[]} Since the editor was opened. */
    this.deleted = [];
    /** @type {StepForm | null} */
    this.form = null;
    this.element = el("div", { id: "lesson-editor" });
    this.top = el("header");
    this.list = el("nav", { "aria-label": "Steps" });
    this.boxes = el("div", { class: "boxes" });
    this.preview = el("aside", { "aria-label": "Preview" });
    this.status = el("p", { class: "message", role: "status" });
    this.storage = el("p", { class: "message", role: "alert" });
    this.finishing = finishingButtons(this);
    this.dialog = el("dialog", { class: "whole", "aria-label": "My lesson" });
  }

  async mounted() {
    const close = button("Close", () => this.dialog.close());
    const foot = el("footer", {}, row(...openingButtons(this)), row(close, ...this.finishing));
    const middle = el("div", { class: "middle" }, this.list, this.boxes, this.preview);
    this.dialog.append(this.top, middle, this.storage, this.status, foot);
    const sheets = SHEETS.map((name) =>
      el("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href }),
    );
    const loaded = sheets.map(
      (sheet) => new Promise((done) => Object.assign(sheet, { onload: done, onerror: done })),
    );
    const root = this.element.attachShadow({ mode: "open" });
    root.append(...sheets, this.dialog, this.onPage.tray, this.onPage.tables);
    // The page's own shortcuts must not hear what is typed here.
    root.addEventListener("keydown", (event) => event.stopPropagation());
    document.body.append(this.element);
    await Promise.all(loaded);
    return this;
  }

  // Opening it.

  /** @param {number} number Of the step to show. With 0, the one that was open. */
  open(number = 0) {
    this.draft.read();
    this.openAt(this.draft.content.steps[number - 1]?.id ?? this.chosen);
  }

  /** @param {string} id @param {string} words @param {() => void} [undo] */
  openAt(id, words = "", undo = undefined) {
    const corner = getComputedStyle(this.host.element);
    for (const name of this.host.element.isConnected ? THEME : [])
      this.element.style.setProperty(name, corner.getPropertyValue(name));
    this.element.style.colorScheme = corner.colorScheme;
    this.onPage.end();
    this.deleted = [];
    if (!this.dialog.open) this.dialog.showModal();
    this.choose(id);
    this.tell(words, undo);
    this.focusCard();
    if (!this.form?.fields.say)
      this.boxes.querySelector("textarea")?.focus({ preventScroll: true });
  }

  addView() {
    return this.attempt(() => this.onPage.addView());
  }

  /** One piece of work at a time, so that a double click adds one step.
   * @param {() => Promise<unknown>} work */
  async attempt(work) {
    if (this.isWorking) return;
    this.isWorking = true;
    await work().catch((error) => {
      if (!this.dialog.open) this.open();
      this.complain(error);
    });
    this.isWorking = false;
  }

  /** @param {string} words @param {() => void} [undo] */
  tell(words, undo) {
    const back = () => {
      this.tell("");
      undo?.();
      this.show();
      this.focusCard();
    };
    this.status.classList.remove("problem");
    this.status.replaceChildren(...(words ? [words, undo ? button("Undo", back) : ""] : []));
  }

  /** @param {Error} error */
  complain(error) {
    this.tell(error.message);
    this.status.classList.add("problem");
  }

  // The steps.

  /** @param {string} id */
  choose(id) {
    if (id !== this.chosen) this.boxes.scrollTop = 0;
    this.chosen = id;
    this.show();
  }

  focusCard() {
    /** @type {HTMLElement | null} */ (this.list.querySelector("[aria-current]"))?.focus();
  }

  /** @param {string} id @param {number} to */
  move(id, to) {
    this.draft.move(id, to);
    this.choose(id);
  }

  /** @param {string} id */
  duplicate(id) {
    const step = structuredClone(this.draft.step(id));
    if (!step) return;
    step.id = newId();
    this.draft.insert(step, this.draft.placeOf(id) + 1);
    this.choose(step.id);
  }

  /** @param {string} id */
  remove(id) {
    const { draft } = this;
    const [step, place] = [draft.step(id), draft.placeOf(id)];
    if (!step) return;
    draft.remove(id);
    this.choose(draft.content.steps[Math.max(place - 1, 0)]?.id);
    this.deleted.push({ step, place });
    this.offerUndeleting();
    this.status.querySelector("button")?.focus();
  }

  offerUndeleting() {
    const last = this.deleted.at(-1);
    if (!last) return;
    this.tell(`Step ${last.place + 1} is deleted.`, () => {
      this.draft.insert(last.step, last.place);
      this.chosen = last.step.id;
      this.deleted.pop();
      this.offerUndeleting();
    });
  }

  addRecap() {
    const id = newId();
    this.draft.insert({ id, fields: { say: "What you have seen", recap: [] } });
    this.choose(id);
    this.boxes.querySelector("textarea")?.focus();
  }

  // Drawing it.

  show() {
    const { steps } = this.draft.content;
    this.chosen = (this.draft.step(this.chosen) ?? steps[0])?.id ?? "";
    this.form = this.chosen ? new StepForm(this, this.chosen) : null;
    for (const each of this.finishing) each.disabled = !steps.length;
    refill(this.top, ...lessonBoxes(this));
    const parts = this.form?.parts() ?? [
      el("h3", {}, "Your lesson has no steps yet"),
      hint(HOW_TO_BEGIN),
    ];
    this.form?.hear(this.reviews.of(this.chosen));
    refill(this.boxes, ...parts);
    this.showTyped(false);
  }

  /** All but the boxes. */
  showTyped(isTyping = true) {
    const ids = this.draft.content.steps.map((step) => step.id);
    this.previews.want([this.chosen], isTyping);
    this.reviews.want([this.chosen, ...ids], isTyping);
    this.showReplies();
  }

  showReplies() {
    const { draft, form, chosen } = this;
    const review = this.reviews.of(chosen);
    const cards = draft.content.steps.map((step, place) => stepCard(this, step, place));
    showIfChanged(this.list, [...cards, button("Add a recap", () => this.addRecap())]);
    showIfChanged(this.preview, form ? previewOf(this, chosen) : []);
    form?.hear(review);
    this.storage.textContent = draft.problem;
    this.storage.classList.toggle("problem", Boolean(draft.problem));
    this.dialog.ariaBusy = String(this.reviews.isStale(chosen) || this.previews.isStale(chosen));
  }
}

/** A reply may come between a press and its release, and must not take the button away.
 * @param {HTMLElement} element @param {(HTMLElement | string)[]} children */
function showIfChanged(element, children) {
  const fresh = children.filter((child) => child instanceof HTMLElement);
  if (fresh.length !== element.children.length) return refill(element, ...fresh);
  for (const [at, child] of fresh.entries()) {
    const old = element.children[at];
    if (old.isEqualNode(child)) continue;
    const hadFocus = old.matches(":focus");
    old.replaceWith(child);
    if (hadFocus) child.focus();
  }
}
