/** One layer, as one token meets it: its stream runs past each part, and gains that part's output. */

import { CENTRED, fit, label, line, snug } from "../../../figures/static/drawing/marks.js";
import { exact, percent } from "../../../figures/static/numbers.js";
import { bare, inkOf, neuronDots, plusSign, tintedBox } from "./model_parts.js";
import { zooming } from "./zooming.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("./zooming.js").Spot} Spot
 * @typedef {[string, number]} Guess
 * @typedef {{kind: string, heads: Guess[], activations: Float32Array | null, guess: Guess,
 *   opens: import("./zooming.js").Settings[]}} Branch
 * @typedef {{token: string, guess: Guess, branches: Branch[], framed: number[]}} Layer
 * @typedef {{box: Box, norm: number[], join: number[], into: number[][],
 *   out: number[][], guess: number[]}} Place `into` and `out` are the wires around the box.
 * @typedef {{start: number[], end: number[], name: number[], guess: number[], places: Place[],
 *   height: number, align: CanvasTextAlign}} Plan
 */

/** @type {Record<string, string>} */
const TITLES = { attention: "Attention", cross: "Attention to the English", mlp: "MLP" };

/** The stream runs along the foot. @type {(count: number, width: number, height: number, rem: number) => Plan} */
function across(count, width, height, rem) {
  const [y, margin] = [height - 4.4 * rem, 5 * rem];
  const each = (width - 1.7 * margin) / count;
  const places = Array.from({ length: count }, (_, at) => {
    const [from, to] = [margin + (at + 0.08) * each, margin + (at + 0.93) * each];
    const box = { x: from + 1.7 * rem, y: 3, w: to - from - 3.2 * rem, h: y - 3.8 * rem };
    const middle = box.y + box.h / 2;
    return {
      box,
      norm: [from, y - 2.2 * rem],
      join: [to, y],
      into: [
        [from, y],
        [from, middle],
        [box.x - 2, middle],
      ],
      out: [
        [box.x + box.w, middle],
        [to, middle],
        [to, y - 1.3 * rem],
      ],
      guess: [to, y + 2.1 * rem],
    };
  });
  const [name, guess] = [
    [0.5 * margin, y - 1.3 * rem],
    [0.8 * margin, y + 2.1 * rem],
  ];
  return { start: [4, y], end: [width - 4, y], name, guess, places, height, align: "center" };
}

/** On a phone it runs down the left. @type {(count: number, width: number, rem: number) => Plan} */
function down(count, width, rem) {
  const [x, each, margin] = [1.5 * rem, 18 * rem, 5 * rem];
  const places = Array.from({ length: count }, (_, at) => {
    const from = margin + at * each;
    const box = { x: 3 * rem, y: from + 1.7 * rem, w: width - 3.2 * rem, h: 11.5 * rem };
    const [middle, to] = [box.x + box.w / 2, box.y + box.h + 1.2 * rem];
    return {
      box,
      norm: [x + 4 * rem, from],
      join: [x, to],
      into: [
        [x, from],
        [middle, from],
        [middle, box.y - 2],
      ],
      out: [
        [middle, box.y + box.h],
        [middle, to],
        [x + 1.3 * rem, to],
      ],
      guess: [x + 1.5 * rem, to + 0.9 * rem],
    };
  });
  const height = margin + count * each;
  const [name, guess] = [
    [x, 0.8 * rem],
    [x + 1.5 * rem, 2 * rem],
  ];
  return {
    start: [x, 1.8 * rem],
    end: [x, height - 4],
    name,
    guess,
    places,
    height,
    align: "left",
  };
}

/** @type {(guess: Guess, place: number[], align: CanvasTextAlign, theme: Theme) => Mark[]} */
function guessAt([token, share], [x, y], align, theme) {
  const { rem } = theme;
  const text = `${fit(bare(token), 4.6 * rem, 1.3 * rem, theme)} ${percent(share)}`;
  return [
    label(x, y, "best guess so far", 0.9 * rem, theme.muted, { align }),
    label(x, y + 1.3 * rem, text, 1.3 * rem, theme.text, { align, bold: true }),
  ];
}

/** A row for each head. @type {(branch: Branch, room: Box, theme: Theme) => {marks: Mark[], spots: Spot[]}} */
function heads({ heads, opens }, room, theme) {
  const pitch = room.h / heads.length;
  const size = Math.min(0.45 * pitch, 1.4 * theme.rem, room.w / 14);
  const spots = heads.map(([token, weight], head) => ({
    ...{ ...room, y: room.y + head * pitch, h: 0.86 * pitch },
    tip: `Head ${head} gives ${token} a weight of ${exact(weight)}`,
    opens: opens[head],
  }));
  const marks = heads.flatMap(([token, weight], head) => {
    const { x, y, w, h } = spots[head];
    const [middle, right] = [y + h / 2 + 1, /** @type {const} */ ({ align: "right" })];
    const name = fit(bare(token), w - 10.2 * size, size, theme);
    return /** @type {Mark[]} */ ([
      { kind: "rect", x, y, w, h, fill: theme.background, stroke: theme.border, radius: 6 },
      { kind: "rect", x, y, w: weight * w, h, fill: theme.accent, radius: 6, alpha: 0.22 },
      label(x + 0.5 * size, middle, `Head ${head} looks at`, 0.85 * size, theme.text),
      label(x + 7.3 * size, middle, name, size, theme.key, { bold: true }),
      label(x + w - 0.4 * size, middle, percent(weight), 0.9 * size, theme.text, right),
    ]);
  });
  return { marks, spots };
}

/** @type {(branch: Branch, place: Place, theme: Theme) => {marks: Mark[], spots: Spot[]}} */
function branchAt(branch, { box, norm, join, into, out }, theme) {
  const { rem } = theme;
  const [ink, title] = [inkOf(branch.kind, theme), TITLES[branch.kind]];
  const room = {
    x: box.x + 0.7 * rem,
    y: box.y + 2.8 * rem,
    w: box.w - 1.4 * rem,
    h: box.h - 3.3 * rem,
  };
  const tip = "A dot for each neuron. The larger, the harder it fires.";
  const contents = branch.activations
    ? {
        ...neuronDots(branch.activations, room, theme),
        spots: [{ ...box, tip, opens: branch.opens[0] }],
      }
    : heads(branch, room, theme);
  const normBox = { x: norm[0] - 1.8 * rem, y: norm[1] - 0.9 * rem, w: 3.6 * rem, h: 1.8 * rem };
  const size = snug([title], room.w, 1.5 * rem, theme);
  /** @type {Mark[]} */
  const marks = [
    { kind: "path", d: line(into, 0.6 * rem), stroke: theme.query, width: 2.5 },
    { kind: "path", d: line(out, 0.6 * rem), stroke: ink, width: 3.5 },
    ...tintedBox(box, ink, theme),
    label(box.x + box.w / 2, box.y + 1.5 * rem, title, size, ink, { ...CENTRED, bold: true }),
    ...contents.marks,
    ...tintedBox(normBox, theme.muted, theme),
    label(norm[0], norm[1] + 1, "norm", rem, theme.text, CENTRED),
    ...plusSign(join[0], join[1], 1.1 * rem, ink, theme),
  ];
  const aboutNorm = "Norm brings a copy of the vector to a standard size.";
  return { marks, spots: [...contents.spots, { ...normBox, tip: aboutNorm }] };
}

/** @type {import("./zooming.js").Arrange<Layer>} */
function arrange({ token, guess, branches, framed }, { width, height }, theme) {
  const { rem } = theme;
  const count = branches.length;
  const plan =
    width < 19 * count * rem ? down(count, width, rem) : across(count, width, height, rem);
  const drawn = branches.map((branch, at) => branchAt(branch, plan.places[at], theme));
  const d = line([plan.start, plan.end], rem);
  const { x, y, w, h } = drawn[framed[0]].spots[framed[1]];
  const name = fit(bare(token), (plan.align === "left" ? 2.8 : 4) * rem, 1.3 * rem, theme);
  return {
    height: plan.height,
    marks: [
      { kind: "path", d, stroke: theme.query, width: 6 },
      label(plan.name[0], plan.name[1], name, 1.3 * rem, theme.query, { ...CENTRED, bold: true }),
      ...drawn.flatMap(({ marks }) => marks),
      { kind: "rect", x, y, w, h, stroke: theme.query, width: 3, radius: 8 },
      ...guessAt(guess, plan.guess, plan.align, theme),
      ...branches.flatMap((each, at) =>
        guessAt(each.guess, plan.places[at].guess, plan.align, theme),
      ),
    ],
    spots: drawn.flatMap(({ spots }) => spots),
    focus: { x, y, w, h },
  };
}

export const draw = zooming({ depth: 1, name: "One layer's parts", arrange });
