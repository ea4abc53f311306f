/** One step of the flow picture, as large as its room allows: matrices with signs between them. */

import { CENTRED, fit, label, line, measure } from "../drawing/marks.js";
import { range } from "../numbers.js";
import { guessMarks } from "./guess.js";
import { boxOf, cellMarks, drawnShape, ellipses, named, rowLabels, titleMarks } from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Flow} Flow
 * @typedef {import("./matrix.js").Place} Place
 * @typedef {import("./matrix.js").Theme} Theme
 * @typedef {import("./matrix.js").Box} Box
 * @typedef {import("./motion.js").Mover} Mover
 * @typedef {{marks: Mover[], places: Place[], bottom: number, spare?: Box}} Part
 * @typedef {{matrix: import("./matrix.js").Matrix, transposed: boolean, sign: string,
 *   labels: number, cells: number, dots: number}} Term `cells` is its width, counted in cells.
 */

const ASIDE_REM = { answers: 8.5, plane: 19 };
const TITLE_REM = 1.7;
const HEADER_REM = 1.5; // For the columns' words, or the matrix's meaning.
const TILTED_REM = 2.7;
const WORD_CELL = 1.2; // A column under a word is so much wider than another.

/** @type {(flow: Flow, theme: Theme, labelAll: boolean) => Term[]} */
function termsOf(flow, theme, labelAll) {
  const { equation, tokens } = flow;
  const longest = Math.max(...tokens.map((word) => measure(word, 1.25 * theme.rem, theme, true)));
  const labels = Math.min(longest, 6 * theme.rem) + 0.7 * theme.rem;
  return range((equation.length + 1) / 2).map((i) => {
    const id = equation[2 * i];
    const matrix = named(flow, id);
    const transposed = id.endsWith("'") || id === "guess";
    const columns = drawnShape(matrix, transposed)[1];
    const hasWords = (transposed ? matrix.rows : matrix.columns).length > 0;
    const isLabelled = (i === 0 || labelAll) && matrix.rows.length > 0 && !transposed;
    const goesOn = !transposed && matrix.shape[1] > columns;
    return {
      matrix,
      transposed,
      sign: equation[2 * i - 1] ?? "",
      labels: isLabelled ? labels : 0,
      cells: id === "guess" ? 3.4 : columns * (hasWords ? WORD_CELL : 1),
      dots: goesOn ? theme.rem : 0,
    };
  });
}

/** @type {(term: Term, at: number, rem: number) => number} */
const signWidth = ({ sign }, at, rem) => (at ? (sign.length > 1 ? 5.8 : sign ? 2.2 : 1) * rem : 0);

/** An operator, or an arrow with its name over it.
 * @type {(flow: Flow, sign: string, at: {x: number, y: number}, theme: Theme) => Mover[]} */
function signMarks(flow, sign, { x, y }, theme) {
  const { rem, text, muted } = theme;
  if (sign.length < 2) return [label(x, y, sign, 1.7 * rem, muted, { align: "center" })];
  const name = sign === "scale" ? `÷ √${named(flow, "q").shape[1]}` : sign;
  const d = line(
    [
      [x - 1.7 * rem, y],
      [x + 1.7 * rem, y],
    ],
    0.6 * rem,
  );
  return [
    { kind: "path", d, stroke: muted, width: 2 },
    label(x, y - rem, name, 1.2 * rem, text, { align: "center", bold: true }),
  ];
}

/** The words over its columns, tilted if they do not fit; or else its meaning.
 * @type {(flow: Flow, place: Place, isTilted: boolean, theme: Theme) => Mover[]} */
function headerMarks(flow, place, isTilted, theme) {
  const { matrix, transposed, x, y, w } = place;
  const { rem } = theme;
  const words = transposed ? matrix.rows : matrix.columns;
  const heads = matrix.shape[1] / named(flow, "v").shape[1];
  if (matrix.id === "joined" && drawnShape(matrix)[1] === matrix.shape[1]) {
    const span = boxOf(place).w / heads;
    return range(heads).map((head) =>
      label(
        x + (head + 0.5) * span,
        y - 0.75 * rem,
        `from head ${head}`,
        rem,
        theme.muted,
        CENTRED,
      ),
    );
  }
  if (!words.length) {
    const middle = x + boxOf(place).w / 2;
    const mark = label(middle, y - 0.75 * rem, matrix.meaning, 1.05 * rem, theme.muted, CENTRED);
    return [{ ...mark, key: `meaning ${matrix.id}` }];
  }
  const ink = matrix.rows.length ? theme.key : theme.text;
  return words.map((word, column) => {
    const [middle, key] = [x + (column + 0.5) * w, `column ${matrix.id} ${column} ${isTilted}`];
    if (isTilted) {
      const size = Math.min(0.95 * rem, 0.62 * w);
      const text = fit(word, 3.2 * rem, size, theme);
      return { ...label(middle - 0.2 * size, y - 0.5 * size, text, size, ink, { turn: -45 }), key };
    }
    const size = Math.min(1.15 * rem, (w - 3) / measure(word, 1, theme));
    return { ...label(middle, y - 0.75 * rem, word, size, ink, CENTRED), key };
  });
}

/** @type {(terms: Term[], cell: number, theme: Theme) => boolean} */
const mustTilt = (terms, cell, theme) =>
  terms
    .flatMap(({ matrix, transposed }) => (transposed ? matrix.rows : matrix.columns))
    .some((word) => measure(word, 0.72 * theme.rem, theme) > WORD_CELL * cell);

/** @type {(flow: Flow, term: Term, at: Box, isTilted: boolean, theme: Theme) => {place: Place, marks: Mover[]}} */
function termAt(flow, { matrix, transposed, labels, cells }, at, isTilted, theme) {
  const columns = drawnShape(matrix, transposed)[1];
  const isNew = matrix.step === flow.step && matrix.operation !== "learned";
  const place = { matrix, transposed, isNew, ...at, w: (at.w * cells) / columns };
  const hasWords = (transposed ? matrix.rows : matrix.columns).length > 0;
  const header = (isTilted && hasWords ? TILTED_REM : HEADER_REM) * theme.rem;
  const titleY = at.y - header - 0.45 * TITLE_REM * theme.rem;
  if (matrix.id === "guess") return { place, marks: guessMarks(place, "chances", theme) };
  const isAmongHeads = matrix.id === "weights" && flow.equation.at(-1) === "joined";
  const name = isAmongHeads ? `head ${flow.head}` : matrix.name;
  const marks = [
    ...cellMarks(flow, place, theme),
    ...ellipses(place, theme),
    ...titleMarks(place, titleY, 1.35 * theme.rem, theme, name),
    ...headerMarks(flow, place, isTilted, theme),
    ...(labels ? rowLabels(flow, place, labels, theme) : []),
  ];
  return { place, marks };
}

/** The widest cell with which the terms fit in a row. @type {(terms: Term[], width: number, rem: number) => number} */
function widestCell(terms, width, rem) {
  const fixed = terms.reduce((sum, t, i) => sum + t.labels + t.dots + signWidth(t, i, rem), 0);
  return (width - fixed) / terms.reduce((sum, { cells }) => sum + cells, 0);
}

/** @type {(flow: Flow, room: Box, theme: Theme) => Part} */
export function equationInARow(flow, room, theme) {
  const { rem } = theme;
  const aside = flow.aside ? ASIDE_REM[flow.aside === "answers" ? "answers" : "plane"] * rem : 0;
  const width = room.w - aside - 4;
  const labelled = termsOf(flow, theme, true);
  const terms =
    widestCell(labelled, width, rem) > 3.9 * rem ? labelled : termsOf(flow, theme, false);
  const widest = widestCell(terms, width, rem);
  const w = Math.min(widest, (terms.length > 1 ? 5.2 : 8) * rem);
  const isTilted = mustTilt(terms, w, theme);
  const above = (TITLE_REM + (isTilted ? TILTED_REM : HEADER_REM)) * rem;
  const rows = Math.max(...terms.map((term) => drawnShape(term.matrix, term.transposed)[0]));
  const h = Math.min((room.h - above - 4) / rows, 4 * rem);
  const middle = room.y + above + (room.h - above) / 2;

  /** @type {Part} */
  const part = { marks: [], places: [], bottom: room.y + room.h };
  let x = room.x + ((widest - w) * terms.reduce((sum, { cells }) => sum + cells, 0)) / 2;
  for (const [i, term] of terms.entries()) {
    const gap = signWidth(term, i, rem);
    if (term.sign)
      part.marks.push(...signMarks(flow, term.sign, { x: x + gap / 2, y: middle }, theme));
    x += gap + term.labels;
    const y = middle - (drawnShape(term.matrix, term.transposed)[0] * h) / 2;
    const { place, marks } = termAt(flow, term, { x, y, w, h }, isTilted, theme);
    part.places.push(place);
    part.marks.push(...marks);
    x += term.cells * w + term.dots;
  }
  return { ...part, spare: { x: x + rem, y: room.y, w: aside - rem, h: room.h } };
}

/** On a phone. @type {(flow: Flow, room: Box, theme: Theme) => Part} */
export function equationInAColumn(flow, room, theme) {
  const { rem } = theme;
  const terms = termsOf(flow, theme, true);
  /** @type {Part} */
  const part = { marks: [], places: [], bottom: room.y };
  for (const term of terms) {
    if (term.sign) {
      const at = {
        x: room.x + room.w / 2,
        y: part.bottom + (term.sign.length > 1 ? 1.8 : 0.8) * rem,
      };
      part.marks.push(...signMarks(flow, term.sign, at, theme));
      part.bottom = at.y + 0.6 * rem;
    }
    const w = Math.min(widestCell([term], room.w - 4, rem), 4 * rem);
    const isTilted = mustTilt([term], w, theme);
    const y = part.bottom + (TITLE_REM + (isTilted ? TILTED_REM : HEADER_REM)) * rem;
    const x = room.x + Math.max((room.w - term.cells * w - term.dots) / 2, term.labels);
    const { place, marks } = termAt(flow, term, { x, y, w, h: 1.5 * rem }, isTilted, theme);
    part.places.push(place);
    part.marks.push(...marks);
    part.bottom = y + boxOf(place).h + 0.6 * rem;
  }
  if (!flow.aside || flow.aside === "answers") return part;
  const spare = { x: room.x + 2, y: part.bottom, w: room.w - 4, h: 14 * rem };
  return { ...part, spare, bottom: spare.y + spare.h };
}
