/** A matrix as coloured cells, with its labels and its key. */

import { clamp, fixed, range } from "../numbers.js";
import { fit, inside, label, measure } from "./marks.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./marks.js").Box} Box
 * @typedef {import("./theme.js").Theme} Theme
 * @typedef {import("./theme.js").Scale} Scale
 *
 * @typedef {object} Axis
 * @property {string[]} labels
 * @property {string} title
 * @property {string} colour
 * @property {number} [chosen]
 *
 * @typedef {object} Heatmap
 * @property {Axis} rows
 * @property {Axis} columns
 * @property {(row: number, column: number) => number} value NaN where the cell is masked.
 * @property {Scale} scale
 * @property {string} [key] The title of the colour key, if there is to be one.
 * @property {boolean} [square]
 * @property {number} [digits] Of the numbers in the cells, which appear if they fit.
 * @property {number} [revealed] The rows from here on are faded.
 * @property {(row: number, column: number) => string} [text] In the cells, in place of numbers.
 * @property {ImageData} [image] The cells' colours, if they have been worked out before.
 */

/**
 * One pixel for each cell. Masked cells stay clear, so that hatching shows through.
 * @type {(rows: number, columns: number, value: Heatmap["value"], scale: Scale) => ImageData}
 */
export function pixels(rows, columns, value, scale) {
  const image = new ImageData(columns, rows);
  const { data } = image;
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at += 4) {
      const cell = value(row, column);
      if (Number.isNaN(cell)) continue;
      [data[at], data[at + 1], data[at + 2]] = scale.rgb(cell);
      data[at + 3] = 255;
    }
  }
  return image;
}

/** Which labels to show when each has `pitch` pixels and needs `need`.
 * @type {(axis: Axis, pitch: number, need: number) => number[]} */
function thinned({ labels, chosen }, pitch, need) {
  const every = [1, 2, 4, 5, 10, 20, 50, 100].find((n) => n * pitch >= need) ?? 200;
  /** @param {number} i */
  const clear = (i) => chosen === undefined || Math.abs(i - chosen) * pitch >= need;
  return range(labels.length).filter((i) => i === chosen || (i % every === 0 && clear(i)));
}

/** @param {Heatmap} map @param {number} width @param {number} height @param {Theme} theme */
export function heatmap(map, width, height, theme) {
  const { rows, columns, value, scale } = map;
  const { rem } = theme;
  const [R, C] = [rows.labels.length, columns.labels.length];
  const size = clamp((height - 5 * rem) / R - 1, 0.8 * rem, (width < 22 * rem ? 0.85 : 1) * rem);
  /** @param {Axis} axis */
  const widest = (axis) =>
    Math.min(
      (axis === rows && width > 26 * rem ? 12 : 6.5) * rem,
      Math.max(...axis.labels.map((text) => measure(text, size, theme, true))),
    );
  const [rowRoom, columnRoom] = [widest(rows), widest(columns)];
  const left = (rows.title ? 1.5 * rem : 0) + rowRoom + 8;
  // The last label leans out to the right.
  const lean = columnRoom * C > width - left ? 0.3 * columnRoom : 0;
  const right = map.key === undefined ? 4 + lean : 4.6 * rem;
  const across = width - left - right;
  const pitch = Math.min(across / C, map.square ? (height - 3 * rem) / R : across);
  const turned = columnRoom > pitch - 6 && columns.labels.some((text) => !/^\d+$/.test(text));
  const top = (columns.title ? 1.4 * rem : 0) + (turned ? 0.87 * columnRoom + 12 : size + 8);

  let [w, h] = [across / C, Math.min((height - top - 2) / R, 4 * rem)];
  if (map.square) w = h = Math.min(w, h);
  const box = { x: left + (across - w * C) / 2, y: top, w: w * C, h: h * R };
  /** @type {Mark[]} */
  const marks = [
    { kind: "hatch", ...box },
    { kind: "pixels", ...box, image: map.image ?? pixels(R, C, value, scale) },
  ];

  const digits = map.digits ?? 2;
  const letters = map.text ? 3.4 : 0.56 * (digits + 2.4);
  const upright = w / letters < 0.66 * rem && h > 1.4 * w; // Tall, narrow cells, as on a phone.
  const [along, athwart] = upright ? [h, w] : [w, h];
  const numberSize = Math.min(0.95 * rem, 0.7 * athwart, along / letters);
  const inCell = /** @type {const} */ ({ align: "center", turn: upright ? -90 : 0 });
  for (const row of numberSize >= 0.66 * rem ? range(R) : []) {
    for (const column of range(C)) {
      const cell = value(row, column);
      if (Number.isNaN(cell)) continue;
      const [x, y] = [box.x + (column + 0.5) * w, box.y + (row + 0.5) * h];
      const text = fit(map.text?.(row, column) ?? fixed(cell, digits), along, numberSize, theme);
      marks.push(label(x, y, text, numberSize, scale.ink(cell), inCell));
    }
  }
  if (map.revealed !== undefined) {
    const [y, faded] = [box.y + map.revealed * h, (R - map.revealed) * h];
    marks.push({ kind: "rect", ...box, y, h: faded, fill: theme.background, alpha: 0.6 });
  }
  marks.push({ kind: "rect", ...box, stroke: theme.border });

  /** @type {(axis: Axis, i: number, room: number) => [string, number, string]} */
  const styled = (axis, i, room) => [
    fit(axis.labels[i], room, size, theme),
    size,
    i === axis.chosen ? axis.colour : theme.text,
  ];
  for (const row of thinned(rows, h, size - 1)) {
    const [y, bold] = [box.y + (row + 0.5) * h, row === rows.chosen];
    marks.push(label(box.x - 6, y, ...styled(rows, row, rowRoom), { align: "right", bold }));
  }
  for (const column of thinned(columns, w, turned ? size : columnRoom + 6)) {
    const [x, bold] = [box.x + (column + 0.5) * w, column === columns.chosen];
    const text = styled(columns, column, columnRoom);
    if (turned) marks.push(label(x, box.y - 7, ...text, { turn: -60, bold }));
    else marks.push(label(x, box.y - 4 - size / 2, ...text, { align: "center", bold }));
  }
  const title = /** @type {const} */ ({ align: "center", bold: true });
  const side = box.x - rowRoom - 8 - 0.8 * rem;
  marks.push(
    label(box.x + box.w / 2, 0.6 * rem, columns.title, 0.95 * rem, columns.colour, title),
    label(side, box.y + box.h / 2, rows.title, 0.95 * rem, rows.colour, { ...title, turn: -90 }),
  );
  if (map.key !== undefined) marks.push(...colourKey(map.key, scale, box, theme));

  if (rows.chosen !== undefined) {
    const line = { ...box, y: box.y + rows.chosen * h, h };
    const single = columns.chosen !== undefined;
    marks.push({ kind: "rect", ...line, stroke: rows.colour, width: single ? 0.6 : 2 });
    if (columns.chosen !== undefined) {
      const cell = { x: box.x + columns.chosen * w - 1, y: line.y - 1, w: w + 2, h: h + 2 };
      marks.push({ kind: "rect", ...cell, stroke: theme.background, width: 5 });
      marks.push({ kind: "rect", ...cell, stroke: theme.text, width: 2 });
    }
  }

  /** The cell at a point, or the row alone on its label.
   * @type {(x: number, y: number) => {row: number, column?: number} | null} */
  function cellAt(x, y) {
    if (!inside({ ...box, x: box.x - rowRoom, w: box.w + rowRoom }, x, y)) return null;
    const row = Math.floor((y - box.y) / h);
    return x < box.x ? { row } : { row, column: Math.floor((x - box.x) / w) };
  }
  return { marks, cellAt, box, height: Math.ceil(box.y + box.h + 3) };
}

/** @type {(title: string, scale: Scale, beside: Box, theme: Theme) => Mark[]} */
function colourKey(title, scale, beside, theme) {
  const { rem, muted } = theme;
  const h = clamp(beside.h - rem, 2 * rem, 9 * rem);
  const bar = { x: beside.x + beside.w + 0.9 * rem, y: beside.y + 0.5 * rem, w: 0.7 * rem, h };
  const image = pixels(64, 1, (row) => scale.most - (row / 63) * (scale.most - scale.least), scale);
  const x = bar.x + bar.w + 5;
  /** @param {number} end */
  const short = (end) => fixed(end, Number.isInteger(end) || Math.abs(end) > 20 ? 0 : 2);
  return [
    { kind: "pixels", ...bar, image },
    { kind: "rect", ...bar, stroke: theme.border },
    label(x, bar.y, short(scale.most), 0.85 * rem, muted),
    label(x, bar.y + h / 2, title, 0.85 * rem, muted),
    label(x, bar.y + h, short(scale.least), 0.85 * rem, muted),
  ];
}
