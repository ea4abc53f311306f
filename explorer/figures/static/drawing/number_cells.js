/** Numbers in coloured cells, large enough to read from the back of a room. */

import { fixed } from "../numbers.js";
import { label } from "./marks.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./marks.js").Box} Box
 * @typedef {import("./theme.js").Theme} Theme
 */

/** @type {(value: number, digits: number) => string} */
export const written = (value, digits) =>
  digits ? fixed(value, digits) : Math.round(value).toLocaleString("en").replace("-", "−");

/**
 * @param {Box} box
 * @param {number} value
 * @param {{size: number, digits: number, scale: import("./theme.js").Scale | null,
 *   text?: string}} style
 * @param {Theme} theme
 * @returns {Mark[]}
 */
export function numberCell({ x, y, w, h }, value, { size, digits, scale, text }, theme) {
  const gap = Math.min(2, 0.04 * w);
  const inner = { x: x + gap, y: y + gap, w: w - 2 * gap, h: h - 2 * gap };
  const ink = scale?.ink(value) ?? theme.text;
  return [
    { kind: "rect", ...inner, fill: scale?.colour(value) ?? theme.panel, radius: 5 },
    label(x + w / 2, y + h / 2 + 1, text ?? written(value, digits), size, ink, { align: "center" }),
  ];
}
