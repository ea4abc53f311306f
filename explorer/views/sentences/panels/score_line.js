/** A text from its start to its end, with a bar for each passage's score. The best are numbered. */

import { Labels } from "../../../figures/static/drawing/labels.js";
import { label } from "../../../figures/static/drawing/marks.js";
import { fixed } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{starts: Float32Array, sizes: Float32Array, scores: Float32Array, picked: number[]}} Data
 */

/** @type {import("../../../figures/static/slots.js").Layout<Data>} */
export function layout({ starts, sizes, scores, picked }, { width, height }, theme) {
  const size = theme.rem;
  const unit = width / (starts[starts.length - 1] + sizes[sizes.length - 1]);
  const [most, least] = [Math.max(...scores, 0.01), Math.min(...scores, 0)];
  const rise = (height - 1.3 * size - 1) / (most - least);
  const zero = 1.3 * size + most * rise;
  /** @type {(passage: number, thinnest: number) => import("../../../figures/static/drawing/marks.js").Box} */
  const bar = (passage, thinnest) => ({
    x: Math.min(starts[passage] * unit, width - thinnest),
    y: zero - Math.max(scores[passage], 0) * rise,
    w: Math.max(sizes[passage] * unit - 1.5, thinnest),
    h: Math.max(Math.abs(scores[passage]) * rise, 1),
  });

  /** @type {Mark[]} */
  const marks = Array.from(scores, (_, passage) => ({
    kind: "rect",
    ...bar(passage, 0.6),
    fill: theme.muted,
    alpha: 0.4,
  }));
  const ranks = new Labels({ width, height }, theme);
  for (const [rank, passage] of picked.entries()) {
    const box = bar(passage, 3);
    marks.push({ kind: "rect", ...box, fill: theme.accent });
    const x = box.x + box.w / 2;
    if (!ranks.claim({ x, y: 0, w: 0.3 * size, h: size })) continue;
    const style = /** @type {const} */ ({ align: "center", bold: true, halo: true });
    marks.push(label(x, box.y - 0.6 * size, String(rank + 1), size, theme.accent, style));
  }
  return {
    height,
    marks,
    hit(x) {
      const row = starts.findLastIndex((start) => start * unit <= x);
      if (row < 0) return null;
      const [first, last] = [1, sizes[row]].map((n) => (starts[row] + n).toLocaleString("en"));
      return { row, tip: `Words ${first} to ${last}: cosine ${fixed(scores[row], 3)}` };
    },
  };
}
