/** The embedding map with a search box. It has every word's neighbours, and needs no Python. */

import { el, word } from "../figures/static/dom.js";
import { fixed, range } from "../figures/static/numbers.js";
import { drawMap } from "../figures/static/panels/word_map.js";

/** @typedef {import("../figures/static/panels/word_map.js").Data & {nearest: Float32Array, cosines: Float32Array}} Data */

export const speaks = true;

const BAR_REM = 2.6;
const MOST_SUGGESTED = 8;

/** @type {(data: Data, place: number) => [string, number][]} */
function neighboursOf({ words, nearest, cosines }, place) {
  const count = nearest.length / words.length;
  const cells = range(count).map((rank) => place * count + rank);
  return cells.map((cell) => [words[nearest[cell]], cosines[cell]]);
}

/** In lower case, and without a tokenizer's mark for a space. @param {string} text */
const plain = (text) => text.trim().replace(/^·|·$/g, "").toLowerCase();

/** As it is written or, failing that, in its plain form. @type {(words: string[], typed: string) => string | undefined} */
function find(words, typed) {
  if (words.includes(typed)) return typed;
  return typed.trim() ? words.find((each) => plain(each) === plain(typed)) : undefined;
}

/** @type {import("../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say, signal } = input;
  const suggestions = el("datalist", { id: "suggestions" });
  const box = el("input", { type: "search", list: "suggestions", "aria-label": "Find a word" });
  box.placeholder = "Find a word";
  const status = el("span", { class: "caption", role: "status" });
  const map = el("div");
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @param {{word: string, camera: string}} chosen */
  function choose(chosen) {
    link.hold(chosen);
    show(true);
  }

  /** @param {boolean} approach Whether to go to the chosen word. */
  function show(approach) {
    const chosen = link.text("word");
    const neighbours = neighboursOf(data, data.words.indexOf(chosen));
    life.abort();
    life = new AbortController();
    box.value = chosen;
    status.textContent = "";
    const height = input.height - BAR_REM * theme.rem;
    const now = { ...data, chosen, neighbours, approach };
    drawMap(map, { ...input, data: now, height, signal: life.signal, choose });
    // The twin of `_describe` in notebook/vectors.py.
    const [nearest, cosine] = neighbours[0];
    say("The word nearest to ", word(chosen), " is ", word(nearest), ` (cosine ${fixed(cosine)}).`);
  }

  box.addEventListener("input", () => {
    const begun = plain(box.value);
    const matches = begun ? data.words.filter((each) => plain(each).startsWith(begun)) : [];
    const shortest = matches.sort((a, b) => a.length - b.length).slice(0, MOST_SUGGESTED);
    suggestions.replaceChildren(...shortest.map((value) => el("option", { value })));
  });
  box.addEventListener("change", () => {
    const found = find(data.words, box.value);
    if (found !== undefined) choose({ word: found, camera: "" });
    else if (box.value.trim()) status.replaceChildren(word(box.value), " is not on this map.");
  });
  root.replaceChildren(el("div", { class: "bar" }, box, suggestions, status), map);
  show(data.approach);
}
