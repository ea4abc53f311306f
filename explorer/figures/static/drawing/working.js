/** One query's attention worked out as a table: a row for each key, a column for each stage. */

import { fixed, range } from "../numbers.js";
import { pixels } from "./heatmap.js";
import { fit, label } from "./marks.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {(typeof COLUMNS)[number]} Column
 * @typedef {Record<Column | "values" | "output", Float32Array>} Steps
 */

export const STAGES = ["scores", "scale", "mask", "softmax", "sum"];
/** The (query, key) array that each of the first four stages makes. */
export const COLUMNS = /** @type {const} */ (["scores", "scaled", "masked", "weights"]);

const HEADINGS_REM = 2.7;
const LEAST_ROW_REM = 0.95;

/** In less room than this, the table must scroll. @type {(keys: number, rem: number) => number} */
export const leastHeight = (keys, rem) => (HEADINGS_REM + (keys + 1.3) * LEAST_ROW_REM) * rem;

/**
 * @param {string[]} tokens
 * @param {Steps} arrays Every step of `dot_product.attend`, and the values.
 * @param {{query: number, stage: number}} step Later stages are left blank.
 * @param {{width: number, height: number}} room
 * @param {import("./theme.js").Theme} theme
 * @returns {import("./stage.js").Scene}
 */
export function working(tokens, arrays, { query, stage }, { width, height }, theme) {
  const { rem } = theme;
  const [n, d] = [tokens.length, arrays.values.length / tokens.length];
  const top = HEADINGS_REM * rem;
  const pitch = Math.max(Math.min((height - top) / (n + 1.3), 2 * rem), LEAST_ROW_REM * rem);
  const size = Math.min(rem, 0.85 * pitch, width / 30);
  const edges = [0, 0.15, 0.27, 0.39, 0.51, 0.73, 1].map((share) => share * width);
  /** @type {(name: Column, key: number) => number} */
  const at = (name, key) => arrays[name][query * n + key];
  /** @type {(key: number, i: number) => number} */
  const part = (key, i) => at("weights", key) * arrays.values[key * d + i];
  const output = arrays.output.subarray(query * d, (query + 1) * d);
  const signed = theme.signedScale(Math.max(...output.map(Math.abs)));
  const strip = { x: edges[5] + 8, w: width - edges[5] - 12, h: pitch - 3 };
  const totalY = top + (n + 0.8) * pitch;

  /** @type {Mark[]} */
  const marks = [];
  const [x, w] = [edges[stage + 1] + 2, edges[stage + 2] - edges[stage + 1] - 2];
  marks.push({
    kind: "rect",
    x,
    y: 0,
    w,
    h: totalY + pitch / 2,
    fill: theme.accent,
    alpha: 0.1,
    radius: 6,
  });
  const headings = [
    ["Key", "", theme.key],
    ["Score", "q · k", theme.text],
    ["Scale", `÷ √${d}`, theme.text],
    ["Mask", "+ 0, −∞", theme.text],
    ["Softmax", "the weight", theme.text],
    ["Weighted sum", "weight × value", theme.value],
  ];
  for (const [column, [title, formula, colour]] of headings.entries()) {
    const align = column ? "center" : "right";
    const x = column ? (edges[column] + edges[column + 1]) / 2 : edges[1] - 4;
    const alpha = column > stage + 1 ? 0.35 : 1;
    marks.push(label(x, 0.8 * rem, title, size, colour, { align, alpha, bold: true }));
    marks.push(label(x, 1.9 * rem, formula, 0.9 * size, theme.muted, { align, alpha }));
  }

  for (const key of range(n)) {
    const y = top + (key + 0.5) * pitch;
    const hidden = stage >= 2 && at("masked", key) === Number.NEGATIVE_INFINITY;
    const ink = hidden ? theme.muted : theme.text;
    const name = fit(tokens[key], edges[1] - 6, size, theme);
    const own = key === query;
    marks.push(
      label(edges[1] - 4, y, name, size, own ? theme.query : ink, { align: "right", bold: own }),
    );
    if (hidden) {
      marks.push({
        kind: "hatch",
        x: edges[3] + 4,
        y: y - pitch / 2,
        w: edges[4] - edges[3] - 6,
        h: pitch,
      });
    }
    for (const [column, step] of COLUMNS.slice(0, Math.min(stage + 1, 3)).entries()) {
      const text = fixed(at(step, key), column ? 2 : 1);
      const style = /** @type {const} */ ({ align: "right", halo: hidden && column === 2 });
      marks.push(label(edges[column + 2] - 0.018 * width, y, text, size, ink, style));
    }
    if (stage >= 3) {
      const weight = at("weights", key);
      const x = edges[4] + 2.7 * size;
      marks.push(label(x - 4, y, hidden ? "0" : fixed(weight), size, ink, { align: "right" }));
      const bar = { x, y: y - 0.33 * pitch, w: weight * (edges[5] - x - 4), h: 0.66 * pitch };
      marks.push({ kind: "rect", ...bar, fill: theme.accent, radius: 2 });
    }
    if (stage >= 4 && !hidden) {
      const image = pixels(1, d, (_, i) => part(key, i), signed);
      marks.push({ kind: "pixels", ...strip, y: y - strip.h / 2, image });
    }
  }

  if (stage >= 3) {
    const total = range(n).reduce((sum, key) => sum + at("weights", key), 0);
    const y = top + (n + 0.15) * pitch;
    const end = edges[stage + 2] - 4;
    marks.push({ kind: "path", d: `M${edges[4] + 6} ${y}H${end}`, stroke: theme.text, width: 1 });
    const style = /** @type {const} */ ({ align: "right", bold: true });
    marks.push(label(edges[4] - 4, totalY, "sum", size, theme.text, style));
    marks.push(label(edges[4] + 2.7 * size - 4, totalY, fixed(total), size, theme.text, style));
  }
  if (stage >= 4) {
    const box = { ...strip, y: totalY - strip.h / 2 };
    marks.push({ kind: "pixels", ...box, image: pixels(1, d, (_, i) => output[i], signed) });
    marks.push({ kind: "rect", ...box, stroke: theme.value, width: 2 });
    marks.push(
      label(strip.x - 6, totalY, "output", size, theme.value, { align: "right", bold: true }),
    );
  }

  return {
    height: Math.ceil(totalY + pitch / 2 + 2),
    marks,
    hit(x, y) {
      const key = Math.floor((y - top) / pitch);
      const i = Math.floor(((x - strip.x) / strip.w) * d);
      if (key < 0) return null;
      if (stage >= 4 && i >= 0 && i < d) {
        if (key >= n) return { tip: `output[${i}] = ${fixed(output[i], 4)}` };
        const factors = `${fixed(at("weights", key), 4)} × ${fixed(arrays.values[key * d + i], 4)}`;
        return { tip: `${tokens[key]}, value[${i}]\n${factors} = ${fixed(part(key, i), 4)}` };
      }
      if (key >= n) return null;
      const chain = COLUMNS.slice(0, stage + 1);
      const numbers = chain.map((step) => fixed(at(step, key), 4)).join(" → ");
      return { tip: `${tokens[query]} → ${tokens[key]}\n${numbers}` };
    },
  };
}
