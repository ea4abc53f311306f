/** Three more pictures of attention: all heads in small, lines between tokens, and shaded text. */

import { clamp, percent, range } from "../numbers.js";
import { KEY_TITLE, QUERY_TITLE, weightTip } from "./attention.js";
import { pixels } from "./heatmap.js";
import { CENTRED, fit, inside, label, measure } from "./marks.js";

/**
 * @typedef {import("./attention.js").Head} Head
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./stage.js").Scene} Scene
 * @typedef {import("./theme.js").Theme} Theme
 * @typedef {{head: Head, index: number, colour: string, name: string}} Coloured
 * @typedef {{image: ImageData, part: import("./marks.js").Box}} Thumbnail
 */

const MOST_FAINT = 60; // In a longer text the other tokens' lines would only be a haze.

/** All are parts of one image, in columns, since a browser is slow to make a canvas for each.
 * @type {(values: Float32Array, shape: [number, number], theme: Theme) => Thumbnail[]} */
export function thumbnailsOf(values, [h, w], theme) {
  const count = values.length / (h * w);
  const tall = h * Math.ceil(Math.sqrt(count));
  /** @type {(y: number, x: number) => number} */
  const value = (y, x) => values[(Math.floor(x / w) * tall + y) * w + (x % w)] ?? Number.NaN;
  const image = pixels(tall, w * Math.ceil((count * h) / tall), value, theme.weightScale);
  return range(count).map((index) => ({
    image,
    part: { x: w * Math.floor((index * h) / tall), y: (index * h) % tall, w, h },
  }));
}

/**
 * @param {Thumbnail[]} images Layer by layer.
 * @param {number} heads In each layer.
 * @param {Coloured[]} chosen
 * @param {{width: number, height: number}} room
 * @param {Theme} theme
 * @returns {Scene}
 */
export function overview(images, heads, chosen, { width, height }, theme) {
  const { rem, muted } = theme;
  const [left, top, layers] = [1.4 * rem, 1.4 * rem, images.length / heads];
  const pitch = Math.min((width - left) / heads, (height - top) / layers);
  const gap = pitch > 40 ? 7 : 3;
  const boxes = images.map((_, index) => ({
    x: left + (index % heads) * pitch + gap / 2,
    y: top + Math.floor(index / heads) * pitch + gap / 2,
    w: pitch - gap,
    h: pitch - gap,
  }));
  const size = Math.min(1.05 * rem, pitch / (Math.max(heads, layers) > 10 ? 2.1 : 1.7));
  /** @type {(name: string, i: number) => string} */
  const named = (name, i) => (pitch > 3.3 * size ? `${name} ${i}` : `${name[0].toUpperCase()}${i}`);
  /** @type {Mark[]} */
  const marks = [
    // A lone column is not one head, but all of a layer's heads combined.
    ...range(heads > 1 ? heads : 0).map((i) =>
      label(left + (i + 0.5) * pitch, top / 2, named("head", i), size, muted, CENTRED),
    ),
    // A lone row need not be the model's first layer.
    ...range(layers > 1 ? layers : 0).map((i) =>
      label(left / 2, top + (i + 0.5) * pitch, named("layer", i), size, muted, {
        ...CENTRED,
        turn: -90,
      }),
    ),
  ];
  for (const [index, box] of boxes.entries()) {
    const colour = chosen.find((each) => each.index === index)?.colour;
    if (pitch > 40) marks.push({ kind: "hatch", ...box, alpha: 0.6 });
    marks.push({ kind: "pixels", ...box, ...images[index] });
    marks.push({ kind: "rect", ...box, stroke: colour ?? theme.border, width: colour ? 3.5 : 1 });
  }
  return {
    height: top + layers * pitch,
    marks,
    hit(x, y) {
      const index = boxes.findIndex((box) => inside(box, x, y));
      const [row, column] = [Math.floor(index / heads), index % heads];
      const inLayer = heads > 1 ? `Layer ${row}, head ${column}` : `Layer ${row}`;
      const tip = layers > 1 ? inLayer : `Head ${column}`;
      return index < 0 ? null : { row, column, tip };
    },
  };
}

/**
 * Queries on the left, keys on the right. With a `query`, the other tokens' lines fade.
 * @param {Coloured[]} chosen The first is the head in focus.
 * @param {{query?: number, key?: number}} focus
 * @param {{width: number, height: number}} room
 * @param {Theme} theme
 * @returns {Scene & {yOf: (token: number) => number}}
 */
export function lines(chosen, { query, key }, { width, height }, theme) {
  const { rem } = theme;
  const { queries, keys } = chosen[0].head;
  const [top, count] = [1.5 * rem, Math.max(queries.length, keys.length)];
  const pitch = clamp((height - top) / count, 0.95 * rem, 6 * rem);
  const size = Math.min(1.5 * rem, Math.max(0.72 * pitch, 0.85 * rem), width / 22);
  const names = Math.min(0.22 * width, 5.5 * size);
  const shares = Math.min(2.8 * size * chosen.length, 0.3 * width);
  const [left, right] = [names + 8, width - names - shares - 8];
  /** @param {number} token */
  const yOf = (token) => top + (token + 0.5) * pitch;
  /** @type {(q: number, k: number) => boolean} */
  const lit = (q, k) => (key !== undefined ? k === key : query === undefined || q === query);

  /** @type {Mark[][]} */
  const [faint, bright] = [[], []];
  for (const [order, { head, colour }] of chosen.entries()) {
    const shift = (order - (chosen.length - 1) / 2) * Math.min(4, pitch / (2 * chosen.length));
    for (let q = 0; q < queries.length; q++) {
      if (count > MOST_FAINT && key === undefined && !lit(q, 0)) continue;
      for (let k = 0; k < keys.length; k++) {
        const on = lit(q, k);
        const weight = on || count <= MOST_FAINT ? head.weight(q, k) : 0;
        if (!(weight >= (on ? 0.01 : 0.05))) continue;
        const d = `M${left} ${yOf(q) + shift}L${right} ${yOf(k) + shift}`;
        const [width, alpha] = on
          ? [1.5 + 0.45 * size * weight, 0.3 + 0.7 * weight ** 0.5]
          : [1.5, 0.06 + 0.4 * weight];
        (on ? bright : faint).push({ kind: "path", d, stroke: colour, width, alpha });
      }
    }
  }
  const marks = [...faint, ...bright];
  const bothTitles = measure(`${QUERY_TITLE}    ${KEY_TITLE}`, 1, theme, true);
  const heading = Math.min(1.15 * rem, width / 26, width / bothTitles);
  marks.push(
    label(2, 0.6 * rem, QUERY_TITLE, heading, theme.query, { bold: true }),
    label(width - 2, 0.6 * rem, KEY_TITLE, heading, theme.key, { align: "right", bold: true }),
  );
  for (const [q, token] of queries.entries()) {
    const bold = key === undefined && q === query;
    const text = fit(token, names - 6, size, theme);
    marks.push(
      label(left - 8, yOf(q), text, size, bold ? theme.query : theme.text, {
        align: "right",
        bold,
      }),
    );
  }
  for (const [k, token] of keys.entries()) {
    const text = fit(token, names - 6, size, theme);
    marks.push(
      label(right + 8, yOf(k), text, size, k === key ? theme.key : theme.text, { bold: k === key }),
    );
    if (query === undefined || key !== undefined) continue;
    for (const [order, { head, colour }] of chosen.entries()) {
      const x = width - shares + ((order + 1) * shares) / chosen.length - 2;
      const [weight, small] = [head.weight(query, k), Math.min(size, shares / chosen.length / 2.6)];
      if (weight >= 0.02)
        marks.push(
          label(x, yOf(k), percent(weight), small, colour, { align: "right", bold: true }),
        );
    }
  }
  return {
    height: Math.floor(top + count * pitch),
    marks,
    yOf,
    hit(x, y) {
      const token = Math.floor((y - top) / pitch);
      if (x < (left + right) / 2) return token in queries ? { row: token } : null;
      if (!(token in keys) || query === undefined) return null;
      return { column: token, tip: weightTip(chosen[0].head, query, token) };
    },
  };
}

/**
 * The passage, each token shaded by the weight that `query` gives it.
 * @type {(head: Head, query: number, set: ReturnType<typeof import("./tokens.js").flowInto>,
 *   theme: Theme) => Scene & {yOf: (token: number) => number}}
 */
export function shadedText(head, query, { boxes, size, height }, theme) {
  const own = head.queries === head.keys; // Across two texts, the query is not in this one.
  /** @type {Mark[]} */
  const marks = [];
  for (const [key, box] of boxes.entries()) {
    const weight = head.weight(query, key);
    const masked = Number.isNaN(weight);
    if (masked) marks.push({ kind: "hatch", ...box, alpha: 0.55 });
    else marks.push({ kind: "rect", ...box, fill: theme.weightScale.colour(weight), radius: 4 });
    const ink = masked ? theme.muted : theme.weightScale.ink(weight);
    marks.push(
      label(box.x + box.w / 2, box.y + box.h / 2 + 1, box.text, size, ink, { align: "center" }),
    );
  }
  if (own) marks.push({ kind: "rect", ...boxes[query], stroke: theme.query, width: 3, radius: 4 });
  return {
    height,
    marks,
    yOf: (token) => boxes[own ? token : 0].y + 0.75 * size,
    hit(x, y) {
      const row = boxes.findIndex((box) => inside(box, x, y));
      if (row < 0) return null;
      if (!own) return { column: row, tip: weightTip(head, query, row) };
      const seen = range(head.keys.length).filter((key) => head.weight(row, key) >= 0.01);
      const strongest = seen.sort((a, b) => head.weight(row, b) - head.weight(row, a)).slice(0, 4);
      const values = strongest.map(
        (key) => `${head.keys[key]} (${key}): ${head.weight(row, key).toFixed(4)}`,
      );
      return { row, tip: [`${head.queries[row]} (${row}) gives`, ...values].join("\n") };
    },
  };
}
