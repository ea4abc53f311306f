/** A step's question. What is right is kept apart from what the picture or the model says. */

import { button, choices, el } from "../dom.js";
import { hint, labelled, lineBox, listBox, refill, row, textBox } from "./boxes.js";

/** @typedef {import("./step_form.js").StepForm} StepForm */

const KINDS = {
  "": "No question",
  choice: "Choice",
  number: "Number",
  word: "Short word",
  text: "Free text",
};
const WHICH_MARKS =
  "Your own answer marks, if you give one, and the computed one is shown beside it. " +
  "A model can be wrong, so give your own where the question is about language.";

/** @param {StepForm} form */
export function questionBoxes(form) {
  const { kind = "", ask = "", explanation = "", tolerance = "0.01", points = "1" } = form.fields;
  const kinds = choices("Kind of question", KINDS, (kind) => form.set({ kind }));
  kinds.show(kind);
  const working = textBox(explanation, (explanation) => form.type({ explanation }));
  const isHomework = form.editor.draft.content.use !== "lesson";
  const when = isHomework
    ? "For you, and for practice after an answer"
    : "Shown beside a live tally";
  const workingBox = labelled("The working", working, when);
  if (!kind) return [kinds.element, explanation ? workingBox : ""];

  const within = lineBox(tolerance, (tolerance) => form.type({ tolerance }));
  const worth = lineBox(points, (points) => form.type({ points }));
  return [
    kinds.element,
    labelled(
      "Question",
      textBox(ask, (ask) => form.type({ ask })),
    ),
    ...(kind === "choice" ? choiceBoxes(form) : kind === "text" ? [] : [ownAnswers(form)]),
    ...computedAnswer(form),
    row(
      kind === "number" ? labelled("Tolerance", within, "Either way") : "",
      isHomework ? labelled("Points", worth) : "",
    ),
    workingBox,
  ];
}

/** @param {StepForm} form */
function ownAnswers(form) {
  const box = listBox(form.fields.right ?? [], (right) => form.type({ right }));
  return labelled("What is right", box, "Your own answer. Several go on a line each");
}

/** @param {StepForm} form */
function choiceBoxes(form) {
  const ticks = el("div", { class: "line", role: "group", "aria-label": "What is right" });

  /** @param {string} choice */
  function tick(choice) {
    const box = el("input", { type: "checkbox", "aria-label": choice });
    box.checked = Boolean(form.fields.right?.includes(choice));
    box.addEventListener("change", () => {
      const others = (form.fields.right ?? []).filter((each) => each !== choice);
      form.type({ right: box.checked ? [...others, choice] : others });
    });
    return el("label", { class: "tick" }, box, choice);
  }

  function offerTicks() {
    const { choices = [], right = [], vary = {} } = form.fields;
    const lists = Object.keys(vary).filter((name) => Array.isArray(vary[name]));
    const all = new Set([...choices, ...right, ...lists.map((name) => `{{${name}}}`)]);
    refill(
      ticks,
      el("b", {}, "What is right"),
      ...[...all].filter((each) => each.trim()).map(tick),
    );
  }

  const box = listBox(form.fields.choices ?? [], (choices) => {
    const { choices: before = [], right = [] } = form.fields;
    // A choice keeps its tick while it is reworded, and loses it when its line goes.
    const reworded = right.flatMap((each) => {
      if (choices.includes(each) || !before.includes(each)) return [each];
      return choices.length === before.length ? [choices[before.indexOf(each)]] : [];
    });
    form.type({ choices, right: reworded });
    offerTicks();
  });
  offerTicks();
  return [labelled("Choices", box, "One on each line, in plain text"), ticks];
}

/** @param {StepForm} form */
function computedAnswer(form) {
  const { editor, id } = form;
  const { answer, kind } = form.fields;
  const pick = () => editor.attempt(() => editor.onPage.pickCell(id));
  const { what = "", ...given } = answer ?? {};
  // Older files name a model and a text, where a click names a cell.
  const typed = what === "cell" ? [] : Object.keys(given).filter((name) => !given[name]?.map);
  const boxes = typed.map((name) => {
    /** @param {string} text */
    const read = (text) => (typeof given[name] === "string" ? text : Number(text) || 0);
    const change = (/** @type {string} */ text) =>
      form.type({ answer: { ...form.fields.answer, [name]: read(text) } });
    return labelled(name, lineBox(given[name], change));
  });
  return [
    row(
      el("b", {}, "What the model says"),
      button("Click a number in the picture", pick),
      answer
        ? button("Remove the computed answer", () => form.set({ answer: undefined }), "×")
        : "",
    ),
    form.computed,
    row(...boxes),
    kind === "text" ? "" : hint(WHICH_MARKS),
  ];
}
