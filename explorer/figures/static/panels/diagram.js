/** Boxes and the wires between them, on a grid that is stretched to the room. */

import { fit, inside, inTwoLines, labelLines, line, widest } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { clamp } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{x: number, y: number, text: string, w: number, colour: string, lit: boolean,
 *   plain: boolean, tip: string}} Box Placed by its centre.
 * @typedef {{points: number[][], colour: string, lit: boolean, dashed: boolean,
 *   head: boolean}} Wire
 * @typedef {{boxes: Box[], wires: Wire[], columns: number, rows: number}} Diagram
 */

/** A box's text on one line, or on two if that lets it be larger, and the largest size that fits.
 * @type {(text: string, box: {w: number, h: number}, theme: import("../drawing/theme.js").Theme) =>
 *   {lines: string[], size: number}} */
function setInBox(text, { w, h }, theme) {
  const [one, two] = [[text], inTwoLines(text)].map((lines) => ({
    lines,
    size: Math.min((w - 8) / (widest(lines, 1, theme, true) || 1), (0.85 * h) / lines.length),
  }));
  return one.size < theme.rem && two.size > one.size ? two : one;
}

/** @type {import("../slots.js").Layout<Diagram>} */
export function layout({ boxes, wires, columns, rows }, { width, height }, theme) {
  const { rem } = theme;
  const across = width / columns;
  const down = clamp(height / rows, 1.4 * rem, (onPhone() ? 4 : 8) * rem);
  const h = Math.min(0.7 * down, Math.max(0.55 * down, 2.1 * rem), 3.6 * rem);
  const pen = clamp(down / 56, 1, 1.6); // Wires thicken with the picture.
  const placed = boxes.map(({ x, y, w }) => ({
    x: (x + 0.5 - w / 2) * across,
    y: (y + 0.5) * down - h / 2,
    w: w * across,
    h,
  }));

  /** A wire stops at the edge of the box that it points to.
   * @type {(from: number[], to: number[]) => number[]} */
  function shortOf([x0, y0], [x, y]) {
    const box = placed.find((each) => inside(each, x, y));
    if (!box) return [x, y];
    const sideways = (x0 < x ? x - box.x : box.x + box.w - x) / Math.abs(x - x0);
    const upright = (1 + (y0 < y ? y - box.y : box.y + h - y)) / Math.abs(y - y0);
    const share = Math.min(upright, sideways, 1);
    return [x + (x0 - x) * share, y + (y0 - y) * share];
  }

  /** @type {Mark[]} */
  const marks = [];
  for (const wire of [...wires].sort((a, b) => Number(a.lit) - Number(b.lit))) {
    const points = wire.points.map(([x, y]) => [(x + 0.5) * across, (y + 0.5) * down]);
    points[points.length - 1] = shortOf(points[points.length - 2], points[points.length - 1]);
    const d = line(points, wire.head ? 0.4 * rem * pen : 0);
    const stroke = wire.lit ? theme.colour(wire.colour) : theme.muted;
    const alpha = wire.lit ? 1 : 0.6;
    marks.push({
      kind: "path",
      d,
      stroke,
      width: pen * (wire.lit && wire.head ? 2.6 : wire.lit ? 1.9 : 1.3),
      dashed: wire.dashed,
      alpha,
    });
  }
  const set = boxes.map(({ text }, i) => setInBox(text, placed[i], theme));
  const usual = clamp(Math.min(...set.map(({ size }) => size)), 1.1 * rem, 1.5 * rem);
  for (const [i, { colour, lit, plain }] of boxes.entries()) {
    const [box, ink] = [placed[i], theme.colour(colour)];
    if (!plain) {
      marks.push(
        { kind: "rect", ...box, fill: theme.background, radius: 6 },
        { kind: "rect", ...box, fill: ink, radius: 6, alpha: lit ? 1 : 0.12 },
        { kind: "rect", ...box, stroke: ink, radius: 6, alpha: 0.6 },
      );
    }
    const size = clamp(set[i].size, 0.66 * rem, usual);
    const lines = set[i].lines.map((text) => fit(text, box.w, size, theme));
    const fill = plain ? ink : lit ? theme.background : theme.text;
    const style = /** @type {const} */ ({ align: "center", bold: lit, halo: plain });
    const [x, y] = [box.x + box.w / 2, box.y + h / 2 + 1];
    marks.push(...labelLines(x, y, lines, size, fill, style));
  }
  return {
    height: Math.floor(rows * down),
    marks,
    hit(x, y) {
      const row = placed.findIndex((box, i) => !boxes[i].plain && inside(box, x, y));
      return row < 0 ? null : { row, tip: boxes[row].tip || boxes[row].text };
    },
  };
}
