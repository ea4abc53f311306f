/** Whole sentences, each beside its name. They wrap, and scroll if they are too long. */

import { el } from "../dom.js";

/** @typedef {{headings: string[], rows: string[][]}} Data */

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, { data, height }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, { dir: "auto" }, cell)));
  const rows = [row("th", data.headings), ...data.rows.map((cells) => row("td", cells))];
  const style = `max-height: ${height}px; overflow-y: auto`;
  root.replaceChildren(el("div", { style }, el("table", { class: "facts" }, ...rows)));
}
