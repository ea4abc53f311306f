/** One step of the flow picture at rest: the strip, a heading, the step itself, and one sum. */

import { inside, label, measure } from "../drawing/marks.js";
import { exact } from "../numbers.js";
import { subject, workOut } from "./arithmetic.js";
import { answerMarks, planeMarks } from "./asides.js";
import { equationInAColumn, equationInARow } from "./equation.js";
import { boxOf, cellBox, drawnShape, inkOf, named, valueAt } from "./matrix.js";
import { strip, whole } from "./overview.js";
import { question, sentenceMarks } from "./sentence.js";

/**
 * @typedef {import("./matrix.js").Flow} Flow
 * @typedef {import("./matrix.js").Place} Place
 * @typedef {import("./matrix.js").Theme} Theme
 * @typedef {import("./matrix.js").Box} Box
 * @typedef {import("./motion.js").Mover} Mover
 * @typedef {import("./arithmetic.js").Cell} Cell
 * @typedef {{marks: Mover[], places: Place[], words: Box[], foot: Box, height: number}} Scene
 * @typedef {import("../drawing/stage.js").Hit & {id?: string, word?: number}} Hit
 */

const NARROW_REM = 44;

/** @type {(flow: Flow, room: Box, isNarrow: boolean, theme: Theme) => import("./equation.js").Part & {words?: Box[]}} */
function mainPart(flow, room, isNarrow, theme) {
  if (flow.scene === "question") return question(flow, room, isNarrow, theme);
  if (flow.scene === "whole") return whole(flow, room, isNarrow, theme);
  const part = (isNarrow ? equationInAColumn : equationInARow)(flow, room, theme);
  if (!flow.aside || !part.spare) return part;
  const result = part.places[part.places.length - 1];
  const aside =
    flow.aside === "answers"
      ? answerMarks(flow, result, part.spare, theme)
      : planeMarks(flow, part.spare, theme);
  return { ...part, marks: [...part.marks, ...aside] };
}

/** All that does not depend on the pointer. @type {(flow: Flow, room: {width: number, height: number}, theme: Theme) => Scene} */
export function layOut(flow, { width, height }, theme) {
  const { rem } = theme;
  const isNarrow = width < NARROW_REM * rem;
  const isWhole = flow.scene === "whole";
  const top = isWhole ? null : strip(flow, { x: 0, y: 0, w: width, h: 3.4 * rem }, isNarrow, theme);

  const title = { x: 0, y: top ? top.bottom + 0.3 * rem : 0, w: width, h: 2.1 * rem };
  const size = Math.min(1.55 * rem, width / measure(flow.heading, 1, theme, true));
  const ink =
    flow.scene === "equation" ? inkOf(named(flow, flow.equation.at(-1) ?? ""), theme) : theme.text;
  const heading = label(0, title.y + title.h / 2, flow.heading, size, ink, { bold: true });
  const taken = measure(flow.heading, size, theme, true) + 1.5 * rem;
  const corner = isNarrow
    ? { ...title, y: title.y + title.h }
    : { ...title, x: taken, w: width - taken };
  const small = flow.scene === "question" ? null : sentenceMarks(flow, corner, 1.2 * rem, 1, theme);

  const y = corner.y + corner.h + 0.1 * rem;
  const footHeight = (isNarrow ? 4.6 : isWhole ? 1.9 : 2.3) * rem;
  const room = { x: 0, y, w: width, h: Math.max(height - y - footHeight - 0.5 * rem, 10 * rem) };
  const main = mainPart(flow, room, isNarrow, theme);
  const foot = { x: 0, y: main.bottom + 0.5 * rem, w: width, h: footHeight };
  return {
    marks: [
      ...(top?.marks ?? []),
      { ...heading, wait: 0.2 },
      ...(small?.marks ?? []),
      ...main.marks,
    ],
    places: [...main.places, ...(top?.places ?? [])],
    words: small?.words ?? main.words ?? [],
    foot,
    height: Math.round(foot.y + foot.h),
  };
}

/** A frame around a row, a column or a cell, wherever its matrix is drawn largest.
 * @type {(scene: Scene, span: import("./arithmetic.js").Span, theme: Theme) => Mover[]} */
function frameMarks({ places }, { id, row, column }, theme) {
  const place = places.find(({ matrix }) => matrix.id === id);
  if (!place) return [];
  const [rows, columns] = drawnShape(place.matrix);
  const first = cellBox(place, row ?? 0, column ?? 0);
  const last = cellBox(place, row ?? rows - 1, column ?? columns - 1);
  const box = {
    x: first.x,
    y: first.y,
    w: last.x + last.w - first.x,
    h: last.y + last.h - first.y,
  };
  const stroke = place.matrix.colour === "shares" ? theme.text : inkOf(place.matrix, theme);
  return [
    { kind: "rect", ...box, stroke, width: Math.min(3.5, 1 + place.h / 12), radius: 4, wait: 0.8 },
  ];
}

/** The pieces of a sum on one line, or on a phone on three.
 * @type {(pieces: import("./arithmetic.js").Piece[], foot: Box, theme: Theme) => Mover[]} */
function sumMarks(pieces, foot, theme) {
  const { rem } = theme;
  const widths = pieces.map(({ text, of, raised }) =>
    measure(text, raised ? 0.75 : 1, theme, !!of),
  );
  const total = widths.reduce((a, b) => a + b);
  const [room, most] = [foot.w - rem, foot.h > 4 * rem ? 3 : 1];
  const size = most > 1 ? 0.9 * rem : Math.min(0.58 * foot.h, room / total);
  let [left, row] = [foot.x + (foot.w - Math.min(total * size, room)) / 2, 0];
  return pieces.map(({ text, of, raised }, i) => {
    if (most > 1 && i && left + widths[i] * size > foot.w - 0.4 * rem)
      [left, row] = [0.5 * rem, row + 1];
    const y = foot.y + ((row + 0.5) * foot.h) / most + 1 - (raised ? 0.3 * size : 0);
    const fitted = Math.min(size, room / widths[i]);
    const mark = label(
      left,
      y,
      text,
      (raised ? 0.75 : 1) * fitted,
      of ? inkOf(of, theme) : theme.text,
    );
    left += widths[i] * fitted;
    return { ...mark, bold: !!of, wait: 0.8 };
  });
}

/** The cell and what made it, lit, and its arithmetic. @type {(flow: Flow, scene: Scene, cell: Cell, theme: Theme) => Mover[]} */
export function workingMarks(flow, scene, cell, theme) {
  const { lit, pieces } = workOut(flow, cell);
  return [
    ...[...lit, cell].flatMap((span) => frameMarks(scene, span, theme)),
    { kind: "rect", ...scene.foot, fill: theme.panel, radius: 8, key: "foot" },
    ...sumMarks(pieces, scene.foot, theme),
  ];
}

/** @type {(flow: Flow, scene: Scene, x: number, y: number) => Hit | null} */
export function hitAt(flow, { places, words }, x, y) {
  const word = words.findIndex((box) => inside(box, x, y));
  if (word >= 0 && flow.canChoose) {
    const other = flow.swaps[word]?.split(" ")[word];
    return { word, tip: other ? `Change it to “${other}”` : "Follow this token" };
  }
  const place = places.find((each) => !each.isTile && inside(boxOf(each), x, y));
  if (!place) return null;
  const [down, across] = [(y - place.y) / place.h, (x - place.x) / place.w].map(Math.floor);
  const [row, column] = place.transposed ? [across, down] : [down, across];
  const cell = { id: place.matrix.id, row, column };
  const tip = `${subject(place.matrix, cell)}: ${exact(valueAt(place.matrix, row, column))}`;
  return { ...cell, tip };
}
