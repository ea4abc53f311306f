/**
 * Curves on one pair of axes, each with its name beside it. On a phone the names go on top.
 * Curves that are still growing are faint ahead, and their latest values stand after the title.
 */

import { logTicks, spread, ticks } from "../drawing/axes.js";
import { CENTRED, label, line, measure, RIGHT, snug, widest } from "../drawing/marks.js";
import { exact, fixed, percent, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{name: string, points: Float32Array, colour: string, name_at: number[],
 *   name_side: "left" | "right"}} Curve
 * @typedef {{curves: Curve[], x_title: string, y_title: string, log_x: boolean, log_y: boolean,
 *   percent: boolean, lit: number[], until: number | null, chosen: number | null,
 *   rule: number | null, rule_name: string, x_most: number | null, y_least: number,
 *   y_most: number | null, baselines: {name: string, value: number, at_left: boolean}[]}} Curves
 * @typedef {{ticks: number[], share: (value: number) => number}} Axis
 * @typedef {(point: number[]) => number[]} ToPixels
 * @typedef {{curve: Curve, ink: string, alpha: number, places: number[][]}} Drawn
 */

const MOST_DOTS = 30; // A longer curve is drawn without its points.

/** @param {Curve} curve @param {number | null} [until] */
const pointsOf = ({ points }, until) =>
  range(points.length / 2)
    .map((i) => [points[2 * i], points[2 * i + 1]])
    .filter(([x]) => x <= (until ?? x));

/** About `count` ticks, and how far along the axis a value lies. A plain axis includes `least`.
 * @type {(values: number[], least: number, log: boolean, count: number) => Axis} */
function axis(values, least, log, count) {
  const low = log ? Math.min(...values) : Math.min(least, ...values);
  const high = Math.max(log ? low : low + 0.001, ...values);
  const scaled = log ? Math.log10 : Number;
  return {
    ticks: (log ? logTicks : ticks)(low, high, count),
    share: (value) => (scaled(value) - scaled(low)) / (scaled(high) - scaled(low) || 1),
  };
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
  const ends = drawn.map(({ places }) => places[places.length - 1]);
  const [wanted, rooms] = [ends.map(([, y]) => y), ends.map(() => 1.2 * size)];
  const ys = spread(wanted, rooms, plot.y + plot.h + 0.6 * size);
  return drawn.flatMap(({ curve, ink, alpha }, i) => {
    const [x, y] = ends[i];
    return [
      { kind: "path", d: `M${x + 6} ${y}L${x + size} ${ys[i]}`, stroke: ink, width: 1, alpha },
      label(x + 1.2 * size, ys[i], curve.name, size, ink, { bold: true, halo: true, alpha }),
    ];
  });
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

/** The title, and after it the latest value of each curve that is growing.
 * @type {(panel: Curves, y: number, width: number, largest: number, theme: Theme) => Mark[]} */
function heading(panel, y, width, largest, theme) {
  const { curves, until, y_title } = panel;
  const values = (until === null ? [] : curves).flatMap((curve) => {
    const latest = pointsOf(curve, until).at(-1);
    if (!latest) return [];
    const value = panel.percent ? percent(latest[1]) : fixed(latest[1]);
    return [{ text: `  ${curves[1] ? curve.name : ""} ${value}`, ink: theme.colour(curve.colour) }];
  });
  const size = snug([y_title, ...values.map(({ text }) => text)].join(""), width, largest, theme);
  let right = width;
  const marks = values.reverse().map(({ text, ink }) => {
    right -= measure(text, size, theme, true);
    return label(right, y, text, size, ink, { bold: true });
  });
  return [label(0, y, y_title, size, theme.text, { bold: true }), ...marks];
}

/** The grid, its numbers and its titles, in what `room` has left after them.
 * @param {Curves} panel @param {Box} room @param {Theme} theme */
function drawAxes(panel, room, theme) {
  const size = (room.w < 24 * theme.rem ? 0.95 : 1.1) * theme.rem;
  const every = panel.curves.flatMap((curve) => pointsOf(curve));
  const levels = [...panel.baselines.map(({ value }) => value), panel.y_most];
  const xs = [...every.map(([x]) => x), panel.x_most].filter((x) => x !== null);
  const ys = [...every.map(([, y]) => y), ...levels].filter((y) => y !== null);
  const up = axis(ys, panel.y_least, panel.log_y, Math.max(3, room.h / (4.4 * size)));
  const across = axis(xs, 0, panel.log_x, room.w / (5 * size));
  const names = up.ticks.map((y) => (panel.percent ? `${Math.round(100 * y)}%` : written(y)));
  // Room for "100%" at least, so that panels one above another line up.
  const x = widest([...names, "100%"], size, theme) + 0.7 * size;
  const plot = { x, y: room.y + 2.2 * size, w: room.w - x, h: room.h - 5.2 * size };
  /** @type {ToPixels} */
  const to = ([px, py]) => [x + across.share(px) * plot.w, plot.y + (1 - up.share(py)) * plot.h];
  const foot = plot.y + plot.h;
  const titleSize = snug(panel.x_title, room.w, size, theme);
  const marks = [
    ...heading(panel, room.y + 0.7 * size, room.w, size, theme),
    label(x + plot.w / 2, foot + 2.3 * size, panel.x_title, titleSize, theme.text, CENTRED),
  ];
  for (const [i, tick] of up.ticks.entries()) {
    const [, y] = to([xs[0], tick]);
    const stroke = tick === 0 ? theme.muted : theme.border;
    marks.push({ kind: "path", d: `M${x} ${y}h${plot.w}`, stroke, width: 1 });
    marks.push(label(x - 0.5 * size, y, names[i], size, theme.muted, RIGHT));
  }
  const isWhole = xs.every(Number.isInteger);
  for (const tick of across.ticks.filter((each) => !isWhole || Number.isInteger(each))) {
    marks.push(label(to([tick, ys[0]])[0], foot + size, written(tick), size, theme.muted, CENTRED));
  }
  marks.push(...dashedLines(panel, plot, to, size, theme));
  return { marks, plot, to };
}

/** @type {(panel: Curves, plot: Box, to: ToPixels, size: number, theme: Theme) => Mark[]} */
function dashedLines({ baselines, rule, rule_name }, { x, y, w, h }, to, size, theme) {
  /** @type {Mark[]} */
  const marks = baselines.flatMap(({ name, value, at_left }) => {
    const [, level] = to([0, value]);
    const [left, lift, style] = at_left ? [x, -0.7 * size, {}] : [x + w, 0.6 * size, RIGHT];
    return [
      { kind: "path", d: `M${x} ${level}h${w}`, stroke: theme.muted, width: 1.5, dashed: true },
      label(left, level - lift, name, 0.9 * size, theme.muted, { ...style, halo: true }),
    ];
  });
  if (rule === null) return marks;
  const [at] = to([rule, 0]);
  const d = `M${at} ${y - 0.4 * size}V${y + h}`;
  const leftward = at < x + 0.6 * w && at - x < measure(rule_name, size, theme, true);
  const style = { bold: true, halo: true, ...(leftward ? {} : RIGHT) };
  return [
    ...marks,
    { kind: "path", d, stroke: theme.query, width: 2.5, dashed: true },
    label(at + (leftward ? 10 : -10), y, rule_name, size, theme.query, style),
  ];
}

/** @type {(panel: Curves, drawn: Drawn, to: ToPixels, rem: number) => Mark[]} */
function drawCurve({ until, chosen }, { curve, ink, alpha, places }, to, rem) {
  const whole = pointsOf(curve);
  const isGrowing = until !== null;
  const pen = { kind: /** @type {const} */ ("path"), stroke: ink, width: rem / 4 };
  const small = isGrowing || whole.length > MOST_DOTS ? [] : places;
  const large = isGrowing ? places.slice(-1) : whole.filter(([x]) => x === chosen).map(to);
  return [
    ...(isGrowing && whole[1] ? [{ ...pen, d: line(whole.map(to)), alpha: 0.15 }] : []),
    ...(places[1] ? [{ ...pen, d: line(places), alpha }] : []),
    { kind: "dots", xy: small.flat(), radius: 0.3 * rem, fill: ink, alpha },
    { kind: "dots", xy: large.flat(), radius: (isGrowing ? 0.4 : 0.52) * rem, fill: ink, alpha },
  ];
}

/** @type {import("../slots.js").Layout<Curves>} */
export function layout(panel, { width, height }, theme) {
  const [{ curves, lit }, { rem }] = [panel, theme];
  const size = 1.2 * rem;
  const named = curves.length > 1 && panel.until === null ? curves : [];
  const atEnds = named.filter((curve) => !curve.name_at.length);
  const beside = Math.max(0, ...atEnds.map(({ name }) => measure(name, size, theme, true)));
  const onTop = named.length > 0 && (width < 26 * rem || beside > 0.33 * width);
  const key = onTop ? legend(named, width, theme) : { marks: [], height: 0 };
  const w = width - (onTop ? 0 : beside) - 1.6 * rem;
  const room = { x: 0, y: key.height, w, h: height - key.height };
  const { marks, plot, to } = drawAxes(panel, room, theme);
  marks.push(...key.marks);

  const drawn = curves.map((curve, i) => ({
    curve,
    ink: theme.colour(curve.colour),
    alpha: !lit.length || lit.includes(i) ? 1 : 0.25,
    places: pointsOf(curve, panel.until).map(to),
  }));
  for (const each of [...drawn].sort((a, b) => a.alpha - b.alpha)) {
    const { curve, ink, alpha } = each;
    marks.push(...drawCurve(panel, each, to, rem));
    if (onTop || !curve.name_at.length) continue;
    const [[x, y], left] = [to(curve.name_at), curve.name_side === "left"];
    const style = { bold: true, halo: true, alpha, ...(left ? RIGHT : {}) };
    marks.push(label(x + (left ? -12 : 12), y, curve.name, 1.15 * size, ink, style));
  }
  const ended = drawn.filter(({ curve, places }) => atEnds.includes(curve) && places.length);
  if (!onTop) marks.push(...endNames(ended, plot, size));
  return { height, marks, hit: (x, y) => nearest(panel, to, [x, y], 1.5 * rem) };
}

/** The hit's `column` is the curve, and its `row` the point.
 * @type {(panel: Curves, to: ToPixels, pointer: number[], within: number) =>
 *   import("../drawing/stage.js").Hit | null} */
function nearest({ curves, until, x_title, y_title }, to, [px, py], within) {
  let hit = null;
  for (const [column, curve] of curves.entries()) {
    for (const [row, point] of pointsOf(curve, until).entries()) {
      const [x, y] = to(point);
      if (Math.hypot(x - px, y - py) >= within) continue;
      within = Math.hypot(x - px, y - py);
      const tip = `${curve.name}\n${x_title}: ${exact(point[0])}\n${y_title}: ${exact(point[1])}`;
      hit = { row, column, tip: tip.trim() };
    }
  }
  return hit;
}
