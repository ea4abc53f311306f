/** One head on two sentences, one above the other, with the arcs of the same place in each. */

import { fromMarkup } from "../dom.js";
import { arcs } from "../drawing/arcs.js";
import { headOf, weightRows } from "../drawing/attention.js";
import { Stage } from "../drawing/stage.js";

/**
 * @typedef {{tokens: string[], weights: Float32Array, mask: Float32Array}} Sentence
 * @typedef {{sentences: Sentence[], notices: string[]}} Data
 */

export const speaks = true;

const GAP_REM = 0.5;

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say } = input;
  const stages = data.sentences.map(({ tokens, weights, mask }, order) => {
    const head = headOf({ queries: tokens, keys: tokens }, weights, mask);
    const height = Math.floor((input.height - GAP_REM * theme.rem) / 2);
    return new Stage(input, {
      name: `Arcs from one token of the ${order ? "other" : "first"} sentence`,
      layout: (width) => arcs(head, link.index("token", tokens.length), { width, height }, theme),
      numbers: () => weightRows(head),
      click({ row = 0 }) {
        link.hold({ token: row });
        show();
      },
    });
  });

  function show() {
    say(...fromMarkup(data.notices[link.index("token", data.notices.length)]));
    for (const stage of stages) stage.draw();
  }

  root.replaceChildren(...stages.map((stage) => stage.element));
  show();
}
