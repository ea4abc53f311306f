/** Labelled points and arrows in the plane. */

import { ANYWHERE, BESIDE, Labels } from "../drawing/labels.js";
import { arrowhead, fit, inside, label, line, measure } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { clamp, exact, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{xy: ArrayLike<number>, labels: string[], colour: string, strong: boolean,
 *   hollow: boolean}} Dots
 * @typedef {{ends: ArrayLike<number>, colour: string, head: boolean, dashed: boolean,
 *   faint: boolean}} Arrows Four numbers each: from x and y, to x and y.
 * @typedef {{dots: Dots[], arrows: Arrows[], bounds: number[], equal: boolean, grid: boolean,
 *   axes: string[]}} Plane `axes` names the left, right, bottom and top.
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{width: number, height: number}} Room
 * @typedef {{x: number, y: number, radius: number, dots: Dots, row: number, column: number,
 *   text: string}} Point In pixels.
 */

/** @type {(plane: Plane, room: {width: number, height: number}, rem: number) =>
 *   {to: (x: number, y: number) => number[], from: (x: number, y: number) => number[]}} */
export function frame({ bounds: [left, bottom, right, top], equal, grid }, { width, height }, rem) {
  let across = (width - (grid ? 2 * rem : Math.min(7 * rem, 0.25 * width))) / (right - left || 1);
  let up = (height - 3.4 * rem) / (top - bottom || 1);
  if (equal) across = up = Math.min(across, up);
  const [cx, cy] = [(left + right) / 2, (bottom + top) / 2];
  return {
    to: (x, y) => [width / 2 + (x - cx) * across, height / 2 - (y - cy) * up],
    from: (x, y) => [cx + (x - width / 2) / across, cy - (y - height / 2) / up],
  };
}

/** The border, the grid and the axes. @type {(plane: Plane, room: Room, theme: Theme) => Mark[]} */
function backdrop(plane, room, theme) {
  const [{ width, height }, { rem }] = [room, theme];
  const { to, from } = frame(plane, room, rem);
  /** @type {Mark[]} */
  const marks = [
    { kind: "rect", x: 1, y: 1, w: width - 2, h: height - 2, stroke: theme.border, radius: 8 },
  ];
  const [[left, top], [right, bottom], [x0, y0]] = [from(0, 0), from(width, height), to(0, 0)];
  /** @type {(least: number, most: number) => number[]} */
  const wholes = (least, most) =>
    range(Math.floor(most) - Math.ceil(least) + 1).map((i) => i + Math.ceil(least));
  if (plane.grid && right - left < 40) {
    const d = [
      ...wholes(left, right).map((x) => `M${to(x, 0)[0]} 2V${height - 2}`),
      ...wholes(bottom, top).map((y) => `M2 ${to(0, y)[1]}H${width - 2}`),
    ];
    marks.push({ kind: "path", d: d.join(""), stroke: theme.border, width: 1, alpha: 0.5 });
    for (const n of [-4, -2, 2, 4]) {
      const [text, size, [x, y]] = [exact(n), 0.85 * rem, to(n, n)];
      if (x > size && x < width - size) {
        marks.push(label(x, y0 + size, text, size, theme.muted, { align: "center" }));
      }
      if (y > size && y < height - size) {
        marks.push(label(x0 - 5, y, text, size, theme.muted, { align: "right" }));
      }
    }
  }
  if (plane.grid || plane.axes.length) {
    const d = `M2 ${y0}H${width - 2}M${x0} 2V${height - 2}`;
    marks.push({ kind: "path", d, stroke: theme.muted, width: 1, alpha: 0.6 });
  }
  return marks;
}

/** The names at the ends of the axes, and the boxes that they take.
 * @param {Plane} plane @param {Room} room @param {number} size @param {Theme} theme */
function axisNames(plane, room, size, theme) {
  const { width, height } = room;
  const [x0, y0] = frame(plane, room, theme.rem).to(0, 0);
  const ends = [
    [0, y0],
    [width, y0],
    [x0, height],
    [x0, 0],
  ];
  return plane.axes.map((name, i) => {
    const text = fit(name, (i < 2 ? 0.45 : 0.9) * width, size, theme, true);
    const w = measure(text, size, theme, true);
    const x = clamp(ends[i][0] - w / 2, 0.4 * size, width - w - 0.4 * size);
    const y = clamp(ends[i][1], 0.8 * size, height - 0.8 * size);
    const mark = label(x, y, text, size, theme.accent, { bold: true, halo: true });
    return { mark, box: { x, y: y - size / 2, w, h: size } };
  });
}

/** An arrow that points at a dot stops at the dot's edge, so that its head can be seen.
 * @type {(from: number[], to: number[], points: Point[]) => number[]} */
function shortOfDots([x0, y0], [x, y], points) {
  const target = points.find((point) => Math.hypot(point.x - x, point.y - y) < point.radius / 2);
  const length = Math.hypot(x - x0, y - y0);
  if (!target || length < 2.5 * target.radius) return [x, y];
  const share = (target.radius + 3) / length;
  return [x + (x0 - x) * share, y + (y0 - y) * share];
}

/** Shafts go under the dots, and heads over them.
 * @param {Plane} plane @param {(x: number, y: number) => number[]} to @param {Point[]} points
 * @param {number} unit The size of the type. @param {Theme} theme */
function drawArrows(plane, to, points, unit, theme) {
  /** @type {{shafts: Mark[], heads: Mark[], tips: Box[], lines: number[][][]}} */
  const drawn = { shafts: [], heads: [], tips: [], lines: [] };
  for (const { ends, colour, head, dashed, faint } of plane.arrows) {
    const lines = range(ends.length / 4).map((i) => {
      const [start, end] = [0, 2].map((at) => to(ends[4 * i + at], ends[4 * i + at + 1]));
      return [start, head ? shortOfDots(start, end, points) : end];
    });
    const pen = /** @type {const} */ ({
      kind: "path",
      stroke: theme.colour(colour),
      width: (faint ? 0.08 : 0.16) * unit,
      alpha: faint ? 0.4 : 1,
    });
    drawn.shafts.push({ ...pen, d: lines.map((each) => line(each)).join(""), dashed });
    if (!faint) drawn.lines.push(...lines);
    if (!head) continue;
    const size = (faint ? 0.55 : 0.75) * unit;
    drawn.heads.push({ ...pen, d: lines.map(([a, b]) => arrowhead(a, b, size)).join("") });
    if (faint) continue;
    drawn.tips.push(...lines.map(([, [x, y]]) => ({ x: x - 4, y: y - 4, w: 8, h: 8 })));
  }
  return drawn;
}

/** The points' labels, in the largest type at which all have a place and few need a leader.
 * @param {Point[]} points
 * @param {Room & {taken: Box[], lines: number[][][]}} around
 * @param {number} largest @param {Theme} theme @returns {Mark[]} */
function drawLabels(points, around, largest, theme) {
  const room = { x: 0, y: 0, w: around.width, h: around.height };
  const named = points.filter(({ text, x, y }) => text && inside(room, x, y));
  const dots = points.length < 200 ? points : named;
  const smallest = (named.length > 80 ? 1 : 0.9) * theme.rem;
  for (let unit = largest; ; unit *= 0.88) {
    const labels = new Labels(around, theme);
    Object.assign(labels, { dots, taken: [...around.taken], lines: [...around.lines] });
    const boxes = named.map(({ x, y, radius, text: whole, dots: { strong, colour } }) => {
      const size = strong ? Math.max(1.12 * unit, theme.rem) : unit;
      const text = fit(whole, Math.min(18 * size, 0.7 * around.width), size, theme, strong);
      const spots = strong || named.length <= 80 ? ANYWHERE : BESIDE;
      const ink = theme.colour(colour);
      return labels.write([x, y], { text, size, ink, bold: strong, radius, spots });
    });
    const isCramped = boxes.includes(null) || labels.leaders.length > 0.25 * named.length + 1;
    if (!isCramped || unit <= smallest) return labels.marks;
  }
}

/** @type {import("../slots.js").Layout<Plane>} */
export function layout(plane, { width, height }, theme) {
  const { rem } = theme;
  const room = { width, height };
  const { to } = frame(plane, room, rem);
  const count = plane.dots.reduce((sum, { xy }) => sum + xy.length / 2, 0);
  const named = plane.dots.reduce((sum, { labels }) => sum + labels.length, 0);
  // Type and dots grow with the room that each label has.
  const roomy = Math.min(Math.sqrt((width * height) / (named + 6)) / 5.5, width / 22);
  const unit = clamp(roomy, 0.95 * rem, (onPhone() ? 1 : 1.45) * rem);

  const points = plane.dots.flatMap((dots, column) =>
    range(dots.xy.length / 2).map((row) => {
      const [x, y] = to(dots.xy[2 * row], dots.xy[2 * row + 1]);
      const radius = dots.strong ? 0.38 * unit : count > 150 ? 0.17 * rem : 0.26 * unit;
      return { x, y, radius, dots, row, column, text: dots.labels[row] ?? "" };
    }),
  );
  const { shafts, heads, tips, lines } = drawArrows(plane, to, points, unit, theme);
  const names = axisNames(plane, room, 1.1 * unit, theme);
  const marks = [...backdrop(plane, room, theme), ...shafts];
  for (const { x, y, radius, dots } of [...points].reverse()) {
    marks.push({ kind: "dots", xy: [x, y], radius, fill: theme.colour(dots.colour) });
    if (dots.hollow)
      marks.push({ kind: "dots", xy: [x, y], radius: 0.65 * radius, fill: theme.background });
  }
  const taken = [...tips, ...names.map(({ box }) => box)];
  const labels = drawLabels(points, { width, height, taken, lines }, unit, theme);

  return {
    height,
    marks: [...marks, ...heads, ...names.map(({ mark }) => mark), ...labels],
    hit(px, py) {
      /** @param {{x: number, y: number}} point */
      const distance = ({ x, y }) => Math.hypot(x - px, y - py);
      const [nearest] = points
        .filter((p) => distance(p) < rem)
        .sort((a, b) => distance(a) - distance(b));
      if (!nearest) return null;
      const { dots, row, column, text } = nearest;
      const tip = `${text} (${exact(dots.xy[2 * row])}, ${exact(dots.xy[2 * row + 1])})`;
      return { row, column, tip };
    },
  };
}
