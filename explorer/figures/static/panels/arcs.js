/** One head's attention as arcs over a sentence or two, perhaps beside the next-word guesses. */

import { advice, el, fromMarkup, word } from "../dom.js";
import { arcs } from "../drawing/arcs.js";
import { Stage } from "../drawing/stage.js";
import * as bars from "./bars.js";

/**
 * @typedef {{guesses: [string, number][], actual: string | null}} Prediction
 * @typedef {{sentences: {tokens: string[], weights: Float32Array}[], notices: string[],
 *   heading: string, predictions: Prediction[]}} Data
 */

export const speaks = true;

const HEADING_REM = 1.9; // With the gap under it.
const GAP_REM = 0.5;

/** @param {Prediction} prediction @returns {import("./bars.js").Bars} */
const barsOf = ({ guesses, actual }) => ({
  labels: guesses.map(([token]) => (token === actual ? `✓ ${token}` : token)),
  values: Float32Array.from(guesses, ([, share]) => share),
  outlines: null,
  notes: [],
  lit: [],
  colour: "accent",
  digits: null,
  most: 0.5,
});

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say } = input;
  const { sentences, predictions, notices } = data;
  const query = () => link.index("token", notices.length);
  const taken = (data.heading ? HEADING_REM : 0) + GAP_REM * (sentences.length - 1);
  const height = Math.floor((input.height - taken * theme.rem) / sentences.length);
  input.setLive(() =>
    Object.fromEntries(sentences.map(({ weights }, i) => [`weights ${i}`, weights])),
  );

  const stages = sentences.map(({ tokens, weights }, order) => {
    /** @type {import("../drawing/attention.js").Head} */
    const head = {
      queries: tokens,
      keys: tokens,
      weight: (q, k) => weights[q * tokens.length + k],
    };
    const weightsOfQuery = () => ({ table: order, row: link.index("token", tokens.length) });
    return new Stage(input, {
      name: `Arcs from one token${order ? " of the other text" : ""} to those that it attends to`,
      layout: (width) => arcs(head, link.index("token", tokens.length), { width, height }, theme),
      cellOf: ({ row = 0 }) => ({ ...weightsOfQuery(), column: row + 1, isOfWord: true }),
      cellsBeside: weightsOfQuery,
      click({ row = 0 }) {
        link.hold({ token: row });
        show();
      },
    });
  });
  const guesses = new Stage(input, {
    name: "The model's five likeliest next tokens",
    layout(width) {
      const isBeside = width < root.clientWidth / 2;
      const room = { width, height: isBeside ? Math.min(height, 25 * theme.rem) : 12 * theme.rem };
      return bars.layout(barsOf(predictions[query()]), room, theme);
    },
    cellOf({ row = 0 }) {
      const earlier = predictions.slice(0, query()).flatMap((each) => each.guesses);
      return { table: 1, row: earlier.length + row, column: [1, 2] };
    },
  });
  const title = el("h3");

  function show() {
    say(...fromMarkup(notices[query()]));
    for (const stage of stages) stage.draw();
    if (!predictions.length) return;
    title.replaceChildren("What comes after ", word(sentences[0].tokens[query()]), "?");
    guesses.draw();
  }

  const heading = data.heading && el("h3", {}, data.heading, advice(" Click any token."));
  const pictures = stages.map((stage) => stage.element);
  const left = el("div", { class: "stack", style: "flex: 14 1 24rem" }, heading, ...pictures);
  const right = el("div", { class: "stack", style: "flex: 1 1 13rem" }, title, guesses.element);
  root.replaceChildren(el("div", { class: "panels" }, left, predictions.length ? right : ""));
  show();
}
