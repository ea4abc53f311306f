/** The Report button: adding the page's figure with a note, and looking over what is gathered. */

import { button, el } from "../dom.js";
import { setPageColours } from "../drawing/theme.js";
import { asDataUrl } from "../envelope.js";
import { download, openFigure } from "../saving/dialog.js";
import { asSvg, captioned, drawingOf, drawn } from "../saving/picture.js";
import { reportFile } from "./file.js";
import { askToKeep, keep, openHomework, readReport, remove, removeAll } from "./store.js";

/** @typedef {import("../saving/dialog.js").Subject} Subject */

const ABOUT =
  "Your first guesses in lessons join the report. It is kept only in this browser, which may " +
  "clear it: a private window does on closing, and Safari after a week away. Download it to be safe.";
const FORGETTING =
  "Forget everything? This removes the report, all homework, your guesses and scores, your " +
  "uploads and models, and what you typed, in every tab of this browser. It cannot be undone. " +
  "A lesson that you are making stays, until you press New in its editor.";

/** The picture on white, whatever the theme, since a report is printed. Its words are read at the
 * same moment, as the figure may be playing. @param {HTMLElement} root @param {Subject} subject */
async function takeForPaper(root, subject) {
  const input = () => /** @type {import("../mount.js").Input<unknown>} */ (drawn.get(root));
  const { isDark, palettes } = input().theme;
  if (isDark) {
    setPageColours(root, palettes.light);
    await input().redraw();
  }
  const picture = asSvg(captioned(drawingOf(root, input()), "", input().theme));
  const words = { title: subject.title, sentence: sentenceOf(root), caption: subject.caption() };
  if (isDark) {
    setPageColours(root, null);
    await input().redraw();
  }
  return { ...words, picture: await asDataUrl(picture) };
}

/** The sentence under the picture, without its heading or any advice to click.
 * @param {HTMLElement} root */
function sentenceOf(root) {
  const notice = /** @type {HTMLElement} */ (root.querySelector(".notice")?.cloneNode(true));
  if (!notice) return "";
  for (const part of notice.querySelectorAll(":scope > b:first-child, .in-app")) part.remove();
  for (const word of notice.querySelectorAll(".word")) word.replaceWith(`“${word.textContent}”`);
  return notice.textContent.trim();
}

/** @type {(label: string, value: string) => HTMLTextAreaElement} */
const noteBox = (label, value) =>
  el("textarea", { "aria-label": label, placeholder: label, rows: "2", dir: "auto" }, value);

class ReportDialog {
  /** @param {Subject} subject @param {() => void} [forgetOnServer] */
  constructor(subject, forgetOnServer) {
    this.subject = subject;
    this.forgetOnServer = forgetOnServer;
    this.element = el("dialog", { "aria-label": "My report" });
    this.problem = el("p", { class: "message problem", role: "alert", hidden: "" });
    this.note = noteBox("Your note on this figure", ""); // It outlasts a closing of the dialog.
    this.gathered = el("div", { class: "stack" });
    this.offerAdding = () => {};
    this.note.addEventListener("input", () => this.offerAdding());
  }

  /** @param {() => Promise<unknown>} change */
  async attempt(change) {
    try {
      await change();
    } catch (error) {
      this.problem.textContent = `This browser could not keep the report. ${error}`;
      this.problem.hidden = false;
    }
  }

  /** @param {() => Promise<unknown>} change */
  changeAndList(change) {
    return this.attempt(async () => {
      await change();
      await this.list();
      this.offerAdding();
    });
  }

  open() {
    const figure = openFigure();
    const adding = figure?.hasPicture ? [this.note, this.addButton(figure.root)] : [];
    const last = el(
      "div",
      { class: "bar" },
      button("Close", () => this.element.close()),
      this.forgetOnServer ? button("Forget everything", () => this.forgetEverything()) : "",
    );
    const parts = [el("h3", {}, "My report"), ...adding, this.problem, this.gathered, last];
    this.problem.hidden = true;
    this.element.replaceChildren(el("div", { class: "stack" }, ...parts));
    this.element.showModal();
    this.attempt(() => this.list());
  }

  /** It rests once the figure is added, until there is a new note or something has been removed.
   * @param {HTMLElement} root */
  addButton(root) {
    const adder = button("Add to my report", async () => {
      adder.disabled = true;
      await this.changeAndList(() => this.add(root));
      adder.disabled = this.problem.hidden === true;
    });
    this.offerAdding = () => adder.removeAttribute("disabled");
    return adder;
  }

  async forgetEverything() {
    if (!confirm(FORGETTING)) return;
    this.note.value = "";
    this.element.close();
    this.forgetOnServer?.();
    await this.attempt(removeAll); // At once, in case the server is out of reach.
  }

  /** @param {HTMLElement} root */
  async add(root) {
    const time = Date.now();
    const taken = await takeForPaper(root, this.subject);
    const { folder, task } = openHomework() ?? {};
    const words = { note: this.note.value, ...(folder ? { folder, task } : {}) };
    await keep({ kind: "figure", id: `figure ${time}`, time, ...words, ...taken });
    this.note.value = "";
  }

  /** @type {(figure: import("./store.js").Gathered, number: number) => HTMLElement} */
  rowOf(figure, number) {
    const note = noteBox(`Your note on figure ${number}`, figure.note);
    note.addEventListener("input", () => this.attempt(() => keep({ ...figure, note: note.value })));
    const takeOut = button(
      `Remove figure ${number}`,
      () => this.changeAndList(() => remove(figure.id)),
      "Remove",
    );
    // The second half of a double click would land on the next figure's button.
    takeOut.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    return el(
      "div",
      { class: "gathered" },
      el("img", { src: figure.picture, alt: "" }),
      el("div", { class: "stack" }, `${number}. ${figure.title}`, note),
      takeOut,
    );
  }

  /** @param {import("./store.js").Homework} homework */
  async listHomework({ folder, title, save }) {
    const { figures } = await readReport(folder);
    const count = figures.length === 1 ? "1 figure" : `${figures.length} figures`;
    this.gathered.replaceChildren(
      el("p", { role: "status" }, `Your work on “${title}” has ${count}.`),
      el(
        "div",
        { class: "bar" },
        button("Download my work", () => this.attempt(save)),
      ),
      ...figures.map((figure, index) => this.rowOf(figure, index + 1)),
    );
  }

  async list() {
    const homework = openHomework();
    if (homework) return this.listHomework(homework);
    const { name, figures, guesses } = await readReport();
    const about = el("p", { class: "caption" }, ABOUT);
    if (!figures.length && !guesses.length) return this.gathered.replaceChildren(about);

    askToKeep();
    const nameBox = el("input", { type: "text", "aria-label": "Your name", value: name });
    nameBox.placeholder = "Your name";
    nameBox.addEventListener("input", () =>
      this.attempt(() => keep({ kind: "name", id: "name", time: 0, name: nameBox.value })),
    );
    const save = () =>
      this.attempt(async () => download(reportFile(await readReport()), "report.html"));
    const ids = ["name", ...[...figures, ...guesses].map(({ id }) => id)]; // Homework stays.
    const empty = () =>
      confirm("Remove all from the report?") &&
      this.changeAndList(() => Promise.all(ids.map(remove)));
    const counts = [
      figures.length === 1 ? "1 figure" : `${figures.length} figures`,
      guesses.length === 1 ? "1 guess" : `${guesses.length} guesses`,
    ];
    this.gathered.replaceChildren(
      el("p", { role: "status" }, `It has ${counts.join(" and ")}.`),
      el("div", { class: "bar" }, nameBox, button("Download", save), button("Empty it", empty)),
      ...figures.map((figure, index) => this.rowOf(figure, index + 1)),
      about,
    );
  }
}

/** The button and its dialog. A saved file has no server.
 * @param {Subject} subject @param {() => void} [forgetOnServer] */
export function reporter(subject, forgetOnServer) {
  const dialog = new ReportDialog(subject, forgetOnServer);
  const opener = button("Report", () => dialog.open());
  opener.style.display = "var(--report-display, block)"; // The stage keeps it in the drawer.
  return [opener, dialog.element];
}
