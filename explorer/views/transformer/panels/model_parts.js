/** The marks that the pictures of a transformer's parts have in common. */

import { CENTRED, label } from "../../../figures/static/drawing/marks.js";
import { largestSize } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 */

/** A token without the dot that marks its space. @param {string} token */
export const bare = (token) => token.replace(/^·(?=.)/, "");

/** Attention's boxes and the MLP's each keep a colour.
 * @type {(kind: string, theme: Theme) => string} */
export const inkOf = (kind, theme) =>
  ({ attention: theme.accent, cross: theme.accent, mlp: theme.colour("3") })[kind] ?? theme.muted;

/** @type {(box: Box, ink: string, theme: Theme, lit?: boolean) => Mark[]} */
export const tintedBox = (box, ink, theme, lit = false) => [
  { kind: "rect", ...box, fill: theme.background, radius: 8 },
  { kind: "rect", ...box, fill: ink, radius: 8, alpha: lit ? 0.16 : 0.07 },
  { kind: "rect", ...box, stroke: ink, radius: 8, width: lit ? 2.5 : 1, alpha: lit ? 1 : 0.5 },
];

/** A ring with a plus in it. @type {(x: number, y: number, radius: number, ink: string, theme: Theme) => Mark[]} */
export function plusSign(x, y, radius, ink, theme) {
  const ring = { x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius, radius };
  return [
    { kind: "rect", ...ring, fill: theme.background, stroke: ink, width: radius / 6 },
    label(x, y + 1, "+", 1.7 * radius, ink, { ...CENTRED, bold: true }),
  ];
}

/**
 * A dot for each neuron, which grows with its activation. One that does not fire is a speck.
 * @type {(activations: Float32Array, box: Box, theme: Theme) => {marks: Mark[], cells: Box[]}}
 */
export function neuronDots(activations, box, theme) {
  const across = 2 ** Math.round(Math.log2(Math.sqrt((activations.length * box.w) / box.h)));
  const [w, h] = [box.w / across, box.h / Math.ceil(activations.length / across)];
  const cells = Array.from(activations, (_, neuron) => ({
    x: box.x + (neuron % across) * w,
    y: box.y + Math.floor(neuron / across) * h,
    w,
    h,
  }));
  const [most, side] = [largestSize(activations), Math.min(w, h)];
  /** @type {Mark[]} */
  const marks = cells.map(({ x, y }, neuron) => {
    const [xy, activation] = [[x + w / 2, y + h / 2], activations[neuron]];
    if (activation <= 0)
      return { kind: "dots", xy, radius: side / 9, fill: theme.muted, alpha: 0.4 };
    const radius = side * (0.13 + 0.45 * Math.sqrt(activation / most));
    return { kind: "dots", xy, radius, fill: inkOf("mlp", theme) };
  });
  return { marks, cells };
}
