/** A term's meaning, on a hover, a tap or the focus. `lessons/glossary.py` marks the terms. */

import { el, placeTip } from "./dom.js";

/** @param {AbortSignal} signal */
export function meaningTip(signal) {
  const tip = el("div", { class: "tip", role: "status", hidden: "" });

  /** @param {Event} event */
  function show({ target }) {
    const meaning = target instanceof HTMLElement && target.dataset.meaning;
    tip.hidden = !meaning;
    if (!meaning) return;
    tip.textContent = meaning;
    const { left, bottom } = target.getBoundingClientRect();
    placeTip(tip, left - 14, bottom + tip.offsetHeight + 18); // Below the term.
  }

  for (const type of ["pointerover", "focusin"]) addEventListener(type, show, { signal });
  return tip;
}
