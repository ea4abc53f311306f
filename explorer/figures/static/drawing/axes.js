/** What stands along an axis: round numbers for its ticks, and labels that keep apart. */

import { range } from "../numbers.js";

/** Round numbers from `least` to `most`, with at most `count` gaps among them.
 * @param {number} least @param {number} most @param {number} count */
export function ticks(least, most, count) {
  const rough = (most - least) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(least / gap - 1e-6) + 0; // Adding 0 turns −0 into 0.
  return range(Math.floor(most / gap + 1e-6) - first + 1).map((i) => (first + i) * gap);
}

/** The same for a logarithmic axis. @type {typeof ticks} */
export function logTicks(least, most, count) {
  const [low, high] = [Math.log10(least), Math.log10(most)];
  const multiples = 3 * (high - low) <= count + 1 ? [1, 2, 5] : [1];
  const stride = Math.ceil((high - low) / (count + 1)) || 1;
  return range(Math.ceil(high) - Math.floor(low) + 1)
    .filter((i) => i % stride === 0)
    .flatMap((i) => multiples.map((multiple) => multiple * 10 ** (Math.floor(low) + i)))
    .filter((tick) => Math.log10(tick) >= low - 0.01 && Math.log10(tick) <= high + 0.01);
}

/** Heights near those wanted, in the same order, that leave each label its `room`.
 * @type {(wanted: number[], rooms: number[], bottom: number) => number[]} */
export function spread(wanted, rooms, bottom) {
  const order = wanted.map((_, at) => at).sort((a, b) => wanted[a] - wanted[b]);
  const ys = [...wanted];
  let edge = 0;
  for (const at of order) {
    ys[at] = Math.max(ys[at], edge + rooms[at] / 2);
    edge = ys[at] + rooms[at] / 2;
  }
  edge = bottom;
  for (const at of order.reverse()) {
    ys[at] = Math.min(ys[at], edge - rooms[at] / 2);
    edge = ys[at] - rooms[at] / 2;
  }
  return ys;
}
