/** A feed-forward network from top to bottom, with the first few numbers of each vector. */

import {
  hitAmong,
  numberBoxes,
  wire,
  wordBox,
} from "../../../figures/static/drawing/labelled_boxes.js";
import { CENTRED, fit, label, snug } from "../../../figures/static/drawing/marks.js";
import { exact, fixed, largestSize } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{words: string[], embedded: Float32Array, hidden: Float32Array, best: string[],
 *   scores: Float32Array, vocab: number}} Funnel
 * @typedef {{marks: Mark[], spots: import("../../../figures/static/drawing/labelled_boxes.js").Spot[]}} Part
 */

const [EMBEDDING_SHOWN, HIDDEN_SHOWN, BEST_SHOWN] = [3, 6, 5];

/** @param {Funnel} funnel @param {number} position */
function embeddingOf({ words, embedded }, position) {
  const size = embedded.length / words.length;
  return embedded.subarray(position * size, (position + 1) * size);
}

/** Each word over the top of its vector, with a wire to `hub`.
 * @type {(funnel: Funnel, box: Box, hub: Box, theme: Theme) => Part[]} */
function lookups(funnel, { x, y, w, h }, hub, theme) {
  const step = w / funnel.words.length;
  const tops = funnel.words.map((_, i) => embeddingOf(funnel, i).subarray(0, EMBEDDING_SHOWN));
  const scale = theme.signedScale(1.5 * Math.max(...tops.map(largestSize)));
  const largest = Math.min(1.6 * theme.rem, step / 2.6);
  return funnel.words.map((word, i) => {
    const [left, middle] = [x + i * step, x + (i + 0.5) * step];
    const size = Math.max(snug(word, step - 6, largest, theme), 0.6 * theme.rem);
    const top = { x: left + 1.5, y, w: step - 3, h: 0.24 * h };
    const wide = Math.min(step - 3, 4.4 * theme.rem);
    const column = { x: middle - wide / 2, y: y + 0.29 * h, w: wide, h: 0.58 * h };
    const { marks, spots } = numberBoxes(column, tops[i], theme, { name: word, scale, down: true });
    // The wires meet, since every word has a part in every number of the hidden layer.
    const d = wire([middle, y + h], [hub.x + hub.w / 2, hub.y - 4], 0.5 * theme.rem, true);
    marks.push(
      ...wordBox(top, word, theme, { size, colour: theme.accent }),
      label(middle, y + 0.92 * h, "…", 1.1 * theme.rem, theme.muted, CENTRED),
      { kind: "path", d, stroke: theme.accent, width: 2 },
    );
    return { marks, spots };
  });
}

/** The best words' scores, each with a wire from `hub`.
 * @type {(funnel: Funnel, box: Box, hub: Box, theme: Theme) => Part[]} */
function bestScores({ best, scores }, { x, y, w, h }, hub, theme) {
  const step = w / BEST_SHOWN;
  return best.slice(0, BEST_SHOWN).map((word, i) => {
    const box = { x: x + i * step + 3, y, w: step - 6, h };
    const middle = box.x + box.w / 2;
    const size = Math.min(0.38 * h, box.w / 4);
    const wordSize = Math.max(snug(word, box.w - 6, size, theme), 0.6 * size);
    const shown = fit(word, box.w - 4, wordSize, theme);
    const d = wire([hub.x + hub.w / 2, hub.y + hub.h + 3], [middle, y - 4], 0.5 * theme.rem, true);
    const style = { ...CENTRED, bold: i === 0 };
    /** @type {Mark[]} */
    const marks = [
      { kind: "path", d, stroke: theme.accent, width: 2 },
      { kind: "rect", ...box, fill: theme.accent, alpha: i ? 0.1 : 0.3, radius: 6 },
      label(middle, y + 0.3 * h, shown, wordSize, theme.text, style),
      label(middle, y + 0.73 * h, fixed(scores[i], 1), size, theme.text, style),
    ];
    return { marks, spots: [{ box, tip: `${word}: score ${exact(scores[i])}` }] };
  });
}

/** @type {import("../../../figures/static/slots.js").Layout<Funnel>} */
export function layout(funnel, { width, height }, theme) {
  const { rem } = theme;
  const narrow = width < 30 * rem;
  const x = narrow ? 0 : 10.5 * rem;
  const w = width - x;
  const top = { x, y: narrow ? 1.6 * rem : 2, w, h: 0.42 * height };
  const hub = { x: x + 0.14 * w, y: 0.58 * height, w: 0.72 * w, h: 0.11 * height };
  const foot = { x: x + 0.04 * w, y: 0.83 * height, w: 0.9 * w, h: 0.17 * height - 2 };
  const style = { name: "hidden layer", scale: theme.signedScale(2) };
  const parts = [
    ...lookups(funnel, top, hub, theme),
    numberBoxes(hub, funnel.hidden.subarray(0, HIDDEN_SHOWN), theme, style),
    ...bestScores(funnel, foot, hub, theme),
  ];
  const marks = parts.flatMap((part) => part.marks);
  for (const box of [hub, foot]) {
    marks.push(label(box.x + box.w + 4, box.y + box.h / 2, "…", 1.1 * rem, theme.muted));
  }
  const steps = /** @type {[string, string, Box][]} */ ([
    ["1. Look up", `${embeddingOf(funnel, 0).length} numbers a word`, top],
    ["2. Mix them", `into ${funnel.hidden.length} numbers`, hub],
    ["3. Score", `all ${funnel.vocab.toLocaleString("en")} words`, foot],
  ]);
  for (const [name, about, box] of steps) {
    const [y, bold] = [box.y + box.h / 2, { bold: true, halo: true }];
    if (narrow) marks.push(label(0, box.y - 1.1 * rem, `${name} ${about}`, rem, theme.text, bold));
    else {
      marks.push(label(0, y - 0.7 * rem, name, 1.4 * rem, theme.text, bold));
      marks.push(label(0, y + 0.8 * rem, about, 1.1 * rem, theme.muted));
    }
  }
  return { height, marks, hit: hitAmong(parts.flatMap((part) => part.spots)) };
}
