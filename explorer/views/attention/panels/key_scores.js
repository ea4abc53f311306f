/** A query as an arrow. Under it, a row for each key: how far along it lies, and what that earns. */

import { ticks } from "../../../figures/static/drawing/axes.js";
import {
  CENTRED,
  fit,
  label,
  line,
  RIGHT,
  snug,
  widest,
} from "../../../figures/static/drawing/marks.js";
import { clamp, exact, fixed, percent } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{query: string, keys: string[], scores: Float32Array, weights: Float32Array,
 *   own_row: number | null}} KeyScores
 * @typedef {ReturnType<typeof arrange>} Places
 */

/** Three columns: the tokens, the track along the query, and the bars of attention.
 * @param {KeyScores} panel @param {{width: number, height: number}} room @param {Theme} theme */
function arrange({ keys, scores }, { width, height }, theme) {
  const { rem } = theme;
  const isNarrow = width < 36 * rem;
  const top = 3.7 * rem;
  const pitch = clamp((height - top - 2) / keys.length, 0.8 * rem, (isNarrow ? 1.9 : 3.6) * rem);
  const size = Math.min(pitch - 1, Math.max(0.66 * pitch, rem), (isNarrow ? 0.95 : 1.7) * rem);
  const names = Math.min(Math.max(widest(keys, size, theme, true) + size, 4 * rem), 0.24 * width);
  const [left, right] = [names + 0.5 * rem, (isNarrow ? 0.72 : 0.7) * width];
  const seen = [...scores].filter((score) => !Number.isNaN(score));
  const [lowest, highest] = [Math.min(...seen), Math.max(...seen)];
  const figures = seen.map((score) => fixed(score, 1));
  const end = right - widest(figures, size, theme, true) - size;
  const least = lowest - (0.08 * (highest - lowest) || 1);
  /** @param {number} score */
  const xOf = (score) => left + ((score - least) / (highest - least)) * (end - left);
  const bars = right + (isNarrow ? 0.5 : 3) * rem;
  return { width, isNarrow, top, pitch, size, names, left, right, bars, least, highest, xOf };
}

/** The columns' headings, and the query as an arrow with scores marked along it.
 * @type {(query: string, places: Places, theme: Theme) => Mark[]} */
function heading(query, places, theme) {
  const { width, isNarrow, names, left, right, bars, least, highest, xOf } = places;
  const { rem } = theme;
  const asks = `The query of ${fit(query, 6 * rem, rem, theme)}`;
  const title = isNarrow ? asks : `${asks}: the further along it, the higher the score`;
  const size = snug(title, right - left, (isNarrow ? 1 : 1.3) * rem, theme);
  const [y, arrow, bold] = [0.8 * rem, 2 * rem, true];
  const ends = [left, right].map((x) => [x, arrow]);
  /** @type {Mark[]} */
  const marks = [
    label(names - 0.4 * rem, y, "Keys", size, theme.key, { ...RIGHT, bold }),
    label(left, y, title, size, theme.query, { bold }),
    label(bars, y, "Attention", size, theme.accent, { bold }),
    { kind: "path", d: line(ends, 0.8 * rem), stroke: theme.query, width: 5 },
  ];
  const how = "the softmax of the scores";
  if (!isNarrow) {
    marks.push(
      label(bars, arrow + 0.2 * rem, how, snug(how, width - bars, rem, theme), theme.muted),
    );
  }
  for (const tick of ticks(least, highest, isNarrow ? 3 : 7)) {
    const x = xOf(tick);
    marks.push(
      { kind: "path", d: `M${x} ${arrow}v${0.45 * rem}`, stroke: theme.query, width: 2 },
      label(x, arrow + 1.1 * rem, exact(tick), 0.95 * rem, theme.muted, CENTRED),
    );
  }
  return marks;
}

/** One key's dot on its track, and its bar.
 * @type {(key: {score: number, weight: number, y: number, isBest: boolean}, places: Places,
 *   theme: Theme) => Mark[]} */
function scoreAndWeight({ score, weight, y, isBest }, places, theme) {
  const { width, pitch, size, left, bars, xOf } = places;
  const [x, bold, alpha] = [xOf(score), isBest, isBest ? 1 : 0.6];
  const [w, h] = [weight * (width - bars - 3.1 * size), 0.66 * pitch];
  return [
    { kind: "path", d: `M${left} ${y}H${x}`, stroke: theme.key, width: isBest ? 4 : 1.5, alpha },
    { kind: "dots", xy: [x, y], radius: (isBest ? 0.45 : 0.32) * size, fill: theme.key },
    label(x + 0.7 * size, y + 1, fixed(score, 1), 0.9 * size, theme.key, { bold }),
    { kind: "rect", x: bars, y: y - h / 2, w: Math.max(w, 1), h, radius: 3, fill: theme.accent },
    label(bars + w + 6, y + 1, percent(weight), 0.9 * size, theme.text, { bold }),
  ];
}

/** @type {import("../../../figures/static/slots.js").Layout<KeyScores>} */
export function layout(panel, room, theme) {
  const { query, keys, scores, weights, own_row } = panel;
  const places = arrange(panel, room, theme);
  const { width, top, pitch, size, names, left } = places;
  const best = weights.indexOf(Math.max(...weights.filter((weight) => weight >= 0)));
  const marks = heading(query, places, theme);
  for (const [row, key] of keys.entries()) {
    const box = { x: 1.5, y: top + row * pitch, w: width - 3, h: pitch };
    const [y, isBest, isHidden] = [box.y + pitch / 2, row === best, Number.isNaN(scores[row])];
    if (isBest) marks.push({ kind: "rect", ...box, fill: theme.accent, alpha: 0.1, radius: 6 });
    if (row === own_row) {
      marks.push({ kind: "rect", ...box, w: names, stroke: theme.query, width: 3, radius: 6 });
    }
    const name = fit(key, names - 0.6 * size, size, theme, isBest);
    const ink = isHidden ? theme.muted : theme.text;
    marks.push(label(names - 0.3 * size, y + 1, name, size, ink, { ...RIGHT, bold: isBest }));
    if (!isHidden) {
      const placed = { score: scores[row], weight: weights[row], y, isBest };
      marks.push(...scoreAndWeight(placed, places, theme));
      continue;
    }
    marks.push({ kind: "hatch", ...box, x: left, w: width - left, alpha: 0.5 });
    if (!Number.isNaN(scores[row - 1])) {
      marks.push(label(left + 6, y, "hidden by the mask", 0.8 * size, theme.muted, { halo: true }));
    }
  }
  return {
    height: Math.floor(top + keys.length * pitch + 2),
    marks,
    hit(_, y) {
      const row = Math.floor((y - top) / pitch);
      if (!(row in keys)) return null;
      const earned = `score ${exact(scores[row])}, weight ${exact(weights[row])}`;
      return {
        row,
        tip: `${keys[row]} (${row})\n${Number.isNaN(scores[row]) ? "masked" : earned}`,
      };
    },
  };
}
