/** Words in groups of colour, which glide to their new places from one frame to the next. */

import { blend, startingPlaces, travel } from "../../../figures/static/drawing/map_motion.js";
import { fit, inside, label, measure } from "../../../figures/static/drawing/marks.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { inkFor } from "../../../figures/static/drawing/theme.js";
import { clamp, fixed } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{words: string[], groups: Float32Array, xy: Float32Array, nearest: Float32Array,
 *   cosines: Float32Array, chosen: string | null}} Data `Gathering` in `views/map/panels/gathering.py`.
 * @typedef {{texts: string[], widths: number[], size: number, xy: Float32Array}} Setting
 *   The words as they are set in type, with their middles in pixels.
 */

const GLIDE_MILLISECONDS = 900;
const NUDGES = 200;

/** The words stretched over the room, and nudged apart until each can be read.
 * @type {(data: Data, room: {width: number, height: number}, theme: Theme) => Setting} */
function setInType({ words, xy }, { width, height }, theme) {
  const size = clamp(Math.sqrt((width * height) / words.length) / 5.2, 13, 1.6 * theme.rem);
  const texts = words.map((word) => fit(word, 7 * size, size, theme));
  const widths = texts.map((text) => measure(text, size, theme, true) + 0.6 * size);
  const tall = 1.25 * size;
  const [xs, ys] = [width, height].map((side, axis) => {
    const values = words.map((_, i) => xy[2 * i + axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => side * (0.1 + (0.8 * (value - least)) / (most - least || 1)));
  });
  for (let round = 0; round < NUDGES; round++) {
    for (let i = 0; i < words.length; i++) {
      for (let j = 0; j < i; j++) {
        const across = (widths[i] + widths[j]) / 2 - Math.abs(xs[i] - xs[j]);
        const down = tall - Math.abs(ys[i] - ys[j]);
        if (across <= 0 || down <= 0) continue;
        const [moved, overlap] = across < 1.5 * down ? [xs, across] : [ys, down];
        const push = (moved[i] < moved[j] ? -0.5 : 0.5) * overlap;
        moved[i] += push;
        moved[j] -= push;
      }
      xs[i] = clamp(xs[i], widths[i] / 2, width - widths[i] / 2);
      ys[i] = clamp(ys[i], tall / 2 + 2, height - tall / 2 - 2);
    }
  }
  return { texts, widths, size, xy: Float32Array.from(xs.flatMap((x, i) => [x, ys[i]])) };
}

/** @type {(data: Data, setting: Setting, room: {width: number, height: number}, theme: Theme) =>
 *   import("../../../figures/static/drawing/stage.js").Scene} */
function layout(data, { texts, widths, size, xy }, { width, height }, theme) {
  const { words, groups, nearest, cosines } = data;
  const boxes = widths.map((w, i) => {
    return { x: xy[2 * i] - w / 2, y: xy[2 * i + 1] - 0.6 * size, w, h: 1.2 * size };
  });
  /** @param {number} i */
  const at = (i) => `${xy[2 * i]} ${xy[2 * i + 1]}`;
  const d = words.map((_, i) => `M${at(i)}L${at(nearest[i])}`).join("");
  /** @type {Mark[]} */
  const marks = [
    { kind: "rect", x: 1, y: 1, w: width - 2, h: height - 2, stroke: theme.border, radius: 8 },
    { kind: "path", d, stroke: theme.muted, width: 1.2, alpha: 0.4 },
  ];
  for (const [i, box] of boxes.entries()) {
    const colour = theme.categories[groups[i]];
    const stroke = words[i] === data.chosen ? theme.text : undefined;
    const style = /** @type {const} */ ({ align: "center", bold: true });
    const pill = { ...box, x: box.x + 1, w: box.w - 2, radius: 0.4 * size };
    marks.push({ kind: "rect", ...pill, fill: theme.background, stroke, width: 4 });
    marks.push({ kind: "rect", ...pill, fill: colour, alpha: 0.2 });
    marks.push(label(xy[2 * i], xy[2 * i + 1], texts[i], size, inkFor(colour, theme), style));
  }
  return {
    height,
    marks,
    hit(x, y) {
      const row = boxes.findIndex((box) => inside(box, x, y));
      if (row < 0) return null;
      const near = `${words[nearest[row]]}, cosine ${fixed(cosines[row], 3)}`;
      return { row, tip: `${words[row]}\nnearest of these: ${near}` };
    },
  };
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, theme, height, memory, signal } = input;
  const before = memory.gathering;
  let share = 1;
  /** @type {{width: number, goal: Setting, start: Float32Array} | undefined} */
  let way;
  const pairs = data.words.map((word, i) => `${word}: ${data.words[data.nearest[i]]}`);
  const stage = new Stage(input, {
    name: `Each word and its nearest. ${pairs.join(", ")}.`,
    layout(width) {
      if (way?.width !== width) {
        const goal = setInType(data, { width, height }, theme);
        way = { width, goal, start: startingPlaces({ words: data.words, xy: goal.xy }, before) };
      }
      const xy = way.start.slice();
      blend(xy, way.start, way.goal.xy, share);
      memory.gathering = { words: data.words, xy };
      return layout(data, { ...way.goal, xy }, { width, height }, theme);
    },
  });
  root.replaceChildren(stage.element);
  if (!before) return stage.draw();
  const stop = travel(GLIDE_MILLISECONDS, (gone) => {
    share = gone;
    stage.draw();
  });
  signal.addEventListener("abort", stop);
}
