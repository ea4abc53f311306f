/** What Python says of each step (`lessons/editing.py`), asked for one step at a time. */

import { askPython } from "../python.js";
import { forPython } from "./draft.js";

/**
 * @typedef {{student: string, say: string, ask: string, explanation: string, recap: string[],
 *   choices: string[]}} Preview Its words are markup, and its choices plain text.
 * @typedef {{title: string, name: string, picture: string, path: string,
 *   values: Record<string, string>, frames: string[], frame: number,
 *   canVary: Record<string, string>}} View
 * @typedef {{varied: string[], right: string[], computed: string, place: string}} Answer
 * @typedef {{problem: string, warnings: string[], answers: Answer[], view?: View}} Review
 */

/** @template Reply */
export class Replies {
  /**
   * @param {string} service
   * @param {number} patience Milliseconds without a change, before Python is asked.
   * @param {import("./draft.js").Draft} draft
   * @param {{heard: () => void, failed: (error: Error) => void}} listener
   */
  constructor(service, patience, draft, listener) {
    this.service = service;
    this.patience = patience;
    this.draft = draft;
    this.listener = listener;
    /** @type {Map<string, {question: string, reply: Reply}>} By the step's id. */
    this.latest = new Map();
    /** @type {string[]} */
    this.wanted = [];
    this.isAsking = false;
    this.timer = 0;
  }

  /** The latest, which may be of the step as it was a moment ago. @param {string} id */
  of(id) {
    return this.latest.get(id)?.reply;
  }

  /** @param {string} id */
  questionOn(id) {
    const step = this.draft.step(id);
    // Students' variants are drawn from the title and the step's number.
    const varies = Object.keys(step?.fields.vary ?? {}).length > 0;
    const [title, number] = varies
      ? [this.draft.content.title, this.draft.placeOf(id) + 1]
      : ["", 1];
    return step && JSON.stringify({ step: forPython(step), title, number });
  }

  /** @param {string} id */
  isStale(id) {
    const question = this.questionOn(id);
    return Boolean(question) && question !== this.latest.get(id)?.question;
  }

  /** @param {string} id @returns {Promise<Reply | undefined>} */
  async fresh(id) {
    const question = this.questionOn(id);
    if (question && this.isStale(id)) {
      this.latest.set(id, { question, reply: await askPython(this.service, JSON.parse(question)) });
      this.listener.heard();
    }
    return this.of(id);
  }

  /** Bring these up to date, in this order. @param {string[]} ids @param {boolean} isTyping */
  want(ids, isTyping) {
    this.wanted = ids;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.work(), isTyping ? this.patience : 0);
  }

  async work() {
    const id = this.wanted.find((each) => this.isStale(each));
    if (this.isAsking || !id) return;
    this.isAsking = true;
    try {
      await this.fresh(id);
      this.want(this.wanted, this.isStale(id));
    } catch (error) {
      this.listener.failed(/** @type {Error} */ (error));
    }
    this.isAsking = false;
  }
}
