/** The page's end of the line to Python. Events that are sent before it has started are kept. */

import * as status from "./status.js";

/** @typedef {{do: string} & Record<string, unknown>} PageEvent See `host/events.py`. */

const STARTING = "Starting Python in your browser…";

export class Connection {
  /** @param {(screen: import("./screen.js").Screen) => void} show */
  constructor(show) {
    this.show = show;
    this.sent = 0;
    /** @type {object[] | null} All the messages so far, in case Python must be started again. */
    this.untilStarted = [];
    /** @type {Map<number, (reply: object) => void>} For replies, by the number of their message. */
    this.waiting = new Map();
    /** @type {{query: string, resolve: (markup: string) => void} | null} */
    this.search = null;
    /** @type {Worker | null} */
    this.worker = null;
  }

  get hasStarted() {
    return this.untilStarted === null;
  }

  start() {
    const url = new URL("worker.js", import.meta.url);
    url.searchParams.set("site", document.baseURI);
    this.worker?.terminate();
    this.worker = new Worker(url, { type: "module" });
    this.worker.addEventListener("message", ({ data }) => this.receive(data));
    this.worker.addEventListener("error", () =>
      this.receive({ failure: "Python could not start.", hasStarted: false }),
    );
    for (const message of this.untilStarted ?? []) this.worker.postMessage(message);
    status.showWaiting(STARTING);
  }

  /** @param {PageEvent} event */
  send(event) {
    this.post({ event });
  }

  /** @type {import("../../figures/static/python.js").Asker} */
  ask(name, values, files) {
    const question = { name, values: JSON.stringify(values), files };
    const reply = new Promise((resolve) => this.waiting.set(this.sent + 1, resolve));
    this.post({ question });
    return reply;
  }

  /** The search box's suggestions. Only the latest query is answered.
   * @param {string} query @returns {Promise<string>} */
  suggestions(query) {
    this.post({ query });
    return new Promise((resolve) => {
      this.search = { query, resolve };
    });
  }

  /** @param {object} content */
  post(content) {
    const message = { ...content, number: ++this.sent };
    document.documentElement.dataset.state = "asking";
    status.clear({ alarms: this.hasStarted });
    status.showWaiting(this.hasStarted ? "Working…" : STARTING);
    this.untilStarted?.push(message);
    this.worker?.postMessage(message);
  }

  /** @param {Record<string, any>} message From `worker.js`. */
  receive({ screen, answered, download, failure, hasStarted, warning, reply, ...found }) {
    if (screen) {
      this.untilStarted = null;
      // An older screen would undo what the visitor has done since.
      const isLatest = answered === this.sent;
      this.show({ ...screen, isLatest });
      if (isLatest) status.clear();
    } else if (reply) {
      this.waiting.get(answered)?.(JSON.parse(reply));
      this.waiting.delete(answered);
    } else if (found.suggestions) {
      if (found.query === this.search?.query) this.search?.resolve(found.suggestions);
    } else if (warning) status.showWarning(warning);
    else if (failure) {
      for (const resolve of this.waiting.values()) resolve({ refusal: failure });
      this.waiting.clear();
      status.showFailure(failure, () => (hasStarted ? this.post({}) : this.start()));
    } else if (download) status.showDownload(download);
    else status.showWaiting(this.hasStarted ? "Working…" : STARTING);
  }
}
