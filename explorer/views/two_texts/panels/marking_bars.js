/** The words that mark each text, as bars that grow outward from a band of noise. */

import { fit, label, widest } from "../../../figures/static/drawing/marks.js";
import { clamp, fixed } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{text: number, word: string, score: number, counts: number[], rates: number[],
 *   is_clear: boolean}} Word
 * @typedef {{names: string[], colours: string[], words: Word[], noise: number, most: number}} Data
 */

const HEADING_REM = 2;
const FOOT_REM = 1.4;

/** @param {Word} word */
const ratesOf = ({ rates }) =>
  rates.map((rate) => fixed(rate, rate && rate < 10 ? 1 : 0)).join(" : ");

/** @type {import("../../../figures/static/slots.js").Layout<Data>} */
export function layout({ names, colours, words, noise, most }, { width, height }, theme) {
  const { rem } = theme;
  const sides = [0, 1].map((text) => words.filter((word) => word.text === text));
  const rows = Math.max(...sides.map((side) => side.length));
  const [top, middle, isWide] = [HEADING_REM * rem, width / 2, width > 40 * rem];
  const pitch = clamp((height - top - FOOT_REM * rem) / rows, 1.1 * rem, 3.5 * rem);
  const size = Math.min(0.7 * pitch, (isWide ? 1.5 : 0.95) * rem);
  const longest = widest(
    words.map(({ word }) => word),
    size,
    theme,
    true,
  );
  const wordRoom = Math.min(longest + 2, 0.5 * middle);
  const rateRoom = isWide ? widest(words.map(ratesOf), 0.8 * size, theme) + size : 0;
  const unit = (middle - wordRoom - rateRoom - 10) / Math.max(most, noise);
  const bottom = top + rows * pitch;

  /** @type {Mark[]} */
  const marks = [];
  for (const [text, side] of sides.entries()) {
    const outward = text ? 1 : -1;
    const [align, inward] = /** @type {CanvasTextAlign[]} */ (
      text ? ["left", "right"] : ["right", "left"]
    );
    const heading = `${isWide ? "More in " : ""}${names[text]}`;
    const headingSize = (isWide ? 1.25 : 1) * rem;
    const fitted = fit(heading, middle - (isWide ? 11 : 1) * rem, headingSize, theme, true);
    const style = { align, bold: true };
    marks.push(label(middle + outward * rem, 0.9 * rem, fitted, headingSize, colours[text], style));
    for (const [row, word] of side.entries()) {
      const [y, w, bold] = [top + (row + 0.5) * pitch, word.score * unit, word.is_clear];
      const bar = {
        x: text ? middle + 1 : middle - 1 - w,
        y: y - 0.36 * pitch,
        w,
        h: 0.72 * pitch,
      };
      marks.push({ kind: "rect", ...bar, fill: colours[text], alpha: bold ? 1 : 0.4, radius: 3 });
      const written = fit(word.word, wordRoom, size, theme, bold);
      marks.push(label(middle + outward * (w + 8), y, written, size, theme.text, { align, bold }));
      if (!isWide) continue;
      const edge = middle + outward * (middle - 1);
      marks.push(label(edge, y, ratesOf(word), 0.8 * size, theme.muted, { align: inward }));
    }
    if (isWide) {
      const edge = middle + outward * (middle - 1);
      marks.push(
        label(edge, 0.9 * rem, "in 10,000 words, A : B", 0.9 * rem, theme.muted, { align: inward }),
      );
    }
  }
  if (noise) {
    const band = { x: middle - noise * unit, y: top, w: 2 * noise * unit, h: bottom - top };
    const d = `M${band.x} ${top}V${bottom}M${band.x + band.w} ${top}V${bottom}`;
    const about = "noise: two halves of one text";
    marks.push(
      { kind: "rect", ...band, fill: theme.muted, alpha: 0.25 },
      { kind: "path", d, stroke: theme.text, width: 1.2, dashed: true },
      label(middle, bottom + 0.75 * rem, about, 0.95 * rem, theme.muted, { align: "center" }),
    );
  }
  return {
    height: Math.floor(bottom + FOOT_REM * rem),
    marks,
    hit(x, y) {
      const word = sides[x < middle ? 0 : 1][Math.floor((y - top) / pitch)];
      if (!word) return null;
      const uses = names.map(
        (name, text) => `${word.counts[text].toLocaleString("en")} × in ${name}`,
      );
      const score = `score ${fixed(word.score)}${noise ? `, noise ${fixed(noise)}` : ""}`;
      return { row: words.indexOf(word), tip: [word.word, ...uses, score].join("\n") };
    },
  };
}
