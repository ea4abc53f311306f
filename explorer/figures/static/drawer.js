/** On the stage, the menu and the controls wait in a drawer. `ui/styles/stage.css` moves them. */

import { button } from "./dom.js";
import { isKeptBy } from "./keys.js";

const page = document.documentElement;

/** @param {AbortSignal} signal */
export function drawerButton(signal) {
  const handle = button("Controls", () => setOpen(!page.hasAttribute("data-drawer")));
  handle.title = "Show or hide the controls (O)";

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    page.toggleAttribute("data-drawer", isOpen);
    handle.ariaPressed = String(isOpen);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isModified = event.altKey || event.ctrlKey || event.metaKey;
    if (event.key === "o" && !isModified && !isKeptBy(target, event.key)) handle.click();
  }

  setOpen(page.hasAttribute("data-drawer"));
  addEventListener("keydown", press, { signal });
  return handle;
}

export function closeDrawer() {
  page.removeAttribute("data-drawer");
}
