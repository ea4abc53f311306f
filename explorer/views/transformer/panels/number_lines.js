/** Numbers as dots on lines that share one axis, with a thread from each to what it becomes. */

import { ticks } from "../../../figures/static/drawing/axes.js";
import { CENTRED, fit, label, line, measure } from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { clamp, exact, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{names: string[], values: Float32Array, means: Float32Array, spreads: Float32Array,
 *   notes: string[], shown: number[]}} NumberLines
 */

/** The axis always reaches 0. @type {(numbers: number[], room: Box, theme: Theme) => {x: (value: number) => number, marks: Mark[]}} */
function axis(numbers, room, theme) {
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  const [least, most] = low === high ? [-1, 1] : [low, high];
  /** @param {number} value */
  const x = (value) => room.x + (room.w * (value - least)) / (most - least);
  const marks = ticks(least, most, room.w / (4.5 * theme.rem)).flatMap((tick) => {
    const text = Math.abs(tick) < 1e6 ? exact(tick) : tick.toExponential(1).replace("-", "−");
    const d = `M${x(tick)} ${room.y}v${room.h}`;
    return /** @type {Mark[]} */ ([
      { kind: "path", d, stroke: tick ? theme.border : theme.muted, width: tick ? 1 : 1.5 },
      label(x(tick), room.y + room.h + theme.rem, text, theme.rem, theme.muted, CENTRED),
    ]);
  });
  return { x, marks };
}

/** @type {import("../../../figures/static/slots.js").Layout<NumberLines>} */
export function layout({ names, values, means, spreads, notes, shown }, { width, height }, theme) {
  const { rem } = theme;
  const count = values.length / names.length;
  const rows = shown.map((at) => Array.from(values.subarray(at * count, (at + 1) * count)));
  const bands = shown.map((at) => [means[at] - spreads[at], means[at] + spreads[at]]);
  const tall = onPhone() ? 16 * rem : Math.max(height, 13 * rem);
  const room = { x: 1.5 * rem, y: 1.9 * rem, w: width - 3 * rem, h: tall - 3.7 * rem };
  const { x, marks } = axis([...rows.flat(), ...bands.flat()], room, theme);
  /** @param {number} row */
  const y = (row) => room.y + 1.1 * rem + (row * (room.h - 4.3 * rem)) / (shown.length - 1);

  const isCrowded = count > 24;
  const d = range(count).map((i) => line(rows.map((row, at) => [x(row[i]), y(at)])));
  const thread = { stroke: theme.accent, width: isCrowded ? 1 : 2, alpha: isCrowded ? 0.25 : 0.5 };
  marks.push({ kind: "path", d: d.join(""), ...thread });
  for (const [row, at] of shown.entries()) {
    const [left, right] = bands[row].map(x);
    const band = { x: left, y: y(row) - 0.8 * rem, w: right - left, h: 1.6 * rem };
    const xy = rows[row].flatMap((value) => [x(value), y(row)]);
    const radius = clamp(3 / Math.sqrt(count), 0.22, 0.5) * rem;
    const mean = `M${x(means[at])} ${y(row) - 1.1 * rem}v${2.2 * rem}`;
    const middle = y(row) + (row ? 2.1 : -2.1) * rem;
    const indent = measure(names[at], 1.2 * rem, theme, true) + 0.7 * rem;
    const note = fit(notes[at], width - indent, 1.05 * rem, theme);
    marks.push(
      { kind: "rect", ...band, fill: theme.accent, alpha: 0.18, radius: 4 },
      { kind: "dots", xy, radius, fill: theme.accent, alpha: isCrowded ? 0.6 : 1 },
      { kind: "path", d: mean, stroke: theme.text, width: 2.5 },
      label(0, middle, names[at], 1.2 * rem, theme.text, { bold: true, halo: true }),
      label(indent, middle, note, 1.05 * rem, theme.text, { halo: true }),
    );
  }
  return {
    height: Math.floor(tall),
    marks,
    hit(px, py) {
      const row = shown.findIndex((_, each) => Math.abs(py - y(each)) < 1.5 * rem);
      if (row < 0) return null;
      const gaps = rows[row].map((value) => Math.abs(x(value) - px));
      const i = gaps.indexOf(Math.min(...gaps));
      const way = shown.map((at, each) => `${names[at]}: ${exact(rows[each][i])}`);
      return { row: shown[row], tip: [`number ${i + 1}`, ...way].join("\n") };
    },
  };
}
