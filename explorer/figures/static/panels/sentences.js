/** Whole sentences, each beside its name. They wrap, and scroll if they are too long. */

import { el } from "../dom.js";
import { onPhone } from "../drawing/theme.js";

/** @typedef {{headings: string[], rows: string[][]}} Data */

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, { data, height }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, [name, text]) =>
    el("tr", {}, el("th", {}, name), el(tag, { dir: "auto" }, text));
  const rows = [row("th", data.headings), ...data.rows.map((cells) => row("td", cells))];
  const table = el("table", { class: "facts" }, ...rows);
  root.replaceChildren(el("div", { style: `max-height: ${height}px; overflow-y: auto` }, table));
  if (onPhone()) return;
  for (const size of [1.75, 1.5, 1.3, 1.15, 1, 0.9]) {
    table.style.fontSize = `${size}rem`;
    if (table.offsetHeight <= height && table.offsetWidth <= root.clientWidth) break;
  }
  table.style.height = `${Math.min(height - 1, 2 * table.offsetHeight)}px`;
}
