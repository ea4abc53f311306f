/** Thousands of dots as one image. The canvas would take longer than a frame to paint each. */

import { range } from "../numbers.js";
import { contextOf } from "./marks.js";

/**
 * @typedef {object} Sight The dots that are in the picture.
 * @property {Int32Array} dots
 * @property {Float32Array} pixels An x and a y for each.
 * @typedef {{groups: Float32Array, colours: string[], isLit: (dot: number) => boolean}} Colouring
 */

// How much of the background a dot covers.
export const LIT = 0.7;
export const DIM = 0.1;
const TURNS = 7; // The dots are painted in so many passes, or the text's end would hide its start.

const sampler = contextOf(document.createElement("canvas"));

/** The red, green and blue of a colour, packed as an image holds them. @param {string} colour */
function packed(colour) {
  sampler.fillStyle = colour; // It reads back as #rrggbb, however it was written.
  const hex = String(sampler.fillStyle);
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return red | (green << 8) | (blue << 16);
}

/** The pixels of a disc, as steps from its middle in an image of this width, and how much of
 * each it covers. @type {(radius: number, reach: number, width: number) => [Int32Array, Float32Array]} */
function disc(radius, reach, width) {
  const across = range(2 * reach + 1).map((n) => n - reach);
  const pixels = across
    .flatMap((y) => across.map((x) => [y * width + x, radius + 0.5 - Math.hypot(x, y)]))
    .filter(([, cover]) => cover > 0.1);
  return [
    Int32Array.from(pixels, ([step]) => step),
    Float32Array.from(pixels, ([, cover]) => Math.min(cover, 1)),
  ];
}

/**
 * Where dots overlap, their cover adds up, and the pixel has the colour of one of them.
 * @param {Sight} sight
 * @param {Colouring} colouring
 * @param {number} radius
 * @param {{width: number, height: number}} room
 * @returns {import("./marks.js").Mark}
 */
export function crowd({ dots, pixels }, { groups, colours, isLit }, radius, room) {
  const reach = Math.ceil(radius);
  // A margin around the picture spares a test of the edges for each pixel.
  const [width, height] = [room.width, room.height].map((side) => Math.ceil(side) + 2 * reach + 1);
  const image = new ImageData(width, height);
  const painted = new Int32Array(image.data.buffer);
  const [steps, covers] = disc(radius, reach, width);
  const inks = Int32Array.from(colours, packed);

  /** Dim dots do not add up, or a heap of them would look lit.
   * @param {number} n @param {boolean} lit */
  function stamp(n, lit) {
    const middle =
      (Math.round(pixels[2 * n + 1]) + reach) * width + Math.round(pixels[2 * n]) + reach;
    const ink = inks[groups[dots[n]]];
    for (let k = 0; k < steps.length; k++) {
      const at = middle + steps[k];
      const before = painted[at] >>> 24;
      const after = lit
        ? before + LIT * covers[k] * (255 - before)
        : Math.max(before, 2 * DIM * covers[k] * 255);
      painted[at] = ink | (after << 24);
    }
  }
  for (let n = 0; n < dots.length; n++) if (!isLit(dots[n])) stamp(n, false);
  for (let turn = 0; turn < TURNS; turn++) {
    for (let n = turn; n < dots.length; n += TURNS) if (isLit(dots[n])) stamp(n, true);
  }
  return { kind: "pixels", x: -reach, y: -reach, w: width, h: height, image };
}
