/** Keeping labels apart. */

/** @typedef {import("./marks.js").Box} Box */

const CELL = 4;

/** Which parts of the picture hold a label already, on a coarse grid. */
export class Occupancy {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.cells[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)];
  }

  /** Take the box, and a margin around it, if it is free. @param {Box} box @param {number} margin */
  claim({ x, y, w, h }, margin) {
    const [left, top, right, bottom] = [x, y, x + w, y + h].map((edge) => Math.floor(edge / CELL));
    if (left < 0 || top < 0 || right >= this.columns || bottom >= this.rows) return false;
    for (let row = top; row <= bottom; row++) {
      const start = row * this.columns;
      for (let at = start + left; at <= start + right; at++) if (this.cells[at]) return false;
    }
    const extra = Math.round(margin / CELL);
    for (
      let row = Math.max(top - extra, 0);
      row <= Math.min(bottom + extra, this.rows - 1);
      row++
    ) {
      const [from, to] = [Math.max(left - extra, 0), Math.min(right + extra + 1, this.columns)];
      this.cells.fill(1, row * this.columns + from, row * this.columns + to);
    }
    return true;
  }
}
