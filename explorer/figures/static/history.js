/**
 * The browser's address and history, kept in agreement with the page by one rule each way.
 *
 * To Python: Back, Forward and a link each *arrive* with a whole address, under a new number.
 * From Python: a run's *mirror* is written only if it answers the latest arrival. It adds an entry
 * to the history when its place (the page, the tab and a lesson's step) is not the open entry's.
 *
 * The other half is `ui/session/address.py`.
 */

import { forgetUpTo, forgottenAt, onForgottenElsewhere } from "./forgetting.js";
import { onTurn } from "./lesson_bar.js";
import { onHold, withHeld } from "./link.js";
import { offerSearch } from "./search_box.js";

/**
 * @typedef {import("./link.js").Stamped & {page: string, place: string, tabName: string,
 *   tooLong: Record<string, string>, carried: Record<string, string>, arrival: string,
 *   isOpen: boolean, session: string, forgottenAt: number}} Mirror
 * `isOpen` is false while Streamlit has another page open than the one that the address leads to.
 * @typedef {{place?: string, tooLong?: Record<string, string>, forgottenAt?: number}} Entry
 */

/** @type {Mirror | null} */
let shown = null;
let awaited = ""; // The arrival that Python has not yet answered.
let isArriving = true; // The answer to an arrival belongs in the entry that it came from.
let timer = 0;
/** @type {(() => void) | null} */
let unmark = null;

// Streamlit would add entries of its own: two for a change of page, and one for a late message.
const pushState = history.pushState.bind(history);
history.pushState = () => {};

/** @returns {Entry} */
const openEntry = () => history.state ?? {};

const openPath = () => location.pathname.split("/").at(-1) ?? "";

/** Whether the open entry was made before everything was forgotten. */
const isForgotten = () => (openEntry().forgottenAt ?? Infinity) < forgottenAt();

/** @type {(path: string, values: Iterable<[string, string]>) => URL} */
function urlOf(path, values) {
  // Streamlit hides these from Python.
  const embedding = [...new URLSearchParams(location.search)].filter(isForEmbedding);
  const url = new URL(`./${path}`, document.baseURI);
  const query = new URLSearchParams([...values].filter((pair) => !isForEmbedding(pair)));
  for (const [name, value] of embedding) query.append(name, value);
  url.search = query.toString().replaceAll("%2C", ",");
  return url;
}

/** @param {[string, string]} parameter */
const isForEmbedding = ([name]) => name.startsWith("embed");

/** At a "popstate", Streamlit sends Python what is in the address bar. So for that moment the bar
 * also holds the arrival's number, and the values that are too long for an address. */
function markAddress() {
  if (unmark) return;
  const path = openPath();
  const entry = isForgotten() ? {} : openEntry();
  const values = isForgotten() ? [] : [...new URLSearchParams(location.search)];
  [awaited, isArriving] = [String(Math.random()), true];
  const unseen = Object.entries({ ...entry.tooLong, arrival: awaited });
  history.replaceState(entry, "", urlOf(path, [...values, ...unseen]));
  unmark = () => {
    unmark = null;
    history.replaceState(entry, "", urlOf(path, values));
  };
}

/** Have Python run the open entry's address. */
function arrive() {
  markAddress();
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Python's values, with those that figures have changed since. */
export function currentValues() {
  return shown ? withHeld(shown) : new URLSearchParams();
}

/** @type {(mirror: Mirror, put?: typeof pushState) => void} */
function write({ page, place, tooLong, ...mirror }, put = history.replaceState.bind(history)) {
  const entry = { place, tooLong, forgottenAt: Math.max(mirror.forgottenAt, forgottenAt()) };
  put(entry, "", urlOf(page, currentValues()));
}

/** Put what figures have stepped to into the open entry, if it is theirs. */
function writeSteps() {
  clearTimeout(timer);
  timer = 0;
  if (shown && !awaited && shown.place === openEntry().place) write(shown);
}

/** The mirror at the start of a run. @param {Mirror} mirror */
function follow(mirror) {
  forgetUpTo(mirror.forgottenAt);
  // A restarted server began from what Streamlit last remembered, which may be long out of date.
  const mustArrive = shown ? shown.session !== mirror.session : isForgotten();
  if (mustArrive) {
    shown = mirror;
    return arrive();
  }
  if (awaited && awaited !== mirror.arrival) return;
  const isNewPlace = !isArriving && mirror.place !== openEntry().place;
  if (isNewPlace) writeSteps();
  [shown, awaited, isArriving] = [mirror, "", false];
  write(mirror, isNewPlace ? pushState : undefined);
  if (!mirror.isOpen) arrive();
}

/** The mirror at the end of a run, which may have changed some values. @param {Mirror} mirror */
export function amend(mirror) {
  if (mirror.place === shown?.place && mirror.arrival === shown.arrival) follow(mirror);
}

/** @type {(path: string, values: [string, string][]) => void} */
function visit(path, values) {
  writeSteps();
  pushState({ forgottenAt: forgottenAt() }, "", urlOf(path, values));
  arrive();
}

/** @param {number} stop */
function openStep(stop) {
  const kept = carried().filter(([name]) => name !== "stop" && name !== "paused");
  visit(openPath(), [...kept, ["stop", String(stop)]]);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.composedPath()[0]).closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || opensElsewhere) return;
  const [path, query] = (link.getAttribute("href") ?? "").split("?");
  if (link.matches(".onward-link")) {
    event.preventDefault();
    const values = new URLSearchParams(query);
    const isWhole = values.has("lesson") || values.has("sheet");
    visit(path, [...values, ...(isWhole ? [] : carried())]);
  } else if (link.closest(".stPageLink") && query) {
    event.preventDefault();
    event.stopPropagation();
    visit(path, [...new URLSearchParams(query), ...carried()]);
  } else if (link.matches("[data-testid*=Nav]")) {
    // The menu's message may overtake an arrival, which then gets no answer.
    [awaited, isArriving] = ["", false];
  }
}

const carried = () => Object.entries(shown?.carried ?? {});

/** @param {string} query */
async function askForSuggestions(query) {
  const url = new URL("figures/suggestions", document.baseURI);
  const response = await fetch(url, { method: "POST", body: query });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

// Streamlit's listener comes between these two.
addEventListener("popstate", markAddress, { capture: true });
addEventListener("popstate", () => unmark?.());
// Except in Chromium, which calls a window's listeners in the order in which they were added.
window.navigation?.addEventListener("currententrychange", ({ navigationType }) => {
  if (navigationType !== "traverse") return;
  markAddress();
  setTimeout(() => unmark && arrive()); // A page that the browser had put away gets no "popstate".
});
addEventListener("click", followLink, { capture: true });
onTurn(openStep);
offerSearch(askForSuggestions, (query) => visit("index", [["q", query], ...carried()]));
onForgottenElsewhere(arrive);
// Browsers limit how often the address may be rewritten.
onHold(() => {
  timer ||= window.setTimeout(writeSteps, 300);
});

/** @type {(root: HTMLElement, input: import("./mount.js").Input<Mirror>) => void} */
export const draw = (_root, { data }) => follow(data);
