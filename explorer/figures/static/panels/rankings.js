/** Two ranked lists of neighbours. A line joins each shared word, so its slope is the rank change. */

import { fit, label, measure, widest } from "../drawing/marks.js";
import { Stage } from "../drawing/stage.js";
import { clamp, fixed } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{word: string, rank: number, cosine: number, other_rank: number}} Neighbour
 * @typedef {{sides: {name: string, colour: string, neighbours: Neighbour[]}[],
 *   numbered: boolean}} Data
 */

const HEADING_REM = 2.1;
const [LEAST_ROW_REM, MOST_ROW_REM] = [1.15, 4];

/** @param {{other_rank: number}} neighbour */
const rankNote = ({ other_rank }) => `#${other_rank.toLocaleString("en")}`;

/**
 * @type {(data: Data, lit: string | undefined, room: {width: number, height: number},
 *   theme: import("../drawing/theme.js").Theme) => import("../drawing/stage.js").Scene}
 */
function layout({ sides, numbered }, lit, { width, height }, theme) {
  const { rem } = theme;
  const [k, top, wide] = [sides[0].neighbours.length, HEADING_REM * rem, width > 44 * rem];
  const pitch = clamp((height - top) / k, LEAST_ROW_REM * rem, MOST_ROW_REM * rem);
  const size = Math.min(0.68 * pitch, wide ? 1.55 * rem : numbered ? rem : 1.25 * rem);
  const notes = sides.flatMap(({ neighbours }) => (numbered ? neighbours.map(rankNote) : []));
  const gap = wide ? 0.13 * width : Math.max(0.08 * width, widest(notes, 0.7 * rem, theme) + 13);
  const names = wide ? 0.19 * width : (numbered ? 0.38 * width : 0.5 * width - 12) - gap;
  /** @param {number} rank */
  const yOf = (rank) => top + (rank - 0.5) * pitch;

  /** @type {Mark[]} */
  const marks = [];
  for (const [index, { name, colour, neighbours }] of sides.entries()) {
    const outward = index ? 1 : -1;
    /** @param {number} distance From the middle. */
    const at = (distance) => width / 2 + outward * distance;
    const align = index ? "left" : "right";
    const bars = gap + names + 1.6 * size;
    marks.push(label(at(gap + 12), 0.9 * rem, name, 1.25 * rem, colour, { align, bold: true }));
    if (wide && numbered)
      marks.push(label(at(bars), 0.9 * rem, "cosine", 0.95 * rem, theme.muted, { align }));

    for (const { word, rank, cosine, other_rank } of neighbours) {
      const [y, shared] = [yOf(rank), other_rank <= k];
      const text = fit(word, names - (shared || !wide ? 0 : size), size, theme);
      const ink = word === lit ? theme.accent : shared ? theme.text : colour;
      marks.push(label(at(gap + 12), y, text, size, ink, { align, bold: !shared || word === lit }));
      marks.push({
        kind: "dots",
        xy: [at(gap), y],
        radius: 4,
        fill: shared ? theme.muted : colour,
      });
      if (!shared && numbered) {
        const note = rankNote({ other_rank });
        const there = wide && measure(`${note} there`, 0.9 * rem, theme) < gap - 14 ? " there" : "";
        const style = /** @type {const} */ ({ align: index ? "right" : "left", halo: true });
        marks.push(label(at(gap - 9), y, note + there, (wide ? 0.9 : 0.7) * rem, colour, style));
      } else if (shared && index === 0) {
        const [middle, end] = [width / 2, yOf(other_rank)];
        const d = `M${at(gap)} ${y}C${middle} ${y} ${middle} ${end} ${at(-gap)} ${end}`;
        const stroke = word === lit ? theme.accent : theme.muted;
        marks.unshift({ kind: "path", d, stroke, width: word === lit ? 4 : 2, alpha: 0.7 });
      }
      if (!numbered) continue;
      const length = wide ? Math.max(cosine, 0) * (width / 2 - bars - 2.4 * size) : 0;
      const bar = { x: Math.min(at(bars), at(bars + length)), y: y - 0.28 * pitch, w: length };
      marks.push({ kind: "rect", ...bar, h: 0.56 * pitch, fill: colour, alpha: 0.55, radius: 3 });
      const x = wide ? at(bars + length + 6) : at(gap + names + 14);
      marks.push(label(x, y, fixed(cosine), 0.85 * size, theme.muted, { align }));
    }
  }
  return {
    height: Math.round(top + k * pitch),
    marks,
    hit(x, y) {
      const [row, column] = [Math.floor((y - top) / pitch), x < width / 2 ? 0 : 1];
      const entry = sides[column].neighbours[row];
      if (!entry) return null;
      const here = `#${entry.rank} in ${sides[column].name}, cosine ${fixed(entry.cosine, 4)}`;
      return {
        row,
        column,
        tip: `${entry.word}\n${here}\n#${entry.other_rank} in ${sides[1 - column].name}`,
      };
    },
  };
}

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, height } = input;
  const leastHeight = (HEADING_REM + LEAST_ROW_REM * data.sides[0].neighbours.length) * theme.rem;
  /** @type {string | undefined} */
  let lit;
  /** @param {import("../drawing/stage.js").Hit} hit */
  const wordAt = ({ row = 0, column = 0 }) => data.sides[column].neighbours[row].word;
  const spoken = data.sides.map(
    ({ name, neighbours }) => `${name}: ${neighbours.map((each) => each.word).join(", ")}.`,
  );
  const stage = new Stage(input, {
    name: spoken.join(" "),
    window: leastHeight > height ? height : undefined, // A long list scrolls.
    layout: (width) => layout(data, lit, { width, height }, theme),
    hover(hit) {
      lit = hit ? wordAt(hit) : undefined;
      stage.draw();
    },
    cellOf: ({ row = 0, column = 0 }) => ({ row: column * data.sides[0].neighbours.length + row }),
    click: link.ifPython((hit) => link.commit({ word: wordAt(hit) })),
  });
  root.replaceChildren(stage.element);
  stage.draw();
}
