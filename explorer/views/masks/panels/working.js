/** The mask itself, and then one token's scores, scale, mask, softmax and weighted sum. */

import { choices, el, fromMarkup, word } from "../../../figures/static/dom.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { Stepper } from "../../../figures/static/stepper.js";
import { staircase } from "./staircase.js";
import { working } from "./working_steps.js";

/**
 * @typedef {import("./working_steps.js").Steps & {notices: string[][],
 *   stages: Record<string, string>, walks: Record<string, string>}} Data
 */

export const speaks = true;

const TABLE_OF_BAND = [1, 2, 4, 0]; // As `working.py` orders its tables.
const BAR_REM = 2.6; // The stepper, and the gap beside it.

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, say } = input;
  const { tokens } = data;
  const [n, stages] = [tokens.length, Object.keys(data.stages)];
  const query = () => link.index("token", n);
  const stage = () => stages.indexOf(link.text("stage"));
  const walksTokens = () => link.text("walk") === "tokens";
  const height = Math.floor(input.height - BAR_REM * theme.rem);

  /** @param {Record<string, string | number>} values */
  function change(values) {
    link.hold(values);
    show();
  }

  const stepper = new Stepper(
    (step) => change(walksTokens() ? { token: step } : { stage: stages[step] }),
    input,
  );
  const walks = choices("Step through", data.walks, (id) => change({ walk: id }));
  const picture = new Stage(input, {
    name: "What each token may look at, and one token's arithmetic stage by stage",
    layout: (width) =>
      stage()
        ? working(data, { query: query(), reached: stage() }, { width, height }, theme)
        : staircase(data, query(), { width, height }, theme),
    // A hit's row is its key, and its column is its band.
    cellOf: ({ row = 0, column }) =>
      stage() && column
        ? { table: TABLE_OF_BAND[column - 1], row: query(), column: row + 1 }
        : null,
    click({ row }) {
      if (row !== undefined) change({ token: row });
    },
  });

  function show() {
    walks.show(link.text("walk"));
    if (walksTokens()) stepper.show(query(), n, `Token ${query()} `, word(tokens[query()]));
    else stepper.show(stage(), stages.length, data.stages[stages[stage()]]);
    say(...fromMarkup(data.notices[query()][stage()]));
    picture.draw();
  }

  root.replaceChildren(
    el("div", { class: "bar" }, stepper.element, walks.element),
    el("div", { class: "panels" }, picture.element),
  );
  picture.element.style.flex = "1";
  show();
}
