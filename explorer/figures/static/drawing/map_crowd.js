/** Thousands of dots as one image. The canvas would take longer than a frame to paint each. */

import { range } from "../numbers.js";
import { contextOf } from "./marks.js";

/** @typedef {{xy: number[], radius: number, fill: string, alpha?: number}} Dots */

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
 * @param {Dots[]} layers Later ones lie on top.
 * @param {{width: number, height: number}} room
 * @returns {import("./marks.js").Mark}
 */
export function crowd(layers, room) {
  const reach = Math.ceil(Math.max(...layers.map(({ radius }) => radius)));
  // A margin around the picture spares a test of the edges for each pixel.
  const [width, height] = [room.width, room.height].map((side) => Math.ceil(side) + 2 * reach + 1);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (const { xy, radius, fill, alpha = 1 } of layers.filter((layer) => layer.xy.length)) {
    const [steps, covers] = disc(radius, reach, width);
    const strengths = Int32Array.from(covers, (cover) => 255 * alpha * cover);
    const colour = packed(fill);
    for (let i = 0; i < xy.length; i += 2) {
      const middle = (Math.round(xy[i + 1]) + reach) * width + Math.round(xy[i]) + reach;
      for (let n = 0; n < steps.length; n++) {
        const before = pixels[middle + steps[n]] >>> 24;
        const after = before + ((strengths[n] * (255 - before)) >> 8);
        pixels[middle + steps[n]] = colour | (after << 24);
      }
    }
  }
  return { kind: "pixels", x: -reach, y: -reach, w: width, h: height, image };
}
