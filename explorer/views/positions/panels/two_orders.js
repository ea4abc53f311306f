/** Two sentences of the same words, with a line from each word's output to its other one. */

import {
  CENTRED,
  fit,
  inside,
  label,
  measure,
  widest,
} from "../../../figures/static/drawing/marks.js";
import { numberCell } from "../../../figures/static/drawing/number_cells.js";
import { clamp, exact, largestSize, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{order: number[], outputs: Float32Array, tags: string[]}} Ordering
 * @typedef {{words: string[], first: Ordering, second: Ordering, are_same: boolean[]}} TwoOrders
 * @typedef {ReturnType<typeof sizesOf>} Sizes
 */

const COLOURS = ["0", "9", "3", "4", "5", "6", "8"];
const MOST_SHOWN = 4;

/** Where there is no room for numbers side by side, they stand one above another.
 * @param {string[]} words @param {{width: number, height: number}} room @param {Theme} theme */
function sizesOf(words, { width, height }, theme) {
  const { rem } = theme;
  const margin = width > 40 * rem ? 5 * rem : 0;
  const pitch = Math.min((width - margin) / words.length, 24 * rem);
  const inner = pitch - Math.min(0.12 * pitch, 2.5 * rem);
  const fitting = Math.floor(inner / (3.4 * rem) - 0.4);
  const isUpright = fitting < 2;
  const shown = isUpright ? 3 : Math.min(fitting, MOST_SHOWN);
  const cellWidth = isUpright ? inner : inner / (shown + 0.4);
  const cellHeight = isUpright ? 1.6 * rem : 0.115 * height;
  const longest = widest(words, 1, theme, true);
  return {
    ...{ margin, pitch, inner, isUpright, shown, cellWidth, cellHeight },
    left: margin + (width - margin - pitch * words.length) / 2 + (pitch - inner) / 2,
    isCramped: inner < 4.5 * rem,
    chip: 0.17 * height,
    card: cellHeight * (isUpright ? shown : 1),
    type: clamp((0.92 * inner) / longest, 0.8 * rem, 0.095 * height),
  };
}

/** A word in its box, with its tag under it.
 * @type {(word: string, tag: string, box: Box, style: {ink: string, type: number}, theme: Theme) => Mark[]} */
function chip(word, tag, box, { ink, type }, theme) {
  const x = box.x + box.w / 2;
  const small = Math.min(0.25 * box.h, box.w / measure(tag || " ", 1.08, theme));
  const y = box.y + box.h * (tag ? 0.35 : 0.5);
  return [
    { kind: "rect", ...box, fill: ink, alpha: 0.13, radius: 8 },
    label(x, y, fit(word, 0.94 * box.w, type, theme), type, ink, { ...CENTRED, bold: true }),
    label(x, box.y + 0.81 * box.h, tag, small, theme.text, CENTRED),
  ];
}

/** The boxes of one output's first numbers. @type {(x: number, y: number, sizes: Sizes) => Box[]} */
const cellsAt = (x, y, { shown, isUpright, cellWidth: w, cellHeight: h }) =>
  range(shown).map((i) => (isUpright ? { x, y: y + i * h, w, h } : { x: x + i * w, y, w, h }));

/** The lines between the two sentences, each with its verdict near its foot.
 * @type {(panel: TwoOrders, span: number[], sizes: Sizes, theme: Theme) => Mark[]} */
function links({ first, second, are_same: areSame }, [top, foot], sizes, theme) {
  /** @param {number} place */
  const middleOf = (place) => sizes.left + place * sizes.pitch + sizes.inner / 2;
  const [same, different] = sizes.isCramped ? ["=", "≠"] : ["= the same", "≠ different"];
  const verdicts = areSame.map((isSame) => (isSame ? same : different));
  const size = Math.min(1.5 * theme.rem, (0.9 * sizes.inner) / widest(verdicts, 1, theme, true));
  const end = foot - 1.6 * size;
  const bend = (top + end) / 2;
  return first.order.flatMap((word, place) => {
    const [from, to] = [middleOf(place), middleOf(second.order.indexOf(word))];
    const ink = theme.colour(COLOURS[word]);
    const d = `M${from} ${top + 6}C${from} ${bend + 20} ${to} ${bend - 20} ${to} ${end}`;
    return /** @type {Mark[]} */ ([
      { kind: "path", d, stroke: ink, width: areSame[word] ? 6 : 2, dashed: !areSame[word] },
      label(to, foot - 0.75 * size, verdicts[word], size, ink, { ...CENTRED, bold: true }),
    ]);
  });
}

/** @type {import("../../../figures/static/slots.js").Layout<TwoOrders>} */
export function layout(panel, room, theme) {
  const { words, first, second } = panel;
  const { height } = room;
  const sizes = sizesOf(words, room, theme);
  const { chip: chipHeight, card, inner, shown } = sizes;
  const size = Math.min(sizes.cellWidth / 2.5, 0.62 * sizes.cellHeight);
  const across = first.outputs.length / words.length;
  /** @type {(ordering: Ordering, word: number) => Float32Array} */
  const firstNumbers = ({ outputs }, word) => outputs.slice(word * across, word * across + shown);
  const limit = Math.max(...words.map((_, word) => largestSize(firstNumbers(first, word))));
  const style = { size, digits: 0, scale: theme.signedScale(1.5 * limit) };
  const halves = [
    { ordering: first, wordTop: 0, cardTop: chipHeight + 4 },
    { ordering: second, wordTop: height - chipHeight, cardTop: height - chipHeight - card - 4 },
  ];

  const marks = links(panel, [halves[0].cardTop + card, halves[1].cardTop], sizes, theme);
  /** @type {{box: Box, tip: string}[]} */
  const tips = [];
  for (const { ordering, wordTop, cardTop } of halves) {
    if (sizes.margin) {
      marks.push(label(0, wordTop + chipHeight / 2, "word", 1.25 * theme.rem, theme.muted));
      marks.push(label(0, cardTop + card / 2, "output", 1.25 * theme.rem, theme.muted));
    }
    for (const [place, word] of ordering.order.entries()) {
      const x = sizes.left + place * sizes.pitch;
      const look = { ink: theme.colour(COLOURS[word]), type: sizes.type };
      const outline = { x, y: wordTop, w: inner, h: chipHeight };
      const whole = ordering.tags[word];
      const tag = sizes.isCramped ? whole.replace(/[a-z ]/g, "") : whole; // Such as "+3".
      marks.push(...chip(words[word], tag, outline, look, theme));
      const values = firstNumbers(ordering, word);
      for (const [i, box] of cellsAt(x, cardTop, sizes).entries()) {
        marks.push(...numberCell(box, values[i], style, theme));
        tips.push({
          box,
          tip: `${words[word]}, number ${i + 1} of ${across}: ${exact(values[i])}`,
        });
      }
      if (sizes.isUpright) continue;
      marks.push(label(x + inner, cardTop + card / 2, "…", size, theme.muted, { align: "right" }));
    }
  }
  return { height, marks, hit: (x, y) => tips.find(({ box }) => inside(box, x, y)) ?? null };
}
