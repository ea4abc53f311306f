/** A row of thousands of numbers as spikes, and a funnel down to the short row made of it. */

import { Labels } from "../../../figures/static/drawing/labels.js";
import { fit, inside, label, measure, widest } from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { clamp, exact, fixed, largestSize, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{columns: string[], values: Float32Array, quantity: string, named: number[],
 *   short: Float32Array | null, method: string}} LongRow
 */

/** The spikes stand on the foot of `box`, with the names of some columns under it.
 * @param {LongRow} row @param {Box} box @param {number} size @param {Theme} theme */
function spikes({ columns, values, named }, box, size, theme) {
  const [pitch, foot] = [box.w / values.length, box.y + box.h];
  const unit = (box.h - size) / (largestSize(values) || 1);
  const tips = Array.from(values, (value, i) => ({
    x: box.x + (i + 0.5) * pitch,
    y: foot - value * unit,
    radius: 0.2 * size,
  }));
  /** @param {number[]} some */
  const lines = (some) => some.map((i) => `M${tips[i].x} ${foot}V${tips[i].y}`).join("");
  const others = range(values.length).filter((i) => values[i] > 0 && !named.includes(i));
  const xy = named.flatMap((i) => [tips[i].x, tips[i].y]);
  /** @type {Mark[]} */
  const marks = [
    { kind: "path", d: lines(others), stroke: theme.accent, width: 1.5, alpha: 0.35 },
    { kind: "path", d: lines(named), stroke: theme.accent, width: 0.14 * size },
    { kind: "dots", xy, radius: 0.2 * size, fill: theme.accent },
    { kind: "path", d: `M${box.x} ${foot}h${box.w}`, stroke: theme.text, width: 2 },
  ];

  const labels = new Labels({ width: box.w, height: foot }, theme);
  labels.dots = named.map((i) => tips[i]);
  labels.lines = labels.dots.map(({ x, y }) => [foot, y].map((end) => [x, end]));
  for (const i of named) {
    const { x, y, radius } = tips[i];
    const text = fit(columns[i], 0.4 * box.w, size, theme, true);
    labels.write([x, y], { text, size, ink: theme.text, bold: true, radius });
  }
  marks.push(...labels.marks);
  return { marks, tips };
}

/** A few columns' names, evenly spaced from the first to the last.
 * @type {(columns: string[], box: Box, size: number, theme: Theme) => Mark[]} */
function columnNames(columns, box, size, theme) {
  const count = clamp(Math.floor(box.w / (7 * size)), 2, columns.length);
  return range(count).map((n) => {
    const i = Math.round((n * (columns.length - 1)) / (count - 1));
    const text = fit(columns[i], 5.5 * size, size, theme);
    const w = measure(text, size, theme);
    const x = clamp(box.x + ((i + 0.5) * box.w) / columns.length - w / 2, 0, box.w - w);
    return label(x, box.y + box.h + 0.8 * size, text, size, theme.muted);
  });
}

/** The short row's cells, in as many lines as it takes to keep their numbers readable.
 * @param {Float32Array} short @param {Box} room @param {Theme} theme */
function shortRow(short, room, theme) {
  const texts = Array.from(short, (value) => fixed(value, 1));
  const need = widest(texts, 1, theme) + 0.7;
  const lines = Math.ceil((short.length * need * 0.85 * theme.rem) / room.w);
  const across = Math.ceil(short.length / lines);
  const [w, h] = [Math.min(room.w / across, 5 * theme.rem), room.h / lines];
  const size = Math.min(w / need, 0.75 * h, 1.7 * theme.rem);
  const left = room.x + (room.w - w * across) / 2;
  const cells = range(short.length).map((i) => {
    return { x: left + (i % across) * w, y: room.y + Math.floor(i / across) * h, w, h };
  });
  const scale = theme.signedScale(largestSize(short));
  const marks = cells.flatMap((cell, i) => {
    const [x, y, ink] = [cell.x + w / 2, cell.y + h / 2, scale.ink(short[i])];
    return /** @type {Mark[]} */ ([
      { kind: "rect", ...cell, fill: scale.colour(short[i]), stroke: theme.border },
      label(x, y, size > 0.6 * theme.rem ? texts[i] : "", size, ink, { align: "center" }),
    ]);
  });
  return { marks, cells, left, right: left + w * across };
}

/** Threads from all along the long row to the short one, with the method's name across them.
 * @param {string} method @param {Box} box @param {{left: number, right: number}} to
 * @param {number} size @param {Theme} theme @returns {Mark[]} */
function funnel(method, box, { left, right }, size, theme) {
  const [middle, foot, threads] = [box.y + box.h / 2, box.y + box.h, Math.round(box.w / 16)];
  const d = range(threads + 1).map((i) => {
    const [from, to] = [box.x + (i * box.w) / threads, left + (i * (right - left)) / threads];
    return `M${from} ${box.y}C${from} ${middle} ${to} ${middle} ${to} ${foot}`;
  });
  const w = measure(method, size, theme, true) + 1.2 * size;
  const plate = { x: box.x + (box.w - w) / 2, y: middle - 0.8 * size, w, h: 1.6 * size };
  return [
    { kind: "path", d: d.join(""), stroke: theme.accent, width: 1.2, alpha: 0.35 },
    { kind: "rect", ...plate, fill: theme.background, stroke: theme.accent, radius: 8 },
    label(box.x + box.w / 2, middle, method, size, theme.text, { align: "center", bold: true }),
  ];
}

/** @type {import("../../../figures/static/slots.js").Layout<LongRow>} */
export function layout(row, room, theme) {
  const { columns, values, short } = row;
  const [{ width }, { rem }] = [room, theme];
  const height = onPhone() ? Math.min(room.height, 24 * rem) : room.height;
  const [size, small] = [clamp(width / 45, 0.95 * rem, 1.5 * rem), 0.95 * rem];
  const end = short ? 0.52 * height : height;
  const box = { x: 0, y: 0, w: width, h: end - 1.6 * small };
  const { marks, tips } = spikes(row, box, size, theme);
  marks.push(...columnNames(columns, box, small, theme));

  const share = clamp((short?.length ?? 0) / 20, 0.5, 0.9);
  const w = (onPhone() ? 0.96 : share) * width;
  const below = { x: (width - w) / 2, y: 0.8 * height, w, h: 0.2 * height - 2 };
  const squeezed = short && shortRow(short, below, theme);
  if (squeezed) {
    const between = { x: 1, y: end, w: width - 2, h: below.y - end };
    marks.push(...funnel(row.method, between, squeezed, size, theme), ...squeezed.marks);
  }
  return {
    height,
    marks,
    hit(x, y) {
      const cell = squeezed?.cells.findIndex((each) => inside(each, x, y)) ?? -1;
      if (short && cell >= 0) return { tip: `number ${cell + 1}: ${exact(short[cell])}` };
      if (y > end) return null;
      // A spike is thinner than a pointer is steady, so the nearest tip within reach is meant.
      /** @param {number} i */
      const distance = (i) => Math.abs(tips[i].x - x) + 0.1 * Math.abs(tips[i].y - y);
      const column = range(tips.length).reduce((a, b) => (distance(b) < distance(a) ? b : a));
      return { column, tip: `${columns[column]}\n${row.quantity} ${exact(values[column])}` };
    },
  };
}
