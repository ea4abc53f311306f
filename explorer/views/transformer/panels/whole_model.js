/** A whole transformer. Each token is a line from left to right, and only attention joins lines. */

import { CENTRED, fit, label, line, measure, snug } from "../../../figures/static/drawing/marks.js";
import { exact, percent, range } from "../../../figures/static/numbers.js";
import { bare, inkOf, plusSign, tintedBox } from "./model_parts.js";
import { zooming } from "./zooming.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {import("./zooming.js").Spot} Spot
 * @typedef {{kind: string, layer: number | null, shares: Float32Array | null, is_cut: boolean,
 *   opens: import("./zooming.js").Settings}} Column
 * @typedef {{tokens: string[], source: string[], columns: Column[], guesses: [string, number][],
 *   chosen: number, layer_opens: import("./zooming.js").Settings[], reached: number | null,
 *   framed: number | null}} Model
 * @typedef {ReturnType<typeof measureGrid>} Grid
 */

/** @type {Record<string, {name: string, share: number}>} `share` is of the width. */
const KINDS = {
  embedding: { name: "embedding", share: 0.8 },
  position: { name: "position", share: 0.7 },
  attention: { name: "attention", share: 1.9 },
  cross: { name: "to the English", share: 1.9 },
  mlp: { name: "MLP", share: 0.95 },
  guess: { name: "guess", share: 0 },
};
const WORTH_A_WIRE = 0.04;
const WORTH_A_LABEL = 0.1;

/** @param {Model} model @param {{width: number, height: number}} room @param {Theme} theme */
function measureGrid({ tokens, source, columns, guesses }, { width, height }, theme) {
  const { rem } = theme;
  const isNarrow = width < 36 * rem;
  const top = (isNarrow ? 5.6 : 3.3) * rem;
  const foot = source.length ? 2.8 * rem : 0.3 * rem;
  const pitch = Math.max((height - top - foot) / tokens.length, 0.95 * rem);
  const size = Math.min(0.8 * pitch, (isNarrow ? 0.85 : 1.35) * rem);
  /** @param {string[]} texts */
  const widest = (texts) =>
    Math.min(Math.max(...texts.map((text) => measure(bare(text), size, theme, true))), width / 7);
  const left = widest(tokens) + size;
  const right = width - widest(guesses.map(([token]) => token)) - (isNarrow ? 0.9 : 3.4) * size;
  const unit = (right - left) / columns.reduce((sum, { kind }) => sum + KINDS[kind].share, 0);
  let x = left;
  const spans = columns.map(({ kind }) => {
    const w = KINDS[kind].share * unit || width - right;
    x += w;
    return { x: x - w + 0.09 * unit, w: w - 0.18 * unit };
  });
  const bottom = top + pitch * tokens.length;
  /** @param {number} row */
  const yOf = (row) => top + (row + 0.5) * pitch;
  return { isNarrow, width, top, bottom, foot, pitch, size, left, right, spans, yOf };
}

/** @param {Model} model */
const layersOf = ({ columns }) => [...new Set(columns.flatMap(({ layer }) => layer ?? []))];

/** @type {(model: Model, grid: Grid, layer: number) => import("../../../figures/static/drawing/marks.js").Box} */
function layerBox({ columns }, { spans, bottom }, layer) {
  const own = spans.filter((_, at) => columns[at].layer === layer);
  const last = own[own.length - 1];
  return { x: own[0].x - 4, y: 2, w: last.x + last.w - own[0].x + 8, h: bottom + 1 };
}

/** @type {(model: Model, grid: Grid, theme: Theme) => Mark[]} */
function headings(model, grid, theme) {
  const { rem } = theme;
  /** @type {Mark[]} */
  const marks = model.columns.map(({ kind, layer }, at) => {
    const { x, w } = grid.spans[at];
    const [name, bold] = [KINDS[kind].name, at === model.reached];
    const ink = layer === null ? theme.text : inkOf(kind, theme);
    if (grid.isNarrow) {
      const text = fit(name.replace("to the ", ""), 4.2 * rem, 0.8 * rem, theme);
      return label(x + w / 2, grid.top - 4, text, 0.8 * rem, ink, { turn: -90, bold });
    }
    if (kind === "embedding") {
      return label(x + w, 0.95 * rem, name, rem, ink, { align: "right", bold });
    }
    const size = snug([name], w + 0.9 * rem, rem, theme);
    return label(x + w / 2, grid.top - 0.85 * rem, name, size, ink, { ...CENTRED, bold });
  });
  if (!grid.isNarrow) {
    const x = grid.spans[0].x + 0.4 * grid.spans[0].w;
    const d = line([
      [x, 1.7 * rem],
      [x, grid.top],
    ]);
    marks.push({ kind: "path", d, stroke: theme.muted, width: 1 });
  }
  for (const layer of layersOf(model)) {
    const box = layerBox(model, grid, layer);
    const size = snug([`Layer ${layer}`], box.w - 8, 1.15 * rem, theme);
    const style = { ...CENTRED, bold: true };
    marks.push(label(box.x + box.w / 2, 0.95 * rem, `Layer ${layer}`, size, theme.text, style));
    if (layer === model.framed) {
      marks.push({ kind: "rect", ...box, stroke: theme.query, width: 3, radius: 10 });
    }
  }
  return marks;
}

/** The tokens, their lines and their guesses. @type {(model: Model, grid: Grid, theme: Theme) => Mark[]} */
function rows({ tokens, columns, guesses, chosen, reached }, grid, theme) {
  const { size, left, right, spans } = grid;
  const hasEnded = reached === null || reached === columns.length - 1;
  const cut = spans[columns.findIndex((column) => column.is_cut)];
  /** @type {(y: number, end: number) => string} */
  const lineTo = (y, end) =>
    cut && end > cut.x
      ? `M${left} ${y}H${cut.x}M${cut.x + cut.w} ${y}H${end}`
      : `M${left} ${y}H${end}`;
  return tokens.flatMap((token, row) => {
    const [y, bold] = [grid.yOf(row), row === chosen];
    const ink = bold ? theme.query : theme.text;
    const alpha = hasEnded ? 1 : 0.4;
    const [guess, share] = guesses[row];
    const room = grid.width - right - (grid.isNarrow ? 0.5 : 3) * size;
    const name = fit(bare(token), left - 0.6 * size, size, theme);
    /** @type {Mark[]} */
    const marks = [
      { kind: "path", d: lineTo(y, right), stroke: theme.muted, width: 1.2, alpha: 0.5 },
      label(left - 0.4 * size, y, name, size, ink, { align: "right", bold }),
      label(right + 0.4 * size, y, fit(bare(guess), room, size, theme), size, ink, { bold, alpha }),
    ];
    if (!grid.isNarrow) {
      const style = /** @type {const} */ ({ align: "right", alpha });
      marks.push(label(grid.width - 1, y, percent(share), 0.8 * size, theme.muted, style));
    }
    if (bold) {
      const end = hasEnded ? right : spans[reached].x + spans[reached].w;
      marks.push({ kind: "path", d: lineTo(y, end), stroke: theme.query, width: 4 });
    }
    return marks;
  });
}

/** What the chosen token takes from each key. @type {(model: Model, column: Column) => number[]} */
function takenBy({ tokens, chosen }, { shares }) {
  const keys = (shares?.length ?? 0) / tokens.length;
  return Array.from(shares?.subarray(chosen * keys, (chosen + 1) * keys) ?? []);
}

/** @type {(model: Model, at: number, grid: Grid, theme: Theme) => Mark[]} */
function wires(model, at, grid, theme) {
  const { tokens, chosen, reached } = model;
  const [column, { x, w }] = [model.columns[at], grid.spans[at]];
  /** @type {(key: number, query: number, share: number, alpha: number) => Mark} */
  function wire(key, query, share, alpha) {
    const [from, to, middle] = [grid.yOf(key), grid.yOf(query), x + w / 2];
    const d = `M${x + 3} ${from}C${middle} ${from} ${middle} ${to} ${x + w - 3} ${to}`;
    const width = query === chosen ? 1 + share * Math.min(0.5 * grid.pitch, w / 4) : 1 + 3 * share;
    return { kind: "path", d, stroke: theme.accent, width, alpha };
  }
  const others = Array.from(column.shares ?? []).flatMap((share, cell) => {
    const [query, key] = [Math.floor(cell / tokens.length), cell % tokens.length];
    return query === chosen || share < 0.2 ? [] : [wire(key, query, share, 0.2)];
  });
  const alpha = reached === null || at === reached ? 0.9 : at < reached ? 0.55 : 0.2;
  const taken = takenBy(model, column);
  const own = taken.flatMap((share, key) =>
    share < WORTH_A_WIRE ? [] : [wire(key, chosen, share, alpha)],
  );
  const style = /** @type {const} */ ({ align: "right", bold: true, halo: true });
  const labels = taken.flatMap((share, key) =>
    at !== reached || share < WORTH_A_LABEL
      ? []
      : [label(x - 2, grid.yOf(key), percent(share), 0.9 * grid.size, theme.accent, style)],
  );
  return [...others, ...own, ...labels];
}

/** The words that the open attention takes from are shaded, where they can be read.
 * @type {(model: Model, grid: Grid, theme: Theme) => Mark[]} */
function shading(model, grid, theme) {
  const column = model.columns[model.reached ?? 0];
  if (column.kind !== "attention") return [];
  return takenBy(model, column).map((share, key) => {
    const end = grid.spans[model.reached ?? 0].x;
    const box = { x: 0, y: grid.yOf(key) - 0.44 * grid.pitch, w: end, h: 0.88 * grid.pitch };
    const alpha = share < WORTH_A_LABEL ? 0 : 0.06 + 0.3 * share;
    return { kind: "rect", ...box, fill: theme.accent, radius: 6, alpha };
  });
}

/** A translator's English, along the foot. @type {(model: Model, grid: Grid, theme: Theme) => Mark[]} */
function english(model, grid, theme) {
  const { source, columns, reached } = model;
  const words = source.length ? ["English:", ...source.map(bare)] : [];
  const size = snug([words.join("   ")], grid.width, grid.size, theme);
  const at = reached ?? 0;
  const taken = columns[at].kind === "cross" ? takenBy(model, columns[at]) : [];
  const [y, end] = [grid.bottom + 0.72 * grid.foot, grid.spans[at].x + grid.spans[at].w / 2];
  let x = (grid.width - measure(words.join("   "), size, theme)) / 2;
  return words.flatMap((word, place) => {
    const [share, middle] = [taken[place - 1] ?? 0, x + measure(word, size, theme) / 2];
    x += measure(`${word}   `, size, theme);
    const bold = share >= WORTH_A_LABEL;
    const ink = bold ? theme.accent : place ? theme.text : theme.muted;
    const text = label(middle, y, word, size, ink, { ...CENTRED, bold });
    if (share < WORTH_A_WIRE) return [text];
    const [from, to] = [y - 0.8 * size, grid.yOf(model.chosen)];
    const d = `M${middle} ${from}C${middle} ${to} ${end} ${from} ${end} ${to}`;
    return [text, { kind: "path", d, stroke: theme.accent, width: 1 + 14 * share, alpha: 0.9 }];
  });
}

/** An open attention writes its shares over the column before it.
 * @type {(model: Model, at: number, row: number) => boolean} */
function isUnderLabel(model, at, row) {
  if (model.reached !== at + 1) return false;
  return takenBy(model, model.columns[at + 1])[row] >= WORTH_A_LABEL;
}

/** The box that each token has to itself in a column.
 * @type {(model: Model, at: number, grid: Grid, theme: Theme) => Mark[]} */
function smallBoxes(model, at, grid, theme) {
  const { tokens, columns, chosen, reached } = model;
  const [{ kind }, { x, w }] = [columns[at], grid.spans[at]];
  const h = Math.min(0.66 * grid.pitch, 2 * theme.rem);
  return range(tokens.length).flatMap((row) => {
    const [y, isOpen] = [grid.yOf(row), at === reached];
    const ink = kind !== "mlp" && isOpen && row === chosen ? theme.query : inkOf(kind, theme);
    if (kind === "position" && isUnderLabel(model, at, row)) return [];
    if (kind === "position") return plusSign(x + w / 2, y, 0.45 * Math.min(h, w), ink, theme);
    const box = { x: x + 0.12 * w, y: y - h / 2, w: 0.76 * w, h };
    const marks = tintedBox(box, ink, theme, isOpen);
    if (isOpen && row === chosen) marks.push({ kind: "rect", ...box, fill: ink, radius: 8 });
    return marks;
  });
}

/** @type {(model: Model, grid: Grid) => Spot[]} */
function spotsOf(model, grid) {
  const { tokens, columns, guesses } = model;
  const layers = layersOf(model).map((layer) => ({
    ...{ ...layerBox(model, grid, layer), h: grid.top - 2 },
    tip: `Open layer ${layer}`,
    opens: model.layer_opens[layer],
  }));
  const lines = tokens.flatMap((token, row) => {
    const band = { y: grid.yOf(row) - grid.pitch / 2, h: grid.pitch };
    const boxes = columns.map((column, at) => {
      const { kind, layer, opens } = column;
      const keys = kind === "cross" ? model.source : tokens;
      const taken = takenBy({ ...model, chosen: row }, column)
        .map((share, key) => ({ share, text: `\nfrom ${keys[key]}: ${exact(share)}` }))
        .filter(({ share }) => share >= WORTH_A_WIRE);
      const place = layer === null ? KINDS[kind].name : `layer ${layer}, ${KINDS[kind].name}`;
      const guess = kind === "guess" ? `\n${guesses[row][0]}: ${exact(guesses[row][1])}` : "";
      const tip = `${token}: ${place}${taken.map(({ text }) => text).join("")}${guess}`;
      return { ...band, ...grid.spans[at], tip, opens: { ...opens, token: row } };
    });
    return [
      { ...band, x: 0, w: grid.left, tip: `Follow ${token}`, opens: { token: row } },
      ...boxes,
    ];
  });
  return [...layers, ...lines];
}

/** @type {import("./zooming.js").Arrange<Model>} */
function arrange(model, room, theme) {
  const grid = measureGrid(model, room, theme);
  const { columns, reached, framed } = model;
  const tallBoxes = columns.flatMap(({ kind, shares }, at) => {
    const box = { ...grid.spans[at], y: grid.top, h: grid.bottom - grid.top };
    return shares ? tintedBox(box, inkOf(kind, theme), theme, at === reached) : [];
  });
  const own = columns.flatMap(({ kind, shares }, at) =>
    shares || kind === "guess" ? [] : smallBoxes(model, at, grid, theme),
  );
  const joined = columns.flatMap(({ kind }, at) =>
    kind === "attention" ? wires(model, at, grid, theme) : [],
  );
  const behind = [...tallBoxes, ...shading(model, grid, theme), ...rows(model, grid, theme)];
  const words = [...english(model, grid, theme), ...headings(model, grid, theme)];
  return {
    height: Math.floor(grid.bottom + grid.foot),
    marks: [...behind, ...own, ...joined, ...words],
    spots: spotsOf(model, grid),
    focus: framed === null ? undefined : layerBox(model, grid, framed),
  };
}

export const draw = zooming({ depth: 0, name: "Every token in every layer", arrange });
