/** An unseen part of every page, which has the page run again when there is news. */

import { el } from "../dom.js";
import { dropAll, news, tray } from "./sending.js";

/**
 * @typedef {object} Component
 * @property {{key: string, asksAboutFrame: boolean}} data
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const otherTabs = new BroadcastChannel(new URL("uploads", document.baseURI).pathname);

/** Null between two pages. @type {Component | null} */
let present = null;
let isRunOwed = false;
let knownKey = "";

function runPage() {
  isRunOwed = !present;
  present?.setTriggerValue("news", true);
}

news.addEventListener("arrived", runPage);
otherTabs.addEventListener("message", runPage);

// A restarted server knows none of the page's controls until it has run the page, and so would
// pass over the first click.
const CONNECTION = "data-test-connection-state";
new MutationObserver(() => {
  if (document.querySelector(`[${CONNECTION}=CONNECTED]`)) runPage();
}).observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });

function isInAnotherSitesFrame() {
  try {
    return top?.origin !== origin;
  } catch {
    return true; // Another site's window may not be looked at.
  }
}

/** @param {Component} component */
export function mount(component) {
  const { data, parentElement } = component;
  present = component;
  // The key changes when the visitor has everything forgotten.
  if (knownKey && knownKey !== data.key) {
    dropAll();
    otherTabs.postMessage("forgotten");
  }
  knownKey = data.key;
  if (data.asksAboutFrame && isInAnotherSitesFrame()) component.setTriggerValue("framed", true);
  else if (isRunOwed) runPage();

  // The tray stands outside the app, where the theme does not reach.
  const theme = getComputedStyle(parentElement.host);
  for (const name of ["font", "text-color", "background-color", "border-color", "primary-color"]) {
    tray.style.setProperty(`--st-${name}`, theme.getPropertyValue(`--st-${name}`));
  }
  if (!parentElement.querySelector("span")) {
    parentElement.append(el("span", { "data-drawings": "1" }));
  }
  return () => {
    if (present === component) present = null;
  };
}
