/** A sentence with a window on it. Arrows go from the given words to the word to be guessed. */

import { hitAmong, wordBox } from "../drawing/labelled_boxes.js";
import { arrowhead, CENTRED, fit, label, measure, snug } from "../drawing/marks.js";
import { clamp, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{words: string[], examples: {inputs: number[], target: number}[]}} WindowArrows
 */

const PADDING = 0.7; // Of a word's box, in ems.
const GAP = 0.3;

/** Boxes for the window, and for as many of the other words as fit on its line.
 * @type {(words: string[], window: number[], width: number, largest: number, theme: Theme) =>
 *   {size: number, boxes: Map<number, Box>}} */
function setLine(words, [first, last], width, largest, theme) {
  const ems = words.map((word) => clamp(measure(word, 1, theme), 0.7, 7) + PADDING + GAP);
  /** @type {(from: number, to: number) => number} */
  const span = (from, to) => ems.slice(from, to + 1).reduce((sum, em) => sum + em, 0);
  const room = width - theme.rem;
  const whole = clamp(room / span(0, words.length - 1), 1.5 * theme.rem, largest);
  const size = Math.min(whole, room / span(first, last));
  /** @type {(from: number, to: number) => boolean} */
  const fits = (from, to) => from >= 0 && to < words.length && span(from, to) * size <= room + 0.1;
  while (fits(first - 1, last) || fits(first, last + 1)) {
    if (fits(first - 1, last)) first--;
    if (fits(first, last + 1)) last++;
  }
  const left = (width - (span(first, last) - GAP) * size) / 2;
  const boxes = new Map();
  for (let at = first; at <= last; at++) {
    const x = left + span(first, at - 1) * size;
    boxes.set(at, { x, y: 0, w: (ems[at] - GAP) * size, h: 1.45 * size });
  }
  return { size, boxes };
}

/** The arrows of one example end in one head, and those of several examples are numbered.
 * @type {(panel: WindowArrows, boxes: Map<number, Box>, sky: number, theme: Theme) => Mark[]} */
function arrows({ examples }, boxes, sky, theme) {
  /** @param {number} at */
  const middle = (at) => (boxes.get(at)?.x ?? 0) + (boxes.get(at)?.w ?? 0) / 2;
  const pairs = examples.flatMap(({ inputs, target }) => inputs.map((input) => [input, target]));
  const longest = Math.max(2, ...pairs.map(([from, to]) => Math.abs(from - to)));
  return pairs.flatMap(([from, to], n) => {
    const [x0, x, y] = [middle(from), middle(to), sky - 0.55 * theme.rem];
    const rise = (y - 0.8 * theme.rem) * (Math.abs(from - to) / longest) ** 0.8;
    const top = y - rise / 0.75;
    const head = arrowhead([x + 0.1 * (x0 - x), top], [x, y], 0.85 * theme.rem);
    const d = `M${x0} ${y}C${x0} ${top} ${x} ${top} ${x} ${y}${head}`;
    /** @type {Mark[]} */
    const marks = [{ kind: "path", d, stroke: theme.accent, width: 0.2 * theme.rem }];
    if (examples.length > 1) {
      const [cx, cy, radius] = [(x0 + x) / 2, y - rise, 0.68 * theme.rem];
      marks.push(
        { kind: "dots", xy: [cx, cy], radius, fill: theme.accent },
        label(cx, cy + 1, `${n + 1}`, theme.rem, theme.background, { ...CENTRED, bold: true }),
      );
    }
    return marks;
  });
}

/** @type {import("../slots.js").Layout<WindowArrows>} */
export function layout(panel, { width, height }, theme) {
  const [{ words, examples }, { rem }] = [panel, theme];
  const given = examples.flatMap(({ inputs }) => inputs);
  const guessed = examples.map(({ target }) => target);
  const window = [Math.min(...given, ...guessed), Math.max(...given, ...guessed)];
  const largest = Math.min(2.8 * rem, 0.2 * height);
  const { size, boxes } = setLine(words, window, width, largest, theme);
  const sky = height - 1.45 * size - 2.3 * rem;
  const marks = arrows(panel, boxes, sky, theme);
  const spots = [...boxes].map(([at, unplaced]) => {
    const box = { ...unplaced, y: sky };
    const [solid, outlined] = [given.includes(at), guessed.includes(at)];
    const colour = solid ? theme.accent : outlined ? theme.colour("1") : theme.muted;
    const role = solid ? "given" : outlined ? "guess it" : "";
    const drawn = wordBox(box, words[at], theme, { size, colour, solid, outlined });
    marks.push(...drawn.map((mark) => (role ? mark : { ...mark, alpha: (mark.alpha ?? 1) / 2 })));
    const small = snug("guess it", box.w + GAP * size - 2, 1.15 * rem, theme);
    const y = sky + box.h + 0.95 * rem;
    marks.push(label(box.x + box.w / 2, y, role, small, theme.muted, CENTRED));
    return { box, row: at, tip: `${fit(words[at], width, rem, theme)}: ${role || "not used"}` };
  });
  for (const side of range(2).filter((side) => !boxes.has(side * (words.length - 1)))) {
    const x = side ? width - 0.3 * rem : 0.3 * rem;
    marks.push(label(x, sky + 0.75 * size, "…", 0.7 * rem, theme.muted, CENTRED));
  }
  return { height, marks, hit: hitAmong(spots) };
}
