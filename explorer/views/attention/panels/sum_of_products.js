/** Every term of a dot product, written out in columns. The larger a product, the deeper its colour. */

import {
  CENTRED,
  inside,
  label,
  RIGHT,
  snug,
  widest,
} from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { exact, fixed, largestSize, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{query: Float32Array, key: Float32Array, products: Float32Array, score: number}} Sum
 */

// In ems.
const SIGN = 1;
const GUTTER = 0.9;
const LINE = 1.2;

/** As many columns as give the largest type. `ems` is the width of one term.
 * @type {(count: number, ems: number, room: {width: number, height: number}) =>
 *   {columns: number, rows: number, size: number}} */
function arrange(count, ems, { width, height }) {
  const ways = range(6).map((more) => {
    const [columns, rows] = [more + 1, Math.ceil(count / (more + 1))];
    const size = Math.min(width / (columns * (ems + GUTTER) - GUTTER), height / (LINE * rows));
    return { columns, rows, size };
  });
  return ways.reduce((best, way) => (way.size > best.size ? way : best));
}

/** @type {import("../../../figures/static/slots.js").Layout<Sum>} */
export function layout({ query, key, products, score }, room, theme) {
  const { rem } = theme;
  const { width } = room;
  const [top, foot] = [1.4 * rem, 2.6 * rem];
  const count = products.length;
  const texts = [query, key, products].map((numbers) => Array.from(numbers, (each) => fixed(each)));
  const needs = texts.map((each) => widest(each, 1, theme));
  const ems = needs[0] + needs[1] + needs[2] + 2 * SIGN + 0.4;
  const height = onPhone() ? 0.7 * rem * count : room.height - top - foot;
  const way = arrange(count, ems, { width, height });
  const size = Math.min(way.size, 1.5 * rem);
  const pitch = Math.min(height / way.rows, 2.2 * size);
  const stride = (width + GUTTER * size) / way.columns;
  const indent = (stride - (ems + GUTTER) * size) / 2;
  const boxes = range(count).map((at) => ({
    x: indent + Math.floor(at / way.rows) * stride,
    y: top + (at % way.rows) * pitch,
    w: ems * size,
    h: pitch,
  }));
  const scale = theme.signedScale(largestSize(products) || 1);
  // Where each of a term's three numbers ends, from the term's left.
  const ends = [needs[0], needs[0] + SIGN + needs[1], ems - 0.2].map((end) => end * size);

  /** @type {Mark[]} */
  const marks = [];
  for (const [at, { x, y, w, h }] of boxes.entries()) {
    const [middle, product] = [y + h / 2 + 1, ends[1] + SIGN * size];
    const cell = { x: x + product, y: y + 1, w: w - product, h: h - 2 };
    const inks = [theme.query, theme.key, scale.ink(products[at])];
    marks.push({ kind: "rect", ...cell, fill: scale.colour(products[at]), radius: 3 });
    for (const [i, end] of ends.entries()) {
      marks.push(label(x + end, middle, texts[i][at], size, inks[i], RIGHT));
      const sign = x + end + (SIGN * size) / 2;
      if (i < 2) marks.push(label(sign, middle, "×="[i], 0.85 * size, theme.muted, CENTRED));
      if (at % way.rows) continue;
      const [name, ink] = [["query", "key", "product"][i], i < 2 ? inks[i] : theme.text];
      marks.push(label(x + end, top / 2, name, 0.85 * size, ink, { ...RIGHT, bold: true }));
    }
  }
  const total = { x: 0, y: top + way.rows * pitch + 0.3 * rem, w: width, h: foot - 0.3 * rem };
  const sum = `All ${count} add up to the score: ${fixed(score)}`;
  const large = snug(sum, width - rem, 1.35 * rem, theme);
  marks.push(
    { kind: "rect", ...total, fill: theme.accent, alpha: 0.14, radius: 4 },
    label(width / 2, total.y + total.h / 2, sum, large, theme.text, { ...CENTRED, bold: true }),
  );
  return {
    height: Math.floor(total.y + total.h),
    marks,
    hit(x, y) {
      const row = boxes.findIndex((box) => inside(box, x, y));
      if (row < 0) return null;
      const term = `${exact(query[row])} × ${exact(key[row])} = ${exact(products[row])}`;
      return { row, tip: `number ${row + 1}: ${term}` };
    },
  };
}
