/** Tokens as running text, each shaded by a number or tinted by its role. */

import { inside, label, widest } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { flow } from "../drawing/tokens.js";
import { clamp, exact } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{tokens: string[], values: Float32Array | null, quantity: string, signed: boolean,
 *   limit: number, colours: string[], under: string[], room_under?: string,
 *   chosen: number | null, faded: number | null, largest: number}} Text
 */

/** The largest type that fits the room, or else the smallest that can be read.
 * @param {Text} text @param {{width: number, height: number}} room
 * @param {import("../drawing/theme.js").Theme} theme */
function typeset(text, { width, height }, theme) {
  const { tokens, largest } = text;
  const under = text.under.map((own) => text.room_under || own);
  const spacing = under.length ? 2.55 : 1.75;
  const longest = widest(tokens, 1, theme) + 1;
  const most = (onPhone() ? Math.min(largest, 1.5) : largest) * theme.rem;
  for (let size = clamp(width / longest, theme.rem, most); ; size *= 0.95) {
    const set = flow(tokens, { width, size, pitch: spacing * size, under }, theme);
    const lines = (set.at(-1)?.line ?? 0) + 1;
    const needed = (lines * spacing - 0.25) * size + 6;
    if (needed > height && size > 0.97 * theme.rem) continue;
    // The lines share what is left over, as long as they still read as one text.
    const lead = onPhone() ? 0 : clamp((height - needed) / lines, 0, 1.2 * size);
    const boxes = set.map((box) => ({ ...box, y: box.y + 3 + (box.line + 0.5) * lead }));
    return { boxes, size, height: Math.floor(needed + lines * lead) };
  }
}

/** @type {import("../slots.js").Layout<Text>} */
export function layout(text, room, theme) {
  const { tokens, values, colours, under } = text;
  const { boxes, size, height } = typeset(text, room, theme);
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
    // The cuts between tokens must show from afar, even where there is next to no colour.
    marks.push({ kind: "rect", ...box, stroke: theme.muted, radius: 4, alpha: 0.3 * alpha });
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
