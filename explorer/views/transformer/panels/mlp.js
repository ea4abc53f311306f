/** An MLP: a token's numbers go in, some of many neurons fire, and as many numbers come out. */

import { CENTRED, label, snug } from "../../../figures/static/drawing/marks.js";
import { exact, fixed, range } from "../../../figures/static/numbers.js";
import { inkOf, neuronDots, tintedBox } from "./model_parts.js";
import { zooming } from "./zooming.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{inputs: Float32Array, activations: Float32Array, outputs: Float32Array,
 *   order: number[], chosen: number, next_step: number}} Mlp
 */

const SHOWN = 7; // Of a vector's numbers.

/** A vector's first numbers, each with a wire to one neuron.
 * @type {(vector: Float32Array, box: Box, neuron: number[], ink: string, theme: Theme) => Mark[]} */
function column(vector, box, [toX, toY], ink, theme) {
  const pitch = box.h / (SHOWN + 1);
  const size = snug(["−00.00"], box.w, 1.3 * theme.rem, theme);
  const [x, edge] = [box.x + box.w / 2, toX > box.x ? box.x + box.w : box.x];
  const ys = range(SHOWN + 1).map((row) => box.y + (row + 0.5) * pitch);
  const d = ys.map((y) => `M${edge} ${y}L${toX} ${toY}`).join("");
  return [
    { kind: "path", d, stroke: ink, width: 1.3, alpha: 0.55 },
    ...tintedBox(box, ink, theme, true),
    ...ys.map((y, row) =>
      label(x, y, row < SHOWN ? fixed(vector[row]) : "⋮", size, theme.text, CENTRED),
    ),
  ];
}

/** @type {import("./zooming.js").Arrange<Mlp>} */
function arrange(
  { inputs, activations, outputs, order, chosen, next_step },
  { width, height },
  theme,
) {
  const { rem } = theme;
  const [side, gap] = [Math.min(5.5 * rem, 0.14 * width), 0.05 * width];
  const band = { y: 3.2 * rem, h: height - 3.4 * rem };
  const entering = { ...band, x: 2, w: side };
  const leaving = { ...band, x: width - side - 2, w: side };
  const middle = { ...band, x: side + gap, w: width - 2 * (side + gap) };
  const { marks: dots, cells } = neuronDots(activations, middle, theme);
  const focus = cells[chosen];
  const centre = [focus.x + focus.w / 2, focus.y + focus.h / 2];
  const [ink, radius] = [inkOf("mlp", theme), 0.85 * Math.min(focus.w, focus.h)];
  const firing = activations.filter((activation) => activation > 0).length;

  /** @type {(box: Box, title: string, under: string, colour: string) => Mark[]} */
  function heading({ x, w }, title, under, colour) {
    const [large, small] = [snug([title], w, 1.3 * rem, theme), snug([under], w + 4, rem, theme)];
    return [
      label(x + w / 2, 0.8 * rem, title, large, colour, { ...CENTRED, bold: true }),
      label(x + w / 2, 2.2 * rem, under, small, theme.muted, CENTRED),
    ];
  }
  const ring = {
    x: centre[0] - radius,
    y: centre[1] - radius,
    w: 2 * radius,
    h: 2 * radius,
    radius,
  };
  return {
    height,
    marks: [
      ...column(inputs, entering, centre, theme.query, theme),
      ...column(outputs, leaving, centre, ink, theme),
      ...dots,
      { kind: "rect", ...ring, stroke: theme.text, width: 2.5 },
      ...heading(entering, "In", `${inputs.length} numbers`, theme.query),
      ...heading(
        middle,
        `${activations.length} neurons`,
        `${firing} fire: the larger, the harder`,
        ink,
      ),
      ...heading(leaving, "Out", `${outputs.length} numbers`, ink),
    ],
    spots: cells.map((cell, neuron) => ({
      ...cell,
      tip: `Neuron ${neuron}: ${exact(activations[neuron])}`,
      opens: { rank: order.indexOf(neuron), step: next_step },
    })),
    focus,
  };
}

export const draw = zooming({ depth: 2, name: "The MLP's neurons", arrange });
