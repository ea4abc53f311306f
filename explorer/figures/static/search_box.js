/** The search box in the menu bar. Python writes it and its suggestions (`finder/listing.py`). */

import { fromMarkup } from "./dom.js";

const BOX = ".finder input";
const INDEX_BOX = ":is(.st-key-index-box, #index-box) input";
const TAKES_TEXT =
  "textarea, [contenteditable], input:not([readonly], [type=checkbox], [type=radio], [type=range], [type=file])";
const UNREACHABLE = "The search cannot be reached just now.";

/** @type {(selector: string) => HTMLInputElement | null} */
const find = (selector) => document.querySelector(selector);

/** @param {(Node | string)[]} content */
const suggest = (...content) => find(".finder .suggestions")?.replaceChildren(...content);

function empty() {
  find(BOX)?.form?.reset();
  suggest();
}

const close = () => find(".finder :focus")?.blur();

/** The key / goes to the box, unless it is being typed. @param {KeyboardEvent} event */
function focusOnSlash(event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  const isModified = event.metaKey || event.ctrlKey !== event.altKey; // AltGr counts as both.
  if (event.key !== "/" || isModified || target.matches(TAKES_TEXT)) return;
  if (target.closest("dialog, [role=dialog]")) return;
  const box = find(INDEX_BOX) ?? find(BOX);
  event.preventDefault();
  box?.focus();
  box?.select();
}

/** Down and Up go from a box through its hits. @param {KeyboardEvent} event */
function walk(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isInBar = Boolean(target.closest(".finder"));
  if (isInBar && event.key === "Escape") return close();
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const selector = isInBar ? `${BOX}, .finder a` : `${INDEX_BOX}, .index .hits a`;
  if (!direction || !target.matches(selector)) return;
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  event.preventDefault();
  stops[stops.indexOf(target) + direction]?.focus();
}

/**
 * @param {(query: string) => Promise<string>} ask Gives the markup of the suggestions.
 * @param {(query: string) => void} openIndex
 */
export function offerSearch(ask, openIndex) {
  addEventListener("input", async ({ target }) => {
    const box = find(BOX);
    if (!box || target !== box) return;
    const query = box.value;
    if (!query.trim()) return suggest();
    const content = await ask(query).then(fromMarkup, () => [UNREACHABLE]);
    // A later answer may be on its way, or the visitor already among the suggestions.
    if (box.value === query && !find(".suggestions :focus")) suggest(...content);
  });
  addEventListener("submit", (event) => {
    const box = find(BOX);
    if (!box || event.target !== box.form) return;
    event.preventDefault();
    openIndex(box.value.trim());
    close();
  });
  addEventListener("click", ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a.onward-link");
    link?.closest("dialog")?.close();
    if (link) setTimeout(close); // Once the host has followed it.
  });
  addEventListener("focusout", ({ target, relatedTarget }) => {
    const form = /** @type {Element} */ (target).closest?.(".finder");
    const staysInside = form?.contains(/** @type {Node | null} */ (relatedTarget));
    if (form && !staysInside && document.hasFocus()) empty();
  });
  // Safari gives a clicked link no focus, so the suggestions would close under the pointer.
  addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".suggestions")) event.preventDefault();
  });
  addEventListener("keydown", focusOnSlash);
  addEventListener("keydown", walk);
}
