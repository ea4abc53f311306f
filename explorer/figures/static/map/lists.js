/** What stands beside a map: a legend of its colours, and the chosen dot's neighbours. */

import { button, el, word } from "../dom.js";
import { clamp, fixed } from "../numbers.js";
import { counted, sourceOf } from "./cloud.js";

/** @typedef {import("../panels/point_map.js").Input} Input */

const MOST_LISTED = 200;

/** A click on a colour lights it alone. @type {(input: Input, colours: string[], changed: () => void) => HTMLElement} */
export function legend({ data: { colouring }, link, height }, colours, changed) {
  const only = () => Number(link.text("cluster"));
  const entries = colouring.names.map((name, group) => {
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
  const style = `max-height: ${height}px`;
  return el("div", { class: "list legend", style }, el("h3", {}, colouring.title), ...entries);
}

/** Each over a bar as long as its cosine. @param {Input} input */
export function nearestWords({ data, choose, height, theme }) {
  const { subject, neighbours, measure } = data;
  const pitch = clamp((height - 3.4 * theme.rem) / neighbours.length - 2, 24, 3.2 * theme.rem);
  const entries = neighbours.map(([name, value]) => {
    const parts = [el("bdi", {}, name), " ", el("span", { class: "number" }, fixed(value))];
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
  return [el("h3", {}, "Nearest to ", word(subject ?? ""), `, by ${measure}`), ...entries];
}

/** The chosen passage, or else a question, and under it its nearest. @param {Input} input */
export function nearestPassages(input) {
  const { chosen, subject, near, neighbours, measure } = input.data;
  const nearest = neighbours.map(([, value], i) => passage(input, near[i] ?? 0, fixed(value)));
  if (!chosen.length)
    for (const [i, entry] of nearest.entries()) entry.prepend(el("b", {}, `${i + 1}`));
  const top = chosen.length ? quotation(input, chosen[0]) : el("bdi", {}, subject ?? "");
  const heading = `${chosen.length ? "Nearest to it" : "Its best answers"}, by ${measure}`;
  return [
    el("div", { class: "subject" }, top),
    ...(nearest.length ? [el("h3", {}, heading), ...nearest] : []),
  ];
}

/** @type {(input: Input, dots: number[], clear: () => void) => HTMLElement[]} */
export function selectedPassages(input, dots, clear) {
  const more = dots.length > MOST_LISTED ? `The first ${MOST_LISTED} are listed.` : "";
  return [
    el("h3", {}, `${counted(dots.length, input.data.noun)} selected`, button("Clear", clear)),
    el("p", { class: "caption" }, more),
    ...dots.slice(0, MOST_LISTED).map((dot) => passage(input, dot, "")),
  ];
}

/** @type {(input: Input, dot: number) => HTMLElement} */
function quotation({ data }, dot) {
  const source = el("bdi", { class: "caption" }, sourceOf(data, dot));
  return el("span", { class: "quotation" }, el("span", { dir: "auto" }, data.texts[dot]), source);
}

/** @type {(input: Input, dot: number, number: string) => HTMLElement} */
function passage(input, dot, number) {
  const parts = [quotation(input, dot), el("b", { class: "number" }, number)];
  const entry = el(input.choose ? "button" : "div", { class: "entry" }, ...parts);
  entry.addEventListener("click", () => input.choose?.(choiceOf(input.data, dot)));
  return entry;
}

/** The parameters that choose a dot.
 * @type {(data: Input["data"], dot: number) => Record<string, string | number>} */
export function choiceOf({ numbers, texts }, dot) {
  if (numbers) return { passage: numbers[dot], box: "" };
  return /** @type {Record<string, string>} */ ({ word: texts[dot] });
}
