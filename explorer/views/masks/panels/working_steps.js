/**
 * One query's attention worked out under its sentence, with a band for each stage. On a phone the
 * sentence runs down the page, and the bands are columns.
 */

import { CENTRED, fit, inside, label } from "../../../figures/static/drawing/marks.js";
import { fixed, percent, range } from "../../../figures/static/numbers.js";
import { alarm, columnsOf } from "./staircase.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("./staircase.js").Masked & Record<(typeof ARRAYS)[number] | "output",
 *   Float32Array>} Steps
 * @typedef {object} Grid
 * @property {(key: number, band: number) => Box} cell Band 0 holds the tokens.
 * @property {(band: number) => Box} whole
 * @property {number} size
 * @property {boolean} isUpright
 * @property {number} height
 */

/** The (query, key) array that each of bands 1 to 4 shows. */
export const ARRAYS = /** @type {const} */ (["scores", "scaled", "masked", "weights"]);
const [SCORES, MASKED, WEIGHTS, OUTPUT] = [1, 3, 4, 5];
const NUMBERS_SHOWN = 3;

/** @type {(tokens: string[], room: {width: number, height: number}, theme: Theme) => Grid} */
function across(tokens, { width, height }, theme) {
  const { rem } = theme;
  const span = { left: 11.5 * rem, right: width - 4, largest: 1.7 * rem, least: 2.9 };
  const { edges, size } = columnsOf(tokens, span, theme);
  const top = 1.6 * rem;
  const ys = [0, 0.14, 0.27, 0.4, 0.53, 0.79, 1].map((share) => top + share * (height - top));
  /** @param {number} band */
  const whole = (band) => ({ x: 0, y: ys[band], w: width, h: ys[band + 1] - ys[band] });
  return {
    cell: (key, band) => ({ ...whole(band), x: edges[key], w: edges[key + 1] - edges[key] }),
    whole,
    size,
    isUpright: false,
    height,
  };
}

/** @type {typeof across} */
function down(tokens, { width }, { rem }) {
  const [top, pitch] = [2 * rem, 1.9 * rem];
  const xs = [0, 0.24, 0.4, 0.56, 0.72, 1].map((share) => share * width);
  const bottom = top + tokens.length * pitch;
  /** @param {number} band */
  const whole = (band) =>
    band === OUTPUT
      ? { x: 0, y: bottom + 4, w: width, h: 3.6 * rem }
      : { x: xs[band], y: 0, w: xs[band + 1] - xs[band], h: bottom };
  return {
    cell: (key, band) => ({ ...whole(band), y: top + key * pitch, h: pitch }),
    whole,
    size: rem,
    isUpright: true,
    height: Math.ceil(bottom + 4 + 3.6 * rem),
  };
}

/** Each band's name, and what it holds. Those still to come are dim.
 * @type {(grid: Grid, reached: number, d: number, theme: Theme) => Mark[]} */
function headings({ whole, isUpright }, reached, d, theme) {
  const { rem, text } = theme;
  const bands = [
    ["Keys", "the tokens looked at", theme.key],
    ["Score", "query · key: the match", text],
    ["Scale", `divide by √${d}`, text],
    ["Mask", "−∞ for each hidden key", text],
    ["Weight", "softmax: shares of 100%", theme.accent],
    ["Output", "values, mixed by weight", theme.value],
  ];
  return bands.flatMap(([name, meaning, colour], band) => {
    const { x, y, w, h } = whole(band);
    const alpha = band > reached ? 0.3 : 1;
    if (isUpright) {
      return [
        label(x + w / 2, y + 0.9 * rem, name, rem, colour, { ...CENTRED, alpha, bold: true }),
      ];
    }
    return [
      label(10, y + h / 2 - 0.55 * rem, name, 1.25 * rem, colour, { alpha, bold: true }),
      label(10, y + h / 2 + 0.7 * rem, meaning, 0.98 * rem, theme.muted, { alpha }),
    ];
  });
}

/** The sentence, with the query and the answer that it must guess pointed out.
 * @type {(steps: Steps, grid: Grid, query: number, reached: number, theme: Theme) => Mark[]} */
function sentence({ tokens, mask, guessing }, { cell, size, isUpright }, query, reached, theme) {
  const { rem } = theme;
  /** @type {Mark[]} */
  const marks = [];
  for (const [key, token] of tokens.entries()) {
    const { x, y, w, h } = cell(key, 0);
    const inset = isUpright ? 2 : 6;
    const box = { x: x + 2, y: y + inset, w: w - 4, h: h - 2 * inset };
    const isHidden = reached >= MASKED && mask[query * tokens.length + key] !== 0;
    if (isHidden) marks.push({ kind: "hatch", ...box });
    else marks.push({ kind: "rect", ...box, fill: theme.key, alpha: 0.13, radius: 6 });
    const [text, ink] = [fit(token, box.w, size, theme), isHidden ? theme.muted : theme.text];
    marks.push(label(x + w / 2, y + h / 2 + 1, text, size, ink, { ...CENTRED, halo: isHidden }));

    const isAnswer = key === query + 1 && query < guessing;
    if (key !== query && !isAnswer) continue;
    const stroke = isAnswer ? (isHidden ? theme.muted : alarm(theme)) : theme.query;
    marks.push({ kind: "rect", ...box, stroke, width: 3, radius: 6 });
    if (isUpright) continue;
    const [at, align] = isAnswer ? [x + 6, "left"] : [x + w - 6, "right"];
    const style = { align: /** @type {CanvasTextAlign} */ (align), bold: true };
    const name = isAnswer ? "answer" : "query: the token that looks";
    marks.push(label(at, y - 0.55 * rem, name, 1.05 * rem, stroke, style));
  }
  return marks;
}

/** @type {(box: Box, weight: number, text: string, grid: Grid, theme: Theme) => Mark[]} */
function weightBar({ x, y, w, h }, weight, text, { size, isUpright }, theme) {
  const style = { ...CENTRED, bold: weight >= 0.1 };
  const length = weight * (isUpright ? w - 2.8 * size : h - 1.5 * size - 4);
  const bar = isUpright
    ? { x: x + 2.7 * size, y: y + 0.2 * h, w: length, h: 0.6 * h }
    : { x: x + 0.2 * w, y: y + h - 4 - length, w: 0.6 * w, h: length };
  const [across, up] = isUpright ? [x + 1.4 * size, y + h / 2] : [x + w / 2, bar.y - 0.65 * size];
  return [
    { kind: "rect", ...bar, fill: theme.accent, radius: 3 },
    label(across, up, text, size, weight ? theme.text : theme.muted, style),
  ];
}

/** Each value flows into the output, in a stream as wide as its weight.
 * @type {(weights: number[], output: Float32Array, query: number, grid: Grid, theme: Theme) => Mark[]} */
function mixture(weights, output, query, { cell, whole, isUpright }, theme) {
  const { rem } = theme;
  const band = whole(OUTPUT);
  const first = Array.from(output.subarray(0, NUMBERS_SHOWN), (value) => fixed(value));
  const text = `${first.join(",  ")},  … ${output.length} numbers`;
  const [w, h] = [Math.min(21 * rem, band.w - 8), 1.9 * rem];
  const own = cell(query, 0);
  const x = Math.min(Math.max(own.x + own.w / 2 - w / 2, cell(0, 0).x), band.w - w - 4);
  const box = { x, y: band.y + band.h - h - 4, w, h, radius: 6 };
  /** @type {Mark[]} */
  const marks = [];
  for (const [key, weight] of isUpright ? [] : weights.entries()) {
    if (weight < 0.005) continue;
    const from = cell(key, OUTPUT);
    const [start, end, middle] = [from.x + from.w / 2, x + w / 2, (band.y + box.y) / 2];
    const d = `M${start} ${band.y + 4}C${start} ${middle + 8} ${end} ${middle - 8} ${end} ${box.y}`;
    marks.push({ kind: "path", d, stroke: theme.value, width: 1 + rem * weight, alpha: 0.7 });
  }
  marks.push(
    { kind: "rect", ...box, fill: theme.background, stroke: theme.value, width: 3 },
    label(x + w / 2, box.y + h / 2 + 1, text, 1.15 * rem, theme.value, { ...CENTRED, bold: true }),
  );
  return marks;
}

/**
 * @param {Steps} steps Every step of `dot_product.attend`.
 * @param {{query: number, reached: number}} step Bands after `reached` are left blank.
 * @param {{width: number, height: number}} room
 * @param {Theme} theme
 * @returns {import("../../../figures/static/drawing/stage.js").Scene}
 */
export function working(steps, { query, reached }, room, theme) {
  const { tokens } = steps;
  const [n, d] = [tokens.length, steps.output.length / tokens.length];
  const grid = (room.width < 36 * theme.rem ? down : across)(tokens, room, theme);
  /** @type {(band: number, key: number) => number} */
  const at = (band, key) => steps[ARRAYS[band - SCORES]][query * n + key];
  const output = steps.output.subarray(query * d, (query + 1) * d);
  const bands = range(Math.min(reached, WEIGHTS)).map((i) => i + SCORES);

  /** @type {Mark[]} */
  const marks = [
    { kind: "rect", ...grid.whole(reached), fill: theme.accent, alpha: 0.09, radius: 8 },
    ...headings(grid, reached, d, theme),
    ...sentence(steps, grid, query, reached, theme),
  ];
  for (const band of bands) {
    const best = Math.max(...range(n).map((key) => at(band, key)));
    for (const key of range(n)) {
      const [box, value] = [grid.cell(key, band), at(band, key)];
      const isHidden = band >= MASKED && at(MASKED, key) === Number.NEGATIVE_INFINITY;
      if (band === WEIGHTS) {
        marks.push(...weightBar(box, value, isHidden ? "0" : percent(value), grid, theme));
        continue;
      }
      if (isHidden) marks.push({ kind: "hatch", ...box });
      const style = { ...CENTRED, bold: value === best || isHidden, halo: isHidden };
      const ink = band < reached ? theme.muted : theme.text;
      const text = fixed(value, Math.abs(value) < 100 ? 1 : 0);
      marks.push(label(box.x + box.w / 2, box.y + box.h / 2 + 1, text, grid.size, ink, style));
    }
  }
  const weights = range(n).map((key) => at(WEIGHTS, key));
  if (reached === OUTPUT) marks.push(...mixture(weights, output, query, grid, theme));

  return {
    height: grid.height,
    marks,
    hit(x, y) {
      if (reached === OUTPUT && inside(grid.whole(OUTPUT), x, y)) {
        return { tip: `output\n${Array.from(output, (value) => fixed(value)).join(", ")}` };
      }
      const key = range(n).find((key) =>
        [0, ...bands].some((band) => inside(grid.cell(key, band), x, y)),
      );
      if (key === undefined) return null;
      const numbers = bands.map((band) => fixed(at(band, key), 4)).join(" → ");
      const column = bands.find((band) => inside(grid.cell(key, band), x, y));
      return { row: key, column, tip: `${tokens[query]} → ${tokens[key]}\n${numbers}` };
    },
  };
}
