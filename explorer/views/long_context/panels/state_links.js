/** A state's vectors above one block's tokens. Arrows show which way the information goes. */

import { hitAmong, wire } from "../../../figures/static/drawing/labelled_boxes.js";
import { CENTRED, label, line, RIGHT, snug } from "../../../figures/static/drawing/marks.js";
import { flowInto } from "../../../figures/static/drawing/tokens.js";
import { exact, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{weights: Float32Array, tokens: string[], links: number[][], into_state: boolean,
 *   block: number, blocks: number}} Links
 */

const STATE = "4"; // Its colour.

/** The state as a row of upright vectors, on its way from block to block.
 * @type {(panel: Links, width: number, theme: Theme) => {marks: Mark[], vectors: Box[]}} */
function drawState({ weights, tokens, links, into_state, block, blocks }, width, theme) {
  const [{ rem }, ink] = [theme, theme.colour(STATE)];
  const count = weights.length / tokens.length;
  const margin = width < 40 * rem ? 1.4 * rem : 0.14 * width;
  const [y, h, step] = [2.2 * rem, 3.2 * rem, (width - 2 * margin) / count];
  const vectors = range(count).map((i) => ({
    x: margin + (i + 0.12) * step,
    y,
    w: 0.76 * step,
    h,
  }));
  /** @type {Mark[]} */
  const marks = vectors.map((box, i) => {
    const alpha = links.some(([state]) => state === i) ? 1 : 0.3;
    return { kind: "rect", ...box, fill: ink, radius: 4, alpha };
  });
  const title = `The state: ${count} vectors, however long the text`;
  const size = snug(title, width, 1.4 * rem, theme);
  marks.push(label(width / 2, rem, title, size, ink, { ...CENTRED, bold: true }));
  const ends = [
    { from: 2, to: margin - 6, lit: !into_state },
    { from: width - margin + 6, to: width - 2, lit: into_state },
  ];
  for (const { from, to, lit } of ends) {
    const d = line(
      [
        [from, y + 0.7 * h],
        [to, y + 0.7 * h],
      ],
      0.8 * rem,
    );
    marks.push({ kind: "path", d, stroke: ink, width: lit ? 5 : 2, alpha: lit ? 1 : 0.5 });
  }
  if (margin > 2 * rem) {
    const source = block ? `from block ${block - 1}` : "as it starts";
    const goal = block + 1 < blocks ? `on to block ${block + 1}` : "the text ends";
    marks.push(label(2, y + 0.2 * h, source, 1.2 * rem, theme.text));
    marks.push(label(width - 2, y + 0.2 * h, goal, 1.2 * rem, theme.text, RIGHT));
  }
  return { marks, vectors };
}

/** @type {import("../../../figures/static/slots.js").Layout<Links>} */
export function layout(panel, { width, height }, theme) {
  const [{ weights, tokens, links, into_state }, { rem }] = [panel, theme];
  const { marks, vectors } = drawState(panel, width, theme);
  /** @type {(state: number, token: number) => number} */
  const weight = (state, token) => weights[state * tokens.length + token];
  const room = { width: width - rem, height: height - 13.5 * rem };
  const text = flowInto(tokens, room, theme, { largest: 2, spacing: 1.9 });
  const top = Math.max(height - text.height - 2 * rem, 11 * rem);
  const boxes = text.boxes.map((box) => ({ ...box, x: box.x + rem / 2, y: box.y + top }));
  const frame = { x: 1, y: top - 0.4 * rem, w: width - 2, h: text.height + 0.6 * rem };
  const name = `Block ${panel.block}: ${tokens.length} ${tokens[1] ? "tokens" : "token"} of the text`;
  const foot = frame.y + frame.h + rem;
  marks.push({ kind: "rect", ...frame, stroke: theme.border, width: 2, radius: 8 });
  marks.push(label(width / 2, foot, name, 1.2 * rem, theme.text, { ...CENTRED, bold: true }));

  const most = Math.max(...weights);
  const arrows = links.map(([state, token]) => {
    const [above, below] = [vectors[state], boxes[token]];
    const ends = [
      [above.x + above.w / 2, above.y + above.h + 4],
      [below.x + below.w / 2, below.y - 3],
    ];
    const [from, to] = into_state ? ends.reverse() : ends;
    const d = wire(from, to, 0.7 * rem, true);
    const thick = 1 + (0.25 * rem * weight(state, token)) / most;
    return /** @type {Mark} */ ({
      kind: "path",
      d,
      stroke: theme.accent,
      width: thick,
      alpha: 0.6,
    });
  });
  /** @type {(values: number[]) => number} */
  const largestAt = (values) => values.indexOf(Math.max(...values));
  const tokenSpots = boxes.map((box, token) => {
    const linked = links.some((link) => link[1] === token);
    const [fill, ink] = linked ? [theme.accent, theme.background] : [theme.panel, theme.text];
    marks.push({ kind: "rect", ...box, fill, radius: 5, alpha: linked ? 1 : 0.8 });
    marks.push(label(box.x + box.w / 2, box.y + box.h / 2 + 1, box.text, text.size, ink, CENTRED));
    const state = largestAt(vectors.map((_, each) => weight(each, token)));
    return {
      box,
      tip: `${tokens[token]}\nstrongest link: vector ${state}, ${exact(weight(state, token))}`,
    };
  });
  const stateSpots = vectors.map((box, state) => {
    const token = largestAt(tokens.map((_, each) => weight(state, each)));
    return {
      box,
      tip: `vector ${state}\nstrongest link: ${tokens[token]}, ${exact(weight(state, token))}`,
    };
  });
  return {
    height: Math.floor(foot + 0.8 * rem),
    // An arrow that went behind a line of words would seem to start from one of them.
    marks: [...marks, ...arrows],
    hit: hitAmong([...tokenSpots, ...stateSpots]),
  };
}
