/** Thousands of dots as one image. The canvas would take longer than a frame to paint each. */

import { contextOf, sheetOf } from "../drawing/marks.js";
import { range } from "../numbers.js";

/** @typedef {import("./cloud.js").Cloud} Cloud */

const COVER = 0.7; // How much of the background a dot covers.
const DIM_HEAP = 40; // The most that dim dots cover together, out of 255.
const STRAY_HEAP = 80; // The same for dots that are off their own land.
const MARGIN = 6; // Pixels around the picture, so that no disc has to be tested against its edges.
const TURNS = 7; // The dots are painted in so many passes, or the text's end would hide its start.

const sampler = contextOf(document.createElement("canvas"));

/** The red, green and blue of a colour, packed as an image holds them. @param {string} colour */
function packed(colour) {
  sampler.fillStyle = colour; // It reads back as #rrggbb, however it was written.
  const hex = String(sampler.fillStyle);
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return red | (green << 8) | (blue << 16);
}

/** The pixels of a disc, as steps from its middle in an image of this width, and how much of each
 * it covers, out of 255.
 * @type {(radius: number, width: number, strength: number) => {steps: Int32Array, covers: Int32Array}} */
function disc(radius, width, strength) {
  const across = range(2 * MARGIN + 1).map((n) => n - MARGIN);
  const pixels = across
    .flatMap((y) => across.map((x) => [y * width + x, radius + 0.5 - Math.hypot(x, y)]))
    .filter(([, cover]) => cover > 0.1);
  return {
    steps: Int32Array.from(pixels, ([step]) => step),
    covers: Int32Array.from(pixels, ([, cover]) => 255 * strength * Math.min(cover, 1)),
  };
}

/** Where discs overlap, their cover adds up to at most `most`, and the last gives the colour.
 * @type {(painted: Int32Array, middle: number, shape: ReturnType<typeof disc>, ink: number, most: number) => void} */
function stamp(painted, middle, { steps, covers }, ink, most) {
  for (let k = 0; k < steps.length; k++) {
    const before = painted[middle + steps[k]] >>> 24;
    const after = before + ((covers[k] * (most - before)) >> 8);
    painted[middle + steps[k]] = ink | (after << 24);
  }
}

/** @type {WeakMap<Cloud, ImageData>} A new image for each frame would take most of its time. */
const images = new WeakMap();

/** @type {(map: Cloud, width: number, height: number) => ImageData} */
function blankImage(map, width, height) {
  let image = images.get(map);
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  images.set(map, image);
  image.data.fill(0);
  return image;
}

/**
 * @param {import("./scatter.js").Sight} sight
 * @param {Cloud} map
 * @param {{width: number, height: number}} room
 * @returns {import("../drawing/marks.js").Mark}
 */
export function crowd({ dots, pixels, radius, isTinted }, map, room) {
  const { groups, isLit, isSettled } = map;
  const [width, height] = [room.width, room.height].map((side) => Math.ceil(side) + 2 * MARGIN);
  const image = blankImage(map, width, height);
  const painted = new Int32Array(image.data.buffer);
  const shape = disc(radius, width, COVER);
  const inks = Int32Array.from(map.colours, packed);

  const showsStrays = isTinted && map.isAllLit;

  /** @param {boolean} strong @param {number} first @param {number} stride */
  function paintDots(strong, first, stride) {
    const most = strong ? 255 : showsStrays ? STRAY_HEAP : DIM_HEAP;
    for (let n = first; n < dots.length; n += stride) {
      if ((showsStrays ? isSettled[dots[n]] === 1 : isLit(dots[n])) !== strong) continue;
      const middle = ((pixels[2 * n + 1] | 0) + MARGIN) * width + (pixels[2 * n] | 0) + MARGIN;
      stamp(painted, middle, shape, inks[groups[dots[n]]], most);
    }
  }
  paintDots(false, 0, 1);
  for (const turn of range(TURNS)) paintDots(true, turn, TURNS);
  contextOf(sheetOf(image)).putImageData(image, 0, 0);
  return { kind: "pixels", x: -MARGIN, y: -MARGIN, w: width, h: height, image };
}
