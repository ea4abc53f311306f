/** Where a student starts: giving a name, and the list of their tasks. */

import { button, el, fromMarkup } from "../dom.js";
import { askToKeep } from "../report/store.js";
import { downloadButton, leaveLink, linkTo, progressOf, STATES, stateOf } from "./parts.js";
import { lastStudent, Work } from "./work.js";

/**
 * @typedef {import("./sheet.js").Data} Data
 * @typedef {import("./sheet.js").Part} Part
 * @typedef {import("./sheet.js").Sheet} Sheet
 */

const NO_EXAM =
  "This is homework, and no exam. The models are open, so you could look any answer up on " +
  "another page. You will learn more by working it out.";
const FOR_PRACTICE = "This sheet is for practice. It tells you at once whether an answer is right.";
const TO_HAND_IN =
  "This sheet is to be handed in, so it does not say what is right. Nothing reaches your " +
  "lecturer until you download your work and give them the file.";
const OF_THE_NAME =
  "Your numbers are drawn from it, so type it the same way each time. Capitals do not matter.";
const OF_KEEPING =
  "Your work is kept as you type, but only in this browser, which may clear it. The downloaded " +
  "file can be printed, and opened here again to go on. Figures that you add with Report join it.";
const A_DRAFT = "You are trying your draft. These answers are kept apart from any real homework.";

/** @param {Data} data */
function heading({ title, about, isPractice, isDraft }) {
  const use = isPractice ? FOR_PRACTICE : TO_HAND_IN;
  const sentences = [about, use, isDraft ? A_DRAFT : ""].filter(Boolean);
  return [el("h1", { dir: "auto" }, title), ...sentences.map((each) => el("p", {}, each))];
}

/** @param {Sheet} sheet */
function fileOpener(sheet) {
  const field = el("input", { type: "file", accept: ".html,.htm", hidden: "" });
  field.addEventListener("change", () => {
    const [file] = field.files ?? [];
    field.value = ""; // So that the same file can be chosen again.
    if (file) sheet.attempt(() => sheet.openFile(file));
  });
  return [button("Open a saved file", () => field.click()), field];
}

/** @type {(sheet: Sheet) => Part} */
export function nameForm(sheet) {
  const box = el("input", { type: "text", maxlength: "100", autocomplete: "off", dir: "auto" });
  /** @param {string} name */
  const begin = (name) =>
    sheet.attempt(async () => sheet.changeTo(await Work.open(sheet.data.name, name)));
  const form = el(
    "form",
    { class: "bar entry" },
    el("label", { class: "stack" }, el("b", {}, "Your name or student number"), box),
    el("button", { class: "main" }, "Start"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    askToKeep();
    begin(box.value.trim());
  });
  const actions = el("div", { class: "actions" }, ...fileOpener(sheet), leaveLink());
  lastStudent(sheet.data.name).then((name) => {
    if (name) actions.prepend(button(`Go on as ${name}`, () => begin(name)));
  });
  const parts = [form, el("p", { class: "caption" }, OF_THE_NAME), actions];
  const honestly = el("p", { class: "notice" }, NO_EXAM);
  return {
    element: el("div", { class: "stack start" }, ...heading(sheet.data), honestly, ...parts),
  };
}

/** @type {(sheet: Sheet, work: Work) => HTMLElement[]} */
function leavingButtons(sheet, work) {
  const { name } = work.folder;
  async function change() {
    await work.close();
    sheet.changeTo(null);
    sheet.say(
      `The answers of “${name}” stay in this browser, under that name. Another name gets other ` +
        "numbers, and so starts with no answers.",
    );
  }
  async function erase() {
    if (!confirm(`Remove all that “${name}” has done on this sheet? Download it first.`)) return;
    await work.erase();
    sheet.changeTo(null);
  }
  return [button("Change name", change), button("Remove my work from this browser", erase)];
}

/** @type {(data: Data, work: Work) => HTMLElement[]} */
function leftOverList(data, work) {
  const items = work
    .leftOver(data.tasks)
    .map(({ task, question, text }) =>
      el("li", {}, `Task ${task}: ${question} `, el("b", { dir: "auto" }, text)),
    );
  const why =
    "These answers no longer count. The sheet has changed since you gave them, or a later answer " +
    "took their place. They stay in your file, and each task offers its own again.";
  const list = el("div", { class: "message problem", role: "note" }, why, el("ul", {}, ...items));
  return items.length ? [list] : [];
}

/** @type {(sheet: Sheet, work: Work) => Part} */
export function listOfTasks(sheet, work) {
  const { data } = sheet;
  const [who, changing] = [el("p"), el("div", { class: "stack" })];
  const save = downloadButton(sheet, work);
  save.className = "main";
  const element = el(
    "div",
    { class: "stack start" },
    ...heading(data),
    who,
    changing,
    el("div", { class: "actions" }, save, ...fileOpener(sheet), leaveLink()),
    el("p", { class: "caption" }, OF_KEEPING, " ", NO_EXAM),
    el("div", { class: "actions" }, ...leavingButtons(sheet, work)),
  );
  /** @param {import("./sheet.js").Task} task */
  function rowOf(task) {
    const state = stateOf(task, work, data);
    const link = linkTo(
      data,
      task.number,
      el("b", {}, `Task ${task.number}`),
      el("span", { class: "text" }, ...fromMarkup(task.brief)),
      el("span", { class: "caption" }, STATES[state].toReversed().join(" ")),
    );
    link.dataset.state = state;
    return el("li", {}, link);
  }
  let drawnFor = "";
  function refresh() {
    if (drawnFor === JSON.stringify(work.answers)) return; // A link must outlast its click.
    drawnFor = JSON.stringify(work.answers);
    const name = el("b", {}, el("bdi", {}, work.folder.name));
    who.replaceChildren("Working as ", name, `, with ${progressOf(data, work)}.`);
    const rows = el("ol", { class: "tasks" }, ...data.tasks.map(rowOf));
    changing.replaceChildren(...leftOverList(data, work), rows);
  }
  return { element, refresh };
}
