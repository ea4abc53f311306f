/** How a map lies in its room, and where the camera opens on it. */

import { clamp } from "../numbers.js";
import { limitZoom, WHOLE } from "./camera.js";

/**
 * @typedef {import("./camera.js").View} View
 * @typedef {import("./cloud.js").Cloud} Cloud
 * @typedef {{width: number, height: number}} Room
 */

const [LEAST_GAP_REM, MOST_GAP_REM] = [1.5, 7]; // Between dots, in a close-up.
const FILLED = 0.455; // At zoom 1 the dots reach so far from the middle, as a share of the room.

/** Pixels for one of the map's units at which it would just fill the room, each way.
 * @type {(data: Cloud["data"], room: Room) => import("./camera.js").Fit} */
function filling({ extent }, { width, height }) {
  const isUpright = width < height;
  const [halfAcross, halfDown] = isUpright ? [extent[1], extent[0]] : extent;
  return { across: (FILLED * width) / halfAcross, down: (FILLED * height) / halfDown, isUpright };
}

/** The stretch fades on the way in, so that near distances can be compared.
 * @type {(data: Cloud["data"], room: Room, zoom: number) => import("./camera.js").Fit} */
export function fitInRoom(data, room, zoom) {
  const { across, down, isUpright } = filling(data, room);
  const unit = Math.min(across, down);
  /** @param {number} most */
  const scale = (most) =>
    unit * zoom * Math.min(most / unit, data.stretch) ** Math.min(1 / zoom, 1);
  return { across: scale(across), down: scale(down), isUpright };
}

/** Whether a box would hide fewer of the whole map's dots in the top right corner than at the foot.
 * @type {(data: Cloud["data"], room: Room, box: {w: number, h: number}) => boolean} */
export function isClearerAtTop(data, room, { w, h }) {
  const { across, down, isUpright } = fitInRoom(data, room, 1);
  const [sideways, downward] = isUpright ? [1, 0] : [0, 1];
  let moreAtFoot = 0;
  for (let at = 0; at < data.xy.length; at += 2) {
    const [x, y] = [data.xy[at + sideways] * across, data.xy[at + downward] * down];
    if (x > room.width / 2 - w && Math.abs(y) > room.height / 2 - h) moreAtFoot += Math.sign(y);
  }
  return moreAtFoot > 0;
}

/** Where the address, or else the chosen dot, puts the camera.
 * @type {(cloud: Cloud, address: number[], room: Room, rem: number) => View} */
export function openingView(cloud, [x, y, zoom], room, rem) {
  const { approach, chosen } = cloud.data;
  if (zoom) return { x, y, zoom: limitZoom(zoom) };
  return approach && chosen.length ? closeUp(cloud, room, rem) : WHOLE;
}

/** Close enough to read the neighbours, though the farthest few may fall outside.
 * @type {(cloud: Cloud, room: Room, rem: number) => View} */
function closeUp({ data, near, spacing }, room, rem) {
  const { xy, chosen } = data;
  const { across, down } = filling(data, room);
  const unit = Math.min(across, down);
  const [x, y] = xy.subarray(2 * chosen[0]);
  const distances = near
    .map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y))
    .sort((a, b) => a - b);
  const reach = distances[Math.floor(0.65 * distances.length)] ?? 0.1;
  const wanted = (0.36 * Math.min(room.width, room.height)) / reach;
  const scale = clamp(wanted, (LEAST_GAP_REM * rem) / spacing, (MOST_GAP_REM * rem) / spacing);
  return scale < 1.3 * unit ? WHOLE : { x, y, zoom: scale / unit };
}
