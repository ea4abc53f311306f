/** The key-value cache: a column for each token that has been read, and a row for each layer. */

import { fit, label, measure } from "../../../figures/static/drawing/marks.js";
import { onPhone, Scale } from "../../../figures/static/drawing/theme.js";
import { clamp, exact } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {{tokens: string[], keys: Float32Array, values: Float32Array, prompt: number,
 *   filled: number}} GrowingCache
 */

const HALVES = /** @type {const} */ ([
  ["keys", "key"],
  ["values", "value"],
]);

/** A pixel for each layer and token. The longest vector of a layer has the full colour.
 * @param {Float32Array} lengths @param {GrowingCache} cache @param {string} colour */
function picture(lengths, { tokens, filled }, colour) {
  const layers = lengths.length / tokens.length;
  const image = new ImageData(filled, layers);
  const rgb = new Scale([colour, colour], 0, 1).rgb(0);
  for (let layer = 0; layer < layers; layer++) {
    const row = lengths.subarray(layer * tokens.length, (layer + 1) * tokens.length);
    const longest = Math.max(...row) || 1;
    for (let at = 0; at < filled; at++) {
      image.data.set([...rgb, 255 * (row[at] / longest)], 4 * (layer * filled + at));
    }
  }
  return image;
}

/** @type {import("../../../figures/static/slots.js").Layout<GrowingCache>} */
export function layout(cache, { width, height }, theme) {
  const { tokens, prompt, filled } = cache;
  const size = 0.9 * theme.rem;
  const left = measure("values", size, theme, true) + 8;
  const pitch = (width - left - 2) / tokens.length;
  const foot = 1.7 * size;
  const half = clamp((height - foot - 7) / 2, 1.5 * size, (onPhone() ? 2.5 : 7) * theme.rem);
  const tops = [2, half + 5];
  const bottom = tops[1] + half;
  /** @param {number} column */
  const x = (column) => left + column * pitch;

  const marks = HALVES.flatMap(([name, role], at) => {
    const [y, colour] = [tops[at], theme.colour(role)];
    const image = picture(cache[name], cache, colour);
    return /** @type {Mark[]} */ ([
      label(left - 8, y + half / 2, name, size, colour, { align: "right", bold: true }),
      { kind: "rect", x: left, y, w: tokens.length * pitch, h: half, fill: theme.panel },
      { kind: "pixels", x: left, y, w: filled * pitch, h: half, image },
    ]);
  });
  const cuts = tokens.map((_, column) => `M${x(column)} 2V${bottom}`).join("");
  marks.push({ kind: "path", d: cuts, stroke: theme.background, width: Math.min(pitch / 6, 2) });

  // The newest columns are framed: all that the first pass read, and after that one at a time.
  const first = filled === prompt ? 0 : filled - 1;
  const frame = { x: x(first), y: 1, w: x(filled) - x(first), h: bottom };
  const news = first ? `new: ${tokens[first]}` : `new: all ${filled}, in one pass`;
  const text = fit(news, width, size, theme, true);
  const reach = measure(text, size, theme, true) / 2;
  const middle = clamp(frame.x + frame.w / 2, reach, width - reach);
  marks.push(
    { kind: "rect", ...frame, stroke: theme.query, width: 2.5, radius: 2 },
    label(middle, bottom + foot / 2 + 2, text, size, theme.query, { align: "center", bold: true }),
  );
  const kept = "kept from earlier steps";
  if (first && left + measure(kept, size, theme) + size < middle - reach) {
    marks.push(label(left, bottom + foot / 2 + 2, kept, size, theme.muted));
  }
  return {
    height: Math.floor(bottom + foot),
    marks,
    hit(px, py) {
      const column = Math.floor((px - left) / pitch);
      const at = tops.findIndex((top) => py >= top && py < top + half);
      if (at < 0 || column < 0 || column >= filled) return null;
      const [name] = HALVES[at];
      const layers = cache[name].length / tokens.length;
      const layer = Math.floor(((py - tops[at]) / half) * layers);
      const length = exact(cache[name][layer * tokens.length + column]);
      return {
        tip: `${tokens[column]} (${column}), layer ${layer}\nlength of its ${name} ${length}`,
      };
    },
  };
}
