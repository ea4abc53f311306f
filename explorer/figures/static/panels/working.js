/** Token by token through scores, scale, mask, softmax and the weighted sum. */

import { el, word, writeNotice } from "../dom.js";
import { describeRow, headOf, weightMap, weightRows } from "../drawing/attention.js";
import { Stage } from "../drawing/stage.js";
import { guessBars } from "../drawing/tokens.js";
import { STAGES, working } from "../drawing/working.js";
import { fixed, range } from "../numbers.js";
import { Stepper } from "../stepper.js";

/** @typedef {{tokens: string[], predictions: import("../drawing/tokens.js").Prediction[]}} Data */

/** @type {(root: HTMLElement, input: import("../mount.js").Input<Data>) => void} */
export function draw(root, input) {
  const { data, arrays, link, theme } = input;
  const { tokens, predictions } = data;
  const n = tokens.length;
  const head = headOf({ queries: tokens, keys: tokens }, arrays.weights, arrays.mask);
  const query = () => link.index("token", n);
  const stage = () => STAGES.indexOf(link.text("stage"));
  const height = theme.room(24.6);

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
    numbers() {
      const steps = ["scores", "scaled", "masked", "weights"];
      /** @param {number} key */
      const chain = (key) => steps.map((step) => arrays[step][query() * n + key]);
      return [["key", ...steps], ...tokens.map((token, key) => [token, ...chain(key)])];
    },
    layout: (width) =>
      working(tokens, arrays, { query: query(), stage: stage() }, { width, height }, theme),
  });
  const bars = new Stage(input, {
    name: "The model's likeliest next tokens",
    layout: (width) => guessBars(predictions[query()], width, 1.8 * theme.rem, theme),
    numbers: () => [["next token", "probability"], ...predictions[query()].guesses],
  });
  const [title, actual, notice] = [el("h3"), el("div"), el("p", { class: "notice" })];

  function explain() {
    const [me, d] = [word(tokens[query()]), arrays.values.length / n];
    const scores = arrays.scores.subarray(query() * n, (query() + 1) * n);
    const [least, most] = [Math.min(...scores), Math.max(...scores)];
    const hidden = range(n).filter((key) => Number.isNaN(head.weight(query(), key))).length;
    const count = `${hidden} of the ${n} keys`;
    if (stage() === 0) {
      const best = word(tokens[scores.indexOf(most)]);
      const opening = ["The query of ", me, " is multiplied with every token's key. "];
      return [...opening, best, ` matches best, at ${fixed(most, 1)}. Nothing is hidden yet.`];
    }
    if (stage() === 1) {
      const gap = `from ${fixed(most - least, 1)} to ${fixed((most - least) / Math.sqrt(d), 1)}`;
      return [
        `Dividing by √${d} narrows the scores' range ${gap}, so that the softmax is less abrupt.`,
      ];
    }
    if (stage() === 2) {
      if (!hidden) return ["This mask hides nothing from ", me, ": it adds 0 to every score."];
      return [`The mask adds −∞ to ${count}, hiding them from `, me, ", and 0 to the rest."];
    }
    const zeros = hidden ? ` The mask leaves ${count} with exactly 0.` : " No key is masked.";
    if (stage() === 3) return [...describeRow(head, query()), zeros];
    return [
      ...describeRow(head, query()),
      `${zeros} The output is the values, mixed in those shares.`,
    ];
  }

  function show() {
    const token = tokens[query()];
    const step = query() * STAGES.length + stage();
    stepper.show(step, n * STAGES.length, word(token), `, step ${stage() + 1}: ${STAGES[stage()]}`);
    title.replaceChildren("Guesses after ", word(token));
    const next = predictions[query()].actual;
    actual.replaceChildren(...(next === null ? [] : ["Next in the text: ", word(next)]));
    writeNotice(notice, explain());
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
  root.replaceChildren(panels, el("div", { class: "bar" }, stepper.element), notice);
  show();
}
