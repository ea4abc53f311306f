/** The line in the page's corner that tells of downloads, of waiting, and of what has failed. */

import { button, el } from "../../figures/static/dom.js";

const element = /** @type {HTMLElement} */ (document.getElementById("status"));
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

/** @param {string} kind @param {(Node | string)[]} content */
function show(kind, ...content) {
  element.dataset.kind = kind;
  element.replaceChildren(...content);
}

const isAlarming = () => ["failure", "warning"].includes(element.dataset.kind ?? "");

/** The style sheet shows it only if it lasts. @param {string} words */
export function showWaiting(words) {
  if (!isAlarming() && element.textContent !== words) show("waiting", words);
}

/** @param {{label: string, size: number, received: number}} download */
export function showDownload({ label, size, received }) {
  if (isAlarming()) return;
  const bar = el("progress", { value: String(received / size), "aria-label": "Download" });
  show("waiting", `Downloading ${label}: ${megabytes(received)} of ${megabytes(size)} MB`, bar);
}

/** @param {string} words @param {() => void} retry */
export function showFailure(words, retry) {
  const again = button("Try again", () => {
    clear({ alarms: true });
    retry();
  });
  show("failure", words, again);
}

/** @param {string} words */
export function showWarning(words) {
  show(
    "warning",
    words,
    button("Close", () => show("")),
  );
}

/** A warning stays until it is closed. */
export function clear({ alarms = false } = {}) {
  if (element.dataset.kind === "waiting" || (alarms && element.dataset.kind === "failure"))
    show("");
}
