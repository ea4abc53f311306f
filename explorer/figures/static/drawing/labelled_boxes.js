/** Words and numbers in boxes, the wires between them, and the box that the pointer is in. */

import { exact, fixed } from "../numbers.js";
import { arrowhead, CENTRED, fit, inside, label, snug } from "./marks.js";

/**
 * @typedef {import("./marks.js").Box} Box
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./theme.js").Theme} Theme
 * @typedef {{box: Box} & import("./stage.js").Hit} Spot
 */

/** A word on a tint of `colour`. A `solid` one is filled with it.
 * @param {Box} box @param {string} text @param {Theme} theme
 * @param {{size: number, colour: string, solid?: boolean, outlined?: boolean}} style
 * @returns {Mark[]} */
export function wordBox(box, text, theme, { size, colour, solid, outlined }) {
  const ink = solid ? theme.background : theme.text;
  const shown = fit(text, box.w - 2, size, theme);
  /** @type {Mark[]} */
  const marks = [{ kind: "rect", ...box, fill: colour, radius: 6, alpha: solid ? 1 : 0.16 }];
  if (outlined) marks.push({ kind: "rect", ...box, stroke: colour, width: 3, radius: 6 });
  marks.push(label(box.x + box.w / 2, box.y + box.h / 2 + 1, shown, size, ink, CENTRED));
  return marks;
}

/** Numbers side by side, or one under another, each on its colour.
 * @param {Box} box @param {ArrayLike<number>} values @param {Theme} theme
 * @param {{name: string, scale: import("./theme.js").Scale, alpha?: number, down?: boolean}} style
 * @returns {{marks: Mark[], spots: Spot[]}} */
export function numberBoxes(box, values, theme, { name, scale, alpha = 1, down = false }) {
  const w = down ? box.w : box.w / values.length;
  const h = down ? box.h / values.length : box.h;
  const size = snug("−0.00", w - 5, Math.min(0.66 * h, 1.35 * theme.rem), theme);
  /** @type {Mark[]} */
  const marks = [];
  const spots = Array.from(values, (value, i) => {
    const cell = { x: box.x + (down ? 0 : i * w), y: box.y + (down ? i * h : 0), w, h };
    const inner = { x: cell.x + 1, y: cell.y + 1, w: w - 2, h: h - 2 };
    const ink = alpha < 1 ? theme.text : scale.ink(value);
    marks.push(
      { kind: "rect", ...inner, fill: scale.colour(value), radius: 3, alpha },
      label(cell.x + w / 2, cell.y + h / 2 + 1, fixed(value), size, ink, { ...CENTRED, alpha }),
    );
    return { box: cell, tip: `${name}, number ${i + 1}: ${exact(value)}` };
  });
  return { marks, spots };
}

/** An S-shaped wire that leaves and arrives level, or with `upright`, plumb.
 * @type {(from: number[], to: number[], head: number, upright?: boolean) => string} */
export function wire([x0, y0], [x, y], head, upright = false) {
  const [mx, my] = [(x0 + x) / 2, (y0 + y) / 2];
  const [first, last] = upright ? [`${x0} ${my}`, [x, my]] : [`${mx} ${y0}`, [mx, y]];
  return `M${x0} ${y0}C${first} ${last.join(" ")} ${x} ${y}${arrowhead(last, [x, y], head)}`;
}

/** @type {(spots: Spot[]) => (x: number, y: number) => import("./stage.js").Hit | null} */
export const hitAmong = (spots) => (x, y) => {
  const spot = spots.find(({ box }) => inside(box, x, y));
  return spot ? { tip: spot.tip, row: spot.row, column: spot.column } : null;
};
