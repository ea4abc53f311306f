/** Waves one above another. A line at the chosen position reads a number off each. */

import { ticks } from "../../../figures/static/drawing/axes.js";
import { CENTRED, label, line, measure } from "../../../figures/static/drawing/marks.js";
import { numberCell } from "../../../figures/static/drawing/number_cells.js";
import { clamp, exact, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{names: string[], values: Float32Array, curves: Float32Array, position: number,
 *   lit: number}} WaveRows
 */

/** @type {import("../../../figures/static/slots.js").Layout<WaveRows>} */
export function layout({ names, values, curves, position, lit }, { width, height }, theme) {
  const { accent, muted } = theme;
  const size = clamp(width / 30, 0.8 * theme.rem, 1.5 * theme.rem);
  const [length, fine] = [values.length / names.length, curves.length / names.length];
  const small = Math.max(0.75 * size, 0.8 * theme.rem);
  const left = Math.max(...names.map((name) => measure(name, small, theme, true))) + size;
  const cell = { x: width - 4 * size, w: 4 * size };
  const right = cell.x - size;
  const [top, bottom] = [1.6 * size, height - 1.4 * size];
  const pitch = (bottom - top) / names.length;
  /** @param {number} share */
  const along = (share) => left + share * (right - left);
  /** @param {number} each */
  const at = (each) => along(each / (length - 1));
  const heading = `position ${position}`;
  const half = measure(heading, size, theme, true) / 2;

  /** @type {Mark[]} */
  const marks = [
    { kind: "path", d: `M${at(position)} ${top}V${bottom}`, stroke: accent, width: 3 },
    label(Math.min(at(position), cell.x - half), 0.7 * size, heading, size, accent, {
      ...CENTRED,
      bold: true,
    }),
    label(cell.x + cell.w / 2, 0.7 * size, "reads", small, muted, CENTRED),
  ];
  for (const each of ticks(0, length - 1, Math.min((right - left) / (3 * small), length - 1))) {
    marks.push(label(at(each), height - 0.6 * size, String(each), small, muted, CENTRED));
  }
  for (const [wave, name] of names.entries()) {
    const middle = top + (wave + 0.5) * pitch;
    /** @param {number} value */
    const up = (value) => middle - 0.38 * pitch * value;
    const curve = range(fine).map((i) => [along(i / (fine - 1)), up(curves[wave * fine + i])]);
    const dots = range(length).flatMap((each) => [at(each), up(values[wave * length + each])]);
    const value = values[wave * length + position];
    const [ink, bold] = wave === lit ? [theme.text, true] : [muted, false];
    const box = { ...cell, y: middle - Math.min(pitch / 2, size), h: Math.min(pitch, 2 * size) };
    const reading = `M${at(position)} ${up(value)}H${right}L${cell.x} ${middle}`;
    marks.push(
      label(0, middle, name, small, ink, { bold }),
      { kind: "path", d: `M${left} ${middle}H${right}`, stroke: theme.border, width: 1 },
      { kind: "path", d: line(curve), stroke: ink, width: 2 },
      { kind: "dots", xy: dots, radius: Math.min(0.25 * (at(1) - at(0)), 3.5), fill: ink },
      { kind: "path", d: reading, stroke: accent, width: 1.5, dashed: true, alpha: 0.7 },
      { kind: "dots", xy: [at(position), up(value)], radius: 0.36 * size, fill: accent },
      ...numberCell(
        box,
        value,
        { size: 1.15 * size, digits: 2, scale: theme.signedScale(1) },
        theme,
      ),
    );
  }
  return {
    height,
    marks,
    hit(x, y) {
      const row = clamp(Math.floor((y - top) / pitch), 0, names.length - 1);
      const nearest = Math.round(((x - left) / (right - left)) * (length - 1));
      const column = x < left - size || x > cell.x ? position : clamp(nearest, 0, length - 1);
      const value = exact(values[row * length + column]);
      return { row, column, tip: `position ${column}, ${names[row]}: ${value}` };
    },
  };
}
