/** Tokens as running text, each shaded by a number or tinted by its role. */

import { inside, label } from "../drawing/marks.js";
import { flowInto } from "../drawing/tokens.js";
import { exact } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{tokens: string[], values: Float32Array | null, quantity: string, signed: boolean,
 *   limit: number, colours: string[], under: string[], chosen: number | null,
 *   faded: number | null}} Text
 */

/** @type {import("../slots.js").Layout<Text>} */
export function layout(text, room, theme) {
  const { tokens, values, colours, under } = text;
  const spacing = under.length ? 2.55 : 1.75;
  const { boxes, size, height } = flowInto(tokens, room, theme, { spacing, under, largest: 1.7 });
  const scale = (text.signed ? theme.signedScale : theme.amountScale)(text.limit);
  /** @type {Mark[]} */
  const marks = [];
  for (const [i, box] of boxes.entries()) {
    const alpha = i >= (text.faded ?? tokens.length) ? 0.25 : 1;
    const [value, middle] = [values?.[i] ?? 0, box.x + box.w / 2];
    const tinted = Boolean(colours[i]) || Number.isNaN(value);
    if (Number.isNaN(value)) marks.push({ kind: "hatch", ...box, alpha });
    else {
      const fill = colours[i] ? theme.colour(colours[i]) : scale.colour(value);
      marks.push({ kind: "rect", ...box, fill, radius: 4, alpha: alpha * (tinted ? 0.28 : 1) });
    }
    const [ink, style] = [
      tinted ? theme.text : scale.ink(value),
      { alpha, align: /** @type {const} */ ("center") },
    ];
    marks.push(label(middle, box.y + box.h / 2 + 1, box.text, size, ink, style));
    if (under[i])
      marks.push(label(middle, box.y + 1.95 * size, under[i], 0.72 * size, theme.muted, style));
  }
  if (text.chosen !== null && text.chosen in boxes) {
    marks.push({ kind: "rect", ...boxes[text.chosen], stroke: theme.query, width: 3, radius: 4 });
  }
  return {
    height,
    marks,
    hit(x, y) {
      const row = boxes.findIndex((box) => inside(box, x, y));
      if (row < 0) return null;
      const amount = values
        ? `\n${text.quantity} ${exact(values[row]).replace("NaN", "undefined")}`
        : "";
      return { row, tip: `${tokens[row]} (${row})${amount}` };
    },
  };
}

/** @type {import("../slots.js").Numbers<Text>} */
export const numbers = ({ tokens, values, under, quantity }) => [
  ["token", quantity],
  ...tokens.map((token, i) => [token, values?.[i] ?? under[i] ?? ""]),
];
