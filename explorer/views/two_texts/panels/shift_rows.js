/** Words between their neighbours in two texts. A line shows how many neighbours each one loses. */

import { fit, label, widest } from "../../../figures/static/drawing/marks.js";
import { clamp, fixed } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{word: string, neighbours: string[][], baseline: number, between: number,
 *   is_clear: boolean}} Row
 * @typedef {{names: string[], colours: string[], rows: Row[], most: number}} Data
 */

const HEADING_REM = 2.9;
const SCALE_SHARE = 0.3; // Of the width. On a narrow screen the scale goes under the words.

/** @type {(x: number, y: number, radius: number, theme: Theme) => Mark[]} */
const ring = (x, y, radius, theme) => [
  { kind: "dots", xy: [x, y], radius, fill: theme.muted },
  { kind: "dots", xy: [x, y], radius: radius - 2, fill: theme.background },
];

/** What the two kinds of dot mean. @type {(left: number, y: number, most: number, theme: Theme) => Mark[]} */
function key(left, y, most, theme) {
  const { rem } = theme;
  const [below, second] = [y + 1.25 * rem, left + 9.2 * rem];
  return [
    label(left, y, `Neighbours kept, from 0 to ${most}`, rem, theme.text, { bold: true }),
    { kind: "dots", xy: [left + 5, below], radius: 5, fill: theme.accent },
    label(left + 14, below, "between the texts", 0.92 * rem, theme.muted),
    ...ring(second, below, 5.5, theme),
    label(second + 10, below, "within one text", 0.92 * rem, theme.muted),
  ];
}

/** @type {import("../../../figures/static/slots.js").Layout<Data>} */
export function layout({ names, colours, rows, most }, { width, height }, theme) {
  const { rem } = theme;
  const isWide = width > 54 * rem;
  const top = (isWide ? HEADING_REM : HEADING_REM + 1.6) * rem;
  const pitch = clamp((height - top) / rows.length, (isWide ? 1.1 : 2.5) * rem, 4 * rem);
  const size = isWide ? Math.min(0.62 * pitch, 1.3 * rem) : 0.85 * rem;
  const wordsWidth = isWide ? (1 - SCALE_SHARE) * width - rem : width;
  const middle = wordsWidth / 2;
  const longest = widest(
    rows.map(({ word }) => word),
    1.1 * size,
    theme,
    true,
  );
  const wordRoom = Math.min(longest + 2, 0.3 * wordsWidth);
  const gap = wordRoom / 2 + (isWide ? 1.2 : 0.5) * size;
  const left = isWide ? (1 - SCALE_SHARE) * width : 0;
  /** @param {number} kept */
  const xOf = (kept) => left + 10 + (kept / most) * (width - left - 20);
  /** @type {(text: number, y: number, words: string, size: number, bold: boolean) => Mark} */
  const atSide = (text, y, words, size, bold) => {
    const [x, fitted] = [middle + (text ? gap : -gap), fit(words, middle - gap, size, theme, bold)];
    return label(x, y, fitted, size, colours[text], { align: text ? "left" : "right", bold });
  };

  const marks = key(left, 0.7 * rem, most, theme);
  for (const [text, name] of names.entries()) {
    const heading = isWide ? `Neighbours in ${name}` : name;
    marks.push(atSide(text, top - 0.95 * rem, heading, (isWide ? 1.1 : 0.9) * rem, true));
  }
  for (const [index, row] of rows.entries()) {
    const y = top + (index + (isWide ? 0.5 : 0.3)) * pitch;
    const level = isWide ? y : y + 0.42 * pitch;
    const [from, to] = [xOf(row.baseline), xOf(row.between)];
    const word = fit(row.word, wordRoom, 1.1 * size, theme, true);
    const radius = clamp(0.2 * pitch, 4, isWide ? 8 : 5);
    const stroke = row.is_clear ? theme.accent : theme.muted;
    if (index % 2 === 0) {
      const stripe = { x: 0, y: top + index * pitch, w: width, h: pitch };
      marks.push({ kind: "rect", ...stripe, fill: theme.muted, alpha: 0.07, radius: 4 });
    }
    marks.push(
      label(middle, y, word, 1.1 * size, theme.text, { align: "center", bold: true }),
      ...row.neighbours.map((words, text) => atSide(text, y, words.join(", "), size, false)),
      { kind: "path", d: `M${xOf(0)} ${level}H${xOf(most)}`, stroke: theme.border, width: 1 },
      { kind: "path", d: `M${from} ${level}H${to}`, stroke, width: row.is_clear ? 4 : 2 },
      ...ring(from, level, radius + 0.5, theme),
      { kind: "dots", xy: [to, level], radius, fill: theme.accent },
    );
  }
  return {
    height: Math.floor(top + rows.length * pitch),
    marks,
    hit(_, y) {
      const index = Math.floor((y - top) / pitch);
      if (!(index in rows)) return null;
      const { word, neighbours, baseline, between } = rows[index];
      const tip = [
        word,
        ...names.map((name, text) => `${name}: ${neighbours[text].join(", ")}`),
        `keeps ${fixed(baseline)} within one text, and ${fixed(between)} between the texts`,
      ];
      return { row: index, tip: tip.join("\n") };
    },
  };
}
