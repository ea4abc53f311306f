/** A mask as the sentence written once for each token, with what that token cannot see hatched. */

import { fit, label, measure } from "../../../figures/static/drawing/marks.js";
import { REST } from "../../../figures/static/drawing/tokens.js";
import { range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{tokens: string[], mask: Float32Array, guessing: number}} Masked The first `guessing`
 *   tokens have a next one to guess.
 */

/** The colour of an answer that its guesser can see. @param {Theme} theme */
export const alarm = (theme) => theme.signed[4];

/**
 * A column for each token, as wide as its text or as `least` letters, in the largest type that fits.
 * @type {(tokens: string[], span: {left: number, right: number, largest: number, least: number},
 *   theme: Theme) => {edges: number[], size: number}}
 */
export function columnsOf(tokens, { left, right, largest, least }, theme) {
  const needs = tokens.map((token) => Math.max(measure(token, 1, theme, true) + 0.6, least));
  const unit = (right - left) / needs.reduce((sum, need) => sum + need, 0);
  const edges = [left];
  for (const [i, need] of needs.entries()) edges.push(edges[i] + need * unit);
  return { edges, size: Math.min(unit, largest) };
}

/**
 * @param {Masked} masked
 * @param {number | undefined} chosen The row that is set off from the others.
 * @param {{width: number, height: number}} room
 * @param {Theme} theme
 * @returns {import("../../../figures/static/drawing/stage.js").Scene & {top: number, pitch: number, size: number}}
 */
export function staircase({ tokens, mask, guessing }, chosen, { width, height }, theme) {
  const { rem } = theme;
  const n = tokens.length;
  const isNarrow = width < 32 * rem;
  const top = 2.7 * rem;
  const pitch = Math.min(Math.max((height - top - 2) / n, rem), (isNarrow ? 2 : 6) * rem);
  const size = Math.min(0.7 * pitch, (isNarrow ? 0.95 : 1.7) * rem);
  const side = isNarrow ? 0.21 * width : 7.6 * rem;
  const span = { left: side, right: width - side, largest: size, least: isNarrow ? 99 : 1.4 };
  const { edges, size: inCell } = columnsOf(tokens, span, theme);
  /** @type {(query: number, key: number) => boolean} */
  const sees = (query, key) => mask[query * n + key] === 0;

  const marks = headings(side, width, isNarrow, theme);
  for (const query of range(n)) {
    const y = top + query * pitch;
    const [middle, bold] = [y + pitch / 2 + 1, query === chosen];
    const peeks = query < guessing && sees(query, query + 1);
    for (const key of range(n)) {
      const box = { x: edges[key] + 1, y: y + 1, w: edges[key + 1] - edges[key] - 2, h: pitch - 2 };
      if (!sees(query, key)) {
        marks.push({ kind: "hatch", ...box });
        continue;
      }
      const isAnswer = peeks && key === query + 1;
      const fill = isAnswer ? alarm(theme) : theme.key;
      marks.push({
        kind: "rect",
        ...box,
        fill,
        radius: 4,
        alpha: isAnswer ? 1 : bold ? 0.3 : 0.13,
      });
      if (inCell < 0.6 * rem) continue;
      const ink = isAnswer ? theme.background : theme.text;
      const style = /** @type {const} */ ({ align: "center", bold: bold || isAnswer });
      marks.push(label(box.x + box.w / 2, middle, tokens[key], inCell, ink, style));
    }
    const asker = fit(tokens[query], side - 14, size, theme);
    marks.push(label(side - 8, middle, asker, size, theme.query, { align: "right", bold }));
    const answer = fit(query < guessing ? tokens[query + 1] : "", side - 14, size, theme);
    const ink = peeks ? alarm(theme) : answer === REST ? theme.muted : theme.text;
    marks.push(label(width - side + 10, middle, answer, size, ink, { bold: bold || peeks }));
  }
  if (chosen !== undefined) {
    const row = { x: 2, y: top + chosen * pitch, w: width - 4, h: pitch };
    marks.push({ kind: "rect", ...row, stroke: theme.query, width: 3, radius: 6 });
  }

  return {
    height: Math.ceil(top + n * pitch + 2),
    marks,
    top,
    pitch,
    size,
    hit(x, y) {
      const row = Math.floor((y - top) / pitch);
      if (!(row in tokens)) return null;
      const key = edges.findIndex((edge) => edge > x) - 1;
      if (key < 0) return { row };
      const verdict = sees(row, key) ? "may look: the mask is 0" : "hidden: the mask is −∞";
      return { row, tip: `${tokens[row]} (${row}) → ${tokens[key]} (${key})\n${verdict}` };
    },
  };
}

/** @type {(side: number, width: number, isNarrow: boolean, theme: Theme) => Mark[]} */
function headings(side, width, isNarrow, theme) {
  const { rem } = theme;
  const [large, small] = isNarrow ? [0.95 * rem, 0.8 * rem] : [1.2 * rem, 0.9 * rem];
  const [looks, seen] = isNarrow
    ? ["who looks", "what it may look at"]
    : ["the token that looks", "the tokens that it may look at; the mask hides the hatched ones"];
  /** @type {[number, CanvasTextAlign, string, string, string][]} */
  const columns = [
    [side - 8, "right", "Query", looks, theme.query],
    [width / 2, "center", "Keys", seen, theme.key],
    [width - side + 10, "left", "Answer", isNarrow ? "to guess" : "what it must guess", theme.text],
  ];
  return columns.flatMap(([x, align, name, meaning, colour]) => [
    label(x, 0.7 * rem, name, large, colour, { align, bold: true }),
    label(x, 1.9 * rem, meaning, align === "center" ? small : 0.92 * small, colour, { align }),
  ]);
}
