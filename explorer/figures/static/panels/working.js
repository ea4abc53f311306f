/** Token by token through scores, scale, mask, softmax and the weighted sum. */

import { el, fromMarkup, word } from "../dom.js";
import { headOf, weightMap, weightRows } from "../drawing/attention.js";
import { Stage } from "../drawing/stage.js";
import { guessBars } from "../drawing/tokens.js";
import { COLUMNS, leastHeight, STAGES, working } from "../drawing/working.js";
import { Stepper } from "../stepper.js";

/**
 * @typedef {import("../drawing/working.js").Steps & {tokens: string[], mask: Float32Array,
 *   notices: string[][], predictions: import("../drawing/tokens.js").Prediction[]}} Data
 */

export const speaks = true;

const BAR_REM = 2.6; // The stepper, and the gap beside it.

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say } = input;
  const { tokens, predictions } = data;
  const n = tokens.length;
  const head = headOf({ queries: tokens, keys: tokens }, data.weights, data.mask);
  const query = () => link.index("token", n);
  const stage = () => STAGES.indexOf(link.text("stage"));
  const height = Math.floor(input.height - BAR_REM * theme.rem);

  const stepper = new Stepper((step) => {
    link.hold({ token: Math.floor(step / STAGES.length), stage: STAGES[step % STAGES.length] });
    show();
  }, input);
  const map = new Stage(input, {
    name: "The head's weights, with the masked cells hatched",
    flex: "4 1 17rem",
    numbers: () => weightRows(head),
    layout: (width) =>
      weightMap(head, { query: query(), revealed: query() + 1 }, width, height, theme),
    click({ row = 0 }) {
      link.hold({ token: row });
      show();
    },
  });
  const table = new Stage(input, {
    name: "The arithmetic of one row, stage by stage",
    flex: "10 1 21rem",
    window: leastHeight(n, theme.rem) > height ? height : undefined,
    numbers() {
      /** @param {number} key */
      const chain = (key) => COLUMNS.map((step) => data[step][query() * n + key]);
      return [["key", ...COLUMNS], ...tokens.map((token, key) => [token, ...chain(key)])];
    },
    layout: (width) =>
      working(tokens, data, { query: query(), stage: stage() }, { width, height }, theme),
  });
  const bars = new Stage(input, {
    name: "The model's likeliest next tokens",
    layout: (width) => guessBars(predictions[query()], width, 1.8 * theme.rem, theme),
    numbers: () => [["next token", "probability"], ...predictions[query()].guesses],
  });
  const title = el("h3");
  const actual = el("div");

  function show() {
    const token = tokens[query()];
    const step = query() * STAGES.length + stage();
    stepper.show(step, n * STAGES.length, word(token), `, step ${stage() + 1}: ${STAGES[stage()]}`);
    title.replaceChildren("Guesses after ", word(token));
    const next = predictions[query()].actual;
    actual.replaceChildren(...(next === null ? [] : ["Next in the text: ", word(next)]));
    say(...fromMarkup(data.notices[query()][stage()]));
    for (const each of [map, table, bars]) each.draw();
  }

  const guesses = el(
    "div",
    { class: "stack", style: "flex: 1 1 11rem" },
    title,
    bars.element,
    actual,
  );
  const panels = el("div", { class: "panels" }, map.element, table.element, guesses);
  root.replaceChildren(el("div", { class: "bar" }, stepper.element), panels);
  show();
}
