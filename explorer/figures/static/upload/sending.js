/**
 * Files on their way to the server (`ui/server/receiving.py`), and the tray that shows them.
 *
 * Both belong to the tab and not to a box. A box leaves the screen with its page or its popover,
 * and the files must go on.
 */

import { button, el } from "../dom.js";

/**
 * @typedef {object} Destination
 * @property {string} kind What the files are to become, such as "text".
 * @property {string} key The secret that lets this tab add to its visitor's belongings.
 * @property {number} mostBytes
 * @property {number} mostFiles
 */

const LOST = "The connection was lost, or the file could not be opened.";

export const tray = el("div", { class: "upload-tray", role: "status" });
document.body.append(tray);

/** It says "arrived" when the server has taken some files. */
export const news = new EventTarget();

/** A way to drop each row of the tray. @type {Set<() => void>} */
const drops = new Set();
/** Files arrive in the order in which they were chosen, since later ones replace earlier ones.
 * @type {Map<string, Promise<unknown>>} */
const lastOfKind = new Map();

addEventListener("beforeunload", (event) => {
  if (tray.querySelector("progress")) event.preventDefault(); // The browser asks first.
});

export function dropAll() {
  for (const drop of drops) drop();
}

/** @param {number} bytes */
export const megabytes = (bytes) => `${Number((bytes / 1e6).toFixed(1))} MB`;

/** @type {(files: File[], to: Destination) => Promise<void>} */
export async function send(files, to) {
  const name = files.length === 1 ? files[0].name : `${files.length} files`;
  const words = el("span", {}, "Sending ", el("bdi", {}, name));
  const bar = el("progress", { value: "0", "aria-label": `Sending ${name}` });
  const share = el("span", { class: "share" }, "0%");
  const row = el("div", { class: "transfer" }, words, bar, share, button("Cancel", drop));
  const life = new AbortController();

  function drop() {
    life.abort();
    row.remove();
    drops.delete(drop);
  }

  /** @param {number} done */
  function show(done) {
    bar.value = done;
    share.textContent = `${Math.floor(100 * done)}%`;
  }

  drops.add(drop);
  tray.append(row);
  let problem = excess(files, to);
  if (!problem) {
    const earlier = lastOfKind.get(to.kind) ?? Promise.resolve();
    const posted = earlier.then(() => post(files, to, show, life.signal));
    lastOfKind.set(to.kind, posted);
    problem = await posted;
  }
  if (problem) {
    words.replaceChildren(el("bdi", {}, name), ` did not arrive. ${problem}`);
    row.replaceChildren(words, button("Close", drop));
    row.role = "alert";
  } else {
    drop();
    news.dispatchEvent(new Event("arrived"));
  }
}

/** Why the server would refuse these, said before they have travelled.
 * @type {(files: File[], to: Destination) => string} */
function excess(files, { mostBytes, mostFiles }) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > mostBytes) return `That is ${megabytes(size)}; the limit is ${megabytes(mostBytes)}.`;
  return files.length > mostFiles ? `The limit is ${mostFiles} files.` : "";
}

/** Gives what went wrong, or "". `fetch` would not tell how much has been sent.
 * @type {(files: File[], to: Destination, show: (done: number) => void, signal: AbortSignal)
 *   => Promise<string> | string} */
function post(files, { kind, key }, show, signal) {
  if (signal.aborted) return LOST;
  const form = new FormData();
  for (const file of files) form.append("files", file);
  const request = new XMLHttpRequest();
  request.open("POST", new URL(`figures/upload/${kind}`, document.baseURI));
  request.setRequestHeader("X-Upload-Key", key);
  request.upload.addEventListener("progress", ({ loaded, total }) => show(loaded / total));
  signal.addEventListener("abort", () => request.abort());
  request.send(form);
  return new Promise((resolve) => {
    request.addEventListener("loadend", () => resolve(problemOf(request)));
  });
}

/** @param {XMLHttpRequest} request */
function problemOf(request) {
  if (request.status === 204) return "";
  if (request.status === 0) return LOST;
  // The app answers in plain sentences, and a proxy with a page of its own.
  const isSentence = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return isSentence ? request.responseText : `The server answered with error ${request.status}.`;
}
