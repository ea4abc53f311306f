/** Lists of passages side by side. The more a word added to a score, the stronger its mark. */

import { fit, inside, label, measure } from "../../../figures/static/drawing/marks.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { fixed, range } from "../../../figures/static/numbers.js";
import { rowsOf } from "../../../figures/static/tables.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{heading: string, score: number | null, pieces: string[], shares: number[],
 *   unknown: number[], is_lit: boolean}} Text
 * @typedef {{title: string, texts: Text[], measure: string, unknown_means: string,
 *   remark: string}} List
 * @typedef {{lists: List[], tables: import("../../../figures/static/tables.js").Numbers[]}} Data
 */

const SIZES = [2, 1.75, 1.5, 1.35, 1.2, 1.1, 1, 0.92]; // In rem. The largest that fits is taken.
const LEADING = 1.35;
const FAINTEST = 0.03; // Of the strongest word's part. A smaller part gets no mark.
const RIGHT_TO_LEFT =
  /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u;
const CLOSING = /^[\s\p{Pe}\p{Pf}\p{Terminal_Punctuation}…]+$/u; // These begin no line.

/** Each piece's place in a column of this width, in lines from its top.
 * @type {(pieces: string[], width: number, size: number, theme: Theme) => {text: string, x: number, line: number, w: number}[]} */
function wrap(pieces, width, size, theme) {
  const isMirrored = RIGHT_TO_LEFT.test(pieces.join(""));
  let [x, line] = [0, 0];
  return pieces.map((piece) => {
    const text = fit(piece.replace(/\s+/g, " "), width, size, theme);
    const w = measure(text, size, theme);
    if (x && x + w > width && !CLOSING.test(text)) [x, line] = [0, line + 1];
    x += w;
    return { text, x: isMirrored ? width - x : x - w, line, w };
  });
}

/** @param {List} list */
const strongestIn = ({ texts }) =>
  Math.max(...texts.map(({ score, shares }) => (score === null ? 0 : Math.max(...shares))), 1e-9);

/** The picture at one size of type. */
class Sheet {
  /** @param {number} size @param {Theme} theme */
  constructor(size, theme) {
    this.size = size;
    this.small = Math.max(0.7 * size, 0.88 * theme.rem);
    this.pad = 0.4 * size;
    this.theme = theme;
    /** @type {Mark[]} */
    this.marks = [];
    /** @type {(Box & {tip: string})[]} */
    this.spots = [];
    this.height = 0;
    this.strongest = 1; // The largest part that a word has in the list that is being added.
  }

  /** @param {string[]} pieces @param {number} width Of the card. */
  lines(pieces, width) {
    return wrap(pieces, width - 3 * this.pad, this.size, this.theme);
  }

  /** @param {Text} text @param {number} width */
  heightOf({ pieces }, width) {
    const count = (this.lines(pieces, width).at(-1)?.line ?? 0) + 1;
    return 1.5 * this.pad + LEADING * (this.small + count * this.size);
  }

  /** Lists side by side, below what is there, with their rows level.
   * @param {List[]} lists @param {number} width @param {number} least The height to fill. */
  addLists(lists, width, least) {
    const { theme, size } = this;
    const [gap, spacing] = [1.2 * theme.rem, 0.35 * size];
    const w = (width - gap * (lists.length - 1)) / lists.length;
    const titleSize = Math.min(Math.max(0.9 * size, theme.rem), 1.4 * theme.rem);
    const count = Math.max(...lists.map(({ texts }) => texts.length));
    const needs = range(count).map((row) =>
      Math.max(...lists.map(({ texts }) => (texts[row] ? this.heightOf(texts[row], w) : 0))),
    );
    const top = this.height + 1.5 * titleSize;
    const spare = least - top - needs.reduce((sum, need) => sum + need + spacing, -spacing);
    const extra = Math.max(spare / count, 0);
    for (const [column, list] of lists.entries()) {
      const x = column * (w + gap);
      const title = fit(list.title, w, titleSize, theme, true);
      this.marks.push(
        label(x, top - 0.85 * titleSize, title, titleSize, theme.text, { bold: true }),
      );
      this.strongest = strongestIn(list);
      let y = top;
      for (const [row, text] of list.texts.entries()) {
        this.addCard(text, list, { x, y, w, h: needs[row] + extra });
        y += needs[row] + extra + spacing;
      }
      const bottom = list.remark ? this.addRemark(list.remark, x, y, w) : y - spacing;
      this.height = Math.max(this.height, bottom);
    }
  }

  /** Returns its foot. @param {string} remark @param {number} x @param {number} y @param {number} width */
  addRemark(remark, x, y, width) {
    const size = Math.min(this.size, 1.2 * this.theme.rem);
    const words = wrap(remark.split(/(?<= )/), width, size, this.theme);
    for (const word of words) {
      const middle = y + (word.line + 0.7) * LEADING * size;
      this.marks.push(label(x + word.x, middle, word.text, size, this.theme.muted));
    }
    return y + (words[words.length - 1].line + 1.4) * LEADING * size;
  }

  /** @param {Text} text @param {List} list @param {Box} box */
  addCard(text, list, box) {
    const { theme, size, small, pad } = this;
    const card = {
      x: box.x + 1,
      y: box.y + 1,
      w: box.w - 2,
      h: box.h - 2,
      radius: 0.5 * theme.rem,
    };
    const fill = text.score === null ? undefined : theme.panel;
    const stroke = text.is_lit ? theme.accent : fill ? undefined : theme.border;
    this.marks.push({ kind: "rect", ...card, fill, stroke, width: text.is_lit ? 2 : 1 });

    const top = box.y + (box.h - this.heightOf(text, box.w)) / 2 + 0.75 * pad;
    const middle = top + 0.5 * LEADING * small;
    const score = text.score === null ? "" : fixed(text.score);
    const heading = fit(text.heading, box.w - 3 * pad - measure(score, small, theme), small, theme);
    const ink = text.is_lit ? theme.accent : theme.muted;
    this.marks.push(
      label(box.x + pad, middle, heading, small, ink),
      label(box.x + box.w - pad, middle, score, 1.1 * small, theme.text, {
        align: "right",
        bold: true,
      }),
    );
    for (const [piece, { text: word, x, line, w }] of this.lines(text.pieces, box.w).entries()) {
      const y = top + LEADING * (small + line * size);
      if (word.trim())
        this.addWord(text, list, piece, word, { x: box.x + pad + x, y, w, h: LEADING * size });
    }
    if (text.score !== null)
      this.spots.push({ ...box, tip: `${list.measure}: ${fixed(text.score, 4)}` });
  }

  /** @param {Text} text @param {List} list @param {number} piece @param {string} word @param {Box} box */
  addWord({ shares, unknown, score }, list, piece, word, box) {
    const { theme, size } = this;
    const { x, y, w, h } = box;
    const strength = shares[piece] / (score === null ? Math.max(...shares, 1e-9) : this.strongest);
    if (strength > FAINTEST || (strength > 0 && shares[piece] === Math.max(...shares))) {
      const mark = { x: x - 1, y: y + 0.06 * h, w: w + 2, h: 0.88 * h, radius: 0.2 * size };
      this.marks.push({ kind: "rect", ...mark, fill: theme.accent, alpha: 0.05 + 0.38 * strength });
    }
    const isUnknown = unknown.includes(piece);
    this.marks.push(label(x, y + 0.53 * h, word, size, isUnknown ? theme.muted : theme.text));
    if (isUnknown) {
      this.marks.push({ kind: "rect", x, y: y + 0.54 * h, w, h: 0.07 * size, fill: theme.muted });
      this.spots.push({ ...box, tip: `“${word}” ${list.unknown_means}` });
    } else if (shares[piece]) {
      const whose = score === null ? "the best" : "this";
      const tip = `“${word}” adds ${fixed(shares[piece], 3)} to ${whose} ${list.measure}`;
      this.spots.push({ ...box, tip });
    }
  }
}

/** @type {(lists: List[], room: {width: number, height: number}, theme: Theme) => Sheet} */
function arrange(lists, { width, height }, theme) {
  /** @param {number} rems @param {number} least */
  function at(rems, least) {
    const sheet = new Sheet(rems * theme.rem, theme);
    for (const group of onPhone() ? lists.map((list) => [list]) : [lists]) {
      sheet.addLists(group, width, least);
      if (onPhone()) sheet.height += theme.rem;
    }
    return sheet;
  }
  if (onPhone()) return at(1, 0);
  const fitting = SIZES.find((rems) => at(rems, 0).height <= height);
  return fitting ? at(fitting, height - 1) : at(1, 0);
}

/** What is too long for the room scrolls. @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, height, theme } = input;
  const stage = new Stage(input, {
    name: rowsOf(data.tables[0])
      .slice(1)
      .map(([list, heading, , text]) => `${list}, ${heading}: ${text}`)
      .join(" "),
    window: onPhone() ? undefined : height,
    layout(width) {
      const sheet = arrange(data.lists, { width, height }, theme);
      /** @type {(x: number, y: number) => import("../../../figures/static/drawing/stage.js").Hit | null} */
      const hit = (x, y) => {
        const row = sheet.spots.findIndex((spot) => inside(spot, x, y));
        return row < 0 ? null : { row, tip: sheet.spots[row].tip };
      };
      return { height: Math.ceil(sheet.height), marks: sheet.marks, hit };
    },
  });
  root.replaceChildren(stage.element);
  stage.draw();
}
