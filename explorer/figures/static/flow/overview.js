/** All the matrices at once: small, in a strip that shows where we are, or large, with their wires. */

import { line } from "../drawing/marks.js";
import { guessMarks } from "./guess.js";
import {
  boxOf,
  cellMarks,
  drawnShape,
  ellipses,
  inkOf,
  named,
  nameMarks,
  rowLabels,
  titleMarks,
} from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Flow} Flow
 * @typedef {import("./matrix.js").Place} Place
 * @typedef {import("./matrix.js").Theme} Theme
 * @typedef {import("./matrix.js").Box} Box
 * @typedef {import("./motion.js").Mover} Mover
 * @typedef {import("./equation.js").Part} Part
 */

const STRIP = [
  "x",
  "w_q w_k w_v",
  "q k v",
  "turned_q turned_k",
  "scores",
  "scaled",
  "masked",
  "weights",
  "output",
  "joined",
  "updated",
  "guess",
];
const DIM = 0.3;

/** Only a model with rotary positions has the turned queries and keys.
 * @type {(flow: Flow, groups: string[][]) => string[][]} */
const groupsIn = (flow, groups) =>
  groups.filter(([first]) => first !== "turned_q" || named(flow, first));

/** What is still to come is dim. @type {(flow: Flow, room: Box, isNarrow: boolean, theme: Theme) => Part} */
export function strip(flow, room, isNarrow, theme) {
  const { rem } = theme;
  const groups = groupsIn(
    flow,
    STRIP.map((ids) => ids.split(" ")),
  ).map((ids) => ids.map((id) => named(flow, id)));
  const pitch = room.w / groups.reduce((sum, group) => sum + (group.length > 1 ? 1.75 : 1), 0);
  const tall = isNarrow ? 0.6 * pitch : room.h - 1.5 * rem;
  const [top, inner] = [room.y + 0.25 * rem, 0.5 * pitch];
  /** @type {Part} */
  const part = {
    marks: [],
    places: [],
    bottom: isNarrow ? top + tall + 0.4 * rem : room.y + room.h,
  };
  let left = room.x;
  for (const [at, group] of groups.entries()) {
    const span = (group.length > 1 ? 1.75 : 1) * pitch;
    for (const [i, matrix] of group.entries()) {
      const transposed = matrix.id === "guess";
      const [rows, columns] = drawnShape(matrix, transposed);
      const h = tall / Math.max(rows, 5);
      const w = transposed
        ? tall
        : Math.min(
            tall / 5,
            tall / columns,
            (0.8 * inner) / columns + (group.length > 1 ? 0 : tall),
          );
      const x = left + span / 2 + (i - (group.length - 1) / 2) * inner;
      const place = {
        matrix,
        transposed,
        isTile: true,
        x: x - (columns * w) / 2,
        y: top + (tall - rows * h) / 2,
        w,
        h,
      };
      const at = { x, y: top + tall + 0.65 * rem, size: 0.92 * rem };
      const names = isNarrow ? [] : nameMarks(matrix.name, "", at, inkOf(matrix, theme), theme);
      const keyed = names.map((mark, n) => ({ ...mark, key: `tile name ${matrix.id} ${n}` }));
      const share = matrix.step > flow.step ? DIM : 1;
      for (const mark of [...cellMarks(flow, place, theme), ...keyed]) {
        part.marks.push({ ...mark, alpha: (mark.alpha ?? 1) * share });
      }
      part.places.push(place);
      if (matrix.id === flow.equation.at(-1) && flow.scene === "equation") {
        const w = group.length > 1 ? inner : 0.76 * pitch;
        const box = { x: x - w / 2, y: room.y + 1, w, h: part.bottom - room.y - 1 };
        part.marks.push({
          kind: "rect",
          ...box,
          stroke: theme.accent,
          width: 2,
          radius: 6,
          key: "here",
        });
      }
    }
    if (at && !isNarrow) {
      const d = line(
        [-1, 1].map((side) => [left + 0.1 * side * pitch, top + tall / 2]),
        0.4 * rem,
      );
      const alpha = group[0].step > flow.step ? DIM : 1;
      part.marks.push({
        kind: "path",
        d,
        stroke: theme.muted,
        width: 1.5,
        alpha,
        key: `next ${at}`,
      });
    }
    left += span;
  }
  return part;
}

/** Each column's matrices, from the top band to the bottom one. "other" is the next head. */
const GRID = [
  ["", "x", ""],
  ["w_q", "w_k", "w_v"],
  ["q", "k", "v"],
  ["turned_q", "turned_k", ""],
  ["scores", "weights", "output"],
  ["scaled", "other", "joined"],
  ["masked", "w_o", "updated"],
  ["", "w_u", "guess"],
];
const WIRES = [
  ...["x w_q", "x w_k", "x w_v", "w_q q", "w_k k", "w_v v"],
  ...["scores scaled", "scaled masked", "masked weights", "weights output", "v output"],
  ...[
    "output joined",
    "other joined",
    "joined updated",
    "w_o updated",
    "updated guess",
    "w_u guess",
  ],
];

const TO_SCORES = ["q scores", "k scores"];
const TURNED_TO_SCORES = ["q turned_q", "k turned_k", "turned_q scores", "turned_k scores"];

/** From the side of one matrix to the side of the next, or down to the title of one below.
 * @type {(from: Box, to: Box, above: number) => number[][]} */
function route(from, to, above) {
  const [right, foot] = [from.x + from.w, from.y + from.h];
  const [y0, y1] = [from.y + from.h / 2, to.y + to.h / 2];
  if (to.x > right) {
    const [bend, end] = [(right + to.x) / 2, to.y + to.h / 2 + (y1 < y0 - to.h ? to.h / 4 : 0)];
    return Math.abs(y1 - y0) < 2
      ? [
          [right + 4, y0],
          [to.x - 4, y0],
        ]
      : [
          [right + 4, y0],
          [bend, y0],
          [bend, end],
          [to.x - 4, end],
        ];
  }
  const [x0, x1, end] = [from.x + from.w / 2, to.x + to.w / 2, to.y - above];
  const bend = foot + 0.35 * (end - foot);
  return Math.abs(x1 - x0) < 2
    ? [
        [x0, foot + 3],
        [x0, end],
      ]
    : [
        [x0, foot + 3],
        [x0, bend],
        [x1, bend],
        [x1, end],
      ];
}

/** @type {(flow: Flow, room: Box, isNarrow: boolean, theme: Theme) => Part} */
export function whole(flow, room, isNarrow, theme) {
  const { rem } = theme;
  const other = flow.matrices.find(({ id }) => id.startsWith("weights "))?.id ?? "";
  const grid = groupsIn(flow, GRID).map((ids) =>
    ids.map((id) => id && named(flow, id === "other" ? other : id)),
  );
  const spans = grid.map((column) => Math.max(...column.map((m) => (m ? drawnShape(m)[1] : 0))));
  const [labels, gap] = isNarrow ? [0, 0.7 * rem] : [4.6 * rem, 2.3 * rem];
  const unit = (room.w - labels - gap * (grid.length - 1) - rem) / spans.reduce((a, b) => a + b);
  const [above, between] = [1.25 * rem, 0.9 * rem];
  const band = isNarrow ? 6 * rem : (room.h + between) / 3;
  const tall = band - above - between;

  /** @type {Part} */
  const part = { marks: [], places: [], bottom: room.y + 3 * band - between };
  let left = room.x + labels;
  for (const [at, column] of grid.entries()) {
    for (const [level, matrix] of column.entries()) {
      if (!matrix) continue;
      const transposed = matrix.id === "guess";
      const [rows, columns] = drawnShape(matrix, transposed);
      const w = Math.min((spans[at] * unit) / columns, transposed ? room.w : 1.4 * unit);
      const x = left + (spans[at] * unit - columns * w) / 2;
      const place = { matrix, transposed, x, y: room.y + level * band + above, w, h: tall / rows };
      part.places.push(place);
      part.marks.push(
        ...(transposed ? guessMarks(place, "guess", theme) : cellMarks(flow, place, theme)),
      );
      if (transposed) continue;
      const top = { x: x + (columns * w) / 2, y: place.y - 0.6 * rem, size: 0.7 * rem };
      if (isNarrow)
        part.marks.push(...nameMarks(matrix.name, "", top, inkOf(matrix, theme), theme));
      else part.marks.push(...titleMarks(place, top.y, rem, theme));
      if (!isNarrow && matrix.shape[0] === rows) part.marks.push(...ellipses(place, theme));
      if (!isNarrow && matrix.id === "x") part.marks.push(...rowLabels(flow, place, labels, theme));
    }
    left += spans[at] * unit + gap;
  }
  const boxes = Object.fromEntries(part.places.map((place) => [place.matrix.id, boxOf(place)]));
  for (const wire of [...WIRES, ...(boxes.turned_q ? TURNED_TO_SCORES : TO_SCORES)]) {
    const [from, to] = wire.split(" ").map((id) => boxes[id === "other" ? other : id]);
    if (!from) continue; // A model with one head has no other.
    const d = line(route(from, to, above), 0.4 * rem);
    part.marks.unshift({ kind: "path", d, stroke: theme.muted, width: 1.5, key: wire });
  }
  return part;
}
