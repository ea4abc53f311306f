/** A step as students will read it, with its answers, and whatever is wrong with it. */

import { el, fromMarkup, word } from "../dom.js";
import { hint } from "./boxes.js";

/**
 * @typedef {import("./reviews.js").Preview} Preview
 * @typedef {import("./reviews.js").Answer} Answer
 */

/** @type {(markup: string, style?: string) => HTMLElement | ""} */
const prose = (markup, style = "") =>
  markup && el("div", { class: `prose ${style}`, dir: "auto" }, ...fromMarkup(markup));

/** @type {(name: string, ...told: (Node | string)[]) => HTMLElement} */
const fact = (name, ...told) => el("div", { class: "fact" }, el("small", {}, name), ...told);

/** @type {(preview: Preview, answer: Answer | undefined, isLesson: boolean) => HTMLElement} */
function studentCard({ student, say, ask, explanation, recap, choices }, answer, isLesson) {
  const words = prose(say, recap.length ? "asked" : "");
  const question = [
    prose(ask, "asked"),
    el(
      "div",
      { class: "line" },
      ...choices.map((choice) => el("span", { class: "option" }, choice)),
    ),
  ];
  const { varied = [], right = [], computed = "", place = "" } = answer ?? {};
  return el(
    "div",
    { class: "student" },
    student &&
      fact(`A student called ${student} gets`, ...varied.map((each) => el("code", {}, each))),
    ...(isLesson ? [...question, words] : [words, ...question]),
    recap.length ? el("ul", {}, ...recap.map((point) => el("li", {}, prose(point)))) : "",
    right.length ? fact("What is right", ...right.flatMap((each) => [word(each), " "])) : "",
    computed && fact("What the model says", ...fromMarkup(`${place} ${computed}`)),
    explanation && fact("The working", prose(explanation)),
    say || ask || recap.length ? "" : hint("This step has no words yet."),
  );
}

/** @param {import("./editor.js").Editor} editor @param {string} id */
export function previewOf(editor, id) {
  const review = editor.reviews.of(id);
  const isLesson = editor.draft.content.use === "lesson";
  const picture = editor.draft.step(id)?.picture;
  return [
    review?.problem ? el("p", { class: "message problem", role: "alert" }, review.problem) : "",
    ...(review?.warnings ?? []).map((warning) => el("p", { class: "message" }, warning)),
    picture ? el("img", { src: picture, alt: "This step's view" }) : "",
    ...(editor.previews.of(id) ?? []).map((preview, at) =>
      studentCard(preview, review?.answers[at], isLesson),
    ),
  ];
}
