/** Draws nothing: it keeps the browser's address equal to the page's controls. */

import { setMirror } from "../link.js";

/** @type {(root: HTMLElement, input: import("../mount.js").Input<import("../link.js").Mirror>) => void} */
export function draw(_, { page, data }) {
  setMirror(page, data);
}
