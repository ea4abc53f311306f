/** A matrix as coloured cells, with its labels and its key. */

import { clamp, fixed, range } from "../numbers.js";
import { fit, inside, label, measure, widest } from "./marks.js";
import { onPhone } from "./theme.js";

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
 * @property {boolean} [percent] Whether the key is marked in percent.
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
      const rgb = scale.rgb(cell); // Unpacking it would be several times slower.
      data[at] = rgb[0];
      data[at + 1] = rgb[1];
      data[at + 2] = rgb[2];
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

/** How the columns' labels are set: level if they fit so, and otherwise at a slant.
 * @param {Axis} columns @param {number} pitch @param {number} largest @param {Theme} theme */
function columnType({ labels }, pitch, largest, theme) {
  const { rem } = theme;
  const need = widest(labels, 1, theme, true);
  const level = Math.min((pitch - 5) / need, largest);
  const numbered = labels.every((text) => /^\d*$/.test(text));
  if (numbered || level >= Math.min(0.85 * rem, largest)) {
    const size = Math.max(level, Math.min(0.9 * rem, largest));
    return { size, room: need * size, slant: 0, height: size + 8 };
  }
  const size = clamp(0.8 * pitch, 0.8 * rem, Math.min(largest, 1.15 * rem));
  const room = Math.min(need * size, 6.5 * rem);
  const slant = Math.max(Math.asin(Math.min((1.25 * size) / pitch, 0.87)), Math.PI / 6);
  return { size, room, slant, height: room * Math.sin(slant) + 0.5 * size + 7 };
}

/** Where the cells go, and the type of the labels around them.
 * @param {Heatmap} map @param {number} width @param {number} height @param {Theme} theme */
function arrange(map, width, height, theme) {
  const { rows, columns } = map;
  const { rem } = theme;
  const [R, C] = [rows.labels.length, columns.labels.length];
  const need = widest(rows.labels, 1, theme, true);
  const share = (height - 4 * rem) / R;
  const largest = clamp(width / 24, 0.85 * rem, 1.4 * rem);
  const tall = Math.min(share - 1, Math.max(0.55 * share, rem), largest);
  const size = Math.max(Math.min(tall, (0.28 * width) / need), 0.8 * rem);
  const rowRoom = Math.min(need * size, 0.36 * width);
  const titleSize = Math.max(0.85 * size, 0.95 * rem);
  const left = (rows.title ? 1.5 * titleSize : 0) + rowRoom + 8;
  const keyRoom = map.key === undefined ? 4 : keyWidth(map, theme);

  const pitch = Math.min((width - left - keyRoom) / C, map.square ? share : width);
  const type = columnType(columns, pitch, Math.max(size, 0.9 * rem), theme);
  // The last labels reach out to the right.
  const reaches = columns.labels.slice(-4).map((text, i, last) => {
    const long = Math.min(measure(text, type.size, theme, true), type.room);
    const reach = type.slant ? long * Math.cos(type.slant) + type.size / 2 : long / 2;
    return reach - (last.length - i - 0.5) * pitch;
  });
  const across = width - left - Math.max(keyRoom, ...reaches);
  const top = (columns.title ? 1.4 * titleSize : 0) + type.height;
  let [w, h] = [across / C, Math.min((height - top - 3) / R, (onPhone() ? 3.2 : 9) * rem)];
  h = Math.max(h, 1 / R);
  if (map.square) w = h = Math.min(w, h);
  const box = { x: left + (across - w * C) / 2, y: top, w: w * C, h: h * R };
  return { box, w, h, size, rowRoom, titleSize, type };
}

/** The cells' numbers, all of one size, if they can be read at a size that keeps them apart.
 * @type {(map: Heatmap, box: Box, theme: Theme) => Mark[]} */
function cellNumbers(map, box, theme) {
  const [R, C] = [map.rows.labels.length, map.columns.labels.length];
  const [w, h, smallest] = [box.w / C, box.h / R, 0.66 * theme.rem];
  if (0.7 * Math.min(w, h) < smallest) return [];
  const cells = range(R).flatMap((row) =>
    range(C).flatMap((column) => {
      const value = map.value(row, column);
      if (Number.isNaN(value)) return [];
      const text = map.text?.(row, column) ?? fixed(value, map.digits ?? 2);
      return [{ x: box.x + (column + 0.5) * w, y: box.y + (row + 0.5) * h, value, text }];
    }),
  );
  const texts = cells.map(({ text }) => text);
  const need = widest(texts, 1, theme) + 0.55;
  const least = map.text ? Math.min(need, 3.4) : need; // Words may be cut short, and numbers not.
  const upright = w / least < smallest && h > 1.2 * w; // Tall, narrow cells, as on a phone.
  const [along, athwart] = upright ? [h, w] : [w, h];
  const tall = Math.min(0.7 * athwart, Math.max(0.48 * athwart, 0.95 * theme.rem), 1.6 * theme.rem);
  const size = Math.min(tall, along / least, Math.max(along / need, 0.85 * theme.rem));
  if (size < smallest) return [];
  const style = /** @type {const} */ ({ align: "center", turn: upright ? -90 : 0 });
  return cells.map(({ x, y, value, text }) =>
    label(x, y, fit(text, along - 2, size, theme), size, map.scale.ink(value), style),
  );
}

/** Percentages that do not fit level may still fit without their sign, which the key has too.
 * @type {(map: Heatmap, box: Box, theme: Theme) => Mark[]} */
function cellTexts(map, box, theme) {
  const { text, percent } = map;
  const whole = cellNumbers(map, box, theme);
  const areLevel = whole.some((mark) => mark.kind === "text" && !mark.turn);
  if (areLevel || !percent || !text) return whole;
  return cellNumbers({ ...map, text: (...cell) => text(...cell).replace("%", "") }, box, theme);
}

/** An axis's title, and its place along the axis: the middle, unless it would leave the picture.
 * @type {(axis: Axis, middle: number, room: number, largest: number, theme: Theme) =>
 *   {at: number, text: string, size: number}} */
function axisTitle({ title }, middle, room, largest, theme) {
  const size = clamp(room / measure(title, 1, theme, true), 0.7 * theme.rem, largest);
  const text = fit(title, room, size, theme, true);
  const half = measure(text, size, theme, true) / 2;
  return { at: clamp(middle, half, room - half), text, size };
}

/** @type {(map: Heatmap, places: ReturnType<typeof arrange>, width: number, theme: Theme) => Mark[]} */
function axisLabels(
  { rows, columns },
  { box, w, h, size, rowRoom, titleSize, type },
  width,
  theme,
) {
  /** @type {(axis: Axis, i: number, room: number, size: number) => [string, number, string]} */
  const styled = (axis, i, room, size) => [
    fit(axis.labels[i], room, size, theme, i === axis.chosen),
    size,
    i === axis.chosen ? axis.colour : theme.text,
  ];
  const marks = thinned(rows, h, size - 1).map((row) => {
    const y = Math.min(box.y + (row + 0.5) * h, box.y + box.h + 3 - size / 2);
    const style = /** @type {const} */ ({ align: "right", bold: row === rows.chosen });
    return label(box.x - 6, y, ...styled(rows, row, rowRoom, size), style);
  });
  for (const column of thinned(columns, w, type.slant ? type.size : type.room + 2)) {
    const [x, bold] = [box.x + (column + 0.5) * w, column === columns.chosen];
    const text = styled(columns, column, type.room, type.size);
    const turn = (-180 * type.slant) / Math.PI;
    if (turn) marks.push(label(x, box.y - 8, ...text, { turn, bold }));
    else marks.push(label(x, box.y - 4 - type.size / 2, ...text, { align: "center", bold }));
  }
  const style = /** @type {const} */ ({ align: "center", bold: true });
  const over = axisTitle(columns, box.x + box.w / 2, width, titleSize, theme);
  const side = axisTitle(rows, box.y + box.h / 2, box.y + box.h, titleSize, theme);
  const x = box.x - rowRoom - 8 - 0.8 * titleSize;
  return [
    ...marks,
    label(over.at, 0.65 * titleSize, over.text, over.size, columns.colour, style),
    label(x, side.at, side.text, side.size, rows.colour, { ...style, turn: -90 }),
  ];
}

/** @param {Heatmap} map @param {number} width @param {number} height @param {Theme} theme */
export function heatmap(map, width, height, theme) {
  const { rows, columns, value, scale } = map;
  const [R, C] = [rows.labels.length, columns.labels.length];
  const places = arrange(map, width, height, theme);
  const { box, w, h, rowRoom } = places;
  /** @type {Mark[]} */
  const marks = [
    { kind: "hatch", ...box },
    { kind: "pixels", ...box, image: map.image ?? pixels(R, C, value, scale) },
    ...cellTexts(map, box, theme),
  ];
  if (map.revealed !== undefined) {
    const [y, faded] = [box.y + map.revealed * h, (R - map.revealed) * h];
    marks.push({ kind: "rect", ...box, y, h: faded, fill: theme.background, alpha: 0.6 });
  }
  marks.push({ kind: "rect", ...box, stroke: theme.border });
  marks.push(...axisLabels(map, places, width, theme));
  if (map.key !== undefined) marks.push(...colourKey(map, box, theme));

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

/** From the top of the key to its foot. @type {(map: Heatmap) => string[]} */
function keyLabels({ key = "", scale, percent }) {
  /** @param {number} end */
  const short = (end) => {
    if (percent) return `${fixed(100 * end, 0)}%`;
    if (Number.isInteger(end) || Math.abs(end) > 20) return fixed(end, 0);
    return fixed(end, clamp(1 - Math.floor(Math.log10(Math.abs(end))), 2, 6));
  };
  return [short(scale.most), key, short(scale.least)];
}

/** @type {(map: Heatmap, theme: Theme) => number} */
const keyWidth = (map, theme) =>
  1.4 * theme.rem + 7 + widest(keyLabels(map), 0.85 * theme.rem, theme);

/** @type {(map: Heatmap, beside: Box, theme: Theme) => Mark[]} */
function colourKey(map, beside, theme) {
  const [{ scale }, { rem, muted }] = [map, theme];
  const h = clamp(beside.h - rem, rem, 12 * rem);
  const bar = { x: beside.x + beside.w + 0.7 * rem, y: beside.y + 0.5 * rem, w: 0.7 * rem, h };
  const image = pixels(64, 1, (row) => scale.most - (row / 63) * (scale.most - scale.least), scale);
  const texts = keyLabels(h > 2 * rem ? map : { ...map, key: "" });
  return [
    { kind: "pixels", ...bar, image },
    { kind: "rect", ...bar, stroke: theme.border },
    ...texts.map((text, i) =>
      label(bar.x + bar.w + 5, bar.y + (i * h) / 2, text, 0.85 * rem, muted),
    ),
  ];
}
