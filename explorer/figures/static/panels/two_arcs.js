/** One head on two sentences, one above the other, with the arcs of the same place in each. */

import { fromMarkup } from "../dom.js";
import { arcs } from "../drawing/arcs.js";
import { headOf, weightsOf } from "../drawing/attention.js";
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
  const heads = data.sentences.map(({ tokens, weights, mask }) =>
    headOf({ queries: tokens, keys: tokens }, weights, mask),
  );
  input.setLive(() => ({ first: weightsOf(heads[0]), other: weightsOf(heads[1]) }));
  const stages = heads.map((head, order) => {
    const height = Math.floor((input.height - GAP_REM * theme.rem) / 2);
    return new Stage(input, {
      name: `Arcs from one token of the ${order ? "other" : "first"} sentence`,
      layout: (width) =>
        arcs(head, link.index("token", head.queries.length), { width, height }, theme),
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
