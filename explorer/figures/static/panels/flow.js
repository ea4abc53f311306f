/** Self-attention as one moving picture. `flow/` lays each step out, and this moves between them. */

import { Stage } from "../drawing/stage.js";
import { named } from "../flow/matrix.js";
import { animate } from "../flow/motion.js";
import { hitAt, layOut, workingMarks } from "../flow/scene.js";

/**
 * @typedef {import("../flow/matrix.js").Flow} Flow
 * @typedef {import("../flow/motion.js").Mover} Mover
 * @typedef {import("../flow/scene.js").Hit} Hit
 */

/** The parameters that a click sets. @type {(flow: Flow, hit: Hit) => Record<string, string | number>} */
function chosenBy(flow, { word, id = "", row = 0 }) {
  if (word !== undefined) return flow.swaps.length ? { toy: flow.swaps[word] } : { token: word };
  if (id.startsWith("weights ")) return { head: id.split(" ")[1], token: row };
  return named(flow, id).rows.length === flow.tokens.length ? { token: row } : {};
}

/** Its tables are in the order that `figures/flow.py` gives them.
 * @type {(flow: Flow, hit: Hit) => import("../drawing/stage.js").Place | null} */
function placeOf(flow, { id, row = 0, column = 0 }) {
  const terms = flow.equation.map((term) => term.replace("'", ""));
  const ids = flow.matrices.map((matrix) => matrix.id);
  const drawn = ids.filter((each) => flow.scene === "whole" || terms.includes(each));
  const table = [...new Set([terms.at(-1), ...drawn])].indexOf(id);
  return table < 0 ? null : { table, row, column: column + 1 };
}

/** @type {import("../slots.js").Draw<Flow>} */
export function draw(root, input) {
  const { theme, height, link } = input;
  const flow = { ...input.data, canChoose: link.hasPython };
  const motion = animate(input, "flow");
  const [row, column] = flow.cell;
  const usual = flow.scene === "question" ? null : { id: flow.equation.at(-1) ?? "", row, column };
  /** @type {import("../flow/arithmetic.js").Cell | null} */
  let cell = usual;
  /** @type {{width: number, scene: import("../flow/scene.js").Scene, marks: Mover[]} | null} */
  let atRest = null;

  /** @param {number} width */
  function prepare(width) {
    const scene = atRest?.width === width ? atRest.scene : layOut(flow, { width, height }, theme);
    const working = cell ? workingMarks(flow, scene, cell, theme) : [];
    return { width, scene, marks: [...scene.marks, ...working] };
  }

  const stage = new Stage(input, {
    name: `${flow.heading}. The arrow keys move from number to number`,
    layout(width) {
      if (atRest?.width !== width) atRest = prepare(width);
      const { scene } = atRest;
      const marks = motion.toward(atRest.marks, width);
      return { height: scene.height, marks, hit: (x, y) => hitAt(flow, scene, x, y) };
    },
    hover(/** @type {Hit | null} */ hit) {
      cell = hit?.id ? { id: hit.id, row: hit.row ?? 0, column: hit.column ?? 0 } : usual;
      atRest = prepare(stage.width);
      stage.draw();
    },
    cellOf: (hit) => placeOf(flow, hit),
    click: link.ifPython((hit) => {
      const chosen = chosenBy(flow, hit);
      if (Object.keys(chosen).length) link.commit(chosen);
    }),
  });
  root.replaceChildren(stage.element);
  motion.run(stage);
}
