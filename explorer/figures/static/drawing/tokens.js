/** Tokens set as running text. */

import { fit, measure } from "./marks.js";

/**
 * @typedef {import("./theme.js").Theme} Theme
 */

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
/** The label of a token that only goes on with the character before it, as in safe.py. */
export const REST = "⋯";

/**
 * A box for each token, wrapped to the width. A leading space shows as a gap before its box, so
 * the pieces of one word touch. A character that lies across tokens is drawn once, and each of
 * its later tokens is a thin box.
 * @param {string[]} tokens
 * @param {{width: number, size: number, pitch: number, under?: string[]}} setting `pitch` is from
 *   line to line. A box is also wide enough for the small text `under` it.
 * @param {Theme} theme
 */
export function flow(tokens, { width, size, pitch, under = [] }, theme) {
  const texts = tokens.map((token, i) => {
    const text = token === REST && under[i] ? token : token.replace(/^(·(?=.)|⋯)/, "");
    return fit(text, width - size, size, theme);
  });
  const widths = texts.map((text, i) => {
    const isShared = tokens[i].startsWith(REST) || tokens[i + 1]?.startsWith(REST);
    const padding = isShared && !under[i] ? 0.14 * size : 0.36 * size;
    const below = measure(under[i] ?? "", 0.72 * size, theme);
    return Math.max(measure(text, size, theme), below) + padding;
  });
  /** @param {number} i */
  const opensWord = (i) => /^·./.test(tokens[i]) || (i === 1 && tokens[0].startsWith("<"));
  const written = texts.filter((text) => /\p{L}/u.test(text));
  const leftward = written.filter((text) => RIGHT_TO_LEFT.test(text)).length > written.length / 2;
  let [x, line] = [0, 0];
  return texts.map((text, i) => {
    let needed = widths[i];
    for (let j = i + 1; opensWord(i) && j < texts.length && !opensWord(j); j++) needed += widths[j];
    x += x === 0 ? 2 : opensWord(i) ? 0.3 * size : tokens[i].startsWith(REST) ? 0 : 1;
    let character = widths[i]; // Its tokens stay on one line.
    for (let j = i + 1; tokens[j] === REST; j++) character += widths[j];
    const full = x + Math.max(needed < width / 2 ? needed : 0, character) > width - 2;
    if ((full && x > 2) || texts[i - 1] === "↵") [x, line] = [2, line + 1];
    const box = {
      x: leftward ? width - x - widths[i] : x,
      y: line * pitch,
      w: widths[i],
      h: 1.5 * size,
      text,
      line,
    };
    x += widths[i];
    return box;
  });
}

/**
 * `flow`, in the largest type that fits the room, or else the smallest that can be read.
 * @param {string[]} tokens
 * @param {{width: number, height: number}} room
 * @param {Theme} theme
 * @param {{largest: number, spacing?: number, under?: string[]}} options `largest` is in rem.
 */
export function flowInto(tokens, { width, height }, theme, { largest, spacing = 1.75, under }) {
  for (let size = largest * theme.rem; ; size *= 0.88) {
    const set = flow(tokens, { width, size, pitch: spacing * size, under }, theme);
    const needed = Math.ceil((set.at(-1)?.y ?? 0) + (spacing - 0.25) * size + 6);
    if (needed <= height || size < 1.05 * theme.rem) {
      return { boxes: set.map((box) => ({ ...box, y: box.y + 3 })), size, height: needed };
    }
  }
}
