/** Labelled points and arrows in the plane. */

import { fit, label, line, measure } from "../drawing/marks.js";
import { Occupancy } from "../drawing/occupancy.js";
import { exact, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{xy: ArrayLike<number>, labels: string[], colour: string, strong: boolean,
 *   hollow: boolean}} Dots
 * @typedef {{ends: ArrayLike<number>, colour: string, head: boolean, dashed: boolean,
 *   faint: boolean}} Arrows Four numbers each: from x and y, to x and y.
 * @typedef {{dots: Dots[], arrows: Arrows[], bounds: number[], equal: boolean, grid: boolean,
 *   axes: string[]}} Plane `axes` names the left, right, bottom and top.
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

/** @type {import("../slots.js").Layout<Plane>} */
export function layout(plane, room, theme) {
  const [{ width, height }, { rem }] = [room, theme];
  const { to, from } = frame(plane, room, rem);
  const taken = new Occupancy(width, height);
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
      const [text, size] = [exact(n), 0.85 * rem];
      marks.push(label(to(n, 0)[0], y0 + size, text, size, theme.muted, { align: "center" }));
      marks.push(label(x0 - 5, to(0, n)[1], text, size, theme.muted, { align: "right" }));
    }
  }
  if (plane.grid || plane.axes.length) {
    const d = `M2 ${y0}H${width - 2}M${x0} 2V${height - 2}`;
    marks.push({ kind: "path", d, stroke: theme.muted, width: 1, alpha: 0.6 });
  }

  for (const { ends, colour, head, dashed, faint } of plane.arrows) {
    const d = range(ends.length / 4).map((i) =>
      line(
        [to(ends[4 * i], ends[4 * i + 1]), to(ends[4 * i + 2], ends[4 * i + 3])],
        head ? 0.7 * rem : 0,
      ),
    );
    const [stroke, alpha] = [theme.colour(colour), faint ? 0.4 : 1];
    marks.push({ kind: "path", d: d.join(""), stroke, width: faint ? 1.3 : 2.4, dashed, alpha });
  }

  const points = plane.dots.flatMap((dots, column) =>
    range(dots.xy.length / 2).map((row) => {
      const [x, y] = to(dots.xy[2 * row], dots.xy[2 * row + 1]);
      return { x, y, dots, row, column, text: dots.labels[row] ?? "" };
    }),
  );
  for (const { x, y, dots } of [...points].reverse()) {
    const radius = (dots.strong ? 0.38 : points.length > 150 ? 0.17 : 0.26) * rem;
    marks.push({ kind: "dots", xy: [x, y], radius, fill: theme.colour(dots.colour) });
    if (dots.hollow)
      marks.push({ kind: "dots", xy: [x, y], radius: radius - 2, fill: theme.background });
    if (points.length < 60) taken.claim({ x: x - 3, y: y - 3, w: 6, h: 6 }, 0);
  }
  const ends = [
    [0.5 * rem, y0, "left"],
    [width - 0.5 * rem, y0, "right"],
    [x0, height - rem, "center"],
    [x0, rem, "center"],
  ];
  for (const [i, name] of plane.axes.entries()) {
    const [x, y, align] = /** @type {[number, number, CanvasTextAlign]} */ (ends[i]);
    const [text, size] = [fit(name, 0.4 * width, rem, theme), 1.1 * rem];
    const w = measure(text, size, theme, true);
    taken.claim({ x: x - [0, w, w / 2, w / 2][i], y: y - size / 2, w, h: size }, 0);
    marks.push(label(x, y, text, size, theme.accent, { align, bold: true, halo: true }));
  }
  for (const { x, y, dots, text: whole } of points.filter(({ text }) => text)) {
    const h = (dots.strong ? 1.1 : 0.98) * rem;
    const text = fit(whole, Math.min(16 * rem, 0.55 * width), h, theme);
    const [w, gap] = [measure(text, h, theme, dots.strong), 0.6 * rem];
    const spots = [
      [gap, -h / 2],
      [-gap - w, -h / 2],
      [-w / 2, -gap - h],
      [-w / 2, gap],
      [gap, -1.6 * h],
      [gap, 0.6 * h],
      [-gap - w, -1.6 * h],
      [-gap - w, 0.6 * h],
    ];
    const tried = points.length > 60 && !dots.strong ? spots.slice(0, 2) : spots;
    const spot = tried.find(([dx, dy]) => taken.claim({ x: x + dx, y: y + dy, w, h }, 0));
    if (!spot) continue;
    const style = { halo: true, bold: dots.strong };
    marks.push(label(x + spot[0], y + spot[1] + h / 2, text, h, theme.colour(dots.colour), style));
  }

  return {
    height,
    marks,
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

/** @type {import("../slots.js").Numbers<Plane>} */
export const numbers = ({ dots }) => [
  ["point", "x", "y"],
  ...dots.flatMap(({ xy, labels }) =>
    range(xy.length / 2).map((i) => [labels[i] ?? "", xy[2 * i], xy[2 * i + 1]]),
  ),
];
