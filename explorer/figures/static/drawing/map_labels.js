/** Writing on a map: the chosen word, the names of regions, and as many words as fit. */

import { clamp, range } from "../numbers.js";
import { fit, inside, label, measure } from "./marks.js";
import { Occupancy } from "./occupancy.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./marks.js").Box} Box
 * @typedef {import("./map_regions.js").Region} Region
 */

export class MapLabels {
  /** @param {{width: number, height: number}} room @param {import("./theme.js").Theme} theme */
  constructor({ width, height }, theme) {
    this.theme = theme;
    this.taken = new Occupancy(width, height);
    /** @type {Mark[]} */
    this.marks = [];
    /** @type {{box: Box, point?: number, region?: Region}[]} */
    this.written = [];
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.written.find(({ box }) => inside(box, x, y));
  }

  /** The chosen word, on a flag that the eye can follow.
   * @param {number} point @param {string} word @param {number[]} at */
  flag(point, word, [x, y]) {
    const { theme } = this;
    const size = 1.4 * theme.rem;
    const text = fit(word, 12 * theme.rem, size, theme);
    const [w, h, gap] = [measure(text, size, theme, true) + 0.8 * size, 1.35 * size, 0.5 * size];
    const spots = [
      { x: x - w / 2, y: y - gap - h, w, h },
      { x: x - w / 2, y: y + gap, w, h },
      { x: x + gap, y: y - h / 2, w, h },
      { x: x - gap - w, y: y - h / 2, w, h },
    ];
    const box = spots.find((spot) => this.taken.claim(spot, 0));
    if (!box) return;
    const style = /** @type {const} */ ({ bold: true, align: "center" });
    this.marks.push({ kind: "rect", ...box, fill: theme.text, radius: 0.3 * size });
    this.marks.push(label(box.x + w / 2, box.y + h / 2, text, size, theme.background, style));
    this.written.push({ box, point });
  }

  /** One of its neighbours. If its place is taken, the label stands further out, on a line.
   * @param {number} point @param {string} word @param {number[]} at */
  neighbour(point, word, [x, y]) {
    const { theme } = this;
    const h = 1.2 * theme.rem;
    const text = fit(word, 12 * theme.rem, h, theme);
    const w = measure(text, h, theme, true);
    const spots = beside(w, h, 0.62 * theme.rem);
    for (const far of [1.6, 2.8, 4]) {
      for (const turn of range(10).map((n) => (n * Math.PI) / 5)) {
        const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
        spots.push([far * theme.rem * cos + (w * (cos - 1)) / 2, far * theme.rem * sin - h / 2]);
      }
    }
    const order = spots.findIndex(([dx, dy]) =>
      this.taken.claim({ x: x + dx, y: y + dy, w, h }, 0),
    );
    if (order < 0) return;
    const box = { x: x + spots[order][0], y: y + spots[order][1], w, h };
    if (order > 3) {
      const d = `M${x} ${y}L${clamp(x, box.x, box.x + w)} ${clamp(y, box.y, box.y + h)}`;
      this.marks.unshift({ kind: "path", d, stroke: theme.text, width: 0.8, alpha: 0.6 });
    }
    this.marks.push(label(box.x, box.y + h / 2, text, h, theme.accent, { halo: true, bold: true }));
    this.written.push({ box, point });
  }

  /** Any other word. @param {number} point @param {string} word @param {number[]} at
   * @param {{gap: number, isRoomy: boolean}} options */
  word(point, word, [x, y], { gap, isRoomy }) {
    const { theme } = this;
    const h = (isRoomy ? 1.05 : 0.95) * theme.rem;
    const text = fit(word, 12 * theme.rem, h, theme);
    const w = measure(text, h, theme);
    for (const [dx, dy] of beside(w, h, gap).slice(0, isRoomy ? 4 : 1)) {
      const box = { x: x + dx, y: y + dy, w, h };
      if (!this.taken.claim(box, (isRoomy ? 0.2 : 0.6) * theme.rem)) continue;
      this.marks.push(label(box.x, box.y + h / 2, text, h, theme.text, { halo: true }));
      this.written.push({ box, point });
      return;
    }
  }

  /** A region's first word in large type, over its others.
   * @param {Region} region @param {number[]} at @param {{ink: string, others: number}} options */
  name(region, [x, y], { ink, others }) {
    const { theme } = this;
    const [large, small] = [1.2 * theme.rem, 0.88 * theme.rem];
    const first = fit(region.name[0], 10 * theme.rem, large, theme);
    const rest = fit(region.name.slice(1, 1 + others).join(", "), 11 * theme.rem, small, theme);
    const w = Math.max(measure(first, large, theme, true), measure(rest, small, theme));
    const h = large + (rest ? small : 0);
    const nudges = [0, -0.4, 0.4, 0.8].flatMap((down) =>
      [0, -0.25, 0.25].map((right) => [right, down]),
    );
    for (const [right, down] of nudges) {
      const box = { x: x + (right - 0.5) * w, y: y + (down - 0.5) * h, w, h };
      if (!this.taken.claim(box, 0.25 * theme.rem)) continue;
      const middle = box.x + w / 2;
      const style = /** @type {const} */ ({ halo: true, align: "center" });
      this.marks.push(label(middle, box.y + large + small / 2, rest, small, ink, style));
      this.marks.push(
        label(middle, box.y + large / 2, first, large, ink, { ...style, bold: true }),
      );
      this.written.push({ box, region });
      return;
    }
  }
}

/** The corners of a label to the right of a dot, to its left, above and below.
 * @type {(w: number, h: number, gap: number) => number[][]} */
const beside = (w, h, gap) => [
  [gap, -h / 2],
  [-gap - w, -h / 2],
  [-w / 2, -gap - h],
  [-w / 2, gap],
];
