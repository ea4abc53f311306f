/** Keeps the browser's address equal to the page's controls, and fills the page's corner. */

import { el } from "./dom.js";
import { closeDrawer, drawerButton } from "./drawer.js";
import { currentValues, setMirror } from "./link.js";
import { meaningTip } from "./meanings.js";
import { saver } from "./saving/dialog.js";

/**
 * @typedef {import("./link.js").Mirror & import("./saving/dialog.js").Contents &
 *   {settings: Record<string, string>, session: string, hasText: boolean}} Data
 */

let session = "";

// The server waits a lesson's length for a sleeping phone. A closed tab will not be back.
addEventListener("pagehide", ({ persisted }) => {
  if (session && !persisted)
    navigator.sendBeacon(new URL("figures/leave", document.baseURI), session);
});

/** A server that has restarted can then tell this browser that its text is gone.
 * @param {boolean} hasText */
function rememberText(hasText) {
  const path = new URL(".", document.baseURI).pathname;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a class lacks.
  document.cookie = `explorer_had_text=${Number(hasText)}; path=${path}; samesite=lax`;
}

/** On a phone, the tab that a link opens may lie beyond the edge of its bar. */
function revealTab() {
  const tab = document.querySelector("[role=tab][aria-selected=true]");
  const bar = tab?.closest("[role=tablist]");
  if (!tab || !bar) return;
  const [own, room] = [tab.getBoundingClientRect(), bar.getBoundingClientRect()];
  if (own.right > room.right) bar.scrollLeft += own.left - room.left - (room.width - own.width) / 2;
}

/** @type {(root: HTMLElement, input: import("./mount.js").Input<Data>) => void} */
export function draw(root, input) {
  const { page, data, isStaged, signal } = input;
  setMirror(page, data);
  session = data.session;
  rememberText(data.hasText);
  revealTab();
  function caption() {
    const stepped = currentValues();
    const settings = Object.entries(data.settings).map(([name, drawnWith]) => {
      const value =
        stepped.get(name) === (data.values[name] ?? null) ? drawnWith : stepped.get(name);
      const untold =
        !value ||
        (["0", "-1"].includes(value) && !stepped.has(name)) ||
        data.caption.includes(`“${value}”`);
      return !untold ? `${name}=${value.length > 90 ? `${value.slice(0, 90)}…` : value}` : "";
    });
    return `${data.caption} Settings: ${settings.filter(Boolean).join(", ")}.`;
  }
  if (!root.children.length) root.append(el("span"), el("span"));
  const [forSaving, forOthers] = root.children;
  // An open dialog outlives a rerun, such as the end of a job.
  if (!root.querySelector("dialog[open]")) forSaving.replaceChildren(...saver(input, caption));
  if (!isStaged) closeDrawer();
  forOthers.replaceChildren(isStaged ? drawerButton(signal) : "", meaningTip(signal));
}
