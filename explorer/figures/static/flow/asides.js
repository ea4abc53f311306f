/** What stands beside an equation: its vectors as arrows, or the word that each row must guess. */

import { label, line, measure, overlap } from "../drawing/marks.js";
import { largestSize } from "../numbers.js";
import { named, valueAt } from "./matrix.js";

/**
 * @typedef {import("./matrix.js").Flow} Flow
 * @typedef {import("./matrix.js").Theme} Theme
 * @typedef {import("./matrix.js").Box} Box
 * @typedef {import("./motion.js").Mover} Mover
 * @typedef {{key: string, xy: number[], text: string, ink: string, strong: boolean,
 *   dashed?: boolean}} Arrow
 */

/** @type {Record<string, string>} */
const TITLES = {
  queries: "the queries, as arrows",
  keys: "one query among the keys",
  values: "the values, as arrows",
  mixture: "one output among the values",
};

/** The strong ones first, so that they are labelled first. @type {(flow: Flow, theme: Theme) => Arrow[]} */
function arrowsOf(flow, theme) {
  const { aside, token, tokens } = flow;
  const weights = tokens.map((_, key) => valueAt(named(flow, "weights"), token, key));
  const favourite = weights.indexOf(Math.max(...weights));
  /** @type {(id: string, row: number, ink: string, strong: boolean, text?: string) => Arrow} */
  const arrow = (id, row, ink, strong, text = tokens[row]) => {
    const xy = [0, 1].map((column) => valueAt(named(flow, id), row, column));
    return { key: `arrow ${id} ${row}`, xy, text, ink, strong };
  };
  /** @type {(id: string, ink: string, strong: number) => Arrow[]} */
  const all = (id, ink, strong) =>
    tokens
      .map((_, row) => arrow(id, row, ink, row === strong))
      .sort((a, b) => +b.strong - +a.strong);
  if (aside === "queries") return all("q", theme.query, token);
  if (aside === "values") {
    const values = all("v", theme.value, favourite);
    if (!flow.twin) return values;
    const { word: text, value: xy } = flow.twin;
    return [{ ...values[0], key: "arrow twin", xy, text, dashed: true }, ...values];
  }
  if (aside === "keys") {
    const query = arrow("q", token, theme.query, true, `query of ${tokens[token]}`);
    return [query, ...all("k", theme.key, favourite)];
  }
  const output = arrow("output", token, theme.accent, true, `output of ${tokens[token]}`);
  return [output, ...all("v", theme.value, favourite)];
}

/** A free spot for a label, as near to just beyond its arrow's tip as can be.
 * @type {(tip: number[], angle: number, size: number[], frame: Box, taken: Box[]) => Box} */
function spotFor([x, y], angle, [w, h], frame, taken) {
  const spots = [0.3, 1.2, 2.2].flatMap((reach) =>
    [0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4].map((turn) => {
      const [across, down] = [Math.cos(angle + turn), Math.sin(angle + turn)];
      const left = x + across * (w / 2 + reach * h) - w / 2;
      const top = y + down * (h / 2 + reach * h) - h / 2;
      return {
        x: Math.max(frame.x + 3, Math.min(left, frame.x + frame.w - w - 3)),
        y: Math.max(frame.y + 3, Math.min(top, frame.y + frame.h - h - 3)),
        w,
        h,
      };
    }),
  );
  return spots.find((spot) => !taken.some((box) => overlap(box, spot))) ?? spots[0];
}

/** @type {(flow: Flow, room: Box, theme: Theme) => Mover} */
function titleMark({ gloss, aside }, room, theme) {
  const [x, y] = [room.x + room.w / 2, room.y + 0.85 * theme.rem];
  if (!gloss) return label(x, y, TITLES[aside], 1.05 * theme.rem, theme.muted, { align: "center" });
  const size = Math.min(1.2 * theme.rem, room.w / measure(gloss, 1, theme, true));
  return label(x, y, gloss, size, theme.text, { align: "center", bold: true });
}

/** @type {(flow: Flow, room: Box, theme: Theme) => Mover[]} */
export function planeMarks(flow, room, theme) {
  const { rem } = theme;
  const frame = { ...room, y: room.y + 1.6 * rem, h: room.h - 1.6 * rem - 2 };
  const arrows = arrowsOf(flow, theme);
  const [xs, ys] = [0, 1].map((i) => [0, ...arrows.map(({ xy }) => xy[i])]);
  const [spanX, spanY] = [xs, ys].map((all) => Math.max(...all) - Math.min(...all));
  const unit = Math.min(
    (frame.w - 6 * rem) / spanX,
    (frame.h - 4 * rem) / spanY,
    1e3 / (largestSize([...xs, ...ys]) || 1),
  );
  const x0 = frame.x + frame.w / 2 - (unit * (Math.max(...xs) + Math.min(...xs))) / 2;
  const y0 = frame.y + frame.h / 2 + (unit * (Math.max(...ys) + Math.min(...ys))) / 2;
  const tips = arrows.map(({ xy: [x, y] }) => [x0 + unit * x, y0 - unit * y]);
  const axes = `M${frame.x} ${y0}H${frame.x + frame.w}M${x0} ${frame.y}V${frame.y + frame.h}`;

  // Labels keep off the arrows, which are taken as strings of beads.
  const taken = tips.flatMap(([x, y]) =>
    [0.25, 0.5, 0.75, 1].map((t) => ({
      x: x0 + t * (x - x0) - 3,
      y: y0 + t * (y - y0) - 3,
      w: 6,
      h: 6,
    })),
  );
  /** @type {Mover[][]} */
  const [shafts, words] = [[], []];
  for (const [i, { key, text, ink, strong, dashed }] of arrows.entries()) {
    const d = line([[x0, y0], tips[i]], (strong ? 0.8 : 0.5) * rem);
    shafts.unshift({
      kind: "path",
      d,
      stroke: ink,
      width: strong ? 4 : 2,
      alpha: strong ? 1 : 0.6,
      dashed,
      key,
    });
    const size = (strong ? 1.15 : 0.95) * rem;
    const angle = Math.atan2(tips[i][1] - y0, tips[i][0] - x0);
    const spot = spotFor(tips[i], angle, [measure(text, size, theme, strong), size], frame, taken);
    taken.push(spot);
    const mark = label(spot.x, spot.y + size / 2, text, size, ink, { bold: strong, halo: true });
    words.push({ ...mark, key: `name of ${key}` });
  }
  return [
    titleMark(flow, room, theme),
    { kind: "rect", ...frame, stroke: theme.border, radius: 8, key: "plane" },
    { kind: "path", d: axes, stroke: theme.border, width: 1, key: "axes" },
    ...shafts,
    ...words,
  ];
}

/** @type {(flow: Flow, masked: import("./matrix.js").Place, room: Box, theme: Theme) => Mover[]} */
export function answerMarks({ tokens }, { y, h }, room, theme) {
  const { rem } = theme;
  const size = Math.min(0.62 * h + 1, 1.25 * rem);
  const answers = [...tokens.slice(1), "?"].map((word, row) =>
    label(room.x, y + (row + 0.5) * h, `→  ${word}`, size, theme.accent, { bold: true }),
  );
  return [
    label(room.x, y - 0.75 * rem, "must guess", 1.15 * rem, theme.text, { bold: true }),
    ...answers,
  ];
}
