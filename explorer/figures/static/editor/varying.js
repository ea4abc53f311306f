/** What differs from student to student in a step: random numbers, or an entry of some lists. */

import { button, el } from "../dom.js";
import { askPython } from "../python.js";
import { hint, labelled, lineBox, listBox, row } from "./boxes.js";

/**
 * @typedef {import("./step_form.js").StepForm} StepForm
 * @typedef {import("./draft.js").Variable} Variable
 */

const ONLY_IN_HOMEWORK = " That is so in homework. In a lesson, everyone gets the same example.";
const SIDE_BY_SIDE = "Lists go side by side: whoever gets the third line of one gets that of each.";

/** @type {(form: StepForm, name: string, variable: Variable | undefined) => Record<string, Variable>} */
function withVariable(form, name, variable) {
  const { [name]: _, ...others } = form.fields.vary ?? {};
  return variable ? { ...form.fields.vary, [name]: variable } : others;
}

/** A button for each of the view's parameters that can vary.
 * @param {StepForm} form @param {import("./reviews.js").View} view */
export function varyingOffers(form, { canVary }) {
  /** @param {string} name */
  async function start(name) {
    const { open, variable } = await askPython("vary parameter", { fields: form.fields, name });
    form.set({ open, vary: withVariable(form, name, variable) });
    form.editor.boxes.lastElementChild?.scrollIntoView({ block: "nearest" });
  }
  const names = Object.keys(canVary);
  if (!names.length) return [hint("This view has no numbers or words that can vary.")];
  return names.map((name) => {
    const varies = Boolean(form.fields.vary?.[name]);
    const press = () => (varies ? stop(form, name) : form.editor.attempt(() => start(name)));
    const offer = button(`Vary ${canVary[name]}`, press, canVary[name]);
    offer.ariaPressed = String(varies);
    return offer;
  });
}

/** @param {StepForm} form */
export function varyingBoxes(form) {
  const variables = Object.entries(form.fields.vary ?? {});
  if (!variables.length) return [];
  const lists = variables.filter(([, variable]) => Array.isArray(variable));
  const numbers = variables.filter((each) => !lists.includes(each));
  const names = variables.flatMap(([name], at) => [
    at ? " or " : "",
    el("code", {}, `{{${name}}}`),
  ]);
  return [
    ...numbers.map(([name]) => boundBoxes(form, name)),
    el("div", { class: "lists" }, ...lists.map(([name]) => entriesBox(form, name))),
    lists.length ? row(button("Add a list beside it", () => addList(form))) : "",
    hint(
      "Write ",
      ...names,
      " in the words, the question or an answer, and each student reads their own there. ",
      lists.length > 1 ? SIDE_BY_SIDE : "",
      form.editor.draft.content.use === "lesson" ? ONLY_IN_HOMEWORK : "",
    ),
  ];
}

/** Its first use is for the right answer to each entry. @param {StepForm} form */
function addList(form) {
  const { vary = {}, right = [], kind } = form.fields;
  let name = "answer";
  for (let count = 2; name in vary; count++) name = `list${count}`;
  const isTheAnswer = name === "answer" && kind !== "text" && !right.length;
  form.set({ vary: withVariable(form, name, []), right: isTheAnswer ? ["{{answer}}"] : right });
}

/** @param {StepForm} form @param {string} name */
function stop(form, name) {
  const right = form.fields.right?.filter((each) => each !== `{{${name}}}`);
  form.set({ vary: withVariable(form, name, undefined), right });
}

/** @param {StepForm} form @param {string} name */
const stopButton = (form, name) => button(`Stop varying ${name}`, () => stop(form, name), "×");

/** @param {StepForm} form @param {string} name */
function entriesBox(form, name) {
  const entries = /** @type {string[]} */ (form.fields.vary?.[name]);
  const box = listBox(entries, (typed) => form.type({ vary: withVariable(form, name, typed) }));
  return row(labelled(`{{${name}}}`, box, "One on each line"), stopButton(form, name));
}

/** @param {StepForm} form @param {string} name */
function boundBoxes(form, name) {
  const shape = () => /** @type {Exclude<Variable, string[]>} */ (form.fields.vary?.[name]);
  /** @param {"least" | "most"} bound */
  function box(bound) {
    /** What is no number yet goes as it is, and Python says so. @param {string} text */
    function change(text) {
      const typed = { ...shape(), [bound]: text ? Number(text) : text };
      form.type({ vary: withVariable(form, name, typed) });
    }
    return lineBox(shape()[bound], change, {
      type: "number",
      "aria-label": `The ${bound} of ${name}`,
    });
  }
  const { rows, columns } = shape();
  const what = rows * columns === 1 ? "a whole number" : `${rows} × ${columns} whole numbers`;
  const words = el("span", {}, el("b", {}, `{{${name}}}`), ` is ${what} from`);
  return row(words, box("least"), "to", box("most"), stopButton(form, name));
}
