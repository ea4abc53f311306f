/** Vectors, each a strip of coloured cells. They may differ in length. */

import { pixels } from "../drawing/heatmap.js";
import { fit, label, measure } from "../drawing/marks.js";
import { clamp, exact, fixed, largestSize, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{name: string, values: Float32Array, colour: string}} Strip
 * @typedef {{strips: Strip[], shared: boolean}} Strips
 */

/** @type {import("../slots.js").Layout<Strips>} */
export function layout({ strips, shared }, { width, height }, theme) {
  const { rem } = theme;
  const pitch = clamp(height / strips.length, 1.2 * rem, 2.8 * rem);
  const size = Math.min(0.8 * pitch, rem);
  const names = Math.max(...strips.map(({ name }) => measure(name, size, theme, true)));
  const left = names && Math.min(names + 8, 0.42 * width);
  const limits = strips.map(({ values }) => largestSize(values));
  const w = width - left - 2;

  /** @type {Mark[]} */
  const marks = [];
  for (const [row, { name, values, colour }] of strips.entries()) {
    const scale = theme.signedScale(shared ? Math.max(...limits) : limits[row]);
    const box = { x: left, y: (row + 0.12) * pitch, w, h: 0.76 * pitch };
    const [y, ink, cell] = [(row + 0.5) * pitch, theme.colour(colour), w / values.length];
    const style = /** @type {const} */ ({ align: "right", bold: colour !== "text" });
    marks.push(
      label(left - 6, y, fit(name, left - 6, size, theme), size, ink, style),
      { kind: "pixels", ...box, image: pixels(1, values.length, (_, i) => values[i], scale) },
      { kind: "rect", ...box, stroke: style.bold ? ink : theme.border, width: style.bold ? 2 : 1 },
    );
    const whole = values.every(Number.isInteger);
    for (const i of cell > (whole ? 0.9 : 2.7) * size ? range(values.length) : []) {
      const [x, text] = [left + (i + 0.5) * cell, fixed(values[i], whole ? 0 : 2)];
      marks.push(label(x, y, text, 0.92 * size, scale.ink(values[i]), { align: "center" }));
    }
  }
  return {
    height: Math.floor(strips.length * pitch),
    marks,
    hit(x, y) {
      const row = Math.floor(y / pitch);
      const column = Math.floor(((x - left) / w) * (strips[row]?.values.length ?? 0));
      if (!(row in strips && column in strips[row].values)) return null;
      return {
        row,
        column,
        tip: `${strips[row].name}[${column}] = ${exact(strips[row].values[column])}`,
      };
    },
  };
}

/** @type {import("../slots.js").Numbers<Strips>} */
export const numbers = ({ strips }) => [
  ["vector", ...range(Math.max(...strips.map(({ values }) => values.length)))],
  ...strips.map(({ name, values }) => [name, ...values]),
];
