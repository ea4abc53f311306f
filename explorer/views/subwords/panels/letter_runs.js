/** A word's letters, with runs of them lined up underneath. */

import { CENTRED, fit, inside, label } from "../../../figures/static/drawing/marks.js";
import { exact, largestSize, percent } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{name: string, start: number, length: number, line: number, value: number,
 *   is_named: boolean}} Run
 * @typedef {{letters: string[], runs: Run[], quantity: string, has_bars: boolean,
 *   lines: number}} LetterRuns
 */

/** @type {import("../../../figures/static/slots.js").Layout<LetterRuns>} */
export function layout(panel, { width, height }, theme) {
  const { letters, runs, has_bars: hasBars } = panel;
  const { rem, accent } = theme;
  const barRoom = hasBars ? 0.27 * width : 0;
  const step = Math.min((width - barRoom) / letters.length, 4.5 * rem);
  const left = (width - barRoom - step * letters.length) / 2;
  const large = Math.min(1.25 * step, 3 * rem);
  const top = 1.35 * large;
  const lines = Math.max(panel.lines, ...runs.map((run) => run.line + 1));
  const pitch = Math.min((height - top) / lines, Math.max(1.7 * step, 1.5 * rem), 5 * rem);
  const size = Math.min(0.74 * pitch, step, 2 * rem);
  const most = largestSize(runs.map((run) => run.value)) || 1;
  const scale = theme.amountScale(1.35 * most);
  /** @param {number} letter */
  const middleOf = (letter) => left + (letter + 0.5) * step;
  const boxes = runs.map(({ start, length, line }) => ({
    ...{ x: left + start * step + 2, y: top + line * pitch + 0.05 * pitch },
    ...{ w: length * step - 4, h: 0.9 * pitch },
  }));

  /** @type {Mark[]} */
  const marks = letters.map((letter, i) => {
    const ink = i % (letters.length - 1) ? theme.text : theme.muted;
    return label(middleOf(i), 0.6 * large, letter, large, ink, { ...CENTRED, bold: true });
  });
  for (const [i, { name, start, length, value, is_named: isNamed }] of runs.entries()) {
    const box = boxes[i];
    const [y, ink] = [box.y + box.h / 2, scale.ink(value)];
    marks.push({
      kind: "rect",
      ...box,
      fill: scale.colour(value),
      stroke: theme.border,
      radius: 6,
    });
    if (isNamed) {
      marks.push(label(box.x + box.w / 2, y, fit(name, box.w, size, theme), size, ink, CENTRED));
    } else {
      const own = letters.slice(start, start + length);
      marks.push(
        ...own.map((letter, at) => label(middleOf(start + at), y, letter, size, ink, CENTRED)),
      );
    }
    if (!hasBars) continue;
    const small = Math.min(0.85 * size, barRoom / 5);
    const x = left + step * letters.length + 0.5 * small;
    const w = (Math.max(value, 0) / most) * (barRoom - 3.2 * small);
    marks.push(
      { kind: "rect", x, y: y - 0.25 * box.h, w, h: 0.5 * box.h, fill: accent, radius: 3 },
      label(x + w + 6, y, percent(value).replace("-", "−"), small, theme.text),
    );
  }
  return {
    height: Math.floor(top + lines * pitch),
    marks,
    hit(x, y) {
      const row = boxes.findIndex((box) =>
        inside(hasBars ? { ...box, x: 0, w: width } : box, x, y),
      );
      if (row < 0) return null;
      const { name, value } = runs[row];
      const amount = hasBars ? exact(value) : ["no", "yes"][value];
      return { row, tip: `${name}\n${panel.quantity}: ${amount}` };
    },
  };
}
