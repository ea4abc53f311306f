/** The likeliest words, as bars. */

import { fit, label } from "../drawing/marks.js";
import { cellBox, written } from "./matrix.js";

/** @type {(place: import("./matrix.js").Place, title: string, theme: import("./matrix.js").Theme) => import("./motion.js").Mover[]} */
export function guessMarks(place, title, theme) {
  const { matrix, x, y, w, h } = place;
  const size = Math.min(0.62 * h + 1, 1.7 * theme.rem, w / 6.5);
  const bars = matrix.columns.flatMap((word, column) => {
    const value = matrix.values[column];
    const top = cellBox(place, 0, column).y;
    const track = { x, y: top + 0.08 * h, w, h: 0.84 * h, radius: 4 };
    const [middle, bold] = [top + h / 2 + 1, column === 0];
    const name = label(
      x + 0.4 * size,
      middle,
      fit(word, w - 3.4 * size, size, theme),
      size,
      theme.text,
    );
    const share = label(x + w - 0.4 * size, middle, written(matrix, value), size, theme.text);
    return /** @type {import("./motion.js").Mover[]} */ ([
      { kind: "rect", ...track, fill: theme.panel, key: `track ${column}` },
      {
        kind: "rect",
        ...track,
        w: value * w,
        fill: theme.accent,
        alpha: 0.42,
        key: `bar ${column}`,
      },
      { ...name, bold, key: `guess ${column} ${word}` },
      { ...share, bold, align: "right", key: `chance ${column}` },
    ]);
  });
  const titleSize = Math.min(1.35 * theme.rem, size + 2);
  const style = /** @type {const} */ ({ align: "center", bold: true });
  return [...bars, label(x + w / 2, y - 0.75 * titleSize, title, titleSize, theme.accent, style)];
}
