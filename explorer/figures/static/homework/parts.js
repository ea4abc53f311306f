/** What a sheet's screens share: its links, its bars, and how far the student has come. */

import { button, el } from "../dom.js";
import { downloadWork } from "./file.js";

/**
 * @typedef {import("./sheet.js").Data} Data
 * @typedef {import("./sheet.js").Part} Part
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {import("./sheet.js").Task} Task
 * @typedef {import("./work.js").Work} Work
 */

/** What a task can be, in words and as a sign. */
export const STATES = {
  reading: ["to read", ""],
  open: ["not answered", ""],
  unread: ["not a number", "!"],
  answered: ["answered", "•"],
  right: ["right", "✓"],
  wrong: ["not right yet", "✗"],
};

/** @type {(task: Task, work: Work, data: Data) => keyof typeof STATES} */
export function stateOf(task, work, { isPractice }) {
  const answer = work.answerTo(task);
  if (!task.kind) return "reading";
  if (!answer?.text.trim()) return "open";
  if (answer.isUnread) return "unread";
  const isJudged = isPractice && answer.checked === answer.text && answer.isRight !== undefined;
  if (!isJudged) return "answered";
  return answer.isRight ? "right" : "wrong";
}

/** @type {(data: Data, work: Work) => string} */
export function progressOf(data, work) {
  const states = data.tasks.filter((task) => task.kind).map((task) => stateOf(task, work, data));
  const answered = states.filter((state) => state !== "open" && state !== "unread");
  return `${answered.length} of ${states.length} answered`;
}

/** Each host follows such a link without loading the page anew. Number 0 is the list of tasks.
 * @type {(data: Data, number: number, ...label: (Node | string)[]) => HTMLAnchorElement} */
export function linkTo({ name, tasks }, number, ...label) {
  const query = new URLSearchParams({ sheet: name, ...(number ? { task: `${number}` } : {}) });
  const href = `${tasks[number - 1]?.page ?? ""}?${query}`;
  return el("a", { class: "onward-link", href, "data-task": `${number}` }, ...label);
}

export const leaveLink = () => el("a", { class: "onward-link", href: "?sheet=" }, "Leave");

/** @type {(sheet: Sheet, work: Work) => HTMLElement} */
export function downloadButton(sheet, work) {
  async function save() {
    const { data } = sheet;
    await downloadWork(data, work);
    const next = data.isPractice ? "" : " Hand that file in as your lecturer has asked.";
    sheet.say(`Your file is downloaded, with ${progressOf(data, work)}.${next}`);
  }
  return button("Download my work", () => sheet.attempt(save));
}

/** @type {(sheet: Sheet, work: Work) => Part} */
export function topBar(sheet, work) {
  const { data } = sheet;
  const links = data.tasks.map((task) => linkTo(data, task.number));
  const who = el("span", { class: "caption" });
  const element = el(
    "div",
    { class: "bar top" },
    el("span", { class: "whose" }, el("b", {}, data.title), " ", who),
    el("nav", { class: "numbers", "aria-label": "Tasks" }, ...links),
    el("div", { class: "actions" }, linkTo(data, 0, "All tasks"), downloadButton(sheet, work)),
  );
  function refresh() {
    who.replaceChildren(el("bdi", {}, work.folder.name), `, ${progressOf(data, work)}`);
    for (const [at, task] of data.tasks.entries()) {
      const state = stateOf(task, work, data);
      const [words, sign] = STATES[state];
      Object.assign(links[at], { textContent: `${task.number}${sign}`, title: words });
      links[at].ariaLabel = `Task ${task.number}, ${words}`;
      links[at].ariaCurrent = task.number === data.open ? "step" : null;
      links[at].dataset.state = state;
    }
  }
  return { element, refresh };
}

/** On any other page. @type {(data: Data) => Part} */
export function awayBar(data) {
  const back = linkTo(
    data,
    data.open,
    data.open ? `Back to task ${data.open}` : "Back to the tasks",
  );
  back.classList.add("main");
  const waiting = el("span", { class: "whose" }, el("b", {}, data.title), " is waiting for you.");
  const actions = el("div", { class: "actions" }, back, leaveLink());
  return { element: el("div", { class: "bar top" }, waiting, actions) };
}
