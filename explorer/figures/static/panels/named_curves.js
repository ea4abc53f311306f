/** Curves on one pair of axes, each with its name beside it. On a phone the names go on top. */

import { CENTRED, RIGHT, snug } from "../drawing/labelled_boxes.js";
import { label, line, measure } from "../drawing/marks.js";
import { exact, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{name: string, points: Float32Array, colour: string, name_at: number[],
 *   name_side: "left" | "right"}} Curve
 * @typedef {{curves: Curve[], x_title: string, y_title: string, log_x: boolean, log_y: boolean,
 *   percent: boolean, lit: number[], until: number | null, chosen: number | null,
 *   rule: number | null, rule_name: string}} Curves
 * @typedef {{ticks: number[], share: (value: number) => number}} Axis
 * @typedef {{curve: Curve, ink: string, alpha: number, places: number[][]}} Drawn
 */

const MOST_DOTS = 30; // A longer curve is drawn without its points.

/** @param {Curve} curve @param {number | null} [until] */
const pointsOf = ({ points }, until) =>
  range(points.length / 2)
    .map((i) => [points[2 * i], points[2 * i + 1]])
    .filter(([x]) => x <= (until ?? x));

/** About `count` round ticks, and how far along the axis a value lies. A plain axis includes 0.
 * @type {(values: number[], log: boolean, count: number, whole?: boolean) => Axis} */
function axis(values, log, count, whole = false) {
  if (log) {
    const [low, high] = [Math.log10(Math.min(...values)), Math.log10(Math.max(...values))];
    const multiples = 3 * (high - low) <= count + 1 ? [1, 2, 5] : [1];
    const stride = Math.ceil((high - low) / (count + 1)) || 1;
    const ticks = range(Math.ceil(high) - Math.floor(low) + 1)
      .filter((i) => i % stride === 0)
      .flatMap((i) => multiples.map((multiple) => multiple * 10 ** (Math.floor(low) + i)))
      .filter((tick) => Math.log10(tick) >= low - 0.01 && Math.log10(tick) <= high + 0.01);
    return { ticks, share: (value) => (Math.log10(value) - low) / (high - low || 1) };
  }
  const low = Math.min(0, ...values);
  const high = Math.max(low + 0.001, ...values);
  const rough = Math.max((high - low) / count, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(low / gap);
  const ticks = range(Math.floor(high / gap + 1e-6) - first + 1).map((i) => (first + i) * gap);
  return { ticks, share: (value) => (value - low) / (high - low) };
}

/** @param {number} value */
const written = (value) =>
  value
    .toLocaleString("en", {
      maximumSignificantDigits: 4,
      notation: value >= 1e6 ? "compact" : "standard",
    })
    .replace("-", "−");

/** Names after the curves' ends, moved apart where they would overlap.
 * @type {(drawn: Drawn[], plot: Box, size: number) => Mark[]} */
function endNames(drawn, plot, size) {
  const ends = drawn.map((each) => ({ ...each, end: each.places[each.places.length - 1], y: 0 }));
  ends.sort((a, b) => a.end[1] - b.end[1]);
  const pitch = 1.2 * size;
  for (const [i, each] of ends.entries()) {
    each.y = Math.max(each.end[1], i ? ends[i - 1].y + pitch : 0);
  }
  let floor = plot.y + plot.h;
  for (const each of ends.reverse()) {
    each.y = Math.min(each.y, floor);
    floor = each.y - pitch;
  }
  return ends.flatMap(({ curve, ink, alpha, end: [x, endY], y }) => [
    { kind: "path", d: `M${x + 6} ${endY}L${x + size} ${y}`, stroke: ink, width: 1, alpha },
    label(x + 1.2 * size, y, curve.name, size, ink, { bold: true, halo: true, alpha }),
  ]);
}

/** The names in lines across the top. @type {(curves: Curve[], width: number, theme: Theme) =>
 *   {marks: Mark[], height: number}} */
function legend(curves, width, theme) {
  let [x, y] = [0, 0.7 * theme.rem];
  const marks = curves.map(({ name, colour }) => {
    const w = measure(`● ${name}`, theme.rem, theme, true) + theme.rem;
    if (x && x + w > width + theme.rem) [x, y] = [0, y + 1.3 * theme.rem];
    x += w;
    return label(x - w, y, `● ${name}`, theme.rem, theme.colour(colour), { bold: true });
  });
  return { marks, height: y + 0.8 * theme.rem };
}

/** The grid, its numbers and its titles, in what `room` has left after them.
 * @param {Curves} panel @param {Box} room @param {Theme} theme */
function drawAxes(panel, room, theme) {
  const size = (room.w < 24 * theme.rem ? 0.95 : 1.1) * theme.rem;
  const every = panel.curves.flatMap((curve) => pointsOf(curve));
  const [xs, ys] = [every.map(([x]) => x), every.map(([, y]) => y)];
  const up = axis(ys, panel.log_y, Math.max(3, room.h / (4.4 * size)));
  const across = axis(xs, panel.log_x, room.w / (5 * size), xs.every(Number.isInteger));
  const names = up.ticks.map((y) => (panel.percent ? `${Math.round(100 * y)}%` : written(y)));
  const x = Math.max(0, ...names.map((name) => measure(name, size, theme))) + 0.7 * size;
  const plot = { x, y: room.y + 2.2 * size, w: room.w - x, h: room.h - 5.2 * size };
  /** @param {number[]} point */
  const to = ([px, py]) => [x + across.share(px) * plot.w, plot.y + (1 - up.share(py)) * plot.h];
  const foot = plot.y + plot.h;
  const [xSize, ySize] = [panel.x_title, panel.y_title].map((t) => snug(t, room.w, size, theme));
  /** @type {Mark[]} */
  const marks = [
    label(0, room.y + 0.7 * size, panel.y_title, ySize, theme.text, { bold: true }),
    label(x + plot.w / 2, foot + 2.3 * size, panel.x_title, xSize, theme.text, CENTRED),
  ];
  for (const [i, tick] of up.ticks.entries()) {
    const [, y] = to([xs[0], tick]);
    const stroke = tick === 0 ? theme.muted : theme.border;
    marks.push({ kind: "path", d: `M${x} ${y}h${plot.w}`, stroke, width: 1 });
    marks.push(label(x - 0.5 * size, y, names[i], size, theme.muted, RIGHT));
  }
  for (const tick of across.ticks) {
    marks.push(label(to([tick, ys[0]])[0], foot + size, written(tick), size, theme.muted, CENTRED));
  }
  if (panel.rule !== null) {
    const [at] = to([panel.rule, ys[0]]);
    const d = `M${at} ${plot.y - 0.4 * size}V${foot}`;
    const leftward = at < x + 0.6 * plot.w && at - x < measure(panel.rule_name, size, theme, true);
    const style = { bold: true, halo: true, ...(leftward ? {} : RIGHT) };
    marks.push({ kind: "path", d, stroke: theme.query, width: 2.5, dashed: true });
    marks.push(
      label(at + (leftward ? 10 : -10), plot.y, panel.rule_name, size, theme.query, style),
    );
  }
  return { marks, plot, to };
}

/** @type {import("../slots.js").Layout<Curves>} */
export function layout(panel, { width, height }, theme) {
  const [{ curves, lit }, { rem }] = [panel, theme];
  const size = 1.2 * rem;
  const named = curves.length > 1 ? curves : [];
  const atEnds = named.filter((curve) => !curve.name_at.length);
  const beside = Math.max(0, ...atEnds.map(({ name }) => measure(name, size, theme, true)));
  const onTop = named.length > 0 && (width < 26 * rem || beside > 0.33 * width);
  const key = onTop ? legend(named, width, theme) : { marks: [], height: 0 };
  const w = width - (onTop ? 0 : beside) - 1.6 * rem;
  const { marks, plot, to } = drawAxes(
    panel,
    { x: 0, y: key.height, w, h: height - key.height },
    theme,
  );
  marks.push(...key.marks);

  const drawn = curves.map((curve, i) => ({
    curve,
    ink: theme.colour(curve.colour),
    alpha: !lit.length || lit.includes(i) ? 1 : 0.25,
    places: pointsOf(curve, panel.until).map(to),
  }));
  for (const { curve, ink, alpha, places } of [...drawn].sort((a, b) => a.alpha - b.alpha)) {
    const whole = pointsOf(curve);
    if (places[1])
      marks.push({ kind: "path", d: line(places), stroke: ink, width: rem / 4, alpha });
    const dots = whole.length > MOST_DOTS ? [] : places.flat();
    const large = whole.filter(([x]) => x === panel.chosen).flatMap(to);
    marks.push({ kind: "dots", xy: dots, radius: 0.3 * rem, fill: ink, alpha });
    marks.push({ kind: "dots", xy: large, radius: 0.52 * rem, fill: ink, alpha });
    if (onTop || !curve.name_at.length) continue;
    const [[x, y], left] = [to(curve.name_at), curve.name_side === "left"];
    const style = { bold: true, halo: true, alpha, ...(left ? RIGHT : {}) };
    marks.push(label(x + (left ? -12 : 12), y, curve.name, 1.15 * size, ink, style));
  }
  const ended = drawn.filter(({ curve, places }) => atEnds.includes(curve) && places.length);
  if (!onTop) marks.push(...endNames(ended, plot, size));
  return { height, marks, hit: (x, y) => nearest(panel, to, [x, y], 1.5 * rem) };
}

/** @type {(panel: Curves, to: (point: number[]) => number[], pointer: number[], within: number) =>
 *   import("../drawing/stage.js").Hit | null} */
function nearest({ curves, until, x_title, y_title }, to, [px, py], within) {
  let hit = null;
  for (const curve of curves) {
    for (const [row, point] of pointsOf(curve, until).entries()) {
      const [x, y] = to(point);
      if (Math.hypot(x - px, y - py) >= within) continue;
      within = Math.hypot(x - px, y - py);
      const tip = `${curve.name}\n${x_title}: ${exact(point[0])}\n${y_title}: ${exact(point[1])}`;
      hit = { row, tip };
    }
  }
  return hit;
}
