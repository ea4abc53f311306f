/** Two arrows to drag, beside their dot product, lengths and cosine. */

import { el } from "../../../figures/static/dom.js";
import { Labels } from "../../../figures/static/drawing/labels.js";
import { label } from "../../../figures/static/drawing/marks.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { clamp, exact, fixed, range } from "../../../figures/static/numbers.js";
import { arrowsWithAngle, emsOf, gauge, writeRuns } from "./cosine.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("../../../figures/static/drawing/stage.js").Scene} Scene
 * @typedef {import("./cosine.js").Run} Run
 * @typedef {{arrows: number[], reach: number, sentences: Record<string, string>,
 *   colours: string[]}} Data
 * @typedef {ReturnType<typeof workOut>} Worked
 * @typedef {ReturnType<typeof sheetOf>} Sheet
 */

export const speaks = true;

const NAMES = ["a", "b"];
const ROUNDING = 1e-9;
const SNAP = 0.5;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The twin of `work_out_cosine`, so that dragging need not wait for the server.
 * @param {number[][]} arrows */
function workOut(arrows) {
  const [a, b] = arrows;
  const dot = a[0] * b[0] + a[1] * b[1];
  const lengths = arrows.map(([x, y]) => Math.sqrt(x * x + y * y));
  const both = lengths[0] * lengths[1];
  return { arrows, dot, lengths, cosine: both ? clamp(dot / both, -1, 1) : null };
}

/** The twin of `how_they_lie`. @param {number | null} cosine */
function howTheyLie(cosine) {
  if (cosine === null) return "none";
  if (Math.abs(cosine) < ROUNDING) return "square";
  if (Math.abs(cosine) > 1 - ROUNDING) return cosine > 0 ? "same" : "opposite";
  return cosine > 0 ? "toward" : "away";
}

/** With no more decimals than it needs. @param {number} value */
const plain = (value) => fixed(value, 4).replace(/\.?0+$/, "");

/** @param {number[]} arrow */
const pair = (arrow) => `(${arrow.map(plain).join(", ")})`;

/** Squared paper in a box. @param {number} width @param {number} offered @param {number} reach */
function sheetOf(width, offered, reach) {
  const height = Math.min(offered, width);
  const unit = height / (2 * reach + 1.2);
  /** @param {number[]} point */
  const to = ([x, y]) => [width / 2 + x * unit, height / 2 - y * unit];
  /** @param {number[]} place */
  const from = ([x, y]) => [(x - width / 2) / unit, (height / 2 - y) / unit];
  return { width, height, reach, to, from };
}

/** @type {(worked: Worked, sheet: Sheet, inks: string[], theme: Theme) => Scene} */
function paper({ arrows }, sheet, inks, theme) {
  const { reach, to } = sheet;
  const { rem, muted } = theme;
  const [origin, tips] = [to([0, 0]), arrows.map(to)];
  const [[left, top], [right, bottom]] = [to([-reach, reach]), to([reach, -reach])];
  /** @param {number} n */
  const cross = (n) => `M${to([n, 0])[0]} ${top}V${bottom}M${left} ${to([0, n])[1]}H${right}`;
  const wholes = range(2 * reach + 1).map((i) => i - reach);
  /** @type {Mark[]} */
  const marks = [
    { kind: "path", d: wholes.map(cross).join(""), stroke: muted, width: 1, alpha: 0.25 },
    { kind: "path", d: cross(0), stroke: muted, width: 1.5 },
  ];
  for (const n of wholes.filter((each) => each && each % 2 === 0)) {
    const [x, y] = to([n, n]);
    marks.push(label(x, origin[1] + rem, plain(n), rem, muted, { align: "center", halo: true }));
    marks.push(label(origin[0] - 6, y, plain(n), rem, muted, { align: "right", halo: true }));
  }
  const labels = new Labels(sheet, theme);
  for (const [i, tip] of tips.entries()) {
    marks.push({ kind: "dots", xy: tip, radius: 1.2 * rem, fill: inks[i], alpha: 0.2 });
    labels.avoid(tip, 0.9 * rem);
  }
  marks.push(...arrowsWithAngle(origin, tips, inks, labels));
  for (const [i, [x, y]] of arrows.entries()) {
    const text = `${NAMES[i]} = ${pair(arrows[i])}`;
    const style = { text, size: 1.5 * rem, ink: inks[i], bold: true, radius: 1.1 * rem };
    labels.write(tips[i], { ...style, side: Math.atan2(-y, x) });
  }
  return { height: sheet.height, marks: [...marks, ...labels.marks] };
}

/** Each heading, with its lines of arithmetic.
 * @type {(worked: Worked, inks: string[], theme: Theme) => [string, Run[][]][]} */
function sums({ arrows, dot, lengths, cosine }, inks, theme) {
  /** @type {(i: number, axis: number) => Run} */
  const term = (i, axis) => {
    const value = arrows[i][axis];
    return [value < 0 ? `(${plain(value)})` : plain(value), inks[i]];
  };
  /** @type {(i: number) => Run} */
  const length = (i) => [fixed(lengths[i]), inks[i]];
  /** @type {(i: number) => Run[]} */
  const root = (i) => [["√("], term(i, 0), ["² + "], term(i, 1), ["²) = "], length(i)];
  /** @type {Run[]} */
  const products = [term(0, 0), [" × "], term(1, 0), [" + "], term(0, 1), [" × "], term(1, 1)];
  /** @type {Run[]} */
  const quotient = [[`${plain(dot)} ÷ (`], length(0), [" × "], length(1), [") = "]];
  return [
    ["Dot product: multiply in pairs, and add", [[...products, [" = "], [plain(dot), theme.text]]]],
    ["Lengths: square, add, and take the root", [root(0), root(1)]],
    [
      "Cosine: the dot product ÷ both lengths",
      [[...quotient, [cosine === null ? "undefined" : fixed(cosine), theme.text]]],
    ],
  ];
}

/** @type {(worked: Worked, room: {width: number, height: number}, inks: string[], theme: Theme) => Scene} */
function arithmetic(worked, { width, height: offered }, inks, theme) {
  const height = Math.min(offered, width);
  const unit = height / 14; // The height of a heading. A line of arithmetic is one and a half.
  const small = Math.min(0.66 * unit, width / 19);
  /** @type {Mark[]} */
  const marks = [];
  let y = 0;
  for (const [heading, lines] of sums(worked, inks, theme)) {
    marks.push(label(0, y + unit / 2, heading, small, theme.muted));
    y += unit;
    for (const runs of lines) {
      const size = Math.min(1.15 * unit, width / emsOf(runs, theme));
      marks.push(...writeRuns(runs, 0, y + 0.75 * unit, size, theme));
      y += 1.5 * unit;
    }
    y += 0.9 * unit;
  }
  marks.push(...gauge(worked.cosine, { y: height - 3.4 * small, width, size: small }, theme));
  const tip = `dot product ${exact(worked.dot)}\nlengths ${worked.lengths.map(exact).join(" and ")}`;
  const cosine = worked.cosine === null ? "" : `\ncosine ${exact(worked.cosine)}`;
  return { height, marks, hit: () => ({ tip: tip + cosine }) };
}

/**
 * A button that lies over an arrow's tip. Only it takes a touch, so the page still scrolls.
 * @param {(event: PointerEvent) => void} drag
 * @param {(step: number[]) => void} nudge
 */
function handle(drag, nudge) {
  const style =
    "position: absolute; width: 3rem; height: 3rem; padding: 0; border: 0; border-radius: 50%;" +
    "background: none; translate: -50% -50%; touch-action: none; cursor: grab";
  const button = el("button", { type: "button", role: "slider", style });
  button.addEventListener("pointerdown", (event) => button.setPointerCapture(event.pointerId));
  button.addEventListener("pointermove", (event) => {
    if (button.hasPointerCapture(event.pointerId)) drag(event);
  });
  // After a drag, the arrow keys belong to the page again.
  button.addEventListener("pointerup", () => button.blur());
  button.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    event.stopPropagation();
    nudge(STEPS[event.key]);
  });
  return button;
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, height, say } = input;
  const inks = data.colours.map(theme.colour);
  const arrows = () => [0, 2].map((at) => link.numbers("arrows").slice(at, at + 2));
  const sheet = () => sheetOf(plane.width, height, data.reach);

  const handles = NAMES.map((_, i) =>
    handle(
      (event) => move(i, sheet().from(plane.locate(event))),
      ([dx, dy]) => move(i, [arrows()[i][0] + SNAP * dx, arrows()[i][1] + SNAP * dy]),
    ),
  );
  /** @type {Stage} */
  const plane = new Stage(input, {
    name: "Two arrows on squared paper",
    layout() {
      for (const [i, arrow] of arrows().entries()) {
        const [x, y] = sheet().to(arrow);
        Object.assign(handles[i].style, { left: `${x}px`, top: `${y}px` });
        handles[i].ariaLabel = `The tip of ${NAMES[i]}`;
        Object.assign(handles[i], { ariaValueNow: arrow[0], ariaValueText: pair(arrow) });
      }
      return paper(workOut(arrows()), sheet(), inks, theme);
    },
  });
  const working = new Stage(input, {
    name: "The dot product, the lengths and the cosine, worked out",
    layout: (width) => arithmetic(workOut(arrows()), { width, height }, inks, theme),
  });

  /** @param {number} i @param {number[]} point */
  function move(i, point) {
    const moved = arrows();
    moved[i] = point.map((n) => clamp(SNAP * Math.round(n / SNAP), -data.reach, data.reach));
    link.hold({ arrows: moved.flat().join(",") });
    show();
  }

  function show() {
    const { dot, cosine } = workOut(arrows());
    const sentence = data.sentences[howTheyLie(cosine)];
    say(sentence.replace("{dot}", plain(dot)).replace("{cosine}", fixed(cosine ?? 0)));
    plane.draw();
    working.draw();
  }

  input.setLive(() => ({ ...workOut(arrows()), arrows: arrows().flat() }));
  plane.canvas.tabIndex = -1; // Its handles take the focus.
  plane.element.append(...handles);
  plane.element.style.flex = working.element.style.flex = "1 1 20rem";
  root.replaceChildren(el("div", { class: "panels" }, plane.element, working.element));
  show();
}
