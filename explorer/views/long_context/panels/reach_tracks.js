/** A track of tokens for each kind of model. Arcs show how the asking token reaches back. */

import { hitAmong } from "../../../figures/static/drawing/labelled_boxes.js";
import { CENTRED, label, measure, RIGHT, snug } from "../../../figures/static/drawing/marks.js";
import { clamp, exact, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{name: string, about: string, hops: Float32Array, carried: Float32Array,
 *   carrier: string, result: string, detail: string, is_success: boolean,
 *   weights: Float32Array | null, mask: Float32Array | null}} Track
 * @typedef {{tracks: Track[], tokens: string[], asking: number, asking_name: string,
 *   wanted: number | null, wanted_name: string}} Tracks
 */

const CARRIED = "4"; // The colour of what a memory or a state brings.

/** Each layer's arcs leave from the earliest token that the layers before it reached.
 * @type {(track: Track, asking: number, row: Box, sky: number, theme: Theme) => Mark[]} */
function arcs({ hops, carried }, asking, row, sky, theme) {
  const step = row.w / hops.length;
  /** @type {Mark[]} */
  const marks = [];
  let from = asking;
  for (let hop = 1; hops.includes(hop); hop++) {
    const keys = range(hops.length).filter((key) => hops[key] === hop && !carried[key]);
    // Where the tokens are too narrow to tell their arcs apart, the longest stands for them all.
    for (const key of step < 0.45 * theme.rem ? keys.slice(0, 1) : keys) {
      const [x0, x] = [from, key].map((at) => row.x + (at + 0.5) * step);
      const rise = sky * Math.min(1, ((x0 - x) / row.w) ** 0.3 * 1.2);
      const [y, top] = [row.y - 2, row.y - 2 - rise / 0.75];
      const d = `M${x0} ${y}C${x0} ${top} ${x} ${top} ${x} ${y}`;
      const [width, alpha] = key === keys[0] ? [2.8, 1] : [1.4, 0.5];
      marks.push({ kind: "path", d, stroke: theme.accent, width, alpha });
    }
    from = hops.indexOf(hop);
  }
  return marks;
}

/** @type {(track: Track, asking: number, row: Box, theme: Theme) => Mark[]} */
function cells({ hops, carried, carrier }, asking, row, theme) {
  const step = row.w / hops.length;
  const gap = step > 12 ? 3 : step > 5 ? 1 : 0;
  /** @type {Mark[]} */
  const marks = range(hops.length).map((key) => {
    const reached = carried[key] ? theme.colour(CARRIED) : theme.accent;
    const fill = key === asking ? theme.query : Number.isNaN(hops[key]) ? theme.border : reached;
    const [left, right] = [key, key + 1].map((at) => Math.round(row.x + at * step));
    return { kind: "rect", ...row, x: left, w: right - left - gap, fill, radius: gap };
  });
  const [first, last] = [carried.indexOf(1), carried.lastIndexOf(1)];
  if (first >= 0) {
    const [x, w] = [row.x + first * step, (last + 1 - first) * step - gap];
    const size = clamp(snug(carrier, w, 1.15 * theme.rem, theme), 0.8 * theme.rem, row.h);
    const [ink, style] = [theme.colour(CARRIED), { ...CENTRED, bold: true, halo: true }];
    marks.push({ kind: "path", d: `M${x} ${row.y - 2}v-4h${w}v4`, stroke: ink, width: 2 });
    marks.push(label(x + w / 2, row.y - 8 - size / 2, carrier, size, ink, style));
  }
  return marks;
}

/** One layer's mask in small: a line for each query. @type {(mask: Float32Array, box: Box, theme: Theme) => Mark[]} */
function smallMask(mask, box, theme) {
  const step = box.w / (mask.length / 2);
  /** @type {(query: number, first: number, fill: string) => Mark} */
  const run = (query, first, fill) => {
    const [x, y] = [box.x + first * step, box.y + query * step];
    return { kind: "rect", x, y, w: (query + 1 - first) * step, h: step + 0.5, fill };
  };
  const runs = range(mask.length / 2).flatMap((query) => [
    run(query, mask[2 * query + 1], theme.colour(CARRIED)),
    run(query, mask[2 * query], theme.accent),
  ]);
  return [{ kind: "hatch", ...box }, ...runs];
}

/** A track's name and result: on either side of its tokens, or on a phone above them.
 * @type {(track: Track, band: Box, row: Box, narrow: boolean, theme: Theme) => Mark[]} */
function words({ name, about, result, detail, is_success }, band, row, narrow, theme) {
  const { rem } = theme;
  const [first, second] = narrow
    ? [band.y + rem, band.y + 2.1 * rem]
    : [row.y - 0.55 * rem, row.y + 0.95 * rem];
  const [x, side] = narrow ? [band.w, RIGHT] : [row.x + row.w + rem, {}];
  const left = narrow ? 0.6 * band.w : row.x - 0.6 * rem;
  const right = narrow ? 0.38 * band.w : band.w - x;
  const [large, small] = narrow ? [1.1 * rem, 0.9 * rem] : [1.45 * rem, 1.05 * rem];
  const ink = is_success ? theme.value : theme.text;
  return [
    label(0, first, name, snug(name, left, large, theme), theme.text, { bold: true }),
    label(0, second, about, snug(about, 1.05 * left, small, theme), theme.muted),
    label(x, first, result, snug(result, right, large, theme), ink, { ...side, bold: true }),
    label(x, second, detail, snug(detail, right, small, theme), theme.muted, side),
  ];
}

/** @type {(track: Track, token: string, key: number) => string} */
function tip({ hops, carried, carrier, weights }, token, key) {
  const layers = hops[key] === 1 ? "1 layer" : `${hops[key]} layers`;
  const way = carried[key] ? carrier : hops[key] ? `reached through ${layers}` : "it asks";
  const weight = Number.isFinite(weights?.[key]) ? exact(weights?.[key] ?? 0) : "";
  const looks = weight && `\nthe top layer's largest weight: ${weight}`;
  return `${token}: ${Number.isNaN(hops[key]) ? "out of reach" : way}${looks}`;
}

/** @type {import("../../../figures/static/slots.js").Layout<Tracks>} */
export function layout({ tracks, tokens, asking, asking_name, wanted, wanted_name }, room, theme) {
  const [{ rem }, { width }] = [theme, room];
  const narrow = width < 40 * rem;
  const [top, masked] = [1.6 * rem, !narrow && tracks[0].mask !== null];
  const pitch = narrow ? 6 * rem : (room.height - top) / tracks.length;
  const side = masked ? pitch - 0.5 * rem : 0;
  const x = narrow ? 0 : 0.215 * width;
  const w = narrow ? width : width - x - (masked ? side + 7 * rem : 11.5 * rem);
  const [step, h] = [w / tokens.length, narrow ? 1.1 * rem : Math.min(0.33 * pitch, 2 * rem)];
  const height = Math.floor(top + tracks.length * pitch);
  /** @type {Mark[]} */
  const marks = [];
  const spots = tracks.flatMap((track, i) => {
    const band = { x: 0, y: top + i * pitch, w: width - side, h: pitch };
    const row = { x, y: band.y + pitch - h - 0.6 * rem, w, h };
    const sky = narrow ? 1.5 * rem : row.y - band.y - 6;
    marks.push(...arcs(track, asking, row, sky, theme), ...cells(track, asking, row, theme));
    marks.push(...words(track, band, row, narrow, theme));
    const square = { x: width - side, y: band.y, w: side, h: side };
    if (masked && track.mask) marks.push(...smallMask(track.mask, square, theme));
    if (wanted !== null) {
      const mark = { x: x + (wanted + 0.5) * step - 4, y: row.y - 5, w: 8, h: h + 10, radius: 3 };
      marks.push({ kind: "rect", ...mark, fill: theme.value, stroke: theme.background, width: 2 });
    }
    return tokens.map((token, key) => {
      const box = { x: x + key * step, y: row.y - sky, w: step, h: h + sky };
      return { box, column: key, tip: tip(track, token, key) };
    });
  });
  const size = (narrow ? 0.95 : 1.2) * rem;
  /** A name over its token, and no further right than `limit`. It returns its left edge.
   * @type {(at: number, name: string, ink: string, limit: number) => number} */
  function pointTo(at, name, ink, limit) {
    const [middle, half] = [x + (at + 0.5) * step, measure(name, size, theme, true) / 2];
    const centre = clamp(middle, half, limit - half);
    marks.push(label(centre, 0.7 * rem, name, size, ink, { ...CENTRED, bold: true }));
    const d = `M${middle} ${top}V${height - rem}`;
    if (!narrow) marks.unshift({ kind: "path", d, stroke: ink, width: 1.5, dashed: true });
    return centre - half;
  }
  const edge = pointTo(asking, asking_name, theme.query, width - side);
  if (wanted !== null) pointTo(wanted, wanted_name, theme.value, edge - rem);
  if (masked) marks.push(label(width - side / 2, 0.7 * rem, "its mask", rem, theme.muted, CENTRED));
  return { height, marks, hit: hitAmong(spots) };
}
