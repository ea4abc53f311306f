/** Every token's guess at the next one: what it may see, and the chance that it gives the answer. */

import { label } from "../../../figures/static/drawing/marks.js";
import { exact, fixed, percent } from "../../../figures/static/numbers.js";
import { alarm, staircase } from "./staircase.js";

/** @typedef {{tokens: string[], mask: Float32Array, losses: Float32Array}} GuessTable */

/** @type {import("../../../figures/static/slots.js").Layout<GuessTable>} */
export function layout(table, { width, height }, theme) {
  const { rem } = theme;
  const { tokens, mask, losses } = table;
  const isNarrow = width < 40 * rem;
  const left = isNarrow ? width - 3.4 * rem : 0.75 * width;
  const stairs = staircase(
    { tokens, mask, guessing: losses.length },
    undefined,
    { width: left, height },
    theme,
  );
  const { top, pitch, size } = stairs;
  const longest = width - left - 6.4 * size;
  const [large, small] = isNarrow ? [0.95 * rem, 0.75 * rem] : [1.2 * rem, 0.83 * rem];
  const right = /** @type {const} */ ({ align: "right" });

  const marks = [
    ...stairs.marks,
    label(left, 0.7 * rem, "Chance", large, theme.accent, { bold: true }),
    label(left, 1.9 * rem, isNarrow ? "it gave" : "given to the answer", small, theme.accent),
  ];
  if (!isNarrow) {
    marks.push(label(width - 2, 0.7 * rem, "Loss", large, theme.text, { ...right, bold: true }));
    marks.push(label(width - 2, 1.9 * rem, "surprise", small, theme.text, right));
  }
  for (const [row, loss] of losses.entries()) {
    const [y, chance] = [top + (row + 0.5) * pitch, Math.exp(-loss)];
    const fill = mask[row * tokens.length + row + 1] === 0 ? alarm(theme) : theme.accent;
    if (isNarrow) {
      marks.push(label(left, y + 1, percent(chance), size, fill, { bold: true }));
      continue;
    }
    const bar = { x: left, y: y - 0.33 * pitch, w: Math.max(chance * longest, 2), h: 0.66 * pitch };
    marks.push(
      { kind: "rect", ...bar, fill, radius: 3 },
      label(left + bar.w + 6, y + 1, percent(chance), size, theme.text),
      label(width - 2, y + 1, fixed(loss, 1), size, theme.text, right),
    );
  }
  return {
    height: stairs.height,
    marks,
    hit(x, y) {
      if (x < left) return stairs.hit?.(x, y) ?? null;
      const row = Math.floor((y - top) / pitch);
      if (!(row in losses)) return null;
      const chance = `P(${tokens[row + 1]}) = ${exact(Math.exp(-losses[row]))}`;
      return { row, tip: `${chance}\nloss = −ln P = ${exact(losses[row])}` };
    },
  };
}
