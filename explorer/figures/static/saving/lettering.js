/** What a figure's panels write as HTML (titles, lists, tables, quotations), as marks for a file. */

import { CENTRED, label } from "../drawing/marks.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{left: number, top: number, right: number, bottom: number}} Edges
 * @typedef {Edges & {text: string}} Line
 */

const NOT_IN_THE_PICTURE = "svg, .bar, .choices, .stepper, .tip, .in-app";
const TINTED = ".panel :is(mark, .word, .swatch)";
const SLACK = 3; // Pixels by which a letter may overhang the box that holds it.

/** The part of the page in which an element's contents can be seen, as the rest is scrolled away.
 * @param {Element} element @returns {(box: Edges) => boolean} */
function sightOf(element) {
  /** @type {DOMRect[]} */
  const windows = [];
  /** @type {Element | null} */
  let outer = element;
  for (; outer?.closest(".panel"); outer = outer.parentElement) {
    if (getComputedStyle(outer).overflow !== "visible") windows.push(outer.getBoundingClientRect());
  }
  return (box) =>
    windows.every(
      ({ top, right, bottom }) =>
        box.top > top - SLACK && box.bottom < bottom + SLACK && box.right < right + SLACK,
    );
}

/** A text, broken where the browser broke it. Only the browser knows, so each letter is asked.
 * @type {(node: Text, isSeen: (box: Edges) => boolean) => Line[]} */
function linesOf(node, isSeen) {
  /** @type {Line[]} */
  const lines = [];
  const range = new Range();
  for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const box = [...range.getClientRects()].findLast(({ width }) => width > 0);
    if (!box) continue;
    const line = lines.at(-1);
    const goesOn = line && Math.abs(box.top - line.top) < box.height / 2;
    if (!isSeen(box)) {
      if (goesOn && !line.text.endsWith("…")) line.text = line.text.replace(/.$/u, "…");
    } else if (goesOn) {
      line.text += segment;
      line.left = Math.min(line.left, box.left); // Arabic and Hebrew run leftwards.
    } else {
      const { left, top, right, bottom } = box;
      lines.push({ left, top, right, bottom, text: segment });
    }
  }
  return lines;
}

/** @param {HTMLElement} root @returns {Generator<[Text, HTMLElement]>} With their parents. */
function* textsIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    const parent = node.parentElement;
    if (!parent?.closest(".panel") || parent.closest(NOT_IN_THE_PICTURE)) continue;
    if (node.data.trim()) yield [node, parent];
  }
}

/** The marks, placed from the corner of `root`, and the edges of each.
 * @param {HTMLElement} root @returns {{mark: Mark, top: number, bottom: number}[]} */
export function letteringOf(root) {
  const origin = root.getBoundingClientRect();
  /** @type {(mark: Mark, box: Edges) => {mark: Mark, top: number, bottom: number}} */
  const placed = (mark, box) => ({
    mark,
    top: box.top - origin.top,
    bottom: box.bottom - origin.top,
  });

  const tints = [...root.querySelectorAll(TINTED)].flatMap((element) => {
    if (element.closest(NOT_IN_THE_PICTURE)) return [];
    const fill = getComputedStyle(element).backgroundColor;
    return [...element.getClientRects()].filter(sightOf(element)).map((box) => {
      const corner = { x: box.left - origin.left, y: box.top - origin.top };
      return placed({ kind: "rect", ...corner, w: box.width, h: box.height, fill, radius: 4 }, box);
    });
  });
  const words = [...textsIn(root)].flatMap(([node, parent]) => {
    const { color, fontSize, fontWeight, opacity } = getComputedStyle(parent);
    const style = { bold: Number(fontWeight) >= 600, alpha: Number(opacity) };
    return linesOf(node, sightOf(parent)).map((line) => {
      const [x, y] = [line.left - origin.left, (line.top + line.bottom) / 2 - origin.top];
      return placed(label(x, y, line.text, Number.parseFloat(fontSize), color, style), line);
    });
  });
  const typed = [...root.querySelectorAll("input")].flatMap((field) => {
    const box = field.getBoundingClientRect();
    if (!field.closest(".panel td, .panel th") || !sightOf(field.parentElement ?? field)(box))
      return [];
    const { color, fontSize } = getComputedStyle(field);
    const [x, y] = [box.left + box.width / 2 - origin.left, box.top + box.height / 2 - origin.top];
    return [placed(label(x, y, field.value, Number.parseFloat(fontSize), color, CENTRED), box)];
  });
  return [...tints, ...words, ...typed];
}
