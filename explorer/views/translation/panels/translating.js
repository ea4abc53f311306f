/** An English sentence between two French ones. A line joins each French token to what it read. */

import { CENTRED, inside, label } from "../../../figures/static/drawing/marks.js";
import { flow } from "../../../figures/static/drawing/tokens.js";
import { exact, percent } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {ReturnType<typeof flow>} Boxes
 * @typedef {{name: string, written: string[], scores: Float32Array, weights: Float32Array,
 *   candidates: string[]}} Writer
 * @typedef {{source: string[], writers: Writer[], step: number}} Translating
 */

const [LARGEST_REM, SMALLEST_REM] = [2.7, 0.9];

/** In the largest type that keeps each sentence on one line. Below the smallest, they wrap.
 * @type {(sentences: string[][], width: number, theme: Theme) => {set: Boxes[], size: number}} */
function setType(sentences, width, theme) {
  for (let size = LARGEST_REM * theme.rem; ; size *= 0.96) {
    const set = sentences.map((tokens) => flow(tokens, { width, size, pitch: 1.9 * size }, theme));
    const isWrapped = set.some((boxes) => boxes.at(-1)?.line);
    if (!isWrapped || size < SMALLEST_REM * theme.rem) return { set, size };
  }
}

/** @param {Boxes} boxes */
const heightOf = (boxes) => Math.max(...boxes.map(({ y, h }) => y + h));

/** @type {(boxes: Boxes, width: number, top: number) => Boxes} */
function centred(boxes, width, top) {
  const spare = width - Math.max(...boxes.map(({ x, w }) => x + w)) - boxes[0].x;
  return boxes.map((box) => ({ ...box, x: box.x + Math.max(spare, 0) / 2, y: box.y + top }));
}

/** @type {(writer: Writer, french: Boxes, english: Boxes, step: number, size: number, theme: Theme) => Mark[]} */
function lines({ weights }, french, english, step, size, theme) {
  const isAbove = french[0].y < english[0].y;
  const isWrapped = Boolean(french.at(-1)?.line || english.at(-1)?.line);
  /** @type {Mark[][]} */
  const [faint, strong, shares] = [[], [], []];
  for (const [cell, weight] of weights.entries()) {
    const row = Math.floor(cell / english.length);
    const [from, to, isOpen] = [french[row], english[cell % english.length], row === step];
    if (weight < (isOpen ? 0.02 : 0.2) || (isWrapped && !isOpen)) continue;
    const [x0, x1] = [from.x + from.w / 2, to.x + to.w / 2];
    const [y0, y1] = isAbove ? [from.y + from.h, to.y] : [from.y, to.y + to.h];
    const d = `M${x0} ${y0}C${x0} ${(y0 + y1) / 2} ${x1} ${(y0 + y1) / 2} ${x1} ${y1}`;
    const width = 1 + weight * size * (isOpen ? 0.45 : 0.16);
    const alpha = isOpen ? 0.4 + 0.6 * weight ** 0.5 : row < step ? 0.35 : 0.1;
    (isOpen ? strong : faint).push({ kind: "path", d, stroke: theme.accent, width, alpha });
    if (!isOpen || weight < 0.15) continue;
    const small = Math.max(0.68 * size, 0.9 * theme.rem);
    const y = y1 + (isAbove ? -0.9 : 0.9) * small;
    const style = { bold: true, halo: true };
    shares.push(label(x1 + width / 2 + 4, y, percent(weight), small, theme.accent, style));
  }
  return [...faint, ...strong, ...shares];
}

/** @type {(boxes: Boxes, size: number, step: number, ink: string, theme: Theme) => Mark[]} */
function words(boxes, size, step, ink, theme) {
  return boxes.flatMap(({ x, y, w, h, text }, at) => {
    const [stroke, alpha] = [at === step ? ink : undefined, at > step ? 0.55 : 1];
    return [
      { kind: "rect", x, y, w, h, fill: theme.panel, stroke, width: 3, radius: 6 },
      label(x + w / 2, y + h / 2 + 1, text, size, ink, { ...CENTRED, alpha }),
    ];
  });
}

/** @type {import("../../../figures/static/slots.js").Layout<Translating>} */
export function layout({ source, writers, step }, { width, height }, theme) {
  const { rem } = theme;
  const { set, size } = setType([writers[0].written, source, writers[1].written], width, theme);
  const [upper, middle, lower] = set.map(heightOf);
  const margin = 2 * rem;
  const gap = Math.max((height - 2 * margin - upper - middle - lower) / 2, 4 * rem);
  const english = centred(set[1], width, margin + upper + gap);
  const french = [
    centred(set[0], width, margin),
    centred(set[2], width, margin + upper + middle + 2 * gap),
  ];
  const total = 2 * margin + upper + middle + lower + 2 * gap;
  const style = { ...CENTRED, bold: true };
  const titleSize = Math.min(1.15 * rem, width / 22);
  const marks = [
    ...writers.flatMap((writer, at) => lines(writer, french[at], english, step, size, theme)),
    ...french.flatMap((boxes) => words(boxes, size, step, theme.query, theme)),
    ...words(english, size, english.length, theme.key, theme),
    label(width / 2, 0.8 * rem, writers[0].name, titleSize, theme.text, style),
    label(width / 2, total - 0.8 * rem, writers[1].name, titleSize, theme.text, style),
  ];
  return {
    height: Math.floor(total),
    marks,
    hit(x, y) {
      for (const [at, { written, candidates }] of writers.entries()) {
        const row = french[at].findIndex((box) => inside(box, x, y));
        if (row >= 0) return { row, tip: `${written[row]}\nchosen from ${candidates[row]}` };
      }
      const key = english.findIndex((box) => inside(box, x, y));
      if (key < 0) return null;
      const cell = step * source.length + key;
      const read = writers
        .filter(({ weights }) => cell < weights.length)
        .map(({ name, scores, weights }) => {
          return `\n${name}: score ${exact(scores[cell])}, weight ${exact(weights[cell])}`;
        });
      return { row: step, tip: source[key] + read.join("") };
    },
  };
}
