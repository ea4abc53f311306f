/** Putting together what `Feed` in `room/screens.py` sends: a screen, and its picture's pieces. */

import { openEnvelope } from "../../figures/static/envelope.js";

/**
 * @typedef {import("../../figures/static/alone/figure_view.js").Saved & {pieces: string[]}} Figure
 * @typedef {object} Screen
 * @property {string} words Markup, as is `instead`.
 * @property {string} instead
 * @property {string} note
 * @property {Figure | null} figure
 * @property {import("./line.js").Poll | null} poll
 * @property {Uint8Array<ArrayBuffer>[]} pieces The figure's, still compressed.
 */

/** One socket's updates. The server knows which pieces it has sent down it. */
export class Updates {
  constructor() {
    /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
    this.kept = new Map();
    this.coming = new Uint8Array(0);
    this.filled = 0;
  }

  /** @param {Uint8Array} slice @returns {Screen | null} Null until an update is whole. */
  add(slice) {
    if (this.filled === this.coming.length) {
      this.coming = new Uint8Array(4 + new DataView(slice.buffer).getUint32(0, true));
      this.filled = 0;
    }
    this.coming.set(slice, this.filled);
    this.filled += slice.length;
    if (this.filled < this.coming.length) return null;

    const { contents, rest } = openEnvelope(this.coming.subarray(4));
    let offset = 0;
    for (const [name, size] of contents.sent) {
      this.kept.set(name, rest.slice(offset, offset + size));
      offset += size;
    }
    /** @type {string[]} */
    const names = contents.figure?.pieces ?? [];
    if (contents.tidies) this.kept = new Map([...this.kept].filter(([n]) => names.includes(n)));
    return { ...contents, pieces: names.map((name) => this.kept.get(name)) };
  }
}

/** @param {Screen["pieces"]} pieces */
export async function envelopeOf(pieces) {
  const opened = pieces.map((piece) =>
    new Response(new Blob([piece]).stream().pipeThrough(new DecompressionStream("gzip"))).blob(),
  );
  return new Uint8Array(await new Blob(await Promise.all(opened)).arrayBuffer());
}
