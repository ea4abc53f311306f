/** One word's uses as paths from left to right. Their height is how far apart they have moved. */

import { spread } from "../../../figures/static/drawing/axes.js";
import { CENTRED, fit, label, measure } from "../../../figures/static/drawing/marks.js";
import { exact, fixed, largestSize } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{excerpt: string[], heights: Float32Array, colour: string, strong: boolean}} Path
 * @typedef {{stages: string[], paths: Path[], cosines: Float32Array, reached: number,
 *   least: number}} Fork
 */

/** @param {number[][]} points */
const curve = (points) =>
  points
    .map(([x, y], at) => {
      if (!at) return `M${x} ${y}`;
      const [fromX, fromY] = points[at - 1];
      return `C${(fromX + x) / 2} ${fromY} ${(fromX + x) / 2} ${y} ${x} ${y}`;
    })
    .join("");

/** A sentence with its word in colour.
 * @type {(path: Path, x: number, y: number, room: number, most: number, theme: Theme) => Mark[]} */
function sentence({ excerpt, colour }, x, y, room, most, theme) {
  const snug = room / measure(excerpt.join(""), 1, theme, true);
  const size = Math.max(Math.min(most, snug), 0.7 * theme.rem);
  const [before, word, after] = excerpt;
  const start = x + measure(before, size, theme);
  const end = start + measure(word, size, theme, true);
  return [
    label(x, y, before, size, theme.text),
    label(start, y, word, size, theme.colour(colour), { bold: true }),
    label(end, y, fit(after, x + room - end, size, theme), size, theme.text),
  ];
}

/** @type {(path: Path, points: number[][], reached: number, theme: Theme) => Mark[]} */
function trail({ colour, strong }, points, reached, theme) {
  const ink = theme.colour(colour);
  const [width, alpha] = strong ? [0.35 * theme.rem, 1] : [2, 0.6];
  const radius = (strong ? 0.85 : 0.4) * theme.rem;
  const passed = points.slice(0, reached + 1);
  return [
    { kind: "path", d: curve(points.slice(reached)), stroke: ink, width, alpha: 0.15 },
    { kind: "path", d: curve(passed), stroke: ink, width, alpha },
    { kind: "dots", xy: passed.flat(), radius: 0.5 * radius, fill: ink, alpha },
    { kind: "dots", xy: points[reached], radius, fill: ink },
  ];
}

/** Each stage's name and cosine, or the open one's and some others where they would collide.
 * @type {(fork: Fork, xs: number[], top: number, foot: number, theme: Theme) => Mark[]} */
function axis({ stages, cosines, reached }, xs, top, foot, theme) {
  const { rem } = theme;
  const apart = xs[1] - xs[0];
  const size = (apart > 6 * rem ? 1.05 : 0.8) * rem;
  const every = Math.ceil((3.6 * size) / apart);
  return stages.flatMap((name, at) => {
    if ((at - reached) % every) return [];
    const style = { ...CENTRED, bold: at === reached, alpha: at > reached ? 0.4 : 1 };
    const cosine = `${apart * every > 6 * rem ? "cosine " : ""}${fixed(cosines[at])}`;
    return [
      { kind: "path", d: `M${xs[at]} ${top}V${foot}`, stroke: theme.border, width: 1 },
      label(xs[at], foot + 0.9 * rem, name, size, theme.text, style),
      label(xs[at], foot + 2.2 * rem, cosine, size, theme.muted, style),
    ];
  });
}

/** @type {import("../../../figures/static/slots.js").Layout<Fork>} */
export function layout(fork, { width, height }, theme) {
  const { stages, paths, reached } = fork;
  const { rem } = theme;
  const isNarrow = width < 40 * rem;
  const rooms = paths.map(({ strong }) => (strong ? 2.3 : 1.45) * rem);
  const listed = rooms.reduce((sum, room) => sum + room);
  const top = isNarrow ? listed + 0.5 * rem : 0;
  const foot = isNarrow ? top + 16 * rem : height - 3 * rem;
  const [left, right] = isNarrow ? [1.8 * rem, width - 1.8 * rem] : [4.5 * rem, 0.6 * width];
  const most = Math.max(fork.least, ...paths.map(({ heights }) => largestSize(heights)));
  const [middle, unit] = [(top + foot) / 2, ((foot - top) / 2 - 1.2 * rem) / most];
  const xs = stages.map((_, at) => left + (at * (right - left)) / (stages.length - 1));
  const points = paths.map(({ heights }) => xs.map((x, at) => [x, middle - heights[at] * unit]));

  const ends = points.map((own) => own[own.length - 1][1]);
  const ys = spread(ends, rooms, isNarrow ? listed : height);
  const x = isNarrow ? 0 : right + 2.2 * rem;
  const marks = axis(fork, xs, top, foot, theme);
  for (const [at, path] of [...paths.entries()].sort(([, a], [, b]) => +a.strong - +b.strong)) {
    marks.push(...trail(path, points[at], reached, theme));
    marks.push(...sentence(path, x, ys[at], width - x, (path.strong ? 1.9 : 1.1) * rem, theme));
    const d = `M${right + 0.5 * rem} ${ends[at]}L${x - 0.3 * rem} ${ys[at]}`;
    if (!isNarrow) marks.push({ kind: "path", d, stroke: theme.muted, width: 1, alpha: 0.4 });
  }
  const [one, other] = paths.filter(({ strong }) => strong);
  if (Math.abs(one.heights[0] - other.heights[0]) * unit < 0.3 * rem) {
    const word = fit(one.excerpt[1], 2 * left, 1.5 * rem, theme);
    const style = { ...CENTRED, bold: true, halo: true };
    marks.push({ kind: "dots", xy: [left, middle], radius: 0.9 * rem, fill: theme.text });
    marks.push(label(left, middle - 2 * rem, word, 1.5 * rem, theme.text, style));
  }
  return {
    height: Math.floor(foot + 3 * rem),
    marks,
    hit(pointerX, pointerY) {
      const row = Math.round((pointerX - left) / (xs[1] - xs[0]));
      if (!(row in stages) || pointerY < top) return null;
      const away = points.map((own) => Math.abs(own[row][1] - pointerY));
      const { excerpt, heights } = paths[away.indexOf(Math.min(...away))];
      return { row, tip: `${excerpt.join("")}\n${stages[row]}: height ${exact(heights[row])}` };
    },
  };
}
