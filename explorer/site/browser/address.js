/** The address bar and the history, kept in agreement with the page.
 *
 * A link, a reload, Back and Forward *arrive* with a whole address. After any other event the bar
 * mirrors Python's values. A new page, tab or lesson step is a new entry of the history.
 */

import { onHold, withHeld } from "../../figures/static/link.js";

/**
 * @typedef {import("../../figures/static/link.js").Stamped & {page: string, place: string,
 *   tabName: string, tooLong: Record<string, string>, carried: Record<string, string>}} Mirror
 */

/** @type {Mirror | null} */
let shown = null;
let isArriving = false; // The answer to an arrival belongs in the entry that it came from.
let timer = 0;

/** The page's path and the values of an address within the site, or null. @param {string} href */
export function placeOf(href) {
  const url = new URL(href);
  if (!`${url.origin}${url.pathname}`.startsWith(document.baseURI)) return null;
  const within = url.pathname.slice(new URL(document.baseURI).pathname.length);
  const path = within.replace(/\/?(index\.html)?$/, "");
  return { path, values: Object.fromEntries(url.searchParams) };
}

/** The event that opens the history's present entry. */
export function arrival() {
  isArriving = true;
  const { path = "", values } = placeOf(location.href) ?? {};
  return { do: "arrive", path, values: { ...values, ...history.state?.tooLong } };
}

/** At a click that leads to this page, add the entry that Python's answer will fill.
 * Safari's Back passes over an entry that comes ten seconds after its click, as on a slow line.
 * @param {string | undefined} path */
export function setOutFor(path) {
  if (isArriving || path === shown?.page) return;
  isArriving = true;
  history.pushState(history.state, "", location.href);
}

/** Python's values, with those that the picture has changed since. */
export function currentValues() {
  return shown ? withHeld(shown) : new URLSearchParams();
}

/** @param {Mirror} mirror @param {"pushState" | "replaceState"} how */
function write({ page, place, tooLong }, how) {
  const values = currentValues();
  if (new URLSearchParams(location.search).get("embed")) values.set("embed", "true");
  const url = new URL(page ? `${page}/` : ".", document.baseURI);
  url.search = values.toString().replaceAll("%2C", ",");
  history[how]({ place, tooLong }, "", url);
}

/** Put what the picture has stepped to into the open entry, if it is the picture's. */
export function writeSteps() {
  clearTimeout(timer);
  timer = 0;
  if (shown && !isArriving && shown.place === history.state?.place) write(shown, "replaceState");
}

/** @param {Mirror} mirror */
export function follow(mirror) {
  const isNewPlace = !isArriving && mirror.place !== history.state?.place;
  if (isNewPlace) writeSteps();
  if (mirror.page !== shown?.page || isNewPlace) scrollTo(0, 0);
  [shown, isArriving] = [mirror, false];
  write(mirror, isNewPlace ? "pushState" : "replaceState");
}

// Browsers limit how often the address may be rewritten.
onHold(() => {
  timer ||= window.setTimeout(writeSteps, 300);
});
