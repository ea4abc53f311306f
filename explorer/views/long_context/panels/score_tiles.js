/** The square of scores that full attention computes, and the band that a window computes. */

import { hitAmong } from "../../../figures/static/drawing/labelled_boxes.js";
import { CENTRED, label, RIGHT, snug } from "../../../figures/static/drawing/marks.js";
import { range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{lengths: number[], window: number, full_colour: string, window_colour: string}} Tiles
 */

/** @param {number} count */
const written = (count) => count.toLocaleString("en");

/** @type {import("../../../figures/static/slots.js").Layout<Tiles>} */
export function layout({ lengths, window, full_colour, window_colour }, room, theme) {
  const { rem } = theme;
  const length = lengths[lengths.length - 1];
  const [count, margin] = [length / window, 2 * rem];
  const side = Math.min(room.width, room.height) - margin - 2;
  const [x, y, tile] = [margin + (room.width - margin - side) / 2, margin, side / count];
  const [full, band] = [theme.colour(full_colour), theme.colour(window_colour)];
  /** @type {Mark[]} */
  const marks = [{ kind: "rect", x, y, w: side, h: side, fill: full, alpha: 0.3 }];
  for (const row of range(count)) {
    const first = Math.max(row - 1, 0);
    const box = { x: x + first * tile, y: y + row * tile, w: (row + 1 - first) * tile, h: tile };
    marks.push({ kind: "rect", ...box, fill: band });
  }
  const grid = range(count).map(
    (i) => `M${x + i * tile} ${y}v${side}M${x} ${y + i * tile}h${side}`,
  );
  const gap = Math.min(3, tile / 8);
  marks.push({ kind: "path", d: grid.join(""), stroke: theme.background, width: gap });

  const spots = lengths.map((each) => {
    const box = { x, y, w: (side * each) / length, h: (side * each) / length };
    marks.push({ kind: "rect", ...box, stroke: full, width: 2.5 });
    const style = { ...RIGHT, bold: true, halo: true };
    if (each < length && box.w > 2.8 * rem) {
      marks.push(label(x + box.w - 5, y + 0.8 * rem, written(each), rem, full, style));
    }
    const tip = `${written(each)} tokens\nfull: ${written(each ** 2)} scores`;
    return { box, tip: `${tip}\nwindow: ${written(each * 2 * window)} scores` };
  });
  const [across, down] = [`${written(length)} keys`, `${written(length)} queries`];
  const bold = { ...CENTRED, bold: true, halo: true };
  const size = snug("Full: every square", 0.46 * side, 1.4 * rem, theme);
  marks.push(
    label(x + side / 2, y - rem, across, 1.3 * rem, theme.key, bold),
    label(x - rem, y + side / 2, down, 1.3 * rem, theme.query, { ...bold, turn: -90 }),
    label(x + 0.75 * side, y + 0.14 * side, "Full: every square", size, full, bold),
    label(x + 0.25 * side, y + 0.87 * side, "Window: the band", size, band, bold),
  );
  return { height: Math.ceil(y + side + 2), marks, hit: hitAmong(spots) };
}
