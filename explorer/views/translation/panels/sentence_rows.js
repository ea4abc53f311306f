/**
 * Places for an English sentence between two French ones. No sentence ever wraps, since a line
 * from its second row would pass behind the first, and seem to start from the wrong word.
 */

import { fit, snug } from "../../../figures/static/drawing/marks.js";
import { flow } from "../../../figures/static/drawing/tokens.js";
import { clamp } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("../../../figures/static/drawing/marks.js").Box & {text: string}} Word
 * @typedef {{sentences: Word[][], size: number, height: number, runsDown: boolean}} Setting
 * @typedef {{width: number, height: number}} Room
 */

const [LARGEST_REM, SMALLEST_REM] = [2.7, 0.85];
const ENDLESS = 1e6; // A width in which nothing wraps.

/** @type {(tokens: string[], size: number, theme: Theme) => Word[]} */
function inOneRow(tokens, size, theme) {
  const unbroken = tokens.map((token) => token.replace("↵", "⏎")); // `flow` breaks at the first.
  const words = flow(unbroken, { width: ENDLESS, size, pitch: 0 }, theme);
  const left = Math.min(...words.map(({ x }) => x));
  return words.map((word) => ({ ...word, x: word.x - left }));
}

/** @param {Word[]} words */
const lengthOf = (words) => Math.max(...words.map(({ x, w }) => x + w));

/** Centred. A row that is too long slides, to keep the open token in sight.
 * @type {(words: Word[], step: number, width: number, y: number) => Word[]} */
function placed(words, step, width, y) {
  const spare = width - lengthOf(words);
  const open = words[Math.min(step, words.length - 1)];
  const shift = spare >= 4 ? spare / 2 : clamp(width / 2 - open.x, spare - 2, 2);
  return words.map((word) => ({ ...word, x: word.x + shift, y }));
}

/** Three columns, with a token on each line.
 * @type {(sentences: string[][], width: number, theme: Theme) => Setting} */
function down(sentences, width, theme) {
  const { rem } = theme;
  const [top, pitch, w] = [3.2 * rem, 1.6 * rem, 0.22 * width];
  const texts = sentences.map((tokens) => tokens.map((token) => token.replace(/^·(?=.)/, "")));
  const size = Math.max(snug(texts.flat(), w - 4, rem, theme), 0.75 * rem);
  const most = Math.max(...texts.map((tokens) => tokens.length));
  const columns = texts.map((tokens, column) =>
    tokens.map((text, row) => ({
      x: 2 + (column * (width - w - 4)) / 2,
      y: top + ((row + 0.5) * most * pitch) / tokens.length - pitch / 2,
      w,
      h: pitch - 3,
      text: fit(text, w - 2, size, theme),
    })),
  );
  return { sentences: columns, size, height: Math.ceil(top + most * pitch), runsDown: true };
}

/**
 * Three rows, in the largest type that shows them whole. The English is always whole, since a line
 * may end on any of its tokens. On a phone, long sentences run down the page instead.
 * @type {(sentences: string[][], step: number, room: Room, theme: Theme) => Setting}
 */
export function setSentences(sentences, step, { width, height }, theme) {
  const { rem } = theme;
  /** @type {(tokens: string[], size: number) => boolean} */
  const fits = (tokens, size) => lengthOf(inOneRow(tokens, size, theme)) <= width - 4;
  let size = LARGEST_REM * rem;
  while (size > SMALLEST_REM * rem && !sentences.every((each) => fits(each, size))) size *= 0.96;
  const isWhole = sentences.every((each) => fits(each, size));
  if (!isWhole && width < 50 * rem) return down(sentences, width, theme);
  while (!fits(sentences[1], size)) size *= 0.96;

  const [margin, row] = [2 * rem, 1.5 * size];
  const pitch = Math.max((height - 2 * margin - row) / 2, row + 4 * rem);
  const rows = sentences.map((tokens, at) =>
    placed(inOneRow(tokens, size, theme), step, width, margin + at * pitch),
  );
  const total = Math.floor(2 * margin + 2 * pitch + row);
  return { sentences: rows, size, height: total, runsDown: false };
}
