/** Words of two or three numbers as points. The chosen one's numbers are traced along the axes. */

import { Labels } from "../../../figures/static/drawing/labels.js";
import { fit, line } from "../../../figures/static/drawing/marks.js";
import { exact, fixed, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{names: string[], points: Float32Array, chosen: number}} WordArrows
 * @typedef {(point: number[]) => number[]} Projection
 */

const AXES = ["1st", "2nd", "3rd"];
const DEPTH = [0.5, -0.42]; // Where one step toward the viewer goes, across and up.

/** @param {WordArrows} panel */
function pointsOf({ names, points }) {
  const count = points.length / names.length;
  return names.map((_, row) => [...points.slice(row * count, (row + 1) * count)]);
}

/** A function from numbers to pixels that fits `points` in the room, with one scale for all axes.
 * @type {(points: number[][], room: {width: number, height: number}, rem: number) => Projection} */
function projection(points, { width, height }, rem) {
  /** @type {Projection} */
  const flat = ([x, y, z = 0]) => [x + DEPTH[0] * z, y + DEPTH[1] * z];
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => flat(point)[axis]));
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [bottom, top] = [Math.min(...ys), Math.max(...ys)];
  const across = (width - Math.min(8 * rem, 0.2 * width)) / (right - left || 1);
  const unit = Math.min(across, (height - 3.2 * rem) / (top - bottom || 1));
  return (point) => {
    const [x, y] = flat(point);
    const [dx, dy] = [x - (left + right) / 2, y - (bottom + top) / 2];
    return [width / 2 + dx * unit, height / 2 - dy * unit];
  };
}

/** Both ends of each axis, a little beyond the points. @param {number[][]} points */
function axesOf(points) {
  const largest = Math.max(...points.flat().map(Math.abs)) || 1;
  return points[0].map((_, axis) => {
    const along = points.map((point) => point[axis]);
    const ends = [Math.min(...along) - 0.08 * largest, Math.max(...along) + 0.2 * largest];
    return ends.map((end) => points[0].map((_, each) => (each === axis ? end : 0)));
  });
}

/** The plane where the second number is 0, and a stem from it to each point, to show depth.
 * @type {(points: number[][], axes: number[][][], to: Projection, theme: Theme) => Mark[]} */
function floor(points, axes, to, theme) {
  const [[left], [right]] = axes[0];
  const [[, , back], [, , front]] = axes[2];
  const rules = range(7).flatMap((i) => {
    const [x, z] = [left + ((right - left) * i) / 6, back + ((front - back) * i) / 6];
    return [
      line([to([x, 0, back]), to([x, 0, front])]),
      line([to([left, 0, z]), to([right, 0, z])]),
    ];
  });
  const feet = points.map(([x, , z]) => to([x, 0, z]));
  const stems = points.map((point, row) => line([feet[row], to(point)]));
  return [
    { kind: "path", d: rules.join(""), stroke: theme.muted, width: 1, alpha: 0.3 },
    { kind: "path", d: stems.join(""), stroke: theme.muted, width: 2, alpha: 0.6 },
    { kind: "dots", xy: feet.flat(), radius: 3, fill: theme.muted },
  ];
}

/** The way from the origin to a point, one number at a time. @param {number[]} point */
function legsTo(point) {
  const order = point.length === 3 ? [0, 2, 1] : [0, 1];
  /** @param {number} count */
  const after = (count) => point.map((n, axis) => (order.slice(0, count).includes(axis) ? n : 0));
  return order.map((axis, i) => ({ from: after(i), to: after(i + 1), value: point[axis] }));
}

/** Where a leg's number goes: under a level leg, right of an upright one, left of a slanting one.
 * @type {(from: number[], end: number[]) => number} */
function besideLeg(from, end) {
  if (from[1] === end[1]) return Math.PI / 2;
  return from[0] === end[0] ? 0 : Math.PI;
}

/** @type {import("../../../figures/static/slots.js").Layout<WordArrows>} */
export function layout(panel, { width, height: offered }, theme) {
  const { names, chosen } = panel;
  const { rem, accent, muted } = theme;
  const room = { width, height: Math.min(offered, 1.1 * width) };
  const size = Math.max(rem, Math.min(room.height / 17, width / 24));
  const points = pointsOf(panel);
  const axes = axesOf(points);
  const to = projection([...points, ...axes.flat()], room, rem);
  const [origin, places] = [to([0, 0]), points.map(to)];
  const legs = legsTo(points[chosen]).map((leg) => ({
    ...leg,
    from: to(leg.from),
    to: to(leg.to),
  }));
  /** @param {number[]} place */
  const outward = ([x, y]) => Math.atan2(y - origin[1], x - origin[0]);

  const rays = axes.map((ends) => line(ends.map(to), 0.6 * rem)).join("");
  const way = legs.map((leg) => line([leg.from, leg.to])).join("");
  const others = places.filter((_, row) => row !== chosen);
  /** @type {Mark[]} */
  const marks = [
    ...(axes.length === 3 ? floor(points, axes, to, theme) : []),
    { kind: "path", d: rays, stroke: muted, width: 1.5 },
    { kind: "path", d: way, stroke: accent, width: 3, dashed: true },
    { kind: "dots", xy: others.flat(), radius: 0.3 * size, fill: theme.text },
    { kind: "path", d: line([origin, places[chosen]], 0.9 * size), stroke: accent, width: 5 },
  ];

  const labels = new Labels(room, theme);
  for (const place of places) labels.avoid(place, 0.3 * size);
  for (const leg of [...legs, { from: origin, to: places[chosen] }])
    labels.lines.push([leg.from, leg.to]);
  for (const row of new Set([chosen, ...names.keys()])) {
    const bold = row === chosen;
    const text = fit(names[row], 0.4 * width, size, theme);
    const style = { text, size, bold, ink: bold ? accent : theme.text };
    labels.write(places[row], { ...style, side: outward(places[row]) });
  }
  for (const { from, to: end, value } of legs) {
    const middle = [(from[0] + end[0]) / 2, (from[1] + end[1]) / 2];
    const style = { text: fixed(value), size: 0.9 * size, ink: accent, bold: true, radius: 4 };
    labels.write(middle, { ...style, side: besideLeg(from, end) });
  }
  for (const [axis, [, end]] of axes.entries()) {
    const style = { text: `${AXES[axis]} number`, size: 0.75 * size, ink: muted };
    labels.write(to(end), { ...style, side: outward(to(end)) });
  }
  marks.push(...labels.marks);
  return {
    height: room.height,
    marks,
    hit(x, y) {
      const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
      const row = distances.indexOf(Math.min(...distances));
      if (distances[row] > 2 * size) return null;
      return { row, tip: `${names[row]} (${points[row].map(exact).join(", ")})` };
    },
  };
}
