/**
 * A homework sheet, above the page or in its place. `visits/sheet_words.py` gives its words.
 *
 * The browser knows who is working, and their answers. Python says what it last heard, and is told
 * again whenever that is out of date. So a reload, Back and a restarted server need no rules.
 */

import { el } from "../dom.js";
import { gatherInto } from "../report/store.js";
import { downloadWork, readFile } from "./file.js";
import { listOfTasks, nameForm } from "./overview.js";
import { awayBar, topBar } from "./parts.js";
import { taskCard } from "./task.js";
import { onChangeElsewhere, Work } from "./work.js";

/**
 * @typedef {object} Task
 * @property {number} number
 * @property {string} heading
 * @property {string} page
 * @property {string} words As markup, with the student's own values.
 * @property {string} brief Its question alone, as markup,
 * @property {string} text and as plain text.
 * @property {string[]} given Those of their values that only the picture shows.
 * @property {"" | "choice" | "number" | "word" | "text"} kind With none, it is only to be read.
 * @property {string[]} choices
 * @property {string} advice
 * @property {string} digest
 *
 * @typedef {{guess: string, isRight: boolean | null, verdict: string, working: string | null}} Feedback
 * @typedef {{name: string, title: string, about: string, version: string, isPractice: boolean,
 *   isDraft: boolean, heard: string, tasks: Task[], open: number, isAway: boolean,
 *   feedback: Feedback | null}} Data The list of tasks is open at 0.
 * @typedef {{sheet: string, student: string, checked: Record<number, string>, shown: number[]}} Told
 * @typedef {{element: HTMLElement, refresh?: () => void}} Part
 */

const TELL_AGAIN_AFTER = 4000; // Milliseconds. A message is lost if the line is down.
const NOT_KEPT =
  "This browser cannot keep your work, so a reload would lose it. Download it before you leave.";

export class Sheet {
  /** @param {Data} data @param {Work | null} work What was open on the last page. */
  constructor(data, work) {
    this.data = data;
    this.tell = (/** @type {string} */ _told) => {};
    this.work = work;
    /** @type {Part[]} */
    this.parts = [];
    this.drawnFor = "";
    this.sent = "";
    this.timer = 0;
    this.awaited = 0; // A task that is shown before Python has opened it.
    this.message = el("p", { role: "status", hidden: "" });
    this.body = el("div", { class: "stack" });
    const attributes = { class: "homework stack", "aria-label": "Homework" };
    this.element = el("section", attributes, this.body, this.message);
    this.element.addEventListener("click", (event) => this.turnAtOnce(event));
    this.ready = this.resume();
  }

  /** A task's picture may take seconds. What is typed meanwhile must not go into the last task.
   * @param {MouseEvent} event */
  turnAtOnce({ target, ctrlKey, metaKey, shiftKey, altKey }) {
    const task = Number(/** @type {Element} */ (target).closest("a")?.dataset.task);
    const opensElsewhere = ctrlKey || metaKey || shiftKey || altKey;
    if (!(task && this.data.open) || task === this.data.open || opensElsewhere) return;
    this.awaited = task;
    this.data = { ...this.data, open: task, feedback: null };
    this.say("");
    setTimeout(() => this.update()); // The link must stay until the host has followed it.
  }

  /** What could not be stored is only in memory. */
  async resume() {
    if (this.work?.isKept !== false) this.work = await Work.resume(this.data.name);
  }

  /** @param {string} sentence */
  say(sentence, isProblem = false) {
    this.message.textContent = sentence;
    this.message.className = isProblem ? "message problem" : "message";
    this.message.hidden = !sentence;
    if (sentence) this.message.scrollIntoView({ block: "nearest" });
  }

  /** @param {Data} data */
  receive(data) {
    const inAddress = Number(new URLSearchParams(location.search).get("task"));
    if (this.awaited && this.awaited === inAddress && data.open !== inAddress) return; // Outdated.
    this.awaited = 0;
    /** @type {Partial<Told>} */
    const heard = JSON.parse(data.heard || "{}");
    const isOurs = heard.sheet === data.name && heard.student === this.work?.folder.name;
    // A restarted server knows no tasks for a moment. The student types on meanwhile.
    const isUnchanged = data.version === this.data.version && data.title === this.data.title;
    const tasks = isOurs ? data.tasks : isUnchanged ? this.data.tasks : [];
    if (data.open !== this.data.open) this.say("");
    if (data.heard !== this.data.heard) this.sent = "";
    this.data = { ...data, tasks, feedback: isOurs ? data.feedback : null };
    this.update();
  }

  /** After any change, whoever made it. */
  update() {
    const { data, work } = this;
    this.keepPythonTold();
    const drawnFor = JSON.stringify([data.open, data.isAway, work?.folder.id, data.tasks]);
    if (drawnFor !== this.drawnFor) {
      this.drawnFor = drawnFor;
      this.parts = this.makeParts();
      this.body.replaceChildren(...this.parts.map((part) => part.element));
    }
    for (const part of this.parts) part.refresh?.();
    if (work?.isKept === false && this.message.hidden) this.say(NOT_KEPT, true);
  }

  /** @returns {Part[]} */
  makeParts() {
    const { data, work } = this;
    if (data.isAway) return [awayBar(data)];
    if (!work) return [nameForm(this)];
    if (!data.tasks.length) return [{ element: el("p", {}, "Opening your tasks…") }];
    const task = data.tasks[data.open - 1];
    return task ? [topBar(this, work), taskCard(this, work, task)] : [listOfTasks(this, work)];
  }

  keepPythonTold() {
    const { data, work } = this;
    const answers = data.isPractice ? data.tasks.flatMap((task) => work?.answerTo(task) ?? []) : [];
    const checked = answers.flatMap(({ task, checked }) => (checked ? [[task, checked]] : []));
    const told = JSON.stringify({
      sheet: data.name,
      student: work?.folder.name ?? "",
      checked: Object.fromEntries(checked),
      shown: answers.filter((answer) => answer.isShown).map((answer) => answer.task),
    });
    this.element.ariaBusy = String(told !== data.heard);
    this.element.toggleAttribute("data-drawings", told === data.heard); // As a drawn figure has.
    if (told === this.sent || (told === data.heard && !this.sent)) return;
    this.sent = told;
    this.tell(told);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.sent = "";
      if (this.element.isConnected) this.keepPythonTold();
    }, TELL_AGAIN_AFTER);
  }

  /** @param {Work | null} work */
  changeTo(work) {
    if (work?.folder.id !== this.work?.folder.id) this.data = { ...this.data, tasks: [] };
    this.work = work;
    this.update();
  }

  /** An error's message is shown. @param {() => Promise<unknown>} action */
  async attempt(action) {
    this.say("");
    await action().catch((error) => this.say(error.message, true));
  }

  /** @param {File} chosen */
  async openFile(chosen) {
    const file = await readFile(chosen);
    if (file.title !== this.data.title) {
      throw new Error(`This file is work on another sheet: “${file.title}”.`);
    }
    const work = await Work.open(this.data.name, file.student);
    await work.takeIn(file);
    this.say(`The work of “${file.student}” is open, with what this browser already had of it.`);
    this.drawnFor = "";
    this.changeTo(work);
  }

  async catchUp() {
    const before = this.work;
    await this.resume();
    const now = this.work;
    // The parts hold on to the work, so the same student's is filled in place.
    if (before && now?.folder.id === before.folder.id) before.answers = now.answers;
    this.work = before;
    this.changeTo(now?.folder.id === before?.folder.id ? before : now);
  }
}

/** @type {Sheet | null} */
let open = null;

/** @type {(root: ParentNode, data: Data, tell: (told: string) => void) => Promise<void>} */
export async function drawSheet(root, data, tell) {
  if (!open?.element.isConnected || open.data.name !== data.name) {
    open?.element.remove();
    open = new Sheet({ ...data, tasks: [] }, open?.data.name === data.name ? open.work : null);
  }
  const sheet = open;
  if (sheet.element.parentNode !== root) root.append(sheet.element);
  sheet.tell = tell;
  await sheet.ready;
  sheet.receive(data);
}

onChangeElsewhere(() => open?.element.isConnected && open.catchUp());
gatherInto(() => {
  if (!(open?.element.isConnected && open.work && open.data.tasks.length)) return null;
  const { data, work } = open;
  const save = () => downloadWork(data, work);
  return { folder: work.folder.id, title: data.title, task: data.open, save };
});
