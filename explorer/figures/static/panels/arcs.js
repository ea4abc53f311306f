/** The home page: one head's attention as arcs over a sentence, and the next-word guesses. */

import { el, fromMarkup, word } from "../dom.js";
import { headOf, weightRows, weightTip } from "../drawing/attention.js";
import { inside, label } from "../drawing/marks.js";
import { Stage } from "../drawing/stage.js";
import { flow, guessBars } from "../drawing/tokens.js";
import { clamp, percent, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{tokens: string[], heading: string, weights: Float32Array, mask: Float32Array,
 *   notices: string[], predictions: import("../drawing/tokens.js").Prediction[]}} Data
 */

export const speaks = true;

const SHARE_OF_ROOM = 0.45; // The rest shows what the home page offers below its picture.

/**
 * @param {import("../drawing/attention.js").Head} head
 * @param {number} query
 * @param {{width: number, height: number}} room
 * @param {import("../drawing/theme.js").Theme} theme
 * @returns {import("../drawing/stage.js").Scene}
 */
function layout(head, query, { width, height }, theme) {
  const { rem } = theme;
  /** @param {number} size */
  const set = (size) => flow(head.keys, { width, size, pitch: 3.6 * size }, theme);
  const sizes = [2, 1.8, 1.6, 1.45, 1.3, 1.15].map((size) => size * rem);
  const size = sizes.find((each) => !set(each).at(-1)?.line) ?? 1.2 * rem;
  const lines = 1 + (set(size).at(-1)?.line ?? 0);
  const sky = lines > 1 ? 4.5 * rem : clamp(SHARE_OF_ROOM * height - 2 * size, 8 * rem, 14 * rem);
  const boxes = set(size).map((box) => ({ ...box, y: box.y + sky }));

  /** @type {(from: number, to: number) => {d: string, x: number, y: number}} */
  function arc(from, to) {
    const [a, b] = [boxes[from], boxes[to]];
    const spread = from === to ? 0.25 * size : 0;
    const [ax, bx] = [a.x + a.w / 2 + spread, b.x + b.w / 2 - spread];
    const [ay, by] = [a.y - 4, b.y - 4];
    if (a.line !== b.line) {
      const [under, middle] = [b.y + b.h + 3, (b.y + b.h + a.y) / 2];
      return {
        d: `M${ax} ${ay}C${ax} ${middle} ${bx} ${middle} ${bx} ${under}`,
        x: (ax + bx) / 2,
        y: middle + rem, // Its label goes on the arc, as the line above is close.
      };
    }
    const most = a.line ? 1.8 * size : sky - 1.8 * rem;
    const rise = Math.max(
      0.7 * size,
      most * Math.min(1, (1.35 * Math.abs(ax - bx)) / width) ** 0.7,
    );
    const top = ay - rise / 0.75;
    return {
      d: `M${ax} ${ay}C${ax} ${top} ${bx} ${top} ${bx} ${by}`,
      x: (ax + bx) / 2,
      y: ay - rise,
    };
  }

  /** @type {Mark[]} */
  const marks = [];
  /** @type {Mark[]} */
  const shares = [];
  for (const key of range(query + 1)) {
    const weight = head.weight(query, key);
    if (weight < 0.005) continue;
    const { d, x, y } = arc(query, key);
    const width = 1 + 0.7 * rem * weight;
    marks.push({ kind: "path", d, stroke: theme.accent, width, alpha: 0.3 + 0.7 * weight ** 0.5 });
    if (weight < 0.1) continue;
    const style = /** @type {const} */ ({ align: "center", bold: true, halo: true });
    shares.push(
      label(x, y - width / 2 - 0.7 * rem, percent(weight), 1.2 * rem, theme.accent, style),
    );
  }
  for (const [key, box] of boxes.entries()) {
    const weight = key <= query ? head.weight(query, key) : 0;
    const [fill, ink] = [theme.weightScale.colour(weight), theme.weightScale.ink(weight)];
    const [alpha, stroke] = [key <= query ? 1 : 0.35, key === query ? theme.query : undefined];
    marks.push({ kind: "rect", ...box, fill, stroke, width: 3, radius: 6, alpha });
    const [x, y] = [box.x + box.w / 2, box.y + box.h / 2 + 1];
    marks.push(label(x, y, box.text, size, ink, { align: "center", alpha }));
  }
  return {
    height: sky + (lines - 1) * 3.6 * size + 1.5 * size + 4,
    marks: [...marks, ...shares],
    hit(x, y) {
      const row = boxes.findIndex((box) => inside(box, x, y));
      return row < 0 ? null : { row, tip: weightTip(head, query, row) };
    },
  };
}

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, height, say } = input;
  const { tokens, predictions } = data;
  const head = headOf({ queries: tokens, keys: tokens }, data.weights, data.mask);
  const query = () => link.index("token", tokens.length);

  const arcs = new Stage(input, {
    name: "Arcs from one token to the tokens that it attends to",
    layout: (width) => layout(head, query(), { width, height }, theme),
    numbers: () => weightRows(head),
    click({ row = 0 }) {
      link.hold({ token: row });
      show();
    },
  });
  const bars = new Stage(input, {
    name: "The model's five likeliest next tokens",
    layout: (width) => guessBars(predictions[query()], width, 2.5 * theme.rem, theme),
    numbers: () => [["next token", "probability"], ...predictions[query()].guesses],
  });
  const title = el("h3");

  function show() {
    title.replaceChildren("What comes after ", word(tokens[query()]), "?");
    say(...fromMarkup(data.notices[query()]));
    arcs.draw();
    bars.draw();
  }

  const left = el(
    "div",
    { class: "stack", style: "flex: 7 1 24rem" },
    el("h3", {}, data.heading),
    arcs.element,
  );
  const right = el("div", { class: "stack", style: "flex: 1 1 15rem" }, title, bars.element);
  root.replaceChildren(el("div", { class: "panels" }, left, right));
  show();
}
