/** The page /marks. It gathers the dropped files, and `lessons/marking/service.py` marks them. */

import { button, el, fromMarkup } from "../dom.js";
import { onForgotten } from "../forgetting.js";
import { askPython } from "../python.js";
import { download } from "../saving/dialog.js";
import { dropZone } from "../upload/drop_zone.js";

/**
 * @typedef {{title: string, name: string, summary: string, page: string, spreadsheet: string}} Marked
 */

const LABEL = "The students' files or their zip, and your sheet's own file.";
const HINT = "or drop them here. They are marked, and not kept.";

/** @type {(one: File, other: File) => boolean} */
const isSame = (one, other) =>
  one.name === other.name && one.size === other.size && one.lastModified === other.lastModified;

/** @param {Marked} marked */
function results({ title, name, summary, page, spreadsheet }) {
  const saveMarks = button("Download the marks (CSV)", () =>
    download(new Blob([spreadsheet], { type: "text/csv" }), `${name}.csv`),
  );
  saveMarks.className = "main";
  const savePage = button("Download this summary", () =>
    download(new Blob([page], { type: "text/html" }), `${name}-summary.html`),
  );
  const heading = el("div", { class: "bar" }, el("h2", {}, title), saveMarks, savePage);
  return [heading, ...fromMarkup(summary)];
}

class Desk {
  constructor() {
    /** @type {File[]} Those of every drop so far, so that late homework can be added. */
    this.files = [];
    this.turn = 0;
    this.gathered = el("div", { class: "bar" });
    this.shown = el("div", { class: "stack marked" });
    const zone = dropZone(LABEL, HINT, (files) => this.add(files));
    this.elements = [...zone, this.gathered, this.shown];
  }

  /** @param {File[]} files */
  async add(files) {
    const kept = this.files.filter((earlier) => !files.some((file) => isSame(file, earlier)));
    this.files = [...kept, ...files];
    const count = this.files.length === 1 ? "1 file" : `${this.files.length} files`;
    this.gathered.replaceChildren(
      `${count} so far.`,
      button("Start again", () => this.empty()),
    );
    this.shown.replaceChildren(el("p", { class: "message", role: "status" }, "Marking…"));
    const turn = ++this.turn;
    const shown = await askPython("mark", {}, this.files).then(results, ({ message }) => [
      el("p", { class: "message problem", role: "alert" }, message),
    ]);
    if (turn === this.turn) this.shown.replaceChildren(...shown);
  }

  empty() {
    this.files = [];
    this.turn++;
    this.gathered.replaceChildren();
    this.shown.replaceChildren();
  }
}

/** @type {Desk | undefined} It outlasts a visit to another page, but not a reload. */
let desk;
onForgotten(() => desk?.empty());

/** @param {HTMLElement} root */
export function fill(root) {
  desk ??= new Desk();
  if (!root.contains(desk.shown)) root.replaceChildren(...desk.elements);
}

/** Streamlit calls this. @param {{parentElement: ShadowRoot}} component */
export function mount({ parentElement }) {
  const root =
    parentElement.querySelector(".figure") ??
    parentElement.appendChild(el("div", { class: "figure", "data-drawings": "1" }));
  fill(/** @type {HTMLElement} */ (root));
}
