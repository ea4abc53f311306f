/** What the editor does on the page behind it: taking the view as a step, showing a step's view
 * again, and having a number in it clicked. Meanwhile a tray at the foot stands in for the editor. */

import { button, el } from "../dom.js";
import { contextOf } from "../drawing/marks.js";
import { withHeld } from "../link.js";
import { askPython } from "../python.js";
import { openFigure } from "../saving/dialog.js";
import { asCanvas, captioned, drawingOf } from "../saving/picture.js";
import { newId } from "./draft.js";
import { Picker } from "./picking.js";

const BUSY = "[data-test-script-state=running], html[data-state=asking]"; // In the app, or on a site.
const PATIENCE = 10_000; // Milliseconds.
const PICTURE_WIDTH = 480;
const NO_VIEW = "No view is on the page. Close the editor, and open one.";
const NO_PAGE = "This step's link names no page. Open a view, and press “Use the present view”.";
const NOT_SHOWN = "The step's view did not open. Check the connection, and try again.";
const CELL_GONE = "Its computed answer was of the old view, so click a number again.";

/** Whether it came true in time. @param {() => boolean} isSo */
async function until(isSo, patience = PATIENCE) {
  for (const start = Date.now(); !isSo(); await new Promise((done) => setTimeout(done, 30)))
    if (Date.now() - start > patience) return false;
  return true;
}

/** A link's page and tab, without the rest. @param {string} [link] */
const viewOf = (link) => String(link?.match(/^[^?]*|[?&](view|tab)=\w+/g)).replaceAll("&", "?");

/** The open figure in small. A visitor's own text is not kept, even as a picture.
 * @param {Record<string, string>} settings */
async function smallPicture({ source, source_b, model }) {
  const figure = openFigure();
  const isPrivate = [source, source_b, model].some((id) => /^(upload|second|own|file)$/.test(id));
  if (!figure?.hasPicture || isPrivate) return undefined;
  const drawing = captioned(drawingOf(figure.root, figure.input), "", figure.input.theme);
  const image = await asCanvas(drawing, 1);
  const height = (image.height * PICTURE_WIDTH) / image.width;
  const size = { width: PICTURE_WIDTH, height: Math.min(height, PICTURE_WIDTH) };
  const canvas = Object.assign(el("canvas"), size);
  contextOf(canvas).drawImage(image, 0, 0, PICTURE_WIDTH, height);
  return canvas.toDataURL("image/jpeg", 0.75);
}

export class OnPage {
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.words = el("p", { role: "status" });
    this.tray = el("div", { class: "tray", hidden: "" });
    this.tables = el("dialog", { class: "tables", "aria-label": "The picture's numbers" });
    this.errand = new AbortController();
  }

  /** The view as it stands, once Python has answered what was last typed. */
  async present() {
    await until(() => !document.querySelector(BUSY));
    const { mirror, settings } = this.editor.host.shown;
    if (!settings) throw new Error(NO_VIEW);
    const values = { ...mirror.tooLong, ...Object.fromEntries(withHeld(mirror)) };
    return { path: mirror.page, values, settings };
  }

  /** A step is whole without one. @param {string} id */
  async takePicture(id) {
    const picture = await smallPicture(this.editor.host.shown.settings ?? {}).catch(
      () => undefined,
    );
    this.editor.draft.setPicture(id, picture);
  }

  async addView() {
    const { open, note } = await askPython("take view", await this.present());
    const id = newId();
    this.editor.draft.insert({ id, fields: { open, say: "", frames: [] } });
    await this.takePicture(id);
    this.editor.openAt(id, note);
  }

  /** @param {string} id */
  async replaceView(id) {
    const fields = this.editor.draft.step(id)?.fields;
    const asked = { ...(await this.present()), instead_of: fields };
    const { open, note } = await askPython("take view", asked);
    const losesCell = fields?.answer?.what === "cell" && open !== fields.open;
    const told = `The step now opens this view. ${losesCell ? CELL_GONE : ""} ${note}`;
    await this.repoint(id, { open, ...(losesCell && { answer: undefined }) }, told);
  }

  /** Give a step the page's view, and go back to the editor.
   * @param {string} id @param {Partial<import("./draft.js").Fields>} changes @param {string} told */
  async repoint(id, changes, told) {
    const { draft } = this.editor;
    const before = structuredClone(draft.step(id));
    if (!before) return this.editor.open(); // Another tab has deleted it.
    const { open, answer, kind, frames } = before.fields;
    const isSameView = viewOf(open) === viewOf(changes.open);
    draft.set(id, { ...changes, frames: isSameView ? frames : [] });
    await this.takePicture(id);
    this.editor.openAt(id, told, () => {
      draft.set(id, { open, answer, kind, frames });
      draft.setPicture(id, before.picture);
    });
  }

  /** Put the step's view on the page. Returns a signal that ends with the tray.
   * @param {string} id @param {string} words @param {HTMLElement} offer */
  async visit(id, words, offer) {
    const { host, reviews } = this.editor;
    const view = (await reviews.fresh(id))?.view;
    if (!view) throw new Error(NO_PAGE);
    this.editor.dialog.close();
    this.errand = new AbortController();
    const { signal } = this.errand;
    const back = button("Back to the editor", () => this.editor.openAt(id));
    this.words.textContent = "Opening the step's view…";
    this.tray.replaceChildren(this.words, back);
    this.tray.hidden = false;

    // Until then the page has the last view, in which a click would mean another number.
    const before = host.shown.mirror;
    host.visit(view.path, view.values);
    const hasArrived = () => {
      const { page, resets } = host.shown.mirror;
      const isNew = page !== before.page || resets !== before.resets;
      return isNew && page === view.path && !document.querySelector(BUSY);
    };
    if (!(await until(() => signal.aborted || hasArrived(), 6 * PATIENCE)))
      throw new Error(NOT_SHOWN);
    this.words.textContent = words;
    back.before(offer);
    return signal;
  }

  /** @param {string} id */
  async showView(id) {
    const number = this.editor.draft.placeOf(id) + 1;
    const use = () => this.editor.attempt(() => this.replaceView(id));
    const words = `This is the view of step ${number}. You can change it, or open another.`;
    await this.visit(id, words, button("Use the present view", use));
  }

  /** @param {string} id */
  async pickCell(id) {
    const wantsWord = this.editor.draft.step(id)?.fields.kind === "word";
    const picker = new Picker(this.tables, wantsWord, (cell) =>
      this.takeCell(id, cell).catch((error) => {
        this.words.textContent = error.message;
      }),
    );
    const words = "Click the number or the word that is the answer.";
    const tables = button("Choose from the tables", () => picker.showAll());
    picker.listen(await this.visit(id, words, tables));
  }

  /** @param {string} id @param {import("./cells.js").Found} cell */
  async takeCell(id, cell) {
    const fields = this.editor.draft.step(id)?.fields;
    this.tables.close();
    const asked = { ...(await this.present()), instead_of: fields, cell };
    const { open, answer, isNumber } = await askPython("take cell", asked);
    const [fitting, unfit] = isNumber ? ["number", "word"] : ["word", "number"];
    const mustChange = fields?.kind === unfit;
    const told = `The computed answer is set. ${mustChange ? `The question now asks for a ${fitting}.` : ""}`;
    await this.repoint(id, { open, answer, ...(mustChange && { kind: fitting }) }, told);
    this.editor.form?.computed.scrollIntoView({ block: "nearest" });
  }

  end() {
    this.errand.abort();
    this.tray.hidden = true;
    this.tables.close();
  }
}
