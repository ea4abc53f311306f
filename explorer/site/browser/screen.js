/** Putting what Python has drawn on the page: its HTML, and the picture in it. */

import { drawInto, endDrawing } from "../../figures/static/mount.js";

/**
 * @typedef {object} Picture
 * @property {Uint8Array} envelope
 * @property {Omit<import("../../figures/static/mount.js").Delivery["label"], "palette" | "presenter">} label
 * @property {import("../../figures/static/saving/page.js").Words} words
 * @property {boolean} isLive False for a worked example, which has no Python to answer it.
 *
 * @typedef {object} Screen As `draw` in `host/session.py` gives it.
 * @property {string} html
 * @property {string} title
 * @property {import("./address.js").Mirror} mirror
 * @property {boolean} isPresenting
 * @property {Picture} [picture]
 * @property {Parameters<typeof import("../../figures/static/report/store.js").keepGuess>[0]} [guess]
 * @property {import("../../figures/static/homework/sheet.js").Data} [sheet]
 * @property {[string, Uint8Array<ArrayBuffer>]} [fileToSave]
 * @property {boolean} isWorking
 * @property {boolean} isLatest Whether it answers every event that has been sent.
 */

const palette = JSON.parse(document.getElementById("palette")?.textContent ?? "");

/** Fields whose words have been typed and not yet sent. @type {WeakSet<Element>} */
export const unsent = new WeakSet();

/** Whether Python knows nothing of this attribute. @param {string} name @param {Element} element */
function isTheBrowsers(name, element) {
  if (name === "value") return unsent.has(element);
  return name === "open" || (name === "style" && element.matches(".sheet"));
}

/** Elements that stay as they were keep their focus, their caret and their place.
 * @param {string} html */
export function showHtml(html) {
  const { Idiomorph } = /** @type {any} */ (globalThis);
  Idiomorph.morph(document.getElementById("page"), html, {
    morphStyle: "innerHTML",
    callbacks: {
      /** An element that is marked "own" is filled by JavaScript. @param {Node} node */
      beforeNodeMorphed: (node) => !(node instanceof HTMLElement && "own" in node.dataset),
      /** @param {string} name @param {Element} element */
      beforeAttributeUpdated: (name, element) => !isTheBrowsers(name, element),
    },
  });
}

/** @type {{root: HTMLElement, envelope: Uint8Array, label: string} | null} */
let drawn = null;

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} */
const areEqual = (one, other) =>
  one.length === other.length && one.every((byte, at) => byte === other[at]);

/** A picture that has not changed is left alone, as it may be playing.
 * @param {Screen} screen @param {(values: Record<string, string>) => void} choose */
export async function showPicture({ picture, isPresenting }, choose) {
  const root = /** @type {HTMLElement | null} */ (document.querySelector("#view .figure"));
  if (drawn && drawn.root !== root) endDrawing(drawn.root);
  if (!root || !picture) {
    drawn = null;
    return;
  }
  const { envelope } = picture;
  const label = { ...picture.label, presenter: isPresenting };
  const last = drawn;
  drawn = { root, envelope, label: JSON.stringify(label) };
  if (last?.root === root && last.label === drawn.label && areEqual(last.envelope, envelope))
    return;
  // The figure is empty for a moment. Were the page to shrink with it, it would scroll to its top.
  document.body.style.minHeight = `${document.body.offsetHeight}px`;
  await drawInto(root, {
    envelope,
    label: { ...label, palette },
    send: picture.isLive ? choose : null,
    load: (path) => import(`../../${path}`),
  });
  document.body.style.minHeight = "";
}
