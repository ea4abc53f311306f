/**
 * The lesson that is being made. It is kept in the browser, and `lessons/writing.py` makes its file.
 *
 * Each change is made to what is stored at that moment, and finds its step by an id. So two tabs
 * do not undo each other's work.
 */

import { TRIED } from "./corner.js";

/**
 * @typedef {{rows: number, columns: number, least: number, most: number} | string[]} Variable
 * @typedef {object} Fields A step's, by their names in a lesson's file.
 * @property {string} say
 * @property {string} [open]
 * @property {number[]} [frames]
 * @property {string[]} [recap]
 * @property {string} [ask]
 * @property {string} [kind]
 * @property {string[]} [choices]
 * @property {string[]} [right]
 * @property {Record<string, any>} [answer]
 * @property {string} [tolerance]
 * @property {string} [points]
 * @property {string} [explanation]
 * @property {Record<string, Variable>} [vary]
 *
 * @typedef {{id: string, fields: Fields, picture?: string, source?: string, isTask?: boolean}} Step
 * @typedef {{name: string, title: string, version: string}} File As last opened or downloaded.
 * @typedef {{format_version: number, title: string, about: string, use: string, steps: Step[],
 *   isSaved: boolean, file?: File}} Content
 */

const KEY = "attention-explorer-lesson";
const FORMAT_VERSION = 1;
const NOT_KEPT = "This browser is not keeping your lesson. Download it before you close this tab.";
const UNREADABLE = `The draft in this browser is damaged, or of a later release. ${NOT_KEPT}`;

/** @returns {Content} */
export const blank = () => ({
  format_version: FORMAT_VERSION,
  ...{ title: "", about: "", use: "lesson", steps: [], isSaved: true },
});

export const newId = () => Math.random().toString(36).slice(2);

export class Draft {
  /** @param {() => void} changedElsewhere */
  constructor(changedElsewhere) {
    this.content = blank();
    this.problem = ""; // With one, the content is in this tab's memory alone.
    this.read();
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      this.read();
      changedElsewhere();
    });
  }

  read() {
    if (this.problem) return;
    try {
      const stored = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? this.content;
      if (stored.format_version === FORMAT_VERSION && stored.steps) this.content = stored;
      else this.problem = UNREADABLE;
    } catch (error) {
      this.problem = error instanceof SyntaxError ? UNREADABLE : NOT_KEPT;
    }
  }

  /** @param {(content: Content) => unknown} edit It may set `isSaved` again. */
  change(edit) {
    this.read();
    this.content.isSaved = false;
    edit(this.content);
    if (this.problem === UNREADABLE) return; // What is there is not ours to overwrite.
    try {
      localStorage.setItem(KEY, JSON.stringify(this.content));
      this.problem = "";
    } catch {
      this.problem = NOT_KEPT;
    }
  }

  /** Start again from this, even where the stored draft cannot be read. @param {Content} content */
  replace(content) {
    this.problem = NOT_KEPT;
    this.change((own) => Object.assign(own, { file: undefined }, content));
    if (!this.problem) localStorage.removeItem(TRIED);
  }

  /** So that a trial outlasts a reload. @param {string} fields */
  keepTried(fields) {
    if (!this.problem) localStorage.setItem(TRIED, fields);
  }

  /** From 0, or −1 if it has gone. @param {string} id */
  placeOf(id) {
    return this.content.steps.findIndex((step) => step.id === id);
  }

  /** @param {string} id @returns {Step | undefined} */
  step(id) {
    return this.content.steps[this.placeOf(id)];
  }

  /** A field that is set to `undefined` goes. @param {string} id @param {Partial<Fields>} fields */
  set(id, fields) {
    this.change(() => Object.assign(this.step(id)?.fields ?? {}, fields));
  }

  /** A picture is no part of the file. @param {string} id @param {string | undefined} picture */
  setPicture(id, picture) {
    this.read();
    const { isSaved } = this.content;
    this.change((content) => {
      Object.assign(this.step(id) ?? {}, { picture });
      content.isSaved = isSaved;
    });
  }

  /** @param {Step} step @param {number} place */
  insert(step, place = Number.POSITIVE_INFINITY) {
    this.change(({ steps }) => steps.splice(place, 0, step));
  }

  /** @param {string} id */
  remove(id) {
    this.change((content) => {
      content.steps = content.steps.filter((step) => step.id !== id);
    });
  }

  /** @param {string} id @param {number} to */
  move(id, to) {
    this.change(({ steps }) => {
      const from = this.placeOf(id);
      if (from >= 0) steps.splice(Math.max(to, 0), 0, ...steps.splice(from, 1));
    });
  }

  /** In older files, each step of a sheet was a task. Now only a question is. @param {string} use */
  setUse(use) {
    this.change((content) => {
      content.use = use;
      for (const step of use === "lesson" ? [] : content.steps) {
        const { fields, isTask } = step;
        if (isTask && !fields.kind)
          Object.assign(fields, { kind: "text", ask: fields.say, say: "" });
        step.isTask = undefined;
      }
    });
  }
}

/** What Python needs of a step. @param {Step} step */
export const forPython = ({ fields, source }) => ({ fields, source });
