/** The sentence: large, with arcs to the words that are looked at, or small, beside the heading. */

import { fit, label, line, measure } from "../drawing/marks.js";
import { guessMarks } from "./guess.js";
import { named } from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Flow} Flow
 * @typedef {import("./matrix.js").Theme} Theme
 * @typedef {import("./matrix.js").Box} Box
 * @typedef {import("./motion.js").Mover} Mover
 */

const [PADDING, GAP] = [0.7, 0.3]; // Shares of the type's size.
const LONGEST = 7;

/** The words and then the guess, side by side, as large as fits. `align` is 0.5 to centre them.
 * @type {(flow: Flow, room: Box, most: number, align: number, theme: Theme) => {marks: Mover[], words: Box[]}} */
export function sentenceMarks(flow, room, most, align, theme) {
  const { tokens, token } = flow;
  const endsInGuess = token === tokens.length - 1 && !flow.fills_blank;
  const guess = endsInGuess ? [named(flow, "guess").columns[0]] : [];
  const texts = [...tokens, ...guess].map((text) => fit(text, 100 * LONGEST, 100, theme));
  const widths = texts.map((text) => measure(text, 1, theme, true) + PADDING);
  const total = widths.reduce((sum, width) => sum + width + GAP, -GAP);
  const size = Math.min(most, (room.w - 4) / total);
  let x = room.x + 2 + align * (room.w - 4 - total * size);
  const boxes = widths.map((width) => {
    x += (width + GAP) * size;
    const h = 1.5 * size;
    return { x: x - (width + GAP) * size, y: room.y + (room.h - h) / 2, w: width * size, h };
  });
  const marks = boxes.flatMap((box, at) => {
    const isGuess = at === tokens.length;
    const stroke = at === token ? theme.query : undefined;
    const fill = isGuess ? theme.accent : theme.panel;
    const ink = isGuess ? theme.background : theme.text;
    const text = label(box.x + box.w / 2, box.y + box.h / 2 + 1, texts[at], size, ink);
    return /** @type {Mover[]} */ ([
      { kind: "rect", ...box, fill, stroke, width: 0.08 * size + 1, radius: 6, key: `chip ${at}` },
      { ...text, align: "center", bold: isGuess, key: `word ${at}` },
    ]);
  });
  return { marks, words: boxes.slice(0, tokens.length) };
}

/** @type {(flow: Flow, words: Box[], sky: number, theme: Theme) => Mover[]} */
function arcMarks({ looks, token }, words, sky, theme) {
  const { rem } = theme;
  const nearestFirst = [...looks].sort((a, b) => Math.abs(a.key - token) - Math.abs(b.key - token));
  return nearestFirst.flatMap(({ key, weight, label: text }, rank) => {
    const [from, to] = [words[token], words[key]];
    const start = from.x + from.w * (0.3 + (0.5 * (rank + 0.5)) / looks.length);
    const [end, y] = [to.x + to.w * (key === token ? 0.1 : 0.5), from.y - 0.4 * rem];
    const rise = ((sky - 2 * rem) * (rank + 1)) / looks.length;
    const top = y - rise / 0.75;
    const barbs = line(
      [
        [end + 0.1 * Math.sign(start - end) * rem, y - rem],
        [end, y],
      ],
      rem,
    );
    const d = `M${start} ${y}C${start} ${top} ${end} ${top} ${end} ${y}${barbs.slice(barbs.lastIndexOf("M"))}`;
    const width = 1.5 + 0.35 * rem * weight;
    const size = Math.min(1.4 * rem, 0.6 * from.h);
    const style = /** @type {const} */ ({ align: "center", bold: true, halo: true });
    return /** @type {Mover[]} */ ([
      { kind: "path", d, stroke: theme.accent, width, key: `arc ${rank}` },
      label((start + end) / 2, y - rise - 0.8 * size, text, size, theme.accent, style),
    ]);
  });
}

/** The opening step. @type {(flow: Flow, room: Box, isNarrow: boolean, theme: Theme) => import("./equation.js").Part & {words: Box[]}} */
export function question(flow, room, isNarrow, theme) {
  const { rem } = theme;
  const barsWidth = 14 * rem;
  const left = isNarrow ? { ...room, h: 12 * rem } : { ...room, w: room.w - barsWidth - 2.5 * rem };
  const row = { ...left, y: left.y + left.h - 5.6 * rem, h: 4 * rem };
  const { marks, words } = sentenceMarks(flow, row, 2.8 * rem, 0.5, theme);
  const action = flow.swaps.length ? "a word to change" : "a token to follow";
  const hint = flow.canChoose ? `Click ${action} it.` : "";
  const h = isNarrow ? 2 * rem : Math.min(3.4 * rem, (room.h - 2 * rem) / 4);
  const corner = isNarrow
    ? { x: (room.w - barsWidth) / 2, y: left.y + left.h + 2 * rem }
    : { x: room.x + room.w - barsWidth - 2, y: room.y + rem + (room.h - 4 * h) / 2 };
  const place = { matrix: named(flow, "guess"), transposed: true, ...corner, w: barsWidth, h };
  return {
    marks: [
      ...arcMarks(flow, words, words[0].y - left.y, theme),
      ...marks,
      label(row.x + row.w / 2, row.y + 4.9 * rem, hint, rem, theme.muted, {
        align: "center",
        isAdvice: true,
      }),
      ...guessMarks(place, "the model's guess", theme),
    ],
    places: [place],
    words,
    bottom: isNarrow ? corner.y + 4 * h : room.y + room.h,
  };
}
