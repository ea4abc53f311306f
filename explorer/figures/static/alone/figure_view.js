/** A saved figure with the words around it, and the buttons that every saved page has. */

import { draw } from "../board.js";
import { button, el, fromMarkup } from "../dom.js";
import { setPageColours } from "../drawing/theme.js";
import { fromBase64 } from "../envelope.js";
import { drawInto, endDrawing } from "../mount.js";
import { reporter } from "../report/dialog.js";
import { openFigure, saver, withSettings } from "../saving/dialog.js";

/**
 * @typedef {object} Saved As `contents_of` in `figures/saved.py` writes it.
 * @property {string} title
 * @property {string} caption
 * @property {string} link Opens it in the app or on its site, if their address was known.
 * @property {Record<string, string>} settings All that the figure was made with.
 * @property {Record<string, string>} params Those that it reads and sets in the browser.
 * @property {string} envelope In base 64.
 * @property {string[]} messages Markup, as are the notes and the formula.
 * @property {string[]} notes
 * @property {string} formula
 * @typedef {Record<string, unknown>} Modules By path, as `figures/script.py` joins them.
 */

/** @param {string} id */
export const readJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

let drawings = 0;

/** Set the theme to the reader's own, and return a button that swaps it. */
export function themeButton() {
  const palettes = readJson("palette");
  const preference = matchMedia("(prefers-color-scheme: dark)");
  let isDark = preference.matches;
  /** @param {boolean} dark */
  function setTheme(dark) {
    isDark = dark;
    setPageColours(document.documentElement, dark ? palettes.dark : palettes.light);
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    swap.textContent = dark ? "Light" : "Dark";
    openFigure()?.input.redraw();
  }
  const swap = button("", () => setTheme(!isDark));
  preference.addEventListener("change", () => setTheme(preference.matches));
  setTheme(isDark);
  return swap;
}

/** A frame on someone else's page keeps no report, as that site's storage is not ours.
 * @param {import("../saving/dialog.js").Subject} subject */
export const reportButton = (subject) => (window === window.top ? reporter(subject) : []);

/** Markup that may already be a paragraph or a table. @type {(markup: string, style: string) => Node[]} */
function block(markup, style) {
  const nodes = fromMarkup(markup);
  return /^<(p|table|div)\b/.test(markup) ? nodes : [el("p", { class: style }, ...nodes)];
}

/** Outside a lesson nothing plays by itself, or the frame that was saved would be gone at once.
 * @type {typeof draw} */
const drawPaused = (root, input) => draw(root, { ...input, data: { ...input.data, plays: false } });

export class FigureView {
  /** @param {Saved} saved @param {{modules: Modules, isStaged: boolean, root?: HTMLElement}} host
   * In an earlier view's `root`, the picture moves on from that one. */
  constructor(saved, { modules, isStaged, root = el("div", { class: "figure" }) }) {
    this.saved = saved;
    this.modules = modules;
    this.isStaged = isStaged;
    this.root = root;
    this.notes = el("div", { class: "stack" }, ...saved.notes.flatMap((n) => block(n, "caption")));
    const fixed = Object.entries(saved.settings).filter(([name]) => !(name in saved.params));
    const caption = el("p", { class: "caption" }, withSettings(saved.caption, fixed));
    this.footer = el("footer", {}, caption);
    this.elements = [
      ...saved.messages.flatMap((message) => block(message, "message")),
      ...fromMarkup(saved.formula),
      this.root,
      this.footer,
    ];
  }

  /** Notes, Report and Save, each with its dialog. */
  buttons() {
    const { title, caption, settings } = this.saved;
    const now = () => Object.entries({ ...settings, ...openFigure()?.input.link.values() });
    const subject = { title, caption: () => withSettings(caption, now()) };
    const dialog = el("dialog", { "aria-label": "Notes" });
    const close = button("Close", () => dialog.close());
    dialog.append(el("div", { class: "stack" }, el("h3", {}, "Notes"), this.notes, close));
    this.notesButton = button("Notes", () => dialog.showModal());
    this.notesButton.hidden = !this.saved.notes.length;
    const tools = [this.notesButton, dialog, ...reportButton(subject), ...saver(subject)];
    return this.saved.link ? [this.linkToLivePage(), ...tools] : tools;
  }

  /** It opens on the frame that the reader has stepped to. */
  linkToLivePage() {
    const link = el("a", { href: this.saved.link, target: "_blank" }, "Change it");
    link.addEventListener("click", () => {
      const url = new URL(this.saved.link);
      for (const [name, value] of Object.entries(openFigure()?.input.link.values() ?? {})) {
        if (value !== this.saved.params[name]) url.searchParams.set(name, value);
      }
      link.setAttribute("href", url.href);
    });
    return link;
  }

  /** Once its elements are on the page. */
  async draw(envelope = fromBase64(this.saved.envelope)) {
    const params = Object.entries(this.saved.params).map(([name, value]) => [name, [value, ""]]);
    const board = { draw: this.isStaged ? draw : drawPaused };
    await drawInto(this.root, {
      envelope,
      label: {
        drawing: "board",
        page: `drawing ${++drawings}`, // So that it takes no held value from the one before.
        presenter: this.isStaged,
        follow: false,
        params: Object.fromEntries(params),
        palette: readJson("palette"),
      },
      send: null,
      load: (path) => (path === "figures/static/board.js" ? board : this.modules[path]),
    });
    if (this.root.querySelector(".panel")) return;
    this.footer.prepend(this.notes); // With no picture, they are all that there is to see.
    this.notesButton?.remove();
  }

  end() {
    endDrawing(this.root);
  }
}
