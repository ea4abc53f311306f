/** Finding room for a label beside its point, in pictures of a few large labels. */

import { clamp, range } from "../numbers.js";
import { label, measure } from "./marks.js";

/**
 * @typedef {import("./marks.js").Box} Box
 * @typedef {import("./marks.js").Mark} Mark
 */

const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((step) => (step * Math.PI) / 6);

/** @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y));

/** No label is dropped: it moves further out, and a thin line leads to it. */
export class Spots {
  /** @param {{width: number, height: number}} room @param {import("./theme.js").Theme} theme */
  constructor(room, theme) {
    this.room = room;
    this.theme = theme;
    /** @type {Box[]} */
    this.taken = [];
  }

  /** @param {number[]} point @param {number} radius */
  avoid([x, y], radius) {
    this.taken.push({ x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius });
  }

  /** @param {number[]} from @param {number[]} to */
  avoidLine([x0, y0], [x1, y1]) {
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 10);
    for (const i of range(steps)) {
      this.avoid([x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps], 3);
    }
  }

  /**
   * @param {number[]} point
   * @param {number} direction The side that is tried first, in radians on the screen.
   * @param {{text: string, size: number, ink: string, bold?: boolean, gap?: number}} style
   * @returns {Mark[]}
   */
  place([x, y], direction, { text, size, ink, bold = false, gap = 0.5 * size }) {
    const [w, h] = [measure(text, size, this.theme, bold) + 4, 1.05 * size];
    const tries = range(5).flatMap((ring) =>
      TURNS.map((turn) => {
        const [dx, dy] = [Math.cos(direction + turn), Math.sin(direction + turn)];
        const far = gap + ring * 0.8 * size;
        const left = x + dx * far + (clamp(1.6 * dx, -1, 1) - 1) * (w / 2);
        const top = y + dy * far + (clamp(1.6 * dy, -1, 1) - 1) * (h / 2);
        const { width, height } = this.room;
        const box = { x: clamp(left, 3, width - w - 3), y: clamp(top, 3, height - h - 3), w, h };
        return { box, ring, covered: this.taken.reduce((sum, b) => sum + overlap(box, b), 0) };
      }),
    );
    const { box, ring } = tries.reduce((best, each) => (each.covered < best.covered ? each : best));
    this.taken.push(box);
    const style = /** @type {const} */ ({ align: "center", halo: true, bold });
    const name = label(box.x + w / 2, box.y + h / 2, text, size, ink, style);
    if (!ring) return [name];
    const d = `M${x} ${y}L${clamp(x, box.x, box.x + w)} ${clamp(y, box.y, box.y + h)}`;
    return [{ kind: "path", d, stroke: ink, width: 1, alpha: 0.6 }, name];
  }
}
