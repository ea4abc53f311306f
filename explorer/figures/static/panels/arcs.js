/** The home page: one head's attention as arcs over a sentence, and the next-word guesses. */

import { advice, el, fromMarkup, word } from "../dom.js";
import { arcs } from "../drawing/arcs.js";
import { headOf, weightsOf } from "../drawing/attention.js";
import { Stage } from "../drawing/stage.js";
import { guessBars } from "../drawing/tokens.js";

/**
 * @typedef {{tokens: string[], heading: string, weights: Float32Array, mask: Float32Array,
 *   notices: string[], predictions: import("../drawing/tokens.js").Prediction[]}} Data
 */

export const speaks = true;

const HEADING_REM = 1.9; // With the gap under it.

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say } = input;
  const { tokens, predictions } = data;
  const head = headOf({ queries: tokens, keys: tokens }, data.weights, data.mask);
  const query = () => link.index("token", tokens.length);
  const height = Math.floor(input.height - HEADING_REM * theme.rem);

  const sentence = new Stage(input, {
    name: "Arcs from one token to the tokens that it attends to",
    layout: (width) => arcs(head, query(), { width, height }, theme),
    click({ row = 0 }) {
      link.hold({ token: row });
      show();
    },
  });
  const bars = new Stage(input, {
    name: "The model's five likeliest next tokens",
    layout(width) {
      const isBeside = width < root.clientWidth / 2;
      const pitch = isBeside ? Math.min(height / 5, 5 * theme.rem) : 2.5 * theme.rem;
      return guessBars(predictions[query()], width, pitch, theme);
    },
  });
  const title = el("h3");
  input.setLive(() => ({ weights: weightsOf(head) }));

  function show() {
    title.replaceChildren("What comes after ", word(tokens[query()]), "?");
    say(...fromMarkup(data.notices[query()]));
    sentence.draw();
    bars.draw();
  }

  const heading = el("h3", {}, data.heading, advice(" Click any token."));
  const left = el("div", { class: "stack", style: "flex: 14 1 24rem" }, heading, sentence.element);
  const right = el("div", { class: "stack", style: "flex: 1 1 13rem" }, title, bars.element);
  root.replaceChildren(el("div", { class: "panels" }, left, right));
  show();
}
