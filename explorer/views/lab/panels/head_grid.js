/** Every head as a small heat map, in whichever grid makes them largest. */

import { pixels } from "../../../figures/static/drawing/heatmap.js";
import {
  CENTRED,
  inside,
  label,
  RIGHT,
  snug,
  widest,
} from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { clamp, exact, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{weights: Float32Array, tokens: string[], layers: number, lit: number[] | null,
 *   cells: number[][], faded: number[]}} Grid
 */

const SMALLEST_LABEL = 0.55; // In rem. Smaller heads go without their tokens.

/** @param {Grid} grid */
const countHeads = ({ weights, tokens, layers }) => weights.length / layers / tokens.length ** 2;

/** The side of each head, and the room for its labels, with this many heads in a line.
 * @param {Grid} grid @param {number} columns @param {number} width @param {number} height
 * @param {Theme} theme */
function plan(grid, columns, width, height, theme) {
  const { rem } = theme;
  const rows = Math.ceil((grid.layers * countHeads(grid)) / columns);
  const [gap, name] = [0.7 * rem, 1.3 * rem];
  const room = [width / columns - gap, height / rows - name - gap / 2];
  // Labels are as high as a cell. Those of the columns stand upright, unless they are one letter.
  const long = widest(grid.tokens, 1, theme) + 0.3;
  const cell = Math.min(...room) / (grid.tokens.length + long);
  const size = cell >= SMALLEST_LABEL * rem ? Math.min(0.95 * cell, 1.2 * rem) : 0;
  const margin = size * long;
  return { columns, rows, gap, name, size, margin, side: Math.min(...room) - margin };
}

/** @type {(tokens: string[], box: Box, size: number, theme: Theme) => Mark[]} */
function tokenLabels(tokens, box, size, theme) {
  const cell = box.w / tokens.length;
  const isShort = tokens.every((token) => [...token].length === 1);
  return tokens.flatMap((token, i) => {
    const along = (i + 0.5) * cell;
    return [
      label(box.x - 0.25 * size, box.y + along, token, size, theme.query, RIGHT),
      isShort
        ? label(box.x + along, box.y - 0.6 * size, token, size, theme.key, CENTRED)
        : label(box.x + along, box.y - 0.25 * size, token, size, theme.key, { turn: -90 }),
    ];
  });
}

/** @param {Grid} grid @param {number} index @param {Box} box @param {Theme} theme */
function drawHead(grid, index, box, theme) {
  const count = grid.tokens.length;
  const [layer, head] = [Math.floor(index / countHeads(grid)), index % countHeads(grid)];
  const isLit = grid.lit?.[0] === layer && grid.lit[1] === head;
  const cell = box.w / count;
  /** @type {(query: number, key: number) => number} */
  const weight = (query, key) => grid.weights[(index * count + query) * count + key];
  /** @type {Mark[]} */
  const marks = [
    { kind: "hatch", ...box, alpha: 0.6 },
    { kind: "pixels", ...box, image: pixels(count, count, weight, theme.weightScale) },
  ];
  for (const query of layer === grid.layers - 1 ? grid.faded : []) {
    const row = { ...box, y: box.y + query * cell, h: cell };
    marks.push({ kind: "rect", ...row, fill: theme.background, alpha: 0.7 });
  }
  marks.push({ kind: "rect", ...box, stroke: isLit ? theme.text : theme.border });
  for (const [query, key] of isLit ? grid.cells : []) {
    const place = { x: box.x + key * cell, y: box.y + query * cell, w: cell, h: cell };
    marks.push({ kind: "rect", ...place, stroke: theme.query, width: Math.min(cell / 8, 2) });
  }
  return { box, marks, weight, isLit, name: `Layer ${layer}, head ${head}` };
}

/** @type {import("../../../figures/static/slots.js").Layout<Grid>} */
export function layout(grid, room, theme) {
  const { tokens, layers } = grid;
  const heads = countHeads(grid);
  const foot = 1.4 * theme.rem;
  const phoneLines = clamp((layers * heads) / 2, 1, 4); // Of two heads each.
  const height = onPhone() ? 0.56 * room.width * phoneLines : room.height - foot;
  // A layer's heads stay together: a line holds a part of one layer, or whole layers.
  const plans = range(layers * heads)
    .map((i) => i + 1)
    .filter((columns) => heads % columns === 0 || columns % heads === 0)
    .map((columns) => plan(grid, columns, room.width, height, theme));
  const [best] = plans.sort((a, b) => b.side + b.margin - a.side - a.margin);
  const { columns, rows, gap, name, size, margin, side } = best;
  const [across, down] = [side + margin + gap, side + margin + name + gap / 2];
  const left = (room.width - columns * across + gap) / 2;
  const top = onPhone() ? 0 : (height - rows * down) / 2;

  const drawn = range(layers * heads).map((i) => {
    const x = left + (i % columns) * across + margin;
    const y = top + Math.floor(i / columns) * down + name + margin;
    return drawHead(grid, i, { x, y, w: side, h: side }, theme);
  });
  const marks = drawn.flatMap((head) => {
    const { box, isLit } = head;
    const [x, y] = [box.x + side / 2, box.y - margin - name / 2];
    const nameSize = snug(head.name, side + gap / 2, theme.rem, theme);
    const ink = isLit ? theme.text : theme.muted;
    return [
      label(x, y, head.name, nameSize, ink, { ...CENTRED, bold: isLit }),
      ...head.marks,
      ...(size ? tokenLabels(tokens, box, size, theme) : []),
    ];
  });
  const [asking, read] = ["Each row (query) looks at ", "the columns (keys)"];
  const keySize = snug(asking + read, room.width, 0.95 * theme.rem, theme);
  const [x, y] = [0.56 * room.width, top + rows * down + foot / 2];
  marks.push(
    label(x, y, asking, keySize, theme.query, RIGHT),
    label(x, y, read, keySize, theme.key),
  );
  return {
    height: onPhone() ? y + foot / 2 : room.height,
    marks,
    hit(x, y) {
      const head = drawn.find(({ box }) => inside(box, x, y));
      if (!head) return null;
      const [query, key] = [y - head.box.y, x - head.box.x].map((offset) =>
        Math.floor((offset / side) * tokens.length),
      );
      const weight = head.weight(query, key);
      const amount = Number.isNaN(weight) ? "masked" : `weight ${exact(weight)}`;
      return {
        tip: `${head.name}\n${tokens[query]} (${query}) to ${tokens[key]} (${key}): ${amount}`,
      };
    },
  };
}
