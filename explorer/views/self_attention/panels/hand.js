/** Attention by hand: drag a query among three keys. A toy, small enough to check on paper. */

import { advice, el } from "../../../figures/static/dom.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { clamp, exact, fixed, percentInWords, range } from "../../../figures/static/numbers.js";
import * as plane from "../../../figures/static/panels/plane.js";
import * as table from "../../../figures/static/panels/table.js";

/**
 * @typedef {{scores: number[], scaled: number[], weights: number[], output: number[]}} Worked
 * @typedef {{names: string[], reach: number, query: number[], keys: number[], values: number[],
 *   worked: Worked}} Data
 * @typedef {{names: string[], query: number[], keys: number[][], values: number[][]} & Worked} State
 * @typedef {import("../../../figures/static/panels/plane.js").Plane} Plane
 * @typedef {import("../../../figures/static/slots.js").PanelInput<Data>} Input
 * @typedef {(place: [number, number]) =>
 *   {at: number[], move: (to: number[]) => number[]} | null} Grasp Takes hold of the point there.
 */

export const speaks = true;

const PARAMS = /** @type {const} */ (["query", "keys", "values"]);
const TITLE_REM = 1.7;
const TITLES = [
  "1. A query meets keys",
  "2. Scores become weights",
  "3. The weights mix the values",
];
/** @type {Record<string, number[]>} */
const NUDGES = {
  ArrowLeft: [-0.5, 0],
  ArrowRight: [0.5, 0],
  ArrowUp: [0, 0.5],
  ArrowDown: [0, -0.5],
};

/** The twin of `views/self_attention/analysis/by_hand.py`, so that dragging need not wait for the server.
 * @type {(query: number[], keys: number[][], values: number[][]) => Worked} */
function attend(query, keys, values) {
  const scores = keys.map(([x, y]) => query[0] * x + query[1] * y);
  const scaled = scores.map((score) => score / Math.SQRT2);
  const powers = scaled.map(Math.exp);
  const total = powers.reduce((a, b) => a + b);
  const weights = powers.map((each) => each / total);
  const output = [0, 1].map((i) => weights.reduce((sum, w, j) => sum + w * values[j][i], 0));
  return { scores, scaled, weights, output };
}

/** No weight of a softmax is quite 0 or 1. @param {number} weight */
const share = (weight) => percentInWords(clamp(weight, 0.001, 0.999));

/** With a power of ten, if it is very large or very small. @param {number} value */
function power(value) {
  if (value >= 0.01 && value < 1e6) return fixed(value, value < 1000 ? 2 : 0);
  const [digits, exponent] = value.toExponential(1).replace("+", "").split("e");
  const raised = [...exponent].map((c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)]));
  return `${digits} × 10${raised.join("")}`;
}

/** @type {(link: Input["link"], param: string) => number[][]} */
function pointsOf(link, param) {
  const flat = link.numbers(param);
  return range(flat.length / 2).map((i) => flat.slice(2 * i, 2 * i + 2));
}

/** @type {(input: Input) => State} */
function stateOf({ data, link }) {
  const [[query], keys, values] = PARAMS.map((param) => pointsOf(link, param));
  const isMoved = PARAMS.some((param) => `${link.numbers(param)}` !== `${data[param]}`);
  const worked = isMoved ? attend(query, keys, values) : data.worked;
  return { names: data.names, query, keys, values, ...worked };
}

/** @param {number[]} point */
const pair = (point) =>
  `(${point.map((n) => fixed(n, Number.isInteger(2 * n) ? 1 : 2)).join(", ")})`;

/** @type {(xy: number[][], labels: string[], colour: string) => import("../../../figures/static/panels/plane.js").Dots} */
const dots = (xy, labels, colour) => ({
  xy: xy.flat(),
  labels,
  colour,
  strong: true,
  hollow: false,
});

/** @type {(lines: number[][][], colour: string, style?: object) => import("../../../figures/static/panels/plane.js").Arrows} */
const arrows = (lines, colour, style) => ({
  ends: lines.flat(2),
  colour,
  head: true,
  faint: false,
  dashed: false,
  ...style,
});

/** @param {number} reach */
const sheet = (reach) => ({
  bounds: [-reach, -reach, reach, reach],
  equal: true,
  grid: true,
  axes: [],
});

/** @type {(state: State, reach: number) => Plane} */
function asking({ names, query, keys }, reach) {
  return {
    ...sheet(reach),
    dots: [
      dots([query], ["query"], "query"),
      dots(
        keys,
        names.map((name) => `key ${name}`),
        "key",
      ),
    ],
    arrows: [
      arrows(
        keys.map((key) => [[0, 0], key]),
        "key",
      ),
      arrows([[[0, 0], query]], "query"),
    ],
  };
}

/** @type {(state: State, reach: number) => Plane} */
function mixing({ names, values, weights, output }, reach) {
  const labels = names.map((name, i) => `value ${name}, ${share(weights[i])}`);
  const triangle = values.map((value, i) => [value, values[(i + 1) % values.length]]);
  return {
    ...sheet(reach),
    dots: [dots([output], ["output"], "accent"), dots(values, labels, "value")],
    arrows: [
      arrows(triangle, "value", { head: false, faint: true }),
      arrows(
        values.map((value) => [output, value]),
        "accent",
        { head: false, dashed: true },
      ),
    ],
  };
}

/** @type {(state: State) => import("../../../figures/static/panels/table.js").Table} */
function working({ names, query, keys, values, scores, scaled, weights, output }) {
  /** @param {number[]} point */
  const short = (point) => `(${point.map(exact).join(", ")})`;
  const rows = [
    ["key", ...keys.map(short)],
    ["query · key", ...scores.map((score) => fixed(score))],
    ["÷ √2", ...scaled.map((score) => fixed(score))],
    ["e to that", ...scaled.map(Math.exp).map(power)],
    ["÷ sum = weight", ...weights.map((weight) => fixed(weight, 3))],
    ["value", ...values.map(short)],
    ["output", pair(output), "", ""],
  ];
  return { headings: [`query ${short(query)}`, ...names], rows, lit: [4, 6], greyed: [] };
}

/** A plane whose points can be moved. `params` has the parameter of each group of dots.
 * @param {Input} input
 * @param {{name: string, picture: typeof asking, params: string[], height: number,
 *   moved: () => void}} options */
function draggable(input, { name, picture, params, height, moved }) {
  const { data, link, theme } = input;
  /** The plane shows a little more than its points need, and holds still while one is dragged. */
  const neededReach = () => {
    const coordinates = params.flatMap((param) => (param ? link.numbers(param) : []));
    return clamp(Math.max(...coordinates.map(Math.abs)) + 0.5, 2.5, data.reach);
  };
  let reach = neededReach();
  const current = () => picture(stateOf(input), reach);
  const stage = new Stage(input, {
    name: `${name}. Drag a point, or reach it with the arrow keys and move it with Shift and the arrow keys`,
    layout: (width) => plane.layout(current(), { width, height }, theme),
  });
  const frame = () => plane.frame(current(), { width: stage.width, height }, theme.rem);
  /** @type {Grasp} */
  const grasp = (place) => {
    const { row = 0, column = 0 } = stage.scene.hit?.(...place) ?? {};
    if (!params[column]) return null;
    const all = pointsOf(link, params[column]);
    return {
      at: all[row],
      move(to) {
        all[row] = to.map((n) => clamp(Math.round(2 * n) / 2, -data.reach, data.reach));
        link.hold({ [params[column]]: all.flat().join(",") });
        moved();
        return all[row];
      },
    };
  };
  listen(stage, grasp, frame, () => {
    reach = neededReach();
    stage.draw();
  });
  return stage;
}

/**
 * @type {(stage: Stage, grasp: Grasp, frame: () => ReturnType<typeof plane.frame>, released: () => void) => void}
 */
function listen(stage, grasp, frame, released) {
  const { canvas, element } = stage;
  /** @type {ReturnType<Grasp>} */
  let held = null;
  /** @param {PointerEvent} event */
  const drag = (event) => held?.move(frame().from(...stage.locate(event)));
  canvas.addEventListener("pointerdown", (event) => {
    held = grasp(stage.locate(event));
    canvas.setPointerCapture(event.pointerId);
    drag(event);
  });
  canvas.addEventListener("pointermove", drag);
  canvas.addEventListener("lostpointercapture", () => {
    held = null;
    released();
  });
  /** @param {KeyboardEvent} event */
  function nudge(event) {
    const [point, step] = [grasp(stage.cursor ?? [0, 0]), NUDGES[event.key]];
    if (!(event.shiftKey && step && point)) return;
    event.preventDefault();
    event.stopPropagation();
    const [x, y] = point.move(point.at.map((n, i) => n + step[i]));
    released();
    stage.cursor = /** @type {[number, number]} */ (frame().to(x, y));
  }
  element.addEventListener("keydown", nudge, { capture: true });
  element.classList.add("dragging");
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { theme, say } = input;
  const height = Math.min(input.height - TITLE_REM * theme.rem, innerWidth);
  const common = { height, moved: show };
  const stages = [
    draggable(input, {
      ...common,
      name: "The query and the keys",
      picture: asking,
      params: ["query", "keys"],
    }),
    new Stage(input, {
      name: "The arithmetic",
      layout: (width) => table.layout(working(stateOf(input)), { width, height }, theme),
    }),
    draggable(input, {
      ...common,
      name: "The values and their weighted sum",
      picture: mixing,
      params: ["", "values"],
    }),
  ];

  function show() {
    const { names, weights, output } = stateOf(input);
    const shares = names.map((name, i) => `${share(weights[i])} to ${name}`).join(", ");
    say(
      `The query gives ${shares}. The output, ${pair(output)}, is the values mixed in those shares, `,
      "so it never leaves their triangle.",
    );
    for (const stage of stages) stage.draw();
  }

  input.setLive(() => {
    const state = stateOf(input);
    return { ...state, keys: state.keys.flat(), values: state.values.flat() };
  });
  const panels = stages.map((stage, i) =>
    el(
      "div",
      { class: "stack", style: `flex: 1 1 ${i === 1 ? 21 : 17}rem` },
      el("h3", {}, TITLES[i], i === 0 ? advice(". Drag any") : ""),
      stage.element,
    ),
  );
  root.replaceChildren(el("div", { class: "panels" }, ...panels));
  show();
}
