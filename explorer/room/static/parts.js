/** What the phone, the lectern and the desk all draw with. */

import { el, fromMarkup } from "../../figures/static/dom.js";

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** Fill an element anew only if `cause` has changed, so that a focus or a half-typed word stays.
 * @type {(element: Element, cause: unknown, make: () => (Node | string)[]) => boolean} */
export function refill(element, cause, make) {
  const text = JSON.stringify(cause);
  if (drawnFrom.get(element) === text) return false;
  drawnFrom.set(element, text);
  element.replaceChildren(...make());
  return true;
}

/** @param {import("./line.js").Poll} poll */
export const questionOf = ({ words }) => el("h1", { class: "asked prose" }, ...fromMarkup(words));

/** The room's code, from the address of one of its own pages. */
export const codeInAddress = () => location.pathname.split("/room/").at(-1)?.split("/")[0] ?? "";
