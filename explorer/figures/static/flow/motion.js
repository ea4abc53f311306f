/**
 * Moving from one list of marks to the next.
 *
 * A mark glides from the earlier mark of the same `key`, or else out of the mark that is its `home`.
 * Any other fades in, or out. A number that has changed waits for a wave that crosses the picture.
 */

import { clamp } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark &
 *   {key?: string, home?: string, value?: number, wait?: number}} Mover
 * `wait` is the share of the time that passes before it fades in.
 */

const DURATION = 1300; // Milliseconds.
const GLIDE = 0.6; // Shares of the whole time.
const FADE = 0.2;
const FLASH = 0.35;
const SIDES = ["x", "y", "w", "h"];
const NUMBER = /-?\d+(\.\d+)?(e-?\d+)?/g;

/** @param {Mover} mark */
const keyOf = (mark) => mark.key ?? JSON.stringify(mark);

/** @param {number} t */
const eased = (t) => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);

/** @type {(mark: Mover, share: number) => Mover} */
const faded = (mark, share) => ({ ...mark, alpha: (mark.alpha ?? 1) * clamp(share, 0, 1) });

/** `to`, with its place and size a share `t` of the way from those of `from`.
 * @type {(from: any, to: any, t: number) => Mover} */
function between(from, to, t) {
  if (t >= 1) return to;
  /** @type {(a: number, b: number) => number} */
  const mix = (a, b) => a + (b - a) * t;
  const mark = { ...to, alpha: mix(from.alpha ?? 1, to.alpha ?? 1) };
  for (const side of SIDES) if (side in to && side in from) mark[side] = mix(from[side], to[side]);
  // Whole sizes only, since each new size of type must be rasterised anew.
  if (to.size && from.size !== to.size) mark.size = Math.round(mix(from.size, to.size));
  if (to.d && from.d.replace(NUMBER, "") === to.d.replace(NUMBER, "")) {
    const starts = from.d.match(NUMBER).values();
    mark.d = to.d.replace(NUMBER, (/** @type {string} */ n) => mix(+starts.next().value, +n));
  }
  return mark;
}

/** The old number until the wave arrives, and then the new one in a fading frame.
 * @type {(from: Mover, to: Mover, t: number, wave: {width: number, colour: string}) => Mover[]} */
function rippled(from, to, t, { width, colour }) {
  const since = t - ((1 - FLASH) * ("x" in to ? to.x : 0)) / width;
  if (since < 0) return [from];
  if (to.kind !== "rect" || since > FLASH) return [to];
  const { x, y, w, h } = to;
  const stroke = { stroke: colour, width: Math.min(4, h / 3) };
  return [
    to,
    faded({ kind: "rect", x, y, w, h, ...stroke, key: `flash ${to.key}` }, 1 - since / FLASH),
  ];
}

/** @type {(from: Mover, to: Mover) => boolean} */
const hasChanged = (from, to) => Math.abs((from.value ?? 0) - (to.value ?? 0)) > 0.005;

/** @type {(before: Mover[], after: Mover[], wave: {width: number, colour: string}) => (t: number) => Mover[]} */
function transition(before, after, wave) {
  const earlier = new Map(before.map((mark) => [keyOf(mark), mark]));
  const later = new Map(after.map((mark) => [keyOf(mark), mark]));
  const leaving = [...earlier].filter(([key]) => !later.has(key)).map(([, mark]) => mark);
  const starts = after.map((mark) => earlier.get(keyOf(mark)));
  return (t) => {
    const glide = eased(Math.min(t / GLIDE, 1));
    /** @type {Mover[]} */
    const marks = [];
    for (const mark of leaving) {
      const home = mark.home && later.get(mark.home);
      if (home && glide < 1) marks.push(between(mark, home, glide));
      else if (!home && t < FADE) marks.push(faded(mark, 1 - t / FADE));
    }
    for (const [i, mark] of after.entries()) {
      const [start, home] = [starts[i], mark.home && earlier.get(mark.home)];
      const wait = mark.wait ?? GLIDE - FADE / 2;
      if (start && hasChanged(start, mark)) marks.push(...rippled(start, mark, t, wave));
      else if (start) marks.push(between(start, mark, glide));
      else if (home) marks.push(between(home, mark, glide));
      else if (t > wait) marks.push(faded(mark, (t - wait) / FADE));
    }
    return marks;
  };
}

/**
 * The clock of one drawing. It starts from what the last drawing of the same `name` had painted,
 * so a step that interrupts another goes on from where that one was.
 * @param {{memory: Record<string, any>, signal: AbortSignal, theme: {accent: string}}} input
 * @param {string} name
 */
export function animate({ memory, signal, theme }, name) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** @type {Mover[] | null} */
  const before = (!isStill && memory.painted?.name === name && memory.painted.marks) || null;
  const began = performance.now();
  let progress = before ? 0 : 1;
  /** @type {{marks: Mover[], at: (t: number) => Mover[]} | null} */
  let goal = null;
  return {
    /** What to paint now, on the way to `marks`. @type {(marks: Mover[], width: number) => Mover[]} */
    toward(marks, width) {
      let now = marks;
      if (before && progress < 1) {
        const wave = { width, colour: theme.accent };
        if (goal?.marks !== marks) goal = { marks, at: transition(before, marks, wave) };
        now = goal.at(progress);
      }
      memory.painted = { name, marks: now };
      return now;
    },
    /** @param {import("../drawing/stage.js").Stage} stage */
    run(stage) {
      function frame() {
        if (signal.aborted) return;
        if (before) progress = Math.min((performance.now() - began) / DURATION, 1);
        stage.draw();
        stage.canvas.ariaBusy = String(progress < 1);
        if (progress < 1) requestAnimationFrame(frame);
      }
      frame();
    },
  };
}
