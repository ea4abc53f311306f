/** Where the camera opens on a map. */

import { clamp } from "../numbers.js";
import { WHOLE } from "./camera.js";

/**
 * @typedef {import("./camera.js").View} View
 * @typedef {{width: number, height: number, unit: number}} Room `unit` is in pixels, at zoom 1.
 */

const [LEAST_GAP_REM, MOST_GAP_REM] = [1.5, 7]; // Between dots, in a close-up.

/** Close enough to read the neighbours, though the farthest few may fall outside.
 * @type {(cloud: import("./scatter.js").Cloud, room: Room, rem: number) => View} */
export function closeUp({ xy, chosen, near, spacing }, { width, height, unit }, rem) {
  const [x, y] = xy.subarray(2 * chosen);
  const distances = near
    .map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y))
    .sort((a, b) => a - b);
  const reach = distances[Math.floor(0.65 * distances.length)] ?? 0.1;
  const wanted = (0.36 * Math.min(width, height)) / reach;
  const scale = clamp(wanted, (LEAST_GAP_REM * rem) / spacing, (MOST_GAP_REM * rem) / spacing);
  return scale < 1.3 * unit ? WHOLE : { x, y, zoom: scale / unit };
}

/** Far islands (often of numbers) would leave the rest too small to read.
 * @type {(map: {words: string[], mainland: number[][]}, room: Room) => View} */
export function overMainland({ words, mainland }, { width, height, unit }) {
  const [[left, top], [right, bottom]] = mainland;
  const pixels = Math.min(width / (right - left), height / (bottom - top));
  const zoom = Math.min((0.75 * pixels) / unit, 3);
  if (words.length < 400 || !(zoom > 1.1)) return WHOLE;
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom };
}
