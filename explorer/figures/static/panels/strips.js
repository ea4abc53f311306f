/** Vectors, each a strip of coloured cells. They may differ in length. */

import { pixels } from "../drawing/heatmap.js";
import { fit, label, widest } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { clamp, exact, fixed, largestSize, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{name: string, values: Float32Array, colour: string}} Strip
 * @typedef {{strips: Strip[], shared: boolean}} Strips
 */

/** A strip's numbers, if its cells have room for them.
 * @type {(values: Float32Array, box: import("../drawing/marks.js").Box,
 *   scale: import("../drawing/theme.js").Scale, theme: import("../drawing/theme.js").Theme) => Mark[]} */
function cellNumbers(values, box, scale, theme) {
  const [cell, smallest] = [box.w / values.length, 0.7 * theme.rem];
  if (cell < smallest) return [];
  const digits = values.every(Number.isInteger) ? 0 : 2;
  const texts = Array.from(values, (value) => fixed(value, digits));
  const size = Math.min(cell / (widest(texts, 1, theme) + 0.4), 0.85 * box.h, 1.6 * theme.rem);
  if (size < smallest) return [];
  return texts.map((text, i) => {
    const [x, y] = [box.x + (i + 0.5) * cell, box.y + box.h / 2];
    return label(x, y, text, size, scale.ink(values[i]), { align: "center" });
  });
}

/** @type {import("../slots.js").Layout<Strips>} */
export function layout({ strips, shared }, { width, height }, theme) {
  const { rem } = theme;
  const pitch = clamp(height / strips.length, 1.2 * rem, (onPhone() ? 3 : 7.5) * rem);
  const titles = strips.map(({ name }) => name);
  const need = widest(titles, 1, theme, true);
  const tall = Math.min(0.8 * pitch, Math.max(0.36 * pitch, rem), 1.5 * rem);
  // Long names go above their strips, if there is the height for it.
  const above = need * tall > 0.3 * width && pitch > 2.6 * rem;
  const size = Math.min(tall, Math.max(((above ? 0.98 : 0.4) * width) / need, 0.8 * rem));
  const left = above || !need ? 1 : Math.min(need * size + 8, 0.5 * width);
  const limits = strips.map(({ values }) => largestSize(values));
  const w = width - left - 2;

  /** @type {Mark[]} */
  const marks = [];
  for (const [row, { name, values, colour }] of strips.entries()) {
    const scale = theme.signedScale(shared ? Math.max(...limits) : limits[row]);
    const top = above ? 1.35 * size : 0.1 * pitch;
    const box = { x: left, y: row * pitch + top, w, h: 0.9 * pitch - top };
    const [ink, bold] = [theme.colour(colour), colour !== "text"];
    const text = fit(name, above ? w : left - 6, size, theme, bold);
    marks.push(
      above
        ? label(left, box.y - 0.65 * size, text, size, ink, { bold })
        : label(left - 6, box.y + box.h / 2, text, size, ink, { align: "right", bold }),
      { kind: "pixels", ...box, image: pixels(1, values.length, (_, i) => values[i], scale) },
      { kind: "rect", ...box, stroke: bold ? ink : theme.border, width: bold ? 2 : 1 },
      ...cellNumbers(values, box, scale, theme),
    );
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
