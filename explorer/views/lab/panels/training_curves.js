/** Plots one above another, on one axis of steps. What comes after the open step is faint. */

import { CENTRED, RIGHT, snug } from "../../../figures/static/drawing/labelled_boxes.js";
import { label, line, measure } from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { clamp, exact, fixed, percent, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{name: string, points: Float32Array, colour: string}} Curve
 * @typedef {{title: string, curves: Curve[], percent: boolean, least: number,
 *   most: number | null, levels: {name: string, value: number, at_left: boolean}[]}} Plot
 * @typedef {{plots: Plot[], steps: number, now: number}} Curves
 */

/** @param {Curve} curve */
const pointsOf = ({ points }) =>
  range(points.length / 2).map((i) => [points[2 * i], points[2 * i + 1]]);

/** Round numbers from `least` to `most`, with at most `count` gaps among them.
 * @param {number} least @param {number} most @param {number} count */
function ticks(least, most, count) {
  const rough = (most - least) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(least / gap - 1e-6);
  return range(Math.floor(most / gap + 1e-6) - first + 1).map((i) => (first + i) * gap);
}

/** @param {Plot} plot */
function topOf({ percent, least, most, curves, levels }) {
  const heights = [...curves.flatMap(pointsOf).map(([, y]) => y), ...levels.map((l) => l.value)];
  return percent ? 1 : Math.max(least + 0.001, most ?? Math.max(...heights));
}

/** The title, and after it each curve's name and latest value.
 * @type {(plot: Plot, now: number, y: number, width: number, theme: Theme) => Mark[]} */
function heading(plot, now, y, width, theme) {
  const values = plot.curves.flatMap((curve) => {
    const latest = pointsOf(curve).findLast(([step]) => step <= now);
    if (!latest) return [];
    const value = plot.percent ? percent(latest[1]) : fixed(latest[1]);
    return [{ text: `  ${curve.name} ${value}`, ink: theme.colour(curve.colour) }];
  });
  const whole = [plot.title, ...values.map(({ text }) => text)].join("");
  const size = snug(whole, width, 1.15 * theme.rem, theme);
  let right = width;
  const marks = values.reverse().map(({ text, ink }) => {
    right -= measure(text, size, theme, true);
    return label(right, y, text, size, ink, { bold: true });
  });
  return [label(0, y, plot.title, size, theme.text, { bold: true }), ...marks];
}

/** @param {Plot} plot @param {Curves} panel @param {Box} box @param {Theme} theme */
function drawPlot(plot, { steps, now }, box, theme) {
  const { rem } = theme;
  const [foot, top] = [plot.least, topOf(plot)];
  /** @param {number[]} point */
  const to = ([step, value]) => [
    box.x + (step / steps) * box.w,
    box.y + (1 - clamp((value - foot) / (top - foot), 0, 1)) * box.h,
  ];
  /** @param {number} value */
  const across = (value) => line([to([0, value]), to([steps, value])]);
  /** @type {Mark[]} */
  const marks = [];
  for (const tick of ticks(foot, top, clamp(box.h / (2.2 * rem), 2, 4))) {
    const name = plot.percent ? percent(tick) : exact(tick);
    marks.push(
      { kind: "path", d: across(tick), stroke: tick ? theme.border : theme.muted, width: 1 },
      label(box.x - 6, to([0, tick])[1], name, 0.95 * rem, theme.muted, RIGHT),
    );
  }
  for (const { name, value, at_left } of plot.levels) {
    const [x, y] = to([at_left ? 0 : steps, value]);
    const [lift, style] = at_left ? [-0.7 * rem, {}] : [0.6 * rem, RIGHT];
    marks.push(
      { kind: "path", d: across(value), stroke: theme.muted, width: 1.5, dashed: true },
      label(x, y - lift, name, 0.9 * rem, theme.muted, { ...style, halo: true }),
    );
  }
  for (const curve of plot.curves) {
    const points = pointsOf(curve);
    const past = points.filter(([step]) => step <= now).map(to);
    const [stroke, width] = [theme.colour(curve.colour), rem / 5];
    if (points[1])
      marks.push({ kind: "path", d: line(points.map(to)), stroke, width, alpha: 0.15 });
    if (past[1]) marks.push({ kind: "path", d: line(past), stroke, width });
    marks.push({ kind: "dots", xy: past.at(-1) ?? [], radius: 0.38 * rem, fill: stroke });
  }
  return { plot, box, marks };
}

/** @type {import("../../../figures/static/slots.js").Layout<Curves>} */
export function layout(panel, room, theme) {
  const { plots, steps, now } = panel;
  const { rem } = theme;
  const height = onPhone() ? Math.max(8 * plots.length + 3, 16) * rem : room.height;
  const [left, pitch] = [2.9 * rem, (height - 2.2 * rem) / plots.length];
  const w = room.width - left - rem;
  const drawn = plots.map((plot, i) => {
    const box = { x: left, y: i * pitch + 2.1 * rem, w, h: pitch - 2.7 * rem };
    return drawPlot(plot, panel, box, theme);
  });
  const marks = drawn.flatMap((each, i) => [
    ...heading(each.plot, now, i * pitch + 0.75 * rem, left + w, theme),
    ...each.marks,
  ]);
  for (const tick of ticks(0, steps, Math.min(w / (4 * rem), steps))) {
    const x = left + (tick / steps) * w;
    marks.push(label(x, height - 1.9 * rem, exact(tick), 0.95 * rem, theme.muted, CENTRED));
  }
  marks.push(label(left + w / 2, height - 0.7 * rem, "Training step", rem, theme.text, CENTRED));
  return {
    height,
    marks,
    hit(x, y) {
      const plot = plots[Math.floor(y / pitch)];
      if (!plot || x < left) return null;
      const pointed = ((x - left) / w) * steps;
      const lines = plot.curves.flatMap((curve) => {
        const nearestFirst = pointsOf(curve).sort(
          (a, b) => Math.abs(a[0] - pointed) - Math.abs(b[0] - pointed),
        );
        return nearestFirst
          .slice(0, 1)
          .map(([step, value]) => `${curve.name} at step ${step}: ${exact(value)}`.trim());
      });
      return { tip: [plot.title, ...lines].join("\n") };
    },
  };
}
