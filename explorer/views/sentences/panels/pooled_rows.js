/** Pooling as a sum on paper: a weight times a vector on each line, and the result under a rule. */

import { fit, label, widest } from "../../../figures/static/drawing/marks.js";
import { numberCell } from "../../../figures/static/drawing/number_cells.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { exact, fixed, largestSize, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{tokens: string[], known: Float32Array, weights: Float32Array, vectors: Float32Array,
 *   mean: Float32Array, unit: Float32Array, dimensions: number}} Data
 */

const RULE = 0.3; // The room above the result, in rows.

/** @param {Data} data Each token's vector, and then the two results. */
function rowsOf({ tokens, vectors, mean, unit }) {
  const rows = tokens.map((_, row) => vectors.subarray(row * mean.length, (row + 1) * mean.length));
  return [...rows, mean, unit];
}

/** @type {import("../../../figures/static/slots.js").Layout<Data>} */
export function layout(data, { width, height }, theme) {
  const { tokens, known, weights } = data;
  const { rem } = theme;
  const rows = rowsOf(data);
  const shown = onPhone() ? 3 : data.mean.length;
  const pitch = Math.min(height / (rows.length + 0.7 + RULE), onPhone() ? 2.2 * rem : height);
  const size = Math.min(Math.max(0.45 * pitch, 0.85 * rem), 1.7 * rem, width / 25);
  const names = Math.min(widest(tokens, size, theme, true) + 0.6 * size, 0.26 * width);
  const left = (onPhone() ? 0.5 : 0.42) * width; // Where the vectors begin.
  const cell = (width - left - 1.2 * size) / shown;
  const longest = left - names - 4.6 * size;
  /** @param {number} row */
  const top = (row) => (0.7 + row + (row < tokens.length ? 0 : RULE)) * pitch;
  /** @param {number} row */
  const middle = (row) => top(row) + pitch / 2;

  const heading = `Vector: ${shown} of ${data.dimensions} numbers`;
  /** @type {Mark[]} */
  const marks = [
    label(names, 0.35 * pitch, "Weight", 0.85 * size, theme.muted),
    label(left, 0.35 * pitch, heading, 0.85 * size, theme.muted),
  ];
  const right = /** @type {const} */ ({ align: "right", bold: true });
  for (const [row, token] of tokens.entries()) {
    const y = middle(row);
    const name = fit(token, names - 0.5 * size, size, theme, true);
    marks.push(
      label(names - 0.5 * size, y, name, size, known[row] ? theme.text : theme.muted, right),
    );
    if (!known[row]) {
      marks.push(label(names, y, "has no vector, and is left out", size, theme.muted));
      continue;
    }
    const w = Math.max((longest * weights[row]) / Math.max(...weights), 1.5);
    const bar = { x: names, y: y - 0.3 * pitch, w, h: 0.6 * pitch, radius: 3 };
    marks.push(
      { kind: "rect", ...bar, fill: theme.accent },
      label(left - 0.4 * size, y, `${fixed(weights[row], 3)} ×`, size, theme.text, {
        align: "right",
      }),
    );
  }

  const scale = theme.signedScale(largestSize(rows.flatMap((row) => [...row])));
  for (const [row, values] of rows.entries()) {
    if (known[row] === 0) continue;
    for (const column of range(shown)) {
      const box = { x: left + column * cell, y: top(row), w: cell, h: pitch };
      marks.push(...numberCell(box, values[column], { size, digits: 2, scale }, theme));
    }
    marks.push(label(width - size, middle(row), "…", size, theme.muted));
  }
  const rule = top(tokens.length) - (RULE * pitch) / 2;
  const last = onPhone() ? "At length 1" : "At length 1: the sentence’s vector";
  marks.push(
    { kind: "path", d: `M0 ${rule}H${width}`, stroke: theme.text, width: 2 },
    label(left - 0.4 * size, middle(tokens.length), "Added up", size, theme.text, right),
    label(left - 0.4 * size, middle(tokens.length + 1), last, size, theme.accent, right),
  );

  return {
    height: Math.floor(top(rows.length)),
    marks,
    hit(x, y) {
      const row = rows.findIndex((_, n) => y >= top(n) && y < top(n) + pitch);
      const column = Math.floor((x - left) / cell);
      if (row < 0 || known[row] === 0 || column >= shown) return null;
      if (column >= 0) return { row, column, tip: `Number ${column}: ${exact(rows[row][column])}` };
      return row in tokens ? { row, tip: `${tokens[row]} weighs ${exact(weights[row])}` } : null;
    },
  };
}
