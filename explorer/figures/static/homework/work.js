/** One student's work on one sheet. It is kept with the report, and apart from anyone else's. */

import { askPython } from "../python.js";
import { keep, readEntries, remove } from "../report/store.js";

/**
 * @typedef {import("../report/store.js").Answer} Answer
 * @typedef {import("../report/store.js").Folder} Folder
 * @typedef {import("./sheet.js").Task} Task
 */

/** A tab holds only a random ticket, so that a new tab asks who is there. @param {string} sheet */
const ticketName = (sheet) => `attention-explorer-homework ${sheet}`;
const otherTabs = new BroadcastChannel("attention-explorer-homework");

/** @param {() => void} listener */
export const onChangeElsewhere = (listener) => otherTabs.addEventListener("message", listener);

/** A browser that stores nothing has nothing stored. The student is told at the first change.
 * @type {typeof readEntries} */
const readable = () => readEntries().catch(() => []);

/** @param {string} sheet */
async function foldersOf(sheet) {
  const folders = (await readable()).filter((entry) => entry.kind === "folder");
  return folders.filter((folder) => folder.sheet === sheet);
}

/** Whoever last worked on this sheet here, unless they have stood up. @param {string} sheet */
export async function lastStudent(sheet) {
  return (await foldersOf(sheet)).findLast((folder) => folder.ticket)?.name ?? "";
}

export class Work {
  /** @param {Folder} folder */
  constructor(folder) {
    this.folder = folder;
    /** @type {Answer[]} */
    this.answers = [];
    this.isKept = true; // Until the browser refuses to store something.
  }

  /** The work that this tab had open before a reload. @param {string} sheet */
  static async resume(sheet) {
    const folders = await foldersOf(sheet);
    const ticket = folders.length && sessionStorage.getItem(ticketName(sheet));
    const folder = folders.find((each) => ticket && each.ticket === ticket);
    return folder ? new Work(folder).read() : null;
  }

  /** Capitals and spaces do not make another student. @param {string} sheet @param {string} name */
  static async open(sheet, name) {
    const id = JSON.stringify(["folder", sheet, await askPython("student key", { name })]);
    const known = (await foldersOf(sheet)).find((folder) => folder.id === id);
    const ticket = known?.ticket || String(Math.random());
    const work = new Work({ kind: "folder", id, time: Date.now(), sheet, name, ticket });
    await work.store(async () => {
      await keep(work.folder);
      sessionStorage.setItem(ticketName(sheet), ticket);
    });
    return work.read();
  }

  async entries() {
    return (await readable()).filter(
      (entry) => "folder" in entry && entry.folder === this.folder.id,
    );
  }

  async read() {
    this.answers = (await this.entries()).filter((entry) => entry.kind === "answer");
    return this;
  }

  /** @param {() => Promise<unknown>} change */
  async store(change) {
    try {
      await change();
      otherTabs.postMessage(null);
    } catch {
      this.isKept = false;
    }
  }

  /** The answers stay, for whoever gives this name again. */
  close() {
    return this.store(() => keep({ ...this.folder, ticket: "" }));
  }

  erase() {
    return this.store(async () => {
      for (const { id } of [...(await this.entries()), this.folder]) await remove(id);
    });
  }

  /** @param {Task} task */
  answerTo({ digest }) {
    return this.answers.find((answer) => answer.digest === digest);
  }

  /** Answers to tasks that have since been changed, or that a file replaced. @param {Task[]} tasks */
  leftOver(tasks) {
    const digests = tasks.map((task) => task.digest);
    return this.answers.filter((answer) => answer.text.trim() && !digests.includes(answer.digest));
  }

  /** Each answer is an entry of its own, so two tabs on two tasks do not undo each other.
   * @param {Pick<Answer, "task" | "digest" | "question" | "text"> & Partial<Answer>} fields */
  put(fields) {
    const { id: folder } = this.folder;
    const id = JSON.stringify([folder, fields.task, fields.digest || fields.text]);
    /** @type {Answer} */
    const answer = { time: Date.now(), ...fields, kind: "answer", id, folder };
    this.answers = [...this.answers.filter((each) => each.id !== id), answer];
    return this.store(() => keep(answer));
  }

  /** @param {Task} task @param {Partial<Answer>} changes */
  write(task, changes) {
    const place = { task: task.number, digest: task.digest, question: task.text };
    const time = "text" in changes ? { time: Date.now() } : {};
    return this.put({ text: "", ...this.answerTo(task), ...place, ...time, ...changes });
  }

  /** Where a file and this browser differ, the later answer counts and the other is set aside.
   * @param {Awaited<ReturnType<typeof import("./file.js").readFile>>} file */
  async takeIn({ answers, figures }) {
    for (const answer of answers) {
      const own = this.answers.find((each) => each.digest && each.digest === answer.digest);
      if (own?.text === answer.text) continue;
      const [older, newer] = own && own.time > answer.time ? [answer, own] : [own, answer];
      if (older?.text.trim()) await this.put({ ...older, digest: "" });
      await this.put(newer);
    }
    const known = (await this.entries()).map(({ id }) => id);
    for (const figure of figures.filter(({ id }) => !known.includes(id))) {
      await this.store(() => keep({ ...figure, folder: this.folder.id }));
    }
  }
}
