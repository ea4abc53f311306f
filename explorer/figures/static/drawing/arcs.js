/** One token's attention as arcs over its sentence. On a phone the sentence runs down the page. */

import { clamp, percent, range } from "../numbers.js";
import { weightTip } from "./attention.js";
import { CENTRED, inside, label, measure, overlap } from "./marks.js";
import { flow, REST } from "./tokens.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./theme.js").Theme} Theme
 * @typedef {import("./marks.js").Box & {text: string, line: number}} TokenBox
 * @typedef {{width: number, height: number}} Room
 * @typedef {{d: string, x: number, y: number}} Curve Its label goes at x, y.
 * @typedef {{weight: number, x: number, y: number, key: TokenBox}} Share
 * @typedef {{boxes: TokenBox[], size: number, height: number,
 *   curve: (from: TokenBox, to: TokenBox) => Curve}} Setting
 */

const SIZES_REM = [2.4, 2.2, 2, 1.8, 1.6, 1.45, 1.3, 1.15, 1];
const LEAST_DRAWN = 0.005;
const LEAST_LABELLED = 0.1;

/** The sentence on one line under a tall sky, or else wrapped, with room between its lines. Two
 * lines are better than three, where an arc must cross the words of the one between.
 * @type {(tokens: string[], room: Room, theme: Theme) => Setting} */
function across(tokens, { width, height }, theme) {
  const sizes = SIZES_REM.map((size) => size * theme.rem);
  /** @param {number} size */
  const set = (size) => flow(tokens, { width, size, pitch: 0 }, theme);
  /** @param {number} size */
  const linesAt = (size) => 1 + (set(size).at(-1)?.line ?? 0);
  const size =
    sizes.find((each) => each > theme.rem && linesAt(each) === 1 && 5 * each <= height) ??
    sizes.find((each) => each <= 1.8 * theme.rem && linesAt(each) === 2 && 9 * each <= height) ??
    sizes.find((each) => each <= 1.15 * theme.rem && linesAt(each) <= 2) ??
    1.15 * theme.rem;
  const pitch = Math.max((height - 3) / linesAt(size), 3.2 * size);
  const sky = pitch - 1.5 * size;
  const boxes = set(size).map((box) => ({ ...box, y: box.line * pitch + sky }));

  /** @type {Setting["curve"]} */
  function curve(a, b) {
    const spread = a === b ? 0.25 * size : 0;
    const [ax, bx] = [a.x + a.w / 2 + spread, b.x + b.w / 2 - spread];
    const x = (ax + bx) / 2;
    if (a.line !== b.line) {
      const [ay, by] = a.line > b.line ? [a.y - 4, b.y + b.h + 4] : [a.y + a.h + 4, b.y - 4];
      const middle = (ay + by) / 2;
      const d = `M${ax} ${ay}C${ax} ${middle} ${bx} ${middle} ${bx} ${by}`;
      return { d, x: bx, y: by + Math.sign(ay - by) * 0.9 * size };
    }
    const span = Math.abs(ax - bx) / Math.max(...boxes.map((box) => box.x));
    const rise = Math.max(0.7 * size, (sky - 1.5 * size) * Math.min(1, 1.1 * span) ** 0.55);
    const [y, top] = [a.y - 4, a.y - 4 - rise / 0.75];
    return { d: `M${ax} ${y}C${ax} ${top} ${bx} ${top} ${bx} ${y}`, x, y: y - rise - 0.8 * size };
  }
  return { boxes, size, curve, height: Math.round(linesAt(size) * pitch + 3) };
}

/** A token on each line, with the arcs swinging out to the right.
 * @type {(tokens: string[], room: Room, theme: Theme) => Setting} */
function down(tokens, { width, height }, theme) {
  const { rem } = theme;
  /** @param {string} token */
  const lines = (token) => (token === REST ? 0.3 : 1);
  const total = tokens.reduce((sum, token) => sum + lines(token), 0);
  const pitch = clamp((0.8 * height) / total, 1.5 * rem, 2.4 * rem);
  const size = 0.62 * pitch;
  const texts = flow(tokens, { width: 0.45 * width, size, pitch }, theme).map((box) => box.text);
  const w = Math.max(...texts.map((text) => measure(text, size, theme))) + size;
  let bottom = 2;
  const boxes = texts.map((text, line) => {
    const h = lines(tokens[line]) * pitch;
    bottom += h;
    return { x: 2, y: bottom - h, w, h: h - 3, text, line };
  });

  /** @type {Setting["curve"]} */
  function curve(a, b) {
    const spread = a === b ? 0.25 * size : 0;
    const [ay, by] = [a.y + a.h / 2 + spread, b.y + b.h / 2 - spread];
    const span = Math.abs(ay - by) / bottom;
    const swing = Math.max(size, (width - w - 3.2 * size) * Math.min(1, 1.1 * span) ** 0.8);
    const [x, far] = [w + 7, w + 7 + swing / 0.75];
    const d = `M${x} ${ay}C${far} ${ay} ${far} ${by} ${x} ${by}`;
    return { d, x: x + swing + 1.5 * size, y: (ay + by) / 2 };
  }
  return { boxes, size, curve, height: Math.ceil(bottom + 2) };
}

/** Each share is written on its arc. If two would run together, all are written over their keys.
 * @type {(shares: Share[], size: number, theme: Theme) => Mark[]} */
function shareLabels(shares, size, theme) {
  const labels = shares.map(({ weight, x, y, key }) => {
    const [text, h] = [percent(weight), size * (0.7 + 0.4 * weight)];
    const w = measure(text, h, theme, true);
    return { text, key, x, y, box: { x: x - w / 2, y: y - h / 2, w, h } };
  });
  const isCrowded = labels.some((a) => labels.some((b) => a !== b && overlap(a.box, b.box)));
  const isAcross = new Set(labels.map(({ key }) => key.x)).size > 1;
  const style = /** @type {const} */ ({ align: "center", bold: true, halo: true });
  return labels.map(({ text, key, x, y, box }) => {
    if (!isCrowded) return label(x, y, text, box.h, theme.accent, style);
    const small = 0.65 * size;
    const [over, beside] = [
      { x: key.x + key.w / 2, y: key.y - small },
      { x: key.x + key.w + 2 * small, y: key.y + key.h / 2 },
    ];
    const place = isAcross ? over : beside;
    return label(place.x, place.y, text, small, theme.accent, style);
  });
}

/**
 * @param {import("./attention.js").Head} head Of a text that attends to itself.
 * @param {number} query
 * @param {Room} room
 * @param {Theme} theme
 * @returns {import("./stage.js").Scene}
 */
export function arcs(head, query, room, theme) {
  const setOut = room.width < 26 * theme.rem ? down : across;
  const { boxes, size, curve, height } = setOut(head.keys, room, theme);
  /** @type {Mark[][]} */
  const [curves, tokens] = [[], []];
  /** @type {Share[]} */
  const shares = [];
  for (const key of range(boxes.length)) {
    const [box, weight] = [boxes[key], head.weight(query, key)];
    const shade = weight || 0;
    const alpha = Number.isNaN(weight) ? 0.35 : 1;
    const [fill, ink] = [theme.weightScale.colour(shade), theme.weightScale.ink(shade)];
    tokens.push(
      { kind: "rect", ...box, fill, radius: Math.min(6, box.w / 3), alpha },
      label(box.x + box.w / 2, box.y + box.h / 2 + 1, box.text, size, ink, { ...CENTRED, alpha }),
    );
    if (shade < LEAST_DRAWN) continue;
    const { d, x, y } = curve(boxes[query], box);
    const width = 1 + 0.55 * size * weight;
    curves.push({ kind: "path", d, stroke: theme.accent, width, alpha: 0.3 + 0.7 * weight ** 0.5 });
    if (weight >= LEAST_LABELLED) shares.push({ weight, x, y, key: box });
  }
  tokens.push({ kind: "rect", ...boxes[query], stroke: theme.query, width: 3, radius: 6 });
  // An arc that went behind a line of words would seem to start from one of them.
  const crossesWords = setOut === across && boxes.some((box) => box.line > 1);
  const layers = crossesWords ? [tokens, curves] : [curves, tokens];
  return {
    height,
    marks: [...layers.flat(), ...shareLabels(shares, size, theme)],
    hit(x, y) {
      const row = boxes.findIndex((box) => inside(box, x, y));
      return row < 0 ? null : { row, tip: weightTip(head, query, row) };
    },
  };
}
