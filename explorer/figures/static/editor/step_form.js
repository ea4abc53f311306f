/** The boxes of one step: its view, its words, its question, and what varies in it. */

import { button, el, fromMarkup } from "../dom.js";
import { hint, labelled, lineBox, listBox, menu, refill, row, textBox } from "./boxes.js";
import { questionBoxes } from "./question.js";
import { varyingBoxes, varyingOffers } from "./varying.js";

/** @typedef {import("./draft.js").Fields} Fields */

const MARKDOWN = "**bold**, *italic*, - lists, [links](https://…) and $\\LaTeX$";
const ONLY_INPUTS = "Only the first frame, with the inputs";
const ALL_BUT = "Every step up to the answer";
const TURNS = { none: "Stays on this frame", some: "Turns some frames", all: "Turns all frames" };

export class StepForm {
  /** @param {import("./editor.js").Editor} editor @param {string} id */
  constructor(editor, id) {
    this.editor = editor;
    this.id = id;
    // These wait for what Python says of the view.
    this.heading = el("h3");
    this.turning = row();
    this.offers = row();
    this.computed = el("p", { class: "computed", role: "status" });
    this.told = "";
  }

  get fields() {
    return this.editor.draft.step(this.id)?.fields ?? { say: "" };
  }

  /** From a box that is being typed in, which must stay. @param {Partial<Fields>} fields */
  type(fields) {
    this.editor.draft.set(this.id, fields);
    this.editor.showTyped();
  }

  /** @param {Partial<Fields>} fields */
  set(fields) {
    this.editor.draft.set(this.id, fields);
    this.editor.show();
  }

  parts() {
    const { fields, editor, id } = this;
    const say = (/** @type {string} */ say) => this.type({ say });
    if (fields.recap) {
      const points = listBox(fields.recap, (recap) => this.type({ recap }));
      return [
        this.tools(),
        labelled("Heading", lineBox(fields.say, say)),
        labelled("Points", points, "One on each line"),
      ];
    }
    const isAfter = fields.kind && editor.draft.content.use === "lesson";
    return [
      this.tools(),
      row(
        button("Show its view", () => editor.attempt(() => editor.onPage.showView(id))),
        button("Use the present view", () => editor.attempt(() => editor.onPage.replaceView(id))),
        this.turning,
      ),
      labelled("Words", textBox(fields.say, say), MARKDOWN),
      isAfter ? hint("In a lesson the question comes first, and then these words.") : "",
      el("section", {}, ...questionBoxes(this)),
      el("section", {}, el("b", {}, "Vary by student"), this.offers, ...varyingBoxes(this)),
    ];
  }

  tools() {
    const { editor, id } = this;
    const place = editor.draft.placeOf(id);
    const up = button("Move up", () => editor.move(id, place - 1), "↑");
    const down = button("Move down", () => editor.move(id, place + 1), "↓");
    up.disabled = place === 0;
    down.disabled = place === editor.draft.content.steps.length - 1;
    const others = [
      button("Duplicate", () => editor.duplicate(id)),
      button("Delete", () => editor.remove(id)),
    ];
    return row(this.heading, up, down, ...others);
  }

  /** @param {import("./reviews.js").Review} [review] */
  hear(review) {
    const [{ computed = "", place = "" } = {}, another] = review?.answers ?? [];
    const answer = `${place} ${another && computed ? "Each student has their own." : computed}`;
    this.computed.replaceChildren(...fromMarkup(this.fields.answer ? answer.trim() : ""));
    const view = review?.view;
    const told = JSON.stringify([view?.title, view?.frames, view?.frame, view?.canVary]);
    if (told === this.told) return;
    this.told = told;
    const name = this.fields.recap ? "Recap" : (view?.title ?? "");
    this.heading.textContent = `Step ${this.editor.draft.placeOf(this.id) + 1}. ${name}`;
    if (!view) return;
    refill(this.offers, ...varyingOffers(this, view));
    const isLesson = this.editor.draft.content.use === "lesson";
    refill(this.turning, ...(isLesson ? this.frameMenus(view) : this.sightMenu(view)));
  }

  /** How much of the working a task shows, where its answer is in a later frame than the first.
   * @param {import("./reviews.js").View} view */
  sightMenu({ frames: labels, frame }) {
    const { frames, kind, answer } = this.fields;
    if (!frame || !kind || !(answer || kind === "number")) return [];
    const earlier = labels.slice(0, frame).map((label, at) => [at, `Up to “${label}”`]);
    const options = { ...Object.fromEntries(earlier), 0: ONLY_INPUTS, [frame]: ALL_BUT };
    const sight = menu(options, `${Math.min(frames?.[1] ?? frame, frame)}`, (last) =>
      this.set({ frames: +last < frame ? [0, +last] : [] }),
    );
    sight.ariaLabel = "Students see";
    return ["Students see", sight];
  }

  /** Which frames a clicker turns, before it goes on to the next step.
   * @param {import("./reviews.js").View} view */
  frameMenus({ frames: labels, frame }) {
    const { frames } = this.fields;
    const turns = frames ? (frames.length ? "some" : "none") : "all";
    const usual = { none: [], some: [frame, Math.max(labels.length - 1, frame)], all: undefined };
    const { some, ...others } = TURNS;
    const options = labels.length > 1 || turns === "some" ? TURNS : others;
    const how = menu(options, turns, (id) =>
      this.set({ frames: usual[/** @type {"all"} */ (id)] }),
    );
    how.ariaLabel = "A clicker";
    if (!frames?.length) return ["A clicker", how];
    const named = Object.fromEntries(labels.map((label, at) => [at, `${at + 1}. ${label}`]));
    const [first, last] = frames;
    const ends = [
      menu(named, `${first}`, (id) => this.set({ frames: [+id, Math.max(+id, last)] })),
      menu(named, `${last}`, (id) => this.set({ frames: [Math.min(first, +id), +id] })),
    ];
    [ends[0].ariaLabel, ends[1].ariaLabel] = ["First frame", "Last frame"];
    return ["A clicker", how, row("from", ends[0], "to", ends[1])];
  }
}
