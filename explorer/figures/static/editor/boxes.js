/** The editor's labelled boxes and menus. */

import { el } from "../dom.js";

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
export function labelled(label, control, hint = "") {
  control.ariaLabel = label;
  const heading = el("span", {}, el("b", {}, label), " ", el("small", {}, hint));
  return el("label", { class: "field" }, heading, control);
}

/** @type {(value: string | number, typed: (text: string) => void, more?: Record<string, string>) => HTMLInputElement} */
export function lineBox(value, typed, more = {}) {
  const box = el("input", { type: "text", dir: "auto", value: String(value), ...more });
  box.addEventListener("input", () => typed(box.value));
  return box;
}

/** @type {(value: string, typed: (text: string) => void) => HTMLTextAreaElement} */
export function textBox(value, typed) {
  const box = el("textarea", { dir: "auto", rows: "3" }, value);
  box.addEventListener("input", () => typed(box.value));
  return box;
}

/** An entry on each line. @type {(entries: string[], typed: (entries: string[]) => void) => HTMLTextAreaElement} */
export const listBox = (entries, typed) =>
  textBox(entries.join("\n"), (text) => typed(text.trim() ? text.trimEnd().split("\n") : []));

/** @type {(options: Record<string, string>, value: string, chosen: (id: string) => void) => HTMLSelectElement} */
export function menu(options, value, chosen) {
  const entries = Object.entries(options).map(([id, label]) => el("option", { value: id }, label));
  const select = Object.assign(el("select", {}, ...entries), { value });
  select.addEventListener("change", () => chosen(select.value));
  return select;
}

/** @param {(Node | string)[]} children */
export const row = (...children) => el("div", { class: "line" }, ...children);

/** @param {(Node | string)[]} children */
export const hint = (...children) => el("p", { class: "caption" }, ...children);

/** Fill an element afresh. The control of the same name as before has the focus and the caret.
 * @param {HTMLElement} element @param {(Node | string)[]} children */
export function refill(element, ...children) {
  const { activeElement } = /** @type {ShadowRoot} */ (element.getRootNode());
  const before = /** @type {HTMLInputElement} */ (element.contains(activeElement) && activeElement);
  /** @param {Element} control */
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const { scrollTop } = element;
  element.replaceChildren(...children);
  element.scrollTop = scrollTop;
  if (!before) return;
  const controls = [...element.querySelectorAll(before.tagName)];
  const after = /** @type {HTMLInputElement} */ (
    controls.find((each) => nameOf(each) === nameOf(before))
  );
  after?.focus({ preventScroll: true });
  if (typeof before.selectionStart === "number")
    after?.setSelectionRange(before.selectionStart, before.selectionEnd);
}
