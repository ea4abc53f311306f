/** Two long vectors as arrows, with their true lengths and angle, over their cosine. */

import { Labels } from "../../../figures/static/drawing/labels.js";
import { fit } from "../../../figures/static/drawing/marks.js";
import { exact, fixed } from "../../../figures/static/numbers.js";
import { rowsOf } from "../../../figures/static/tables.js";
import { arrowsWithAngle, emsOf, gauge, writeRuns } from "./cosine.js";

/**
 * @typedef {{names: string[], lengths: number[], dot: number, cosine: number,
 *   colours: string[], tables: import("../../../figures/static/tables.js").Numbers[]}} Angle
 */

/** @type {import("../../../figures/static/slots.js").Layout<Angle>} */
export function layout(panel, { width, height }, theme) {
  const { names, lengths, dot, cosine } = panel;
  const { rem } = theme;
  const inks = panel.colours.map(theme.colour);
  const small = Math.min(1.1 * rem, width / 19);
  const room = { width, height: height - 3 * small - 5.4 * rem };

  // The arrows lean equally to either side of the vertical, so any angle fits.
  const half = Math.acos(cosine) / 2;
  const [across, up] = [width / 2 - 1.5 * rem, room.height - 2.8 * rem];
  const unit = Math.min(across / Math.sin(half), up / Math.cos(half)) / Math.max(...lengths);
  const origin = [width / 2, room.height - 0.5 * rem];
  const tips = lengths.map((length, i) => [
    origin[0] + (i ? 1 : -1) * length * unit * Math.sin(half),
    origin[1] - length * unit * Math.cos(half),
  ]);
  const labels = new Labels(room, theme);
  const marks = arrowsWithAngle(origin, tips, inks, labels);
  for (const [i, tip] of tips.entries()) {
    const [size, ink] = [1.6 * rem, inks[i]];
    const text = fit(names[i], 0.42 * width, size, theme);
    labels.write(tip, { text, size, ink, bold: true, radius: 0.7 * rem, side: -Math.PI / 2 });
    const middle = tip.map((end, axis) => (end + origin[axis]) / 2);
    const style = { text: `length ${fixed(lengths[i])}`, size: small, ink };
    labels.write(middle, { ...style, side: i ? half : Math.PI - half });
  }
  marks.push(...labels.marks);

  /** @type {import("./cosine.js").Run[][]} */
  const lines = [
    [
      [`${fixed(dot)} ÷ (`],
      [fixed(lengths[0]), inks[0]],
      [" × "],
      [fixed(lengths[1]), inks[1]],
      [")"],
    ],
    [[`= cosine ${fixed(cosine)}`, theme.text]],
  ];
  for (const [i, runs] of lines.entries()) {
    const size = (i ? 2 : 1.6) * rem;
    const left = (width - emsOf(runs, theme) * size) / 2;
    marks.push(...writeRuns(runs, left, room.height + (1.4 + 2.3 * i) * rem, size, theme));
  }
  marks.push(...gauge(cosine, { y: height - 3 * small, width, size: small }, theme));
  const tip = rowsOf(panel.tables[0])
    .slice(1)
    .map(([name, value]) => `${name}: ${exact(Number(value))}`);
  return { height, marks, hit: () => ({ tip: tip.join("\n") }) };
}
