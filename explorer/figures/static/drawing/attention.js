/** What every picture of one head's weights has in common: its axes, its tip, its sentence. */

import { word } from "../dom.js";
import { percentInWords, range } from "../numbers.js";
import { heatmap, pixels } from "./heatmap.js";
import { REST } from "./tokens.js";

/**
 * @typedef {object} Head
 * @property {string[]} queries
 * @property {string[]} keys
 * @property {(query: number, key: number) => number} weight NaN where the mask hides the key.
 * @property {number} [least] A weight of 0 stands for any under this. See `figures/cells.py`.
 */

/** @typedef {{queries: string[], keys: string[]}} Tokens */

const LONGEST_WORD = 40;
export const QUERY_TITLE = "query: the token that looks";
export const KEY_TITLE = "key: the token looked at";

/**
 * Several heads, from only those of their weights that the mask leaves.
 * @type {(tokens: Tokens, unmasked: Float32Array, mask: Float32Array, count: number) => Head[]}
 */
export function headsOf({ queries, keys }, unmasked, mask, count) {
  let size = 0;
  const places = new Int32Array(mask.length);
  for (let at = 0; at < mask.length; at++) places[at] = mask[at] === 0 ? size++ : -1;
  return range(count).map((index) => ({
    queries,
    keys,
    weight(query, key) {
      const place = places[query * keys.length + key];
      return place >= 0 ? unmasked[index * size + place] : Number.NaN;
    },
  }));
}

/** The twin of `name_token` in attention.py. @type {(tokens: string[], position: number) => string} */
function nameOf(tokens, position) {
  if (tokens[position] !== REST) return tokens[position];
  let begun = position;
  while (tokens[begun] === REST) begun--;
  return REST + ([...(tokens[begun] ?? "")].at(-1) ?? "");
}

/** @type {(head: Head, query: number, key: number) => string} */
export function weightTip({ queries, keys, weight, least }, query, key) {
  const value = weight(query, key);
  const number = least && value === 0 ? `under ${least}` : value.toFixed(4);
  const amount = Number.isNaN(value) ? "masked" : `weight ${number}`;
  return `${nameOf(queries, query)} (${query}) → ${nameOf(keys, key)} (${key})\n${amount}`;
}

/** The twin of `word` in safe.py. @param {string} token */
function shortWord(token) {
  const letters = [...token];
  return word(
    letters.length > LONGEST_WORD ? `${letters.slice(0, LONGEST_WORD - 1).join("")}…` : token,
  );
}

/**
 * Where one query's attention goes. The twin of `describe_row` in attention.py: a test holds that
 * the two word every row alike.
 * @type {(head: Head, query: number, sinks: boolean) => (Node | string)[]}
 */
export function describeRow({ queries, keys, weight }, query, sinks) {
  const asker = shortWord(nameOf(queries, query));
  const first = shortWord(keys[0]);
  const others = range(keys.length).filter((key) => key > 0 && weight(query, key) >= 0);
  if (!others.length)
    return [asker, " can see only ", first, `, and gives it ${percentInWords(weight(query, 0))}.`];
  const best = others.reduce((a, b) => (weight(query, b) > weight(query, a) ? b : a));
  const isRepeated = keys.indexOf(keys[best]) !== keys.lastIndexOf(keys[best]);
  const named = [shortWord(nameOf(keys, best)), isRepeated ? ` (token ${best})` : ""];
  const target = best === query && queries === keys ? ["itself"] : named;

  const share = percentInWords(weight(query, best));
  if (!(weight(query, 0) > weight(query, best)))
    return [asker, ` gives ${share} of its attention to `, ...target, "."];
  const parked = percentInWords(weight(query, 0));
  if (!sinks) return [asker, ` gives ${parked} of its attention to `, first, "."];
  const sink = "(a “sink”, where heads park weight they have no use for)";
  return [
    asker,
    ` gives ${parked} to `,
    first,
    ` ${sink}, and then most, ${share}, to `,
    ...target,
    ".",
  ];
}

/** Row by row, for its table. @param {Head} head */
export const weightsOf = ({ queries, keys, weight, least }) =>
  queries
    .flatMap((_, query) => keys.map((_, key) => weight(query, key)))
    .map((value) => (least && value === 0 ? `<${least}` : value));

/** @type {WeakMap<Head, ImageData>} */
const images = new WeakMap();

/**
 * @param {Head} head
 * @param {{query: number, key?: number}} focus
 * @param {number} width
 * @param {number} height
 * @param {import("./theme.js").Theme} theme
 * @returns {import("./stage.js").Scene}
 */
export function weightMap(head, { query, key }, width, height, theme) {
  if (!images.has(head)) {
    images.set(head, pixels(head.queries.length, head.keys.length, head.weight, theme.weightScale));
  }
  const map = heatmap(
    {
      image: images.get(head),
      rows: { labels: head.queries, title: QUERY_TITLE, colour: theme.query, chosen: query },
      columns: { labels: head.keys, title: KEY_TITLE, colour: theme.key, chosen: key },
      value: head.weight,
      scale: theme.weightScale,
      key: "weight",
      square: head.keys.length > 24,
    },
    width,
    height,
    theme,
  );
  return {
    ...map,
    hit(x, y) {
      const cell = map.cellAt(x, y);
      if (cell?.column === undefined) return cell;
      return { ...cell, tip: weightTip(head, cell.row, cell.column) };
    },
  };
}
