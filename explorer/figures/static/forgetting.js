/** The browser's half of forgetting everything (the other half is `ui/session/forgetting.py`). */

import { removeAll } from "./report/store.js";

const KEY = "attention-explorer-forgotten-at";

/** When everything was last forgotten in this browser, by the server's clock. */
export function forgottenAt() {
  try {
    return Number(localStorage.getItem(KEY));
  } catch {
    return 0; // A browser that allows no storage has no report either.
  }
}

/** Empty the report once for each time that the server names. @param {number} time */
export function forgetUpTo(time) {
  if (time <= forgottenAt()) return;
  dispatchEvent(new Event(KEY));
  removeAll()
    .then(() => localStorage.setItem(KEY, String(time)))
    .catch(() => {}); // The report's dialog tells of a storage that fails.
}

/** @param {() => void} listener Called when another tab has forgotten everything. */
export function onForgottenElsewhere(listener) {
  addEventListener("storage", ({ key }) => key === KEY && listener());
}

/** @param {() => void} listener Called when this tab or another has forgotten everything. */
export function onForgotten(listener) {
  addEventListener(KEY, listener);
  onForgottenElsewhere(listener);
}
