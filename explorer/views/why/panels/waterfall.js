/** A sum as a staircase. Each bar starts where the one before it ended, and the last is the whole. */

import { label, line, measure, overlap } from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { clamp, exact, fixed } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{name: string, share: number, kind: "head" | "mlp" | "other" | "total",
 *   layer: number | null, head: number | null}} Stair
 * @typedef {{stairs: Stair[], total: number, chosen: number}} Waterfall
 * @typedef {Stair & {from: number, to: number}} Step
 * @typedef {Step & Box} Bar
 */

const WIDTHS = { head: 1, mlp: 1.5 };
const NAMED = 5; // Where heads are too thin to be numbered, the largest get their names.

/** The stairs with their running sums, and then the total. @param {Waterfall} waterfall */
function stepsOf({ stairs, total }) {
  let sum = 0;
  /** @type {Step[]} */
  const steps = stairs.map((stair) => {
    const from = sum;
    sum += stair.share;
    return { ...stair, from, to: sum };
  });
  const whole = { name: "Lead", share: total, layer: null, head: null, from: 0, to: total };
  return [...steps, /** @type {Step} */ ({ ...whole, kind: "total" })];
}

/** @type {(steps: Step[], plot: Box, rem: number) => {bars: Bar[], zero: number}} */
function place(steps, plot, rem) {
  const sums = steps.map((step) => step.to);
  const [least, most] = [Math.min(0, ...sums), Math.max(0, ...sums)];
  /** @param {number} value */
  const yOf = (value) => plot.y + (plot.h * (most - value)) / (most - least || 1);
  /** @param {Step} step */
  const units = ({ kind }) => (kind === "head" || kind === "mlp" ? WIDTHS[kind] : 0);
  const end = Math.min(3.2 * rem, plot.w / 13);
  const unit = (plot.w - 3 * end) / steps.reduce((sum, step) => sum + units(step), 0);
  let x = plot.x;
  const bars = steps.map((step) => {
    const w = units(step) * unit || end;
    const y = yOf(Math.max(step.from, step.to));
    x += w;
    return { ...step, x: x - w, y, w, h: yOf(Math.min(step.from, step.to)) - y };
  });
  return { bars, zero: yOf(0) };
}

/** A tint behind every other layer, and each layer's number below it.
 * @type {(bars: Bar[], foot: number, size: number, theme: Theme) => Mark[]} */
function layerBands(bars, foot, size, theme) {
  const mlps = bars.filter((bar) => bar.kind === "mlp");
  return mlps.flatMap((mlp, layer) => {
    const { x } = /** @type {Bar} */ (bars.find((bar) => bar.layer === layer));
    const w = mlp.x + mlp.w - x;
    const name = w > measure("Layer 00", size, theme) ? `Layer ${layer}` : `${layer}`;
    const every = Math.ceil(measure("00 ", size, theme) / w);
    /** @type {Mark[]} */
    const marks = [];
    if (layer % 2 === 0) marks.push({ kind: "rect", x, y: 0, w, h: foot, fill: theme.panel });
    if (layer % every === 0) {
      marks.push(label(x + w / 2, foot - 0.7 * size, name, size, theme.text, { align: "center" }));
    }
    return marks;
  });
}

/** @type {(bar: Bar, next: Bar | undefined, theme: Theme) => Mark[]} */
function drawBar(bar, next, theme) {
  const gap = bar.w > 8 ? 0.1 * bar.w : 0;
  const signed = bar.share < 0 ? theme.signed[0] : theme.signed[4];
  const fill = bar.kind === "total" ? theme.accent : signed;
  const box = { x: bar.x + gap, y: bar.y, w: bar.w - 2 * gap, h: Math.max(bar.h, 1) };
  /** @type {Mark[]} */
  const marks = [{ kind: "rect", ...box, fill, alpha: bar.kind === "mlp" ? 0.4 : 1 }];
  if (next) {
    const y = bar.share < 0 ? bar.y + bar.h : bar.y;
    const ends = [bar.x + gap, next.x + 0.9 * next.w].map((x) => [x, y]);
    marks.push({ kind: "path", d: line(ends), stroke: theme.muted, width: 1, alpha: 0.6 });
  }
  return marks;
}

/** Under each bar that has room: a head's number, or the part's name.
 * @type {(bars: Bar[], y: number, size: number, theme: Theme) => Mark[]} */
function partNames(bars, y, size, theme) {
  const [first] = bars;
  return bars.flatMap((bar) => {
    const isEnd = bar.layer === null;
    const name = bar === first ? "Embed." : isEnd ? bar.name : `${bar.head ?? "MLP"}`;
    const fitting = Math.min(size, bar.w / measure(name, 1, theme) / 1.05);
    if (fitting < 0.6 * theme.rem || (!isEnd && bars[1].w < size)) return [];
    return [label(bar.x + bar.w / 2, y, name, fitting, theme.muted, { align: "center" })];
  });
}

/** The largest shares in figures, leaving out any that would lie on another.
 * @type {(bars: Bar[], chosen: Bar, width: number, size: number, theme: Theme) => Mark[]} */
function figures(bars, chosen, width, size, theme) {
  const isThin = chosen.w < size;
  const bySize = bars.slice(0, -1).sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const heads = bySize.filter((bar) => bar.kind === "head").slice(0, NAMED);
  const largest = isThin ? [...heads, ...bySize.filter((bar) => bar.kind === "other")] : bySize;
  /** @type {Box[]} */
  const taken = [];
  return [...new Set([bars[bars.length - 1], chosen, ...largest])].flatMap((bar) => {
    const isWhole = bar.kind === "total";
    if (!isWhole && bar !== chosen && Math.abs(bar.share) < 0.05) return [];
    const share = `${bar.share > 0 && !isWhole ? "+" : ""}${fixed(bar.share, isWhole ? 2 : 1)}`;
    const isNamed = isThin && bar.kind === "head";
    const text = isNamed ? `L${bar.layer}H${bar.head}` : share;
    const bold = isWhole || bar === chosen;
    const w = measure(text, size, theme, bold);
    const middle = bar.x + bar.w / 2;
    const x = clamp(isNamed ? middle - w : middle - w / 2, 0, width - w);
    const y = bar.share < 0 ? bar.y + bar.h + 0.15 * size : bar.y - 1.15 * size;
    const box = { x, y, w, h: size };
    if (taken.some((other) => overlap(box, other))) return [];
    taken.push(box);
    return [label(x, y + size / 2, text, size, theme.text, { bold, halo: isThin })];
  });
}

/** @type {import("../../../figures/static/slots.js").Layout<Waterfall>} */
export function layout(waterfall, room, theme) {
  const { width } = room;
  const height = onPhone() ? 17 * theme.rem : Math.floor(room.height);
  const size = clamp(width / 55, 0.75 * theme.rem, 1.3 * theme.rem);
  const plot = { x: 0, y: 1.4 * size, w: width, h: height - 5.4 * size };
  const { bars, zero } = place(stepsOf(waterfall), plot, theme.rem);
  const chosen = bars[waterfall.chosen];
  const axis = line([0, width].map((x) => [x, zero]));
  const lit = { x: chosen.x, y: 1, w: chosen.w, h: height - 1.4 * size };
  /** @type {Mark[]} */
  const marks = [
    ...layerBands(bars, height, size, theme),
    { kind: "rect", ...lit, fill: theme.query, alpha: 0.18, radius: 3 },
    { kind: "path", d: axis, stroke: theme.muted, width: 1 },
    ...bars.flatMap((bar, at) => drawBar(bar, bars[at + 1], theme)),
    ...partNames(bars, height - 1.95 * size, size, theme),
    ...figures(bars, chosen, width, size, theme),
  ];
  return {
    height,
    marks,
    hit(x) {
      const row = bars.findIndex((bar) => x >= bar.x && x < bar.x + bar.w);
      if (row < 0) return null;
      const { name, share, to, kind } = bars[row];
      const sum = kind === "total" ? "" : `\nsum so far: ${exact(to)}`;
      return { row, tip: `${name}: ${exact(share)}${sum}` };
    },
  };
}
