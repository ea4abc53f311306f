/** A chat as the one text that the model reads, shaded by attention. Each turn is a paragraph. */

import { inside, label } from "../../../figures/static/drawing/marks.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { flow } from "../../../figures/static/drawing/tokens.js";
import { clamp, exact } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {ReturnType<typeof flow>[number]} TokenBox
 * @typedef {{tokens: string[], roles: string[], turn_starts: number[], weights: Float32Array,
 *   limit: number}} Conversation
 */

/** @type {Record<string, string>} */
const WRITERS = {
  template: "put in by the template",
  system: "the system prompt",
  user: "typed by the user",
  assistant: "written by the model",
};
const LINE = 1.75; // In type sizes, like the next two.
const MARGIN = 0.35;
const GAP = 0.3;

/** @param {Conversation} chat @param {number} width @param {number} size @param {Theme} theme */
function typeset({ tokens, turn_starts: starts }, width, size, theme) {
  // `flow` ends a line at a bare ↵. A hair space after it keeps a turn in one paragraph.
  const unbroken = tokens.map((token) => (token === "↵" ? "↵\u200a" : token));
  const margin = MARGIN * size;
  let top = 0;
  const turns = starts.map((start, turn) => {
    const setting = { width: width - 2 * margin, size, pitch: LINE * size };
    const set = flow(unbroken.slice(start, starts[turn + 1]), setting, theme);
    const boxes = set.map((box) => ({ ...box, x: box.x + margin, y: box.y + top + margin }));
    const last = /** @type {TokenBox} */ (boxes.at(-1));
    const band = { x: 0, y: top, w: width, h: last.y + last.h + margin - top };
    top += band.h + GAP * size;
    return { band, boxes };
  });
  return { turns, size, height: Math.ceil(top - GAP * size) };
}

/** The largest type that fits the room, or else the smallest that can be read.
 * @param {Conversation} chat @param {{width: number, height: number}} room @param {Theme} theme */
function typesetInto(chat, { width, height }, theme) {
  for (let size = (onPhone() ? 0.95 : 2.2) * theme.rem; ; size *= 0.97) {
    const set = typeset(chat, width, size, theme);
    if (set.height <= height || size < (onPhone() ? 0.96 : 0.72) * theme.rem) return set;
  }
}

/** Where a token's text is centred. Pieces of a word that have no boxes close up.
 * @type {(chat: Conversation, at: number, box: TokenBox, size: number) => number} */
function centreOf({ tokens, roles, weights }, at, box, size) {
  /** @param {number} i */
  const isBare = (i) => i in tokens && (roles[i] === "template" || i > weights.length);
  /** @param {number} i */
  const goesOn = (i) =>
    isBare(i) && isBare(i - 1) && /^\p{L}/u.test(tokens[i]) && /\p{L}$/u.test(tokens[i - 1]);
  return box.x + box.w / 2 + 0.19 * size * (Number(goesOn(at + 1)) - Number(goesOn(at)));
}

/** @type {(chat: Conversation, at: number, box: TokenBox, size: number, theme: Theme) => Mark[]} */
function tokenMarks(chat, at, box, size, theme) {
  const { roles, weights, limit } = chat;
  const [x, y] = [centreOf(chat, at, box, size), box.y + box.h / 2 + 1];
  /** @param {string} ink @param {{alpha?: number}} style */
  const text = (ink, style = {}) => label(x, y, box.text, size, ink, { align: "center", ...style });
  const rect = { kind: /** @type {const} */ ("rect"), ...box, radius: 4 };
  if (at > weights.length) return [text(theme.muted, { alpha: 0.55 })];
  if (at === weights.length) return [{ ...rect, fill: theme.text }, text(theme.background)];
  const scale = theme.amountScale(limit);
  const isPale = weights[at] < 0.25 * limit;
  const isTemplate = roles[at] === "template";
  const ink = isTemplate && isPale ? theme.muted : scale.ink(weights[at]);
  // The template's tokens have no box, so that the words of the chat stand out among them.
  const alpha = isTemplate ? clamp(weights[at] / (0.25 * limit), 0, 1) : 1;
  return [
    { ...rect, fill: scale.colour(weights[at]), alpha },
    ...(isTemplate ? [] : [{ ...rect, stroke: theme.muted, alpha: 0.45 }]),
    text(ink),
  ];
}

/** @type {import("../../../figures/static/slots.js").Layout<Conversation>} */
export function layout(chat, room, theme) {
  const { tokens, roles, weights } = chat;
  const { turns, size, height } = typesetInto(chat, room, theme);
  const boxes = turns.flatMap((turn) => turn.boxes);
  const marks = /** @type {Mark[]} */ ([
    ...turns.map(({ band }) => ({ kind: "rect", ...band, fill: theme.panel, radius: 8 })),
    ...boxes.flatMap((box, at) => tokenMarks(chat, at, box, size, theme)),
    { kind: "rect", ...boxes[weights.length - 1], stroke: theme.query, width: 3, radius: 4 },
  ]);
  return {
    height,
    marks,
    hit(x, y) {
      const at = boxes.findIndex((box) => inside(box, x, y));
      if (at < 0) return null;
      const state = at < weights.length ? `attention ${exact(weights[at])}` : "not yet read";
      return { row: at, tip: `${tokens[at]} (${at}), ${WRITERS[roles[at]]}\n${state}` };
    },
  };
}
