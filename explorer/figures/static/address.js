/** The end of a run: the page's corner, and the address as the run has left it. */

import { el } from "./dom.js";
import { closeDrawer, drawerButton } from "./drawer.js";
import { LessonButtons, resumption } from "./editor/corner.js";
import { amend, currentValues } from "./history.js";
import { meaningTip } from "./meanings.js";
import { reporter } from "./report/dialog.js";
import { keepGuess } from "./report/store.js";
import { saver, subjectOf } from "./saving/dialog.js";

/**
 * @typedef {import("./history.js").Mirror & {hasText: boolean,
 *   figure: import("./saving/page.js").Words | null,
 *   guess: Parameters<typeof keepGuess>[0] | null}} Data
 */

let session = "";
/** @type {import("./link.js").Link["send"]} The latest corner's, as each page has its own. */
let send = null;
const lessonButtons = new LessonButtons(
  (errands) => send?.({ errands: JSON.stringify(errands) }),
  new URL("figures/pictures/", document.baseURI),
);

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

/** Report, and Save if there is a figure. They outlive a rerun, and read its data from `latest`.
 * @type {(latest: () => Data, forget: () => void) => HTMLElement[]} */
function buttonsFor(latest, forget) {
  const subject = subjectOf({
    words: () => latest().figure,
    drawnFrom: () => latest().values,
    currentValues,
  });
  return [...reporter(subject, forget), ...(latest().figure ? saver(subject) : [])];
}

/** @type {(root: HTMLElement, input: import("./mount.js").Input<Data>) => void} */
export function draw(root, input) {
  const { data, isStaged, signal, memory } = input;
  amend(data);
  send = input.link.send;
  const loaded = performance.getEntriesByType("navigation")[0].name;
  const errands = session ? [] : resumption(data.page, loaded);
  if (errands.length) lessonButtons.send(errands);
  session = data.session;
  rememberText(data.hasText);
  revealTab();
  if (data.guess) keepGuess(data.guess);
  if (!root.children.length) root.append(el("span"), el("span"), el("span"));
  const [forLessons, forSaving, forOthers] = root.children;
  if (!forLessons.children.length) forLessons.append(lessonButtons.element);
  lessonButtons.show({ mirror: data, settings: data.figure?.settings });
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
