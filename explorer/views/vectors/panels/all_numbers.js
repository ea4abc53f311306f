/** One long vector, written out in lines like a text. */

import { numberCell } from "../../../figures/static/drawing/number_cells.js";
import { exact } from "../../../figures/static/numbers.js";

/** @typedef {{values: Float32Array, limit: number}} AllNumbers */

/** @type {import("../../../figures/static/slots.js").Layout<AllNumbers>} */
export function layout({ values, limit }, { width, height }, theme) {
  const across = Math.min(10, Math.floor(width / (2.7 * theme.rem)));
  const lines = Math.ceil(values.length / across);
  const [w, h] = [width / across, Math.max(height / lines, 1.3 * theme.rem)];
  const style = { size: Math.min(w / 3.1, 0.62 * h), digits: 2, scale: theme.signedScale(limit) };
  const marks = Array.from(values).flatMap((value, i) => {
    const box = { x: (i % across) * w, y: Math.floor(i / across) * h, w, h };
    return numberCell(box, value, style, theme);
  });
  return {
    height: Math.floor(lines * h),
    marks,
    hit(x, y) {
      const row = Math.floor(y / h) * across + Math.floor(x / w);
      return row in values ? { row, tip: `number ${row + 1}: ${exact(values[row])}` } : null;
    },
  };
}
