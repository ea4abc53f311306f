/** Where the camera opens on a map. */

import { clamp } from "../numbers.js";
import { limitZoom, WHOLE } from "./camera.js";

/**
 * @typedef {import("./camera.js").View} View
 * @typedef {import("./cloud.js").Cloud} Cloud
 * @typedef {{width: number, height: number, unit: number}} Room `unit` is in pixels, at zoom 1.
 */

const [LEAST_GAP_REM, MOST_GAP_REM] = [1.5, 7]; // Between dots, in a close-up.

/** Where the address, or else the chosen dot, puts the camera.
 * @type {(cloud: Cloud, address: number[], room: Room, rem: number) => View} */
export function openingView(cloud, [x, y, zoom], room, rem) {
  const { approach, chosen, mainland } = cloud.data;
  if (zoom) return { x, y, zoom: limitZoom(zoom) };
  if (approach && chosen.length) return closeUp(cloud, room, rem);
  return mainland.length && !cloud.isSparse ? overMainland(mainland, room) : WHOLE;
}

/** Close enough to read the neighbours, though the farthest few may fall outside.
 * @type {(cloud: Cloud, room: Room, rem: number) => View} */
function closeUp({ data: { xy, chosen }, near, spacing }, { width, height, unit }, rem) {
  const [x, y] = xy.subarray(2 * chosen[0]);
  const distances = near
    .map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y))
    .sort((a, b) => a - b);
  const reach = distances[Math.floor(0.65 * distances.length)] ?? 0.1;
  const wanted = (0.36 * Math.min(width, height)) / reach;
  const scale = clamp(wanted, (LEAST_GAP_REM * rem) / spacing, (MOST_GAP_REM * rem) / spacing);
  return scale < 1.3 * unit ? WHOLE : { x, y, zoom: scale / unit };
}

/** @type {(corners: number[][], room: Room) => View} */
function overMainland([[left, top], [right, bottom]], { width, height, unit }) {
  const pixels = Math.min(width / (right - left), height / (bottom - top));
  const zoom = Math.min(pixels / unit, 3);
  return zoom > 1.25 ? { x: (left + right) / 2, y: (top + bottom) / 2, zoom } : WHOLE;
}
