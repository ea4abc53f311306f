/** What stands beside the map: the chosen word's neighbours, and a legend of its colours. */

import { button, el, word } from "../dom.js";
import { clamp, fixed } from "../numbers.js";

/** @typedef {import("../panels/word_map.js").Input} Input */

const UNSQUEEZED = "flex: none"; // For a heading, above a list that scrolls.

/** @param {Input} input */
export function neighbourList({ data, choose, height, theme }) {
  const { chosen, neighbours, measure } = data;
  if (chosen === null) return [];
  const pitch = clamp((height - 3.4 * theme.rem) / neighbours.length - 2, 24, 3.2 * theme.rem);
  const entries = neighbours.map(([name, value]) => {
    const number = el("span", { class: "number" }, fixed(value));
    const parts = [el("bdi", {}, name), " ", number];
    const spoken = `${name} ${fixed(value)}`; // As it is shown, so that voice control finds it.
    const entry = choose
      ? button(spoken, () => choose({ word: name, camera: "" }), ...parts)
      : el("div", { class: "entry" }, ...parts);
    entry.title = `${name}, ${measure} ${fixed(value, 4)}`;
    Object.assign(entry.style, { minHeight: `${pitch}px`, fontSize: "1.1rem" });
    if (measure === "cosine")
      entry.style.background = `linear-gradient(90deg, #7c5cf033 ${100 * value}%, transparent 0) no-repeat`;
    return entry;
  });
  const style = `${UNSQUEEZED}; white-space: normal`;
  const heading = el("h3", { style }, "Nearest to ", word(chosen), `, by ${measure}`);
  const room = `flex: 1 1 12.5rem; max-height: ${height}px`;
  return [el("div", { class: "list", style: room }, heading, ...entries)];
}

/** A click on a colour lights it alone. Regions need no legend, as their names are on the map.
 * @param {import("../slots.js").PanelInput<{legend: string, group_names: string[]}>} input
 * @param {string[]} colours @param {() => void} changed */
export function legend({ data, link, height }, colours, changed) {
  if (!data.legend) return [];
  const only = () => Number(link.text("cluster"));
  const entries = data.group_names.map((name, group) => {
    const swatch = el("span", { class: "swatch", style: `background: ${colours[group]}` });
    const toggle = () => {
      link.hold({ cluster: only() === group ? -1 : group });
      mark();
      changed();
    };
    return button(`Show only: ${name}`, toggle, swatch, name);
  });
  function mark() {
    for (const [group, entry] of entries.entries()) entry.ariaPressed = String(group === only());
  }
  mark();
  const heading = el("h3", { style: UNSQUEEZED }, data.legend);
  const room = `flex: 1 1 11rem; max-height: ${height}px`;
  return [el("div", { class: "list legend", style: room }, heading, ...entries)];
}
