/** One update of word2vec: input rows → their mean → output rows → scores → chances, and back. */

import { hitAmong, numberBoxes, wire } from "../../../figures/static/drawing/labelled_boxes.js";
import { CENTRED, fit, label, RIGHT, snug } from "../../../figures/static/drawing/marks.js";
import { exact, fixed, percent } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{names: string[], values: Float32Array, used: number[]}} Table
 * @typedef {Float32Array | null} Later
 * @typedef {{inputs: Table, outputs: Table, labels: Float32Array, looked_up: boolean,
 *   hidden: Later, scores: Later, chances: Later, loss: number | null, gradient: Later,
 *   earlier_loss: number | null}} Flow
 * @typedef {ReturnType<typeof plan>} Plan
 * @typedef {{marks: Mark[], spots: import("../../../figures/static/drawing/labelled_boxes.js").Spot[], theme: Theme,
 *   flow: Flow, at: Plan}} Sheet
 */

const DIM = 4;
const DIMMED = 0.35;

/** Where each part goes: side by side, or on a phone one under another.
 * @param {Flow} flow @param {{width: number, height: number}} room @param {number} rem */
function plan(flow, { width, height }, rem) {
  const count = flow.inputs.names.length;
  const narrow = width < 40 * rem;
  const top = 2.2 * rem;
  const pitch = narrow ? 1.6 * rem : (height - top - 2) / Math.max(count, 4);
  const h = Math.min(pitch - 2, 3 * rem);
  const middle = narrow ? top + count * pitch + 2.2 * rem : top + 0.14 * height;
  const lower = narrow ? middle + 2 * h + 7.4 * rem : top;
  /** A row's box, by its shares of the width. @type {(wide: number[], phone: number[], y: number) => Box} */
  const place = (wide, phone, y) => {
    const [from, to] = narrow ? phone : wide;
    return { x: from * width, y, w: (to - from) * width, h };
  };
  const inset = (pitch - h) / 2;
  const hidden = place([0.29, 0.47], [0.25, 0.75], middle);
  return {
    narrow,
    pitch,
    inset,
    names: (narrow ? 0.17 : 0.068) * width,
    inputs: place([0.072, 0.245], [0.25, 0.75], top + inset),
    hidden,
    gradient: { ...hidden, y: middle + (narrow ? h + 2.2 * rem : 0.3 * height) },
    lossY: narrow ? lower - 3.6 * rem : height - 2.4 * rem,
    outputs: place([0.58, 0.753], [0.18, 0.64], lower + inset),
    scores: place([0.76, 0.825], [0.645, 0.78], lower + inset),
    chances: place([0.835, 0.998], [0.79, 0.995], lower + inset),
    height: narrow ? Math.ceil(lower + count * pitch) : height,
  };
}

/** @type {(sheet: Sheet, box: Box, text: string, shown: boolean, lift?: number) => void} */
function heading({ marks, theme }, box, text, shown, lift = 0) {
  const size = snug(text, 1.25 * box.w, 1.2 * theme.rem, theme);
  const style = { ...CENTRED, bold: true, alpha: shown ? 1 : DIMMED };
  marks.push(label(box.x + box.w / 2, box.y - lift - theme.rem, text, size, theme.text, style));
}

/** @type {(sheet: Sheet, box: Box, values: ArrayLike<number>, name: string, alpha?: number) => void} */
function vector({ marks, spots, theme }, box, values, name, alpha) {
  const drawn = numberBoxes(box, values, theme, { name, scale: theme.signedScale(2), alpha });
  marks.push(...drawn.marks);
  spots.push(...drawn.spots);
}

/** @type {(at: Plan, first: Box, row: number) => Box} */
const rowOf = (at, first, row) => ({ ...first, y: first.y + row * at.pitch });

/** `colours` has one for each row whose name stands out.
 * @type {(sheet: Sheet, table: Table, first: Box, inUse: boolean, colours: Map<number, string>) => void} */
function drawTable(sheet, { names, values, used }, first, inUse, colours) {
  const { marks, theme, at, flow } = sheet;
  for (const [row, name] of names.entries()) {
    const box = rowOf(at, first, row);
    const uses = inUse ? used.filter((each) => each === row).length : 0;
    vector(
      sheet,
      box,
      values.subarray(DIM * row, DIM * (row + 1)),
      name,
      inUse && !uses ? DIMMED : 1,
    );
    const colour = colours.get(row);
    const text = uses > 1 ? `${name} ×${uses}` : name;
    const largest = Math.min(0.7 * box.h, 1.5 * theme.rem);
    const size = Math.max(snug(text, at.names - 6, largest, theme), 0.75 * theme.rem);
    const [x, y, ink] = [box.x - 6, box.y + box.h / 2, colour ?? theme.text];
    const style = { ...RIGHT, bold: Boolean(colour) };
    marks.push(label(x, y, fit(text, at.names - 4, size, theme), size, ink, style));
    const moved = flow.earlier_loss !== null;
    const stroke = moved ? theme.colour("3") : theme.accent;
    if (uses && (moved || first === at.inputs)) {
      marks.push({ kind: "rect", ...box, stroke, width: 3, radius: 4 });
    }
  }
}

/** Forward while the guess is made, and backward once there is a gradient. @param {Sheet} sheet */
function drawWires({ marks, theme, at, flow }) {
  const back = flow.gradient !== null;
  const hub = back ? at.gradient : at.hidden;
  const [y, head] = [hub.y + hub.h / 2, 0.6 * theme.rem];
  const stroke = back ? theme.colour("3") : theme.accent;
  /** @type {(left: number[], right: number[]) => void} */
  const join = (left, right) => {
    const d = back ? wire(right, left, head) : wire(left, right, head);
    marks.push({ kind: "path", d, stroke, width: 2.5 });
  };
  for (const row of new Set(flow.looked_up ? flow.inputs.used : [])) {
    const box = rowOf(at, at.inputs, row);
    join([box.x + box.w + 4, box.y + box.h / 2], [hub.x - 4, y]);
  }
  for (const row of new Set(flow.scores ? flow.outputs.used : [])) {
    const box = rowOf(at, at.outputs, row);
    join([hub.x + hub.w + 4, y], [box.x - at.names - 2, box.y + box.h / 2]);
  }
}

/** A row's score, and its chance as a bar. An outline is the bar that it should have.
 * @param {Sheet} sheet */
function drawGuess({ marks, spots, theme, at, flow }) {
  const { scores, chances, labels, outputs } = flow;
  for (const row of new Set(scores ? outputs.used : [])) {
    const i = outputs.used.indexOf(row);
    const [cell, bar] = [rowOf(at, at.scores, row), rowOf(at, at.chances, row)];
    const size = snug("−0.00", cell.w - 4, Math.min(0.7 * cell.h, 1.45 * theme.rem), theme);
    const [y, score] = [cell.y + cell.h / 2 + 1, scores?.[i] ?? 0];
    marks.push(label(cell.x + cell.w - 4, y, fixed(score), size, theme.text, RIGHT));
    spots.push({ box: cell, tip: `h · ${outputs.names[row]} = ${exact(score)}` });
    if (!chances) continue;
    const [fill, w] = [labels[i] ? theme.colour("1") : theme.accent, chances[i] * bar.w];
    marks.push({ kind: "rect", ...bar, w: Math.max(w, 2), fill, radius: 4, alpha: 0.5 });
    if (labels[i]) marks.push({ kind: "rect", ...bar, stroke: fill, width: 2.5, radius: 4 });
    const style = { ...RIGHT, bold: Boolean(labels[i]) };
    marks.push(label(bar.x + bar.w - 6, y, percent(chances[i]), size, theme.text, style));
    const error = exact(chances[i] - labels[i]);
    spots.push({
      box: bar,
      tip: `${exact(chances[i])}, and should be ${labels[i]}\nerror ${error}`,
    });
  }
}

/** h, the gradient and the loss. @param {Sheet} sheet */
function drawMiddle(sheet) {
  const { marks, spots, theme, at, flow } = sheet;
  const mean = flow.inputs.used.length > 1 ? "h: their average" : "h: that row";
  for (const [box, values, name] of /** @type {[Box, Later, string][]} */ ([
    [at.hidden, flow.hidden, mean],
    [at.gradient, flow.gradient, "The gradient"],
  ])) {
    heading(sheet, box, name, values !== null);
    if (values) vector(sheet, box, values, name);
    else marks.push({ kind: "rect", ...box, stroke: theme.border, width: 1.5, radius: 4 });
  }
  const losses = [flow.earlier_loss, flow.loss].filter((loss) => loss !== null);
  const text = `Loss ${losses.map((loss) => fixed(loss)).join(" → ")}`.trim();
  const size = snug("Loss 0.00 → 0.00", 1.3 * at.hidden.w, 2.2 * theme.rem, theme);
  const style = { ...CENTRED, bold: true, alpha: losses.length ? 1 : DIMMED };
  marks.push(label(at.hidden.x + at.hidden.w / 2, at.lossY, text, size, theme.text, style));
  const box = { ...at.hidden, y: at.lossY - size / 2, h: size };
  spots.push({ box, tip: losses.map(exact).join(" → ") });
}

/** @type {import("../../../figures/static/slots.js").Layout<Flow>} */
export function layout(flow, room, theme) {
  const at = plan(flow, room, theme.rem);
  /** @type {Sheet} */
  const sheet = { marks: [], spots: [], theme, flow, at };
  const { inputs, outputs, labels } = flow;
  const answers = outputs.used.filter((_, i) => labels[i]);
  if (!at.narrow) drawWires(sheet);
  heading(sheet, at.inputs, "Input vectors", true, at.inset);
  heading(sheet, at.outputs, "Output vectors", true, at.inset);
  heading(sheet, at.scores, "Score", flow.scores !== null, at.inset);
  heading(sheet, at.chances, "Chance", flow.chances !== null, at.inset);
  const given = new Map(inputs.used.map((row) => [row, theme.accent]));
  const wanted = new Map(answers.map((row) => [row, theme.query]));
  drawTable(sheet, inputs, at.inputs, flow.looked_up, given);
  drawTable(sheet, outputs, at.outputs, flow.scores !== null, wanted);
  drawMiddle(sheet);
  drawGuess(sheet);
  return { height: at.height, marks: sheet.marks, hit: hitAmong(sheet.spots) };
}
