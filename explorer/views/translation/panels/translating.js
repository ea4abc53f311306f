/** An English sentence between two French ones. A line joins each French token to what it read. */

import { CENTRED, inside, label, RIGHT } from "../../../figures/static/drawing/marks.js";
import { exact, percent } from "../../../figures/static/numbers.js";
import { setSentences } from "./sentence_rows.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("./sentence_rows.js").Word} Word
 * @typedef {import("./sentence_rows.js").Setting} Setting
 * @typedef {{name: string, written: string[], scores: Float32Array, weights: Float32Array,
 *   candidates: string[]}} Writer
 * @typedef {{source: string[], writers: Writer[], step: number}} Translating
 * @typedef {{d: string, x: number, y: number, align: CanvasTextAlign}} Join Its label is at x, y.
 */

/** From a word in one row to a word in another. @type {(from: Word, to: Word, small: number) => Join} */
function betweenRows(from, to, small) {
  const isAbove = from.y < to.y;
  const [x0, x1] = [from.x + from.w / 2, to.x + to.w / 2];
  const [y0, y1] = isAbove ? [from.y + from.h, to.y] : [from.y, to.y + to.h];
  const d = `M${x0} ${y0}C${x0} ${(y0 + y1) / 2} ${x1} ${(y0 + y1) / 2} ${x1} ${y1}`;
  return { d, x: x1 + 0.5 * small, y: y1 + (isAbove ? -0.9 : 0.9) * small, align: "left" };
}

/** @type {(from: Word, to: Word, small: number) => Join} */
function betweenColumns(from, to, small) {
  const isLeft = from.x < to.x;
  const [y0, y1] = [from.y + from.h / 2, to.y + to.h / 2];
  const [x0, x1] = isLeft ? [from.x + from.w, to.x] : [from.x, to.x + to.w];
  const d = `M${x0} ${y0}C${(x0 + x1) / 2} ${y0} ${(x0 + x1) / 2} ${y1} ${x1} ${y1}`;
  return { d, x: x1 + (isLeft ? -3 : 3), y: y1 - 0.7 * small, align: isLeft ? "right" : "left" };
}

/** @type {(writer: Writer, french: Word[], setting: Setting, step: number, theme: Theme) => Mark[]} */
function lines({ weights }, french, { sentences, size, runsDown }, step, theme) {
  const english = sentences[1];
  const small = Math.max(0.68 * size, 0.9 * theme.rem);
  /** @type {Mark[][]} */
  const [faint, strong, shares] = [[], [], []];
  for (const [cell, weight] of weights.entries()) {
    const row = Math.floor(cell / english.length);
    const [from, to, isOpen] = [french[row], english[cell % english.length], row === step];
    if (weight < (isOpen ? 0.02 : 0.2)) continue;
    const { d, x, y, align } = (runsDown ? betweenColumns : betweenRows)(from, to, small);
    const width = 1 + weight * size * (isOpen ? 0.45 : 0.16);
    const alpha = isOpen ? 0.4 + 0.6 * weight ** 0.5 : row < step ? 0.35 : 0.1;
    (isOpen ? strong : faint).push({ kind: "path", d, stroke: theme.accent, width, alpha });
    if (!isOpen || weight < 0.15) continue;
    shares.push(
      label(x, y, percent(weight), small, theme.accent, { align, bold: true, halo: true }),
    );
  }
  return [...faint, ...strong, ...shares];
}

/** Each writer's name, and a word for a row that goes on out of sight.
 * @type {(writers: Writer[], setting: Setting, width: number, theme: Theme) => Mark[]} */
function titles(writers, { sentences, height, runsDown }, width, theme) {
  const { rem, text, muted } = theme;
  const [size, bold] = [Math.min(1.15 * rem, width / 24), true];
  if (runsDown) {
    return [
      label(2, 0.8 * rem, `↓ ${writers[0].name}`, size, text, { bold }),
      label(width - 2, 2.2 * rem, `${writers[1].name} ↓`, size, text, { ...RIGHT, bold }),
    ];
  }
  return writers.flatMap(({ name }, at) => {
    const [y, french] = [at ? height - 0.8 * rem : 0.8 * rem, sentences[2 * at]];
    const before = french.filter(({ x }) => x < 0).length;
    const after = french.filter(({ x, w }) => x + w > width).length;
    return [
      label(width / 2, y, name, size, text, { ...CENTRED, bold }),
      label(2, y, before ? `← ${before} more` : "", size, muted),
      label(width - 2, y, after ? `${after} more →` : "", size, muted, RIGHT),
    ];
  });
}

/** @type {(boxes: Word[], size: number, step: number, ink: string, theme: Theme) => Mark[]} */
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
export function layout({ source, writers, step }, room, theme) {
  const setting = setSentences([writers[0].written, source, writers[1].written], step, room, theme);
  const { sentences, size, height } = setting;
  const [english, french] = [sentences[1], [sentences[0], sentences[2]]];
  const marks = [
    ...writers.flatMap((writer, at) => lines(writer, french[at], setting, step, theme)),
    ...french.flatMap((boxes) => words(boxes, size, step, theme.query, theme)),
    ...words(english, size, english.length, theme.key, theme),
    ...titles(writers, setting, room.width, theme),
  ];
  return {
    height,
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
