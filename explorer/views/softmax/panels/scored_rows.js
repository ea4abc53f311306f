/** A wall of squares, one for each row of an output table. The scored rows are lit. */

import { Labels } from "../../../figures/static/drawing/labels.js";
import { fit } from "../../../figures/static/drawing/marks.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{names: string[], scored: number[], answer: number, named: number[], slots: number}} Wall
 */

/** @type {import("../../../figures/static/slots.js").Layout<Wall>} */
export function layout({ names, scored, answer, named, slots }, { width, height }, theme) {
  const { rem } = theme;
  const across = Math.ceil(Math.sqrt((slots * width) / height));
  const [w, h] = [width / across, height / Math.ceil(slots / across)];
  /** @param {number} row */
  const middle = (row) => [((row % across) + 0.5) * w, (Math.floor(row / across) + 0.5) * h];
  /** @type {(row: number, size: number, fill: string, alpha?: number) => Mark} */
  const square = (row, size, fill, alpha = 1) => {
    const [x, y] = middle(row);
    const box = { x: x - (size * w) / 2, y: y - (size * h) / 2, w: size * w, h: size * h };
    return { kind: "rect", ...box, fill, alpha, radius: 2 };
  };
  const lit = new Set(scored);
  const marks = names.map((_, row) =>
    lit.has(row) ? square(row, 0.86, theme.accent) : square(row, 0.8, theme.muted, 0.16),
  );
  marks.push(square(answer, 1.9, theme.background), square(answer, 1.4, theme.query));

  const labels = new Labels({ width, height }, theme);
  for (const row of [answer, ...named]) labels.avoid(middle(row), w);
  for (const row of [answer, ...named]) {
    const isAnswer = row === answer;
    const size = Math.min((isAnswer ? 2 : 1.4) * rem, width / 16);
    const text = fit(names[row], 0.6 * width, size, theme, true);
    const ink = isAnswer ? theme.query : theme.accent;
    labels.write(middle(row), { text, size, ink, bold: true, radius: w });
  }
  marks.push(...labels.marks);
  return {
    height,
    marks,
    hit(x, y) {
      const row = Math.floor(y / h) * across + Math.floor(x / w);
      if (!(row in names)) return null;
      return { tip: `${names[row]}: row ${row}, ${lit.has(row) ? "scored" : "left alone"}` };
    },
  };
}
