/** A box that is dragged over a map. Its words are projected afresh, or its passages are listed. */

import { button } from "../dom.js";
import { range } from "../numbers.js";
import { asText } from "./camera.js";

/** @typedef {import("../panels/point_map.js").Input} Input */

const MOST_ISOLATED = 300; // More would not fit in an address.

/** `choose_selection` finds the same in Python.
 * @type {(xy: Float32Array, edges: number[]) => number[]} */
const dotsWithin = (xy, [left, top, right, bottom]) =>
  range(xy.length / 2).filter(
    (i) =>
      xy[2 * i] >= left && xy[2 * i] <= right && xy[2 * i + 1] >= top && xy[2 * i + 1] <= bottom,
  );

/** The dots in the box that the address holds. @param {Input} input */
export function selectionOf({ data, link }) {
  const box = data.selecting === "list" ? link.numbers("box") : [];
  return box[4] === data.stamp ? dotsWithin(data.xy, box) : [];
}

/** Python hears even of a list, so that it can offer the whole texts as a file.
 * @param {Input} input @param {number[]} edges */
export function select({ data, link }, edges) {
  if (data.selecting === "list") return link.commit({ box: asText([...edges, data.stamp]) });
  const words = dotsWithin(data.xy, edges).map((dot) => data.texts[dot]);
  if (words.length) link.commit({ only: words.slice(0, MOST_ISOLATED).join(" "), camera: "" });
}

/** @param {Input} input @param {import("./camera.js").Camera} camera */
export function selectButton({ data }, camera) {
  const selector = button("Select", () => {
    camera.selecting = !camera.selecting;
    selector.ariaPressed = String(camera.selecting);
  });
  const aim =
    data.selecting === "list"
      ? "list what lies in it"
      : `project its words afresh, up to ${MOST_ISOLATED}`;
  selector.title = `Drag a box to ${aim}. Shift-drag does too.`;
  return selector;
}
