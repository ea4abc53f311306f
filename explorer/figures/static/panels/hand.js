/** Attention by hand: drag a query among three keys. A toy, small enough to check on paper. */

import { el } from "../dom.js";
import { Stage } from "../drawing/stage.js";
import { clamp, fixed, range } from "../numbers.js";
import * as plane from "../panels/plane.js";
import * as table from "../panels/table.js";

/**
 * @typedef {{scores: number[], scaled: number[], weights: number[], output: number[]}} Worked
 * @typedef {{names: string[], reach: number, query: number[], keys: number[], values: number[],
 *   worked: Worked}} Data
 */

export const speaks = true;

const PARAMS = /** @type {const} */ (["query", "keys", "values"]);
const TITLE_REM = 1.55;

/** The twin of `analysis/by_hand.py`, so that dragging need not wait for the server.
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

/** As `safe.percent` writes it. No weight of a softmax is quite 0 or 1. @param {number} weight */
function share(weight) {
  if (weight <= 0.005) return "under 1%";
  return weight >= 0.995 ? "over 99%" : `${Math.round(100 * weight)}%`;
}

/** With a power of ten, if it is very large or very small. @param {number} value */
function power(value) {
  if (value >= 0.01 && value < 1e6) return fixed(value, value < 1000 ? 2 : 0);
  const [digits, exponent] = value.toExponential(1).replace("+", "").split("e");
  const raised = [...exponent].map((c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)]));
  return `${digits} × 10${raised.join("")}`;
}

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say } = input;
  const { names, reach } = data;
  const height = Math.min(input.height - TITLE_REM * theme.rem, innerWidth);
  /** @param {string} param */
  const points = (param) => {
    const flat = link.numbers(param);
    return range(flat.length / 2).map((i) => flat.slice(2 * i, 2 * i + 2));
  };
  const moved = () => PARAMS.some((param) => `${link.numbers(param)}` !== `${data[param]}`);
  const result = () =>
    moved() ? attend(points("query")[0], points("keys"), points("values")) : data.worked;
  /** @param {number[]} point */
  const pair = (point) =>
    `(${point.map((n) => fixed(n, Number.isInteger(2 * n) ? 1 : 2)).join(", ")})`;
  /** @type {(xy: number[][], labels: string[], colour: string) => import("../panels/plane.js").Dots} */
  const dots = (xy, labels, colour) => ({
    xy: xy.flat(),
    labels,
    colour,
    strong: true,
    hollow: false,
  });
  /** @type {(from: number[], to: number[][], colour: string, faint?: boolean) => import("../panels/plane.js").Arrows} */
  const arrows = (from, to, colour, faint = false) => ({
    ends: to.flatMap((end) => [...from, ...end]),
    colour,
    faint,
    head: !faint,
    dashed: faint,
  });
  const sheet = { bounds: [-reach, -reach, reach, reach], equal: true, grid: true, axes: [] };
  const asking = () => ({
    ...sheet,
    dots: [
      dots(points("query"), ["query"], "query"),
      dots(
        points("keys"),
        names.map((n) => `key ${n}`),
        "key",
      ),
    ],
    arrows: [arrows([0, 0], points("keys"), "key"), arrows([0, 0], points("query"), "query")],
  });
  const mixing = () => ({
    ...sheet,
    dots: [
      dots([result().output], ["output"], "accent"),
      dots(
        points("values"),
        names.map((n) => `value ${n}`),
        "value",
      ),
    ],
    arrows: [arrows(result().output, points("values"), "value", true)],
  });
  function working() {
    const { scores, scaled, weights, output } = result();
    /** @type {(name: string, cells: string[]) => string[]} */
    const row = (name, cells) => [name, ...cells];
    const rows = [
      row("key", points("keys").map(pair)),
      row(
        "query · key",
        scores.map((score) => fixed(score)),
      ),
      row(
        "÷ √2",
        scaled.map((score) => fixed(score)),
      ),
      row("exp", scaled.map(Math.exp).map(power)),
      row(
        "÷ sum = weight",
        weights.map((weight) => fixed(weight, 3)),
      ),
      row("value", points("values").map(pair)),
      row("output", [pair(output), "", ""]),
    ];
    return {
      headings: [`query ${pair(points("query")[0])}`, ...names],
      rows,
      lit: [4, 6],
      greyed: [],
    };
  }

  /** @type {(name: string, picture: () => import("../panels/plane.js").Plane, params: string[]) => Stage} */
  function draggable(name, picture, params) {
    const stage = new Stage(input, {
      name: `${name}. Drag a point, or reach it with the arrow keys and move it with Shift and the arrow keys`,
      layout: (width) => plane.layout(picture(), { width, height }, theme),
      numbers: () => plane.numbers(picture()),
    });
    /** @type {{param: string, row: number} | null} */
    let held = null;
    /** @type {(place: [number, number]) => {param: string, row: number}} */
    const grasp = (place) => {
      const { row = 0, column = 0 } = stage.scene.hit?.(...place) ?? {};
      return { param: params[column], row };
    };
    const frame = () => plane.frame(picture(), { width: stage.width, height }, theme.rem);
    /** @type {(point: {param: string, row: number}, to: number[]) => number[]} */
    function move({ param, row }, to) {
      const all = points(param);
      all[row] = to.map((n) => clamp(Math.round(2 * n) / 2, -reach, reach));
      link.hold({ [param]: all.flat().join(",") });
      show();
      return all[row];
    }
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => {
      held = grasp(stage.locate(event));
      canvas.setPointerCapture(event.pointerId);
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      canvas.addEventListener(type, (event) => {
        if (held?.param) move(held, frame().from(...stage.locate(event)));
      });
    }
    canvas.addEventListener("lostpointercapture", () => {
      held = null;
    });
    stage.element.addEventListener(
      "keydown",
      (event) => {
        const point = grasp(stage.cursor ?? [0, 0]);
        const step = {
          ArrowLeft: [-1, 0],
          ArrowRight: [1, 0],
          ArrowUp: [0, 1],
          ArrowDown: [0, -1],
        }[event.key];
        if (!(event.shiftKey && step && point.param)) return;
        event.preventDefault();
        event.stopPropagation();
        const [x, y] = move(
          point,
          points(point.param)[point.row].map((n, i) => n + step[i] / 2),
        );
        stage.cursor = /** @type {[number, number]} */ (frame().to(x, y));
      },
      { capture: true },
    );
    stage.element.classList.add("dragging");
    return stage;
  }

  const stages = [
    draggable("The query and the keys", asking, ["query", "keys"]),
    new Stage(input, {
      name: "The arithmetic",
      layout: (width) => table.layout(working(), { width, height }, theme),
      numbers: () => table.numbers(working()),
    }),
    draggable("The values and their weighted sum", mixing, ["", "values"]),
  ];

  function show() {
    const { weights, output } = result();
    const shares = names.map((name, i) => `${share(weights[i])} to ${name}`).join(", ");
    say(
      `The query gives ${shares}. The output, ${pair(output)}, is the values mixed in those shares, `,
      "so it never leaves their triangle.",
    );
    for (const stage of stages) stage.draw();
  }

  const titles = [
    "1. Drag the query, or a key",
    "2. Scores become weights",
    "3. The weights mix the values",
  ];
  const panels = stages.map((stage, i) =>
    el(
      "div",
      { class: "stack", style: `flex: 1 1 ${i === 1 ? 21 : 17}rem` },
      el("h3", {}, titles[i]),
      stage.element,
    ),
  );
  root.replaceChildren(el("div", { class: "panels" }, ...panels));
  show();
}
