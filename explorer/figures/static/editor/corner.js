/** The lesson editor's buttons in the page's corner. The editor is loaded when one is pressed. */

import { button, el } from "../dom.js";

/**
 * @typedef {object} Shown What the host has on the page.
 * @property {import("../link.js").Stamped & {page: string, tabName: string,
 *   tooLong: Record<string, string>, carried: Record<string, string>}} mirror
 * @property {Record<string, string> | undefined} settings Of its view, if it has one.
 *
 * @typedef {{do: "try_draft", fields: string} |
 *   {do: "arrive", path: string, values: Record<string, string>}} Errand What a host is asked to do.
 */

const DRAFT = "~draft"; // As in `visits/visit.py`.
export const TRIED = "attention-explorer-lesson-tried"; // Where its fields are kept for a reload.

/** @param {Record<string, string>} values */
const isTrying = (values) => values.lesson === DRAFT || values.sheet === DRAFT;

/** Python forgets a draft when the page is loaded again, so the browser hands it back.
 * @param {string} path @param {string} address As it was loaded. @returns {Errand[]} */
export function resumption(path, address) {
  const values = Object.fromEntries(new URL(address).searchParams);
  if (!isTrying(values)) return [];
  const fields = lastTried();
  const back = /** @type {Errand[]} */ (fields ? [{ do: "arrive", path, values }] : []);
  return [{ do: "try_draft", fields }, ...back];
}

function lastTried() {
  try {
    return localStorage.getItem(TRIED) ?? "";
  } catch {
    return ""; // A browser that allows no storage has kept no draft.
  }
}

export class LessonButtons {
  /** @param {(errands: Errand[]) => void} send @param {URL} pictures The index's folder of them. */
  constructor(send, pictures) {
    this.send = send;
    this.pictures = pictures;
    this.shown = /** @type {Shown} */ ({});
    this.adder = button("Add to my lesson", async () => (await this.editor()).addView(), "");
    this.adder.replaceChildren(el("span", {}, "Add to my lesson"));
    this.opener = button("Edit my lesson", () => this.edit(), "");
    [this.adder.className, this.opener.className] = ["add-step", "edit-lesson"];
    this.element = el("span", { class: "lesson-buttons" }, this.adder, this.opener);
  }

  async editor() {
    return (await import("./editor.js")).editorFor(this);
  }

  get isTrying() {
    return isTrying(this.shown.mirror?.values ?? {});
  }

  async edit() {
    if (!this.isTrying) return (await this.editor()).open();
    const { page, values, carried } = this.shown.mirror;
    const ofTheView = Object.entries(values).filter(([name]) => !(name in carried));
    this.visit(page, Object.fromEntries(ofTheView));
  }

  /** Open a view, outside any lesson. A live room and the stage stay as they are.
   * @param {string} path @param {Record<string, string>} values */
  visit(path, values) {
    const { presenter, room } = this.shown.mirror.carried;
    const kept = { ...(presenter && { presenter }), ...(room && { room }) };
    this.send([{ do: "arrive", path, values: { ...values, ...kept } }]);
  }

  /** However a trial ends, the editor comes back, at the step that it had reached.
   * @param {Shown} shown */
  show(shown) {
    const { stop, task } = this.shown.mirror?.values ?? {};
    const reached = this.isTrying ? Number(stop ?? task ?? 0) : null;
    this.shown = shown;
    if (reached !== null && !this.isTrying) this.editor().then((editor) => editor.open(reached));
    const isHomework = "sheet" in shown.mirror.values;
    this.adder.hidden = !shown.settings || isHomework || this.isTrying;
    this.element.hidden = isHomework && !this.isTrying;
    this.element.classList.toggle("trying", this.isTrying);
    const label = this.isTrying ? "Back to the editor" : "Edit my lesson";
    Object.assign(this.opener, { ariaLabel: label, title: label });
    this.opener.textContent = this.isTrying ? "Editor" : "";
  }
}
