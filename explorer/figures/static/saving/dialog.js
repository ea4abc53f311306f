/** The Save button, and the formats in which it offers the page's figure. */

import { button, el } from "../dom.js";
import { asCsv } from "../tables.js";
import { asHtml } from "./page.js";
import { asPng, asSvg, captioned, drawingOf, drawn } from "./picture.js";

/**
 * @typedef {import("../mount.js").Input<any>} Input
 * @typedef {object} Subject The figure on the page, as its host describes it.
 * @property {string} title The files are named after it.
 * @property {() => string} caption
 * @property {(input: Input) => Promise<Blob>} [asHtml]
 */

const LONGEST_SETTING = 90;
const OF_THE_VISIT = ["lesson", "stop", "paused", "presenter", "sheet", "task", "room"];

/** @type {(caption: string, settings: [string, string][]) => string} */
export function withSettings(caption, settings) {
  const told = settings
    .filter(([, value]) => value && !caption.includes(`“${value}”`))
    .map(([name, value]) => {
      const isLong = value.length > LONGEST_SETTING;
      return `${name}=${isLong ? `${value.slice(0, LONGEST_SETTING)}…` : value}`;
    });
  return told.length ? `${caption} Settings: ${told.join(", ")}.` : caption;
}

/**
 * The figure of a page that has Python behind it. Its caption has the settings as they stand.
 * @param {object} host
 * @param {() => import("./page.js").Words | null} host.words
 * @param {() => Record<string, string>} host.drawnFrom The address's values when it was drawn.
 * @param {() => URLSearchParams} host.currentValues The same, after any stepping.
 * @returns {Subject}
 */
export function subjectOf({ words, drawnFrom, currentValues }) {
  function caption() {
    const stepped = currentValues();
    /** @type {[string, string][]} */
    const settings = Object.entries(words()?.settings ?? {}).map(([name, drawnWith]) => {
      const isUnmoved = stepped.get(name) === (drawnFrom()[name] ?? null);
      return [name, isUnmoved ? drawnWith : (stepped.get(name) ?? "")];
    });
    const told = settings.filter(
      ([name, value]) => stepped.has(name) || !["0", "-1"].includes(value),
    );
    return withSettings(words()?.caption ?? "", told);
  }
  /** Python knows only the page. A lesson's place is no part of the figure. */
  function wordsWithLink() {
    const told = /** @type {import("./page.js").Words} */ (words());
    const values = currentValues();
    for (const name of OF_THE_VISIT) values.delete(name);
    return { ...told, link: told.link && `${told.link}?${values}` };
  }
  return {
    get title() {
      return words()?.title ?? "";
    },
    caption,
    asHtml: (input) => asHtml(wordsWithLink(), input),
  };
}

/** The figure that is on the page now, if one is. */
export function openFigure() {
  const [root, input] = [...drawn].find(([each]) => each.dataset.figure === "board") ?? [];
  if (!root || !input) return null;
  return { root, input, hasPicture: input.stages.length + input.plots.length > 0 };
}

/** @type {(blob: Blob, name: string) => void} */
export function download(blob, name) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {(subject: Subject, figure: NonNullable<ReturnType<typeof openFigure>>) => HTMLElement[]} */
function offers({ title, caption, asHtml }, { root, hasPicture }) {
  const fileName =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "figure";
  const problem = el("p", { class: "message problem", role: "alert", hidden: "" });
  // Looked up at the click, since the figure may have been drawn again behind the dialog.
  const input = () => /** @type {Input} */ (drawn.get(root));
  const words = () => `${title.replace(/[.?]$/, "")}. ${caption()}`;
  const picture = () => captioned(drawingOf(root, input()), words(), input().theme);

  /** @type {(ending: string, use: string, make: () => Blob | Promise<Blob>) => HTMLElement} */
  function offer(ending, use, make) {
    const format = ending.toUpperCase();
    async function save() {
      problem.hidden = true;
      try {
        download(await make(), `${fileName}.${ending}`);
      } catch (error) {
        problem.textContent = `The ${format} file could not be made. ${error}`;
        problem.hidden = false;
      }
    }
    return el("div", { class: "offer" }, button(`Save as ${format}`, save, format), use);
  }

  const page = "One file that still hovers and steps, with no network.";
  const stills = [
    offer("svg", "A picture that stays sharp at any size.", () => asSvg(picture())),
    offer("png", "A picture for slides and documents.", () => asPng(picture())),
  ];
  const numbers = offer("csv", "The numbers, for a spreadsheet.", () =>
    asCsv(input().memory.tables()),
  );
  return [
    ...(asHtml ? [offer("html", page, () => asHtml(input()))] : []),
    ...(hasPicture ? stills : []),
    ...(input().memory.tables().length ? [numbers] : []),
    problem,
    el("p", { class: "caption" }, `Its caption: ${caption()}`),
  ];
}

/** The button and its dialog. @param {Subject} subject */
export function saver(subject) {
  const dialog = el("dialog", { "aria-label": "Save a figure" });
  function open() {
    const figure = openFigure();
    const parts = figure ? offers(subject, figure) : [el("p", {}, "No figure is on the page.")];
    const close = button("Close", () => dialog.close());
    const heading = el("h3", {}, "Save a figure");
    dialog.replaceChildren(el("div", { class: "stack" }, heading, ...parts, close));
    dialog.showModal();
  }
  return [button("Save", open), dialog];
}
