/** A sentence with a column standing on each of its words. */

import { inside, label, line, widest } from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { flow } from "../../../figures/static/drawing/tokens.js";
import { clamp, exact } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{words: string[], values: Float32Array, figures: string[], quantity: string,
 *   most: number}} WordColumns
 */

const LEAST_PITCH = 4.6; // From line to line, in sizes of the type.
const MOST_STRETCH = 2; // Of a short sentence, to fill the width.

/** The largest type that leaves the columns some height, or else the smallest that can be read.
 * @param {WordColumns} panel @param {{width: number, height: number}} room @param {Theme} theme */
function typeset({ words, figures }, { width, height }, theme) {
  const tokens = words.map((word) => `·${word}`);
  const largest = (onPhone() ? 1.2 : 2.2) * theme.rem;
  for (
    let size = clamp(width / (widest(words, 1, theme) + 1), theme.rem, largest);
    ;
    size *= 0.95
  ) {
    const boxes = flow(tokens, { width, size, pitch: 0, under: figures }, theme);
    const lines = (boxes.at(-1)?.line ?? 0) + 1;
    const share = onPhone() ? 5.5 * size : height / lines;
    if (share >= LEAST_PITCH * size || size < theme.rem) {
      return { boxes, size, lines, pitch: Math.max(share, LEAST_PITCH * size) };
    }
  }
}

/** One column, which stands on the foot of `room`, with its figure over it.
 * @type {(share: number, figure: string, room: import("../../../figures/static/drawing/marks.js").Box, size: number,
 *   theme: Theme) => Mark[]} */
function column(share, figure, room, size, theme) {
  const isEndless = share === Number.POSITIVE_INFINITY;
  const h = Number.isFinite(share) ? Math.max(share * room.h, 2) : room.h;
  const bar = { ...room, y: room.y + room.h - h, h };
  const middle = bar.x + bar.w / 2;
  const style = /** @type {const} */ ({ align: "center", bold: !Number.isFinite(share) });
  const written = label(middle, bar.y - 0.45 * size, figure, 0.72 * size, theme.text, style);
  if (Number.isNaN(share)) return [{ kind: "hatch", ...bar }, written];
  /** @type {Mark} */
  const filled = { kind: "rect", ...bar, fill: isEndless ? theme.query : theme.accent, radius: 3 };
  if (!isEndless) return [filled, written];
  const upward = [0.85, 0.1].map((depth) => [middle, bar.y + depth * h]);
  const d = line(upward, 0.45 * size);
  return [filled, { kind: "path", d, stroke: theme.background, width: 0.1 * size }, written];
}

/** @type {import("../../../figures/static/slots.js").Layout<WordColumns>} */
export function layout(panel, room, theme) {
  const { words, values, figures, quantity, most } = panel;
  const { boxes, size, lines, pitch } = typeset(panel, room, theme);
  const left = Math.min(...boxes.map(({ x }) => x));
  const used = Math.max(...boxes.map(({ x, w }) => x + w)) - left;
  const stretch = Math.min(room.width / used, MOST_STRETCH);
  const cells = boxes.map(({ x, w, line }) => {
    return { x: (x - left) * stretch, w: w * stretch, y: line * pitch, h: pitch };
  });
  // All columns are of one width, or a long word would seem to have more.
  const thick = Math.min(...cells.map(({ w }) => w));
  const marks = cells.flatMap(({ x, y, w }, i) => {
    const above = { x: x + (w - thick) / 2, w: thick, y: y + size, h: pitch - 2.4 * size };
    return [
      ...column(values[i] / most, figures[i], above, size, theme),
      label(x + w / 2, y + pitch - 0.7 * size, boxes[i].text, size, theme.text, {
        align: "center",
      }),
    ];
  });
  return {
    height: Math.floor(lines * pitch),
    marks,
    hit(x, y) {
      const row = cells.findIndex((cell) => inside(cell, x, y));
      if (row < 0) return null;
      const amount = Number.isNaN(values[row]) ? "undefined" : exact(values[row]);
      return { row, tip: `${words[row]}\n${quantity} ${amount}` };
    },
  };
}
