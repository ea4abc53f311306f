/** The end of a run: the page's corner, and the address as the run has left it. */

import { el } from "./dom.js";
import { closeDrawer, drawerButton } from "./drawer.js";
import { amend, currentValues } from "./history.js";
import { meaningTip } from "./meanings.js";
import { reporter } from "./report/dialog.js";
import { keepGuess } from "./report/store.js";
import { saver, withSettings } from "./saving/dialog.js";
import { asHtml } from "./saving/page.js";

/**
 * @typedef {import("./history.js").Mirror & {hasText: boolean,
 *   figure: import("./saving/page.js").Words | null,
 *   guess: Parameters<typeof keepGuess>[0] | null}} Data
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

/** The figure's caption, with the settings as they stand after any stepping. @param {Data} data */
function captionOf({ figure, values }) {
  const stepped = currentValues();
  /** @type {[string, string][]} */
  const settings = Object.entries(figure?.settings ?? {}).map(([name, drawnWith]) => {
    const isUnmoved = stepped.get(name) === (values[name] ?? null);
    return [name, isUnmoved ? drawnWith : (stepped.get(name) ?? "")];
  });
  const told = settings.filter(
    ([name, value]) => stepped.has(name) || !["0", "-1"].includes(value),
  );
  return withSettings(figure?.caption ?? "", told);
}

/** Report, and Save if there is a figure. They outlive a rerun, and read its data from `latest`.
 * @type {(latest: () => Data, forget: () => void) => HTMLElement[]} */
function buttonsFor(latest, forget) {
  /** @type {import("./saving/dialog.js").Subject} */
  const subject = {
    get title() {
      return latest().figure?.title ?? "";
    },
    caption: () => captionOf(latest()),
    asHtml: (input) =>
      asHtml(/** @type {import("./saving/page.js").Words} */ (latest().figure), input),
  };
  return [...reporter(subject, forget), ...(latest().figure ? saver(subject) : [])];
}

/** @type {(root: HTMLElement, input: import("./mount.js").Input<Data>) => void} */
export function draw(root, input) {
  const { data, isStaged, signal, memory } = input;
  amend(data);
  session = data.session;
  rememberText(data.hasText);
  revealTab();
  if (data.guess) keepGuess(data.guess);
  if (!root.children.length) root.append(el("span"), el("span"));
  const [forSaving, forOthers] = root.children;
  const isForgotten = memory.data?.forgottenAt !== data.forgottenAt;
  memory.data = data;
  // An open dialog outlives a rerun, such as the end of a job.
  if (isForgotten || !root.querySelector("dialog[open]")) {
    const forget = () => input.link.send?.({ forget: "everything" });
    forSaving.replaceChildren(...buttonsFor(() => memory.data, forget));
  }
  if (!isStaged) closeDrawer();
  forOthers.replaceChildren(isStaged ? drawerButton(signal) : "", meaningTip(signal));
}
