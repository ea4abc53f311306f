/** The map with a search box. It has every word's neighbours, and needs no Python. */

import { el, word } from "../figures/static/dom.js";
import { fixed } from "../figures/static/numbers.js";
import { drawMap } from "../figures/static/panels/point_map.js";

/** @typedef {import("../figures/static/map/cloud.js").Data & {nearest: Float32Array, cosines: Float32Array}} Data */

export const speaks = true;

const BAR_REM = 2.6;
const MOST_SUGGESTED = 8;

/** The map as Python would have made it for another word. @type {(data: Data, subject: string) => Data} */
function choosing(data, subject) {
  const { texts, nearest, cosines } = data;
  const [dot, count] = [texts.indexOf(subject), nearest.length / texts.length];
  const near = [...nearest.subarray(dot * count, (dot + 1) * count)];
  /** @type {Data["neighbours"]} */
  const neighbours = near.map((each, rank) => [texts[each], cosines[dot * count + rank]]);
  return { ...data, subject, chosen: [dot], flags: [subject], near, neighbours };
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

  /** @param {Record<string, string | number>} chosen */
  function choose(chosen) {
    link.hold(chosen);
    show(true);
  }

  /** @param {boolean} approach Whether to go to the chosen word. */
  function show(approach) {
    const chosen = link.text("word");
    const now = { ...choosing(data, chosen), approach };
    const { near, neighbours } = now;
    life.abort();
    life = new AbortController();
    box.value = chosen;
    status.textContent = "";
    const height = input.height - BAR_REM * theme.rem;
    input.setLive(() => ({
      ranks: Object.fromEntries(near.map((dot, place) => [dot, place + 1])),
      cosines: Object.fromEntries(near.map((dot, place) => [dot, neighbours[place][1]])),
    }));
    drawMap(map, { ...input, data: now, height, signal: life.signal, choose });
    // The twin of `_describe` in notebook/vectors.py.
    const [nearest, cosine] = neighbours[0];
    say("The word nearest to ", word(chosen), " is ", word(nearest), ` (cosine ${fixed(cosine)}).`);
  }

  box.addEventListener("input", () => {
    const begun = plain(box.value);
    const matches = begun ? data.texts.filter((each) => plain(each).startsWith(begun)) : [];
    const shortest = matches.sort((a, b) => a.length - b.length).slice(0, MOST_SUGGESTED);
    suggestions.replaceChildren(...shortest.map((value) => el("option", { value })));
  });
  box.addEventListener("change", () => {
    const found = find(data.texts, box.value);
    if (found !== undefined) choose({ word: found, camera: "" });
    else if (box.value.trim()) status.replaceChildren(word(box.value), " is not on this map.");
  });
  root.replaceChildren(el("div", { class: "bar" }, box, suggestions, status), map);
  show(data.approach);
}
