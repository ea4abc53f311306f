/** A dot product written out: pairs of numbers, their products, and what becomes of the sum. */

import {
  CENTRED,
  fit,
  inTwoLines,
  label,
  labelLines,
  line,
  snug,
} from "../../../figures/static/drawing/marks.js";
import { exact, fixed, range } from "../../../figures/static/numbers.js";
import { tintedBox } from "./model_parts.js";
import { zooming } from "./zooming.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("./zooming.js").Spot} Spot
 * @typedef {{name: string, colour: string, values: Float32Array}} Factor
 * @typedef {{left: Factor, right: Factor, steps: [string, string][]}} Products
 */

const MOST_TERMS = 7;

/** The first few terms, each a column: a number, times a number, equals their product.
 * @type {(panel: Products, room: Box, theme: Theme) => {marks: Mark[], spots: Spot[]}} */
function terms({ left, right }, room, theme) {
  const { rem } = theme;
  const shown = Math.min(MOST_TERMS, Math.floor(room.w / (4.4 * rem)) - 1);
  const [across, down] = [room.w / (shown + 1), room.h / 3];
  const size = snug(["−00.00"], 0.8 * across, Math.min(2 * rem, 0.36 * down), theme);
  const values = left.values.map((value, at) => value * right.values[at]);
  const rows = [left, right, { name: "multiplied", colour: "text", values }];
  const marks = rows.flatMap((row, at) => {
    const [y, ink] = [room.y + at * down, theme.colour(row.colour)];
    const [h, middle] = [0.56 * down, y + 0.68 * down];
    const nameSize = Math.min(1.35 * rem, 0.26 * down);
    const name = fit(row.name, room.w, nameSize, theme, true);
    const cells = range(shown).flatMap((term) => [
      ...tintedBox({ x: term * across + 2, y: middle - h / 2, w: 0.9 * across, h }, ink, theme),
      label((term + 0.45) * across + 2, middle + 1, fixed(row.values[term]), size, ink, CENTRED),
    ]);
    const rest = `… ${values.length - shown} more`;
    const restSize = snug([rest], across, 1.3 * rem, theme);
    return [
      label(2, y + 0.22 * down, `${["", "× ", "= "][at]}${name}`, nameSize, ink, { bold: true }),
      ...cells,
      label(shown * across, middle, rest, restSize, theme.muted),
    ];
  });
  const spots = range(shown).map((term) => ({
    ...{ ...room, x: term * across, w: across },
    tip: `${exact(left.values[term])} × ${exact(right.values[term])} = ${exact(values[term])}`,
  }));
  return { marks, spots };
}

/** A box for each step that is taken with the products, from left to right.
 * @type {(steps: [string, string][], room: Box, theme: Theme) => Mark[]} */
function chain(steps, room, theme) {
  const { rem } = theme;
  const gap = 0.05 * room.w;
  const w = (room.w - 4 - gap * (steps.length - 1)) / steps.length;
  const words = steps.map(([what]) => (w < 20 * rem ? inTwoLines(what) : [what]));
  const small = snug(words.flat(), w - 8, 1.3 * rem, theme);
  const large = snug(["−00.00"], w - 8, 0.42 * room.h, theme);
  return steps.flatMap(([, result], at) => {
    const [x, y] = [2 + at * (w + gap), room.y + room.h / 2];
    const isLast = at === steps.length - 1;
    const ink = isLast ? theme.accent : theme.text;
    const from = at ? [x - gap + 4, y] : [x + w / 2, room.y - 1.5 * rem];
    const to = at ? [x - 4, y] : [x + w / 2, room.y - 3];
    return /** @type {Mark[]} */ ([
      { kind: "path", d: line([from, to], 0.6 * rem), stroke: theme.muted, width: 2.5 },
      ...tintedBox({ ...room, x, w }, ink, theme, isLast),
      ...labelLines(x + w / 2, room.y + 0.23 * room.h, words[at], small, theme.text, CENTRED),
      label(x + w / 2, room.y + 0.68 * room.h, result, large, ink, { ...CENTRED, bold: true }),
    ]);
  });
}

/** @type {import("./zooming.js").Arrange<Products>} */
function arrange(panel, { width, height }, theme) {
  const { marks, spots } = terms(panel, { x: 0, y: 0, w: width, h: 0.66 * height }, theme);
  const y = 0.66 * height + 1.7 * theme.rem;
  const after = chain(panel.steps, { x: 0, y, w: width, h: height - y - 2 }, theme);
  return { height, marks: [...marks, ...after], spots };
}

export const draw = zooming({ depth: 3, name: "The sum behind one number", arrange });
