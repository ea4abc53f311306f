/** The Save button, and the formats in which it offers the page's figure. */

import { button, el } from "../dom.js";
import { asCsv, asPng, asSvg, captioned, drawingOf, drawn, tablesOf } from "./picture.js";

/**
 * @typedef {import("../drawing/stage.js").Rows} Rows
 * @typedef {{caption: string, view: string, asking: boolean}} Contents
 * @typedef {{name: string, drawing: () => import("./picture.js").Drawing,
 *   tables: () => Rows[]}} Item
 */

/** @param {Contents} contents @returns {Item[]} */
function items({ view }) {
  return [...drawn]
    .filter(([, { stages, plots }]) => stages.length || plots.length)
    .map(([root, input]) => ({
      name: view,
      drawing: () => drawingOf(root, input),
      tables: () => tablesOf(input),
    }));
}

/** @type {(blob: Blob, name: string) => void} */
function download(blob, name) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {(input: import("../mount.js").Input<Contents>, caption: () => string) => HTMLElement[]} */
export function saver({ data, theme, page }, caption) {
  const dialog = el("dialog", { "aria-label": "Save a figure" });

  /** @type {(item: Item, number: number) => HTMLElement} */
  function entry({ name, drawing, tables }, number) {
    const picture = () => captioned(drawing(), `${name.replace(/[.?]$/, "")}. ${caption()}`, theme);
    const formats = {
      svg: () => asSvg(picture()),
      png: () => asPng(picture()),
      csv: () => asCsv(tables()),
    };
    const buttons = Object.entries(formats).map(([format, make]) => {
      const save = async () => download(await make(), `${page || "home"}-${number + 1}.${format}`);
      return button(`Save ${name} as ${format.toUpperCase()}`, save, format.toUpperCase());
    });
    return el(
      "div",
      { class: "bar" },
      el("span", {}, name),
      el("div", { class: "choices" }, ...buttons),
    );
  }

  function open() {
    const entries = items(data).map(entry);
    const about = entries.length
      ? `Pictures get this caption: ${caption()}`
      : "No figure is on the page.";
    const close = button("Close", () => dialog.close());
    const parts = [
      el("h3", {}, "Save a figure"),
      ...entries,
      el("p", { class: "caption" }, about),
      close,
    ];
    dialog.replaceChildren(el("div", { class: "stack" }, ...parts));
    dialog.showModal();
  }
  return data.asking ? [] : [button("Save", open), dialog];
}
