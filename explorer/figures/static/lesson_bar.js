/**
 * A lesson's Next and Previous (`ui/guide.py`), made to count every click.
 *
 * Streamlit takes two quick clicks on a button for one, so here they become links to a step. It
 * also empties the screen between two pages, so a copy of the bar stands in for that moment.
 */

const BAR = ".st-key-guide";

/** @type {MutationObserver | undefined} */
let watcher;

/** It listens on the document, so that `keys.js` can first turn a figure's frames instead.
 * @param {(stop: number) => void} openStep */
export function onTurn(openStep) {
  /** @param {MouseEvent} event */
  function turn(event) {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest(":is(.st-key-lesson-next, .st-key-lesson-previous) button");
    const bar = button?.closest(BAR);
    if (!(button && bar)) return;
    event.stopPropagation();
    const direction = button.closest(".st-key-lesson-next") ? 1 : -1;
    const stop = Number(new URLSearchParams(location.search).get("stop")) + direction;
    const steps = Number(bar.querySelector("div.guide")?.getAttribute("data-steps"));
    if (stop < 1 || stop > steps) return;
    if (!bar.hasAttribute("aria-hidden")) standInFor(bar);
    openStep(stop);
  }
  document.addEventListener("click", turn, { capture: true });
}

/** @param {Element} bar */
function standInFor(bar) {
  const copy = /** @type {HTMLElement} */ (bar.cloneNode(true));
  const { x, y, width } = bar.getBoundingClientRect();
  copy.ariaHidden = "true";
  copy.style.cssText = `position: fixed; left: ${x}px; top: ${y}px; width: ${width}px`;
  watcher?.disconnect();
  watcher = new MutationObserver(() => {
    const isBetweenPages = !document.querySelector(`${BAR}:not([aria-hidden]) button`);
    if (!(isBetweenPages && new URLSearchParams(location.search).has("lesson"))) copy.remove();
    else if (!copy.isConnected) document.querySelector(".stApp")?.append(copy);
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}
