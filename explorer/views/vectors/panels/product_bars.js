/** The terms of a dot product, as bars above and below a line, and their sum. */

import { exact, fixed } from "../../../figures/static/numbers.js";
import { emsOf, writeRuns } from "./cosine.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{first: Float32Array, second: Float32Array, products: Float32Array}} ProductBars
 */

/** @type {import("../../../figures/static/slots.js").Layout<ProductBars>} */
export function layout({ first, second, products }, { width, height }, theme) {
  const terms = Array.from(products);
  const size = Math.min(1.6 * theme.rem, width / 22);
  const chart = height - 1.8 * size;
  const [least, most] = [Math.min(0, ...terms), Math.max(0, ...terms)];
  const unit = (chart - 4) / (most - least || 1);
  const [zero, pitch] = [2 + most * unit, width / terms.length];
  const [down, up] = [theme.signed[0], theme.signed[4]];

  /** @type {Mark[]} */
  const marks = terms.map((term, i) => ({
    kind: "rect",
    ...{ x: (i + 0.1) * pitch, y: zero - Math.max(term, 0) * unit },
    ...{ w: 0.8 * pitch, h: Math.abs(term) * unit },
    fill: term > 0 ? up : down,
  }));
  marks.push({ kind: "path", d: `M0 ${zero}H${width}`, stroke: theme.muted, width: 1 });

  const gained = terms.reduce((sum, term) => sum + Math.max(term, 0), 0);
  const lost = terms.reduce((sum, term) => sum - Math.min(term, 0), 0);
  /** @type {import("./cosine.js").Run[]} */
  const sum = [
    [`${fixed(gained)} up`, up],
    [" − "],
    [`${fixed(lost)} down`, down],
    [" = "],
    [`dot product ${fixed(gained - lost)}`, theme.text],
  ];
  const left = (width - emsOf(sum, theme) * size) / 2;
  marks.push(...writeRuns(sum, left, height - 0.7 * size, size, theme));
  return {
    height,
    marks,
    hit(x, y) {
      const row = Math.floor(x / pitch);
      if (y > chart || !(row in terms)) return null;
      const product = `${exact(first[row])} × ${exact(second[row])} = ${exact(terms[row])}`;
      return { row, tip: `number ${row + 1}: ${product}` };
    },
  };
}
