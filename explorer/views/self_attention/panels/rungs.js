/** The ladder: over each word stands the share that the chosen token takes from it. */

import { CENTRED, fit, label, measure } from "../../../figures/static/drawing/marks.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { animate } from "../../../figures/static/flow/motion.js";
import { exact, fixed, percent, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/flow/motion.js").Mover} Mover
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{names: string[], rung: number, tokens: string[], token: number, weights: Float32Array,
 *   scores: Float32Array | null, score_name: string, outlines: Float32Array | null}} Rungs
 */

/** The rungs' names in a row, with those to come dim. @type {(rungs: Rungs, room: Box, theme: Theme) => Mover[]} */
function nameMarks({ names, rung }, room, theme) {
  const shown = room.w < 44 * theme.rem ? [rung] : range(names.length);
  const pitch = room.w / shown.length;
  return shown.flatMap((at, i) => {
    const [isOpen, alpha] = [at === rung, at > rung ? 0.45 : 1];
    const box = { x: i * pitch + 3, y: room.y, w: pitch - 6, h: room.h };
    const size = Math.min(1.2 * theme.rem, (0.92 * box.w) / measure(names[at], 1, theme, true));
    const ink = isOpen ? theme.background : theme.text;
    const text = label(box.x + box.w / 2, box.y + box.h / 2 + 1, names[at], size, ink);
    return /** @type {Mover[]} */ ([
      {
        kind: "rect",
        ...box,
        fill: isOpen ? theme.accent : theme.panel,
        radius: 8,
        key: `rung ${at}`,
      },
      { ...text, align: "center", bold: isOpen, alpha, key: `name ${at}` },
    ]);
  });
}

/** One row of bars. @type {(rungs: Rungs, head: number, room: Box, size: number, theme: Theme) => Mover[]} */
function barMarks({ tokens, weights, outlines }, head, room, size, theme) {
  const [pitch, base, unit] = [room.w / tokens.length, room.y + room.h, room.h - 1.3 * size];
  const bars = tokens.flatMap((_, key) => {
    const weight = weights[head * tokens.length + key];
    /** @param {number} share */
    const bar = (share) => ({
      kind: "rect",
      x: room.x + (key + 0.14) * pitch,
      y: base - share * unit,
      w: 0.72 * pitch,
      h: share * unit,
      radius: 3,
    });
    const share = label(
      room.x + (key + 0.5) * pitch,
      base - weight * unit - 0.65 * size,
      percent(weight),
      size,
      weight < 0.05 ? theme.muted : theme.text,
    );
    return /** @type {Mover[]} */ ([
      ...(outlines ? [{ ...bar(outlines[key]), stroke: theme.muted, width: 1.5, wait: 0 }] : []),
      { ...bar(weight), fill: theme.accent, key: `bar ${head} ${key}` },
      { ...share, align: "center", bold: weight >= 0.05, halo: true, key: `share ${head} ${key}` },
    ]);
  });
  const d = `M${room.x} ${base}h${room.w}`;
  return [{ kind: "path", d, stroke: theme.border, width: 1.5, key: `base ${head}` }, ...bars];
}

/** Above bars that are low enough to leave room: a stream from each, into the token's new vector.
 * @type {(rungs: Rungs, room: Box, size: number, theme: Theme) => Mover[]} */
function streamMarks({ tokens, token, weights }, room, size, theme) {
  const text = `new vector of ${tokens[token]}`;
  const w = Math.min(measure(text, size, theme, true) + 2 * size, room.w);
  const box = { x: room.x + (room.w - w) / 2, y: room.y + 0.3 * size, w, h: 1.9 * size };
  const [mouth, end] = [0.5 * w, box.y + box.h];
  let left = box.x + (w - mouth) / 2;
  const streams = Array.from(weights, (weight, key) => {
    const [from, to] = [
      room.x + ((key + 0.5) * room.w) / tokens.length,
      left + (weight * mouth) / 2,
    ];
    const start = room.y + (1 - weight) * (room.h - 1.3 * size) - 0.2 * size;
    const bend = (start + end) / 2;
    left += weight * mouth;
    const d = `M${from} ${start}C${from} ${bend} ${to} ${bend} ${to} ${end}`;
    const width = 0.8 * weight * mouth;
    return { kind: "path", d, stroke: theme.accent, width, alpha: 0.3, key: `stream ${key}` };
  });
  const name = fit(text, w, size, theme, true);
  return /** @type {Mover[]} */ ([
    ...streams,
    { kind: "rect", ...box, fill: theme.panel, stroke: theme.query, width: 3, radius: 6 },
    label(box.x + w / 2, box.y + box.h / 2, name, size, theme.text, {
      align: "center",
      bold: true,
    }),
  ]);
}

/** @type {(rungs: Rungs, room: Box, size: number, theme: Theme) => Mover[]} */
function wordMarks({ tokens, token, scores }, room, size, theme) {
  const pitch = room.w / tokens.length;
  return tokens.flatMap((word, key) => {
    const x = room.x + (key + 0.5) * pitch;
    const box = { x: x - pitch / 2 + 2, y: room.y, w: pitch - 4, h: room.h / 2 };
    const fitted = Math.max(Math.min(size, (box.w - 4) / measure(word, 1, theme)), 0.65 * size);
    const stroke = key === token ? theme.query : undefined;
    const score = scores && fixed(scores[key], Math.max(...scores) > 1.01 ? 1 : 2);
    return /** @type {Mover[]} */ ([
      { kind: "rect", ...box, fill: theme.panel, stroke, width: 3, radius: 6 },
      label(x, box.y + box.h / 2 + 1, fit(word, box.w, fitted, theme), fitted, theme.text, CENTRED),
      ...(score ? [label(x, room.y + 0.8 * room.h, score, 0.9 * size, theme.text, CENTRED)] : []),
    ]);
  });
}

/** @type {import("../../../figures/static/slots.js").Layout<Rungs>} */
function layout(rungs, { width, height }, theme) {
  const { tokens, token, weights, scores } = rungs;
  const { rem } = theme;
  const heads = weights.length / tokens.length;
  const left = width < 44 * rem ? 0 : 7.5 * rem;
  const pitch = (width - left) / tokens.length;
  const size = Math.min(1.5 * rem, pitch / 2.7);
  const words = { x: left, y: height - 3.2 * size - 2, w: width - left, h: 3.2 * size };
  const [top, tall] = [3 * rem, (words.y - 3.4 * rem) / heads];
  const marks = [
    ...nameMarks(rungs, { x: 0, y: 0, w: width, h: 2.4 * rem }, theme),
    ...wordMarks(rungs, words, size, theme),
  ];
  /** @type {(y: number, text: string, ink?: string) => Mover} */
  const side = (y, text, ink = theme.muted) =>
    label(0, y, fit(text, left - 4, 1.2 * rem, theme), 1.2 * rem, ink);
  for (const head of range(heads)) {
    const room = { x: left, y: top + head * tall, w: width - left, h: tall };
    if (rungs.rung < 2 && Math.max(...weights) < 0.5)
      marks.push(...streamMarks(rungs, room, size, theme));
    marks.push(...barMarks(rungs, head, room, heads > 1 ? 0.8 * size : size, theme));
    if (left && heads > 1) marks.push(side(room.y + tall - rem, `head ${head}`));
  }
  if (left && heads === 1) {
    const lines = ["share that", tokens[token], "takes from", "each token"];
    marks.push(
      ...lines.map((text, i) =>
        side(words.y - (6.2 - 1.5 * i) * rem, text, i === 1 ? theme.query : undefined),
      ),
    );
  }
  if (left) marks.push(side(words.y + 0.8 * words.h, rungs.score_name));
  return {
    height,
    marks,
    hit(x, y) {
      const column = Math.floor((x - left) / pitch);
      if (y < top || !(column in tokens)) return null;
      const row = Math.min(Math.floor((y - top) / tall), heads - 1);
      const score = scores ? `\n${rungs.score_name}: ${exact(scores[column])}` : "";
      return {
        row,
        column,
        tip: `${tokens[column]}: ${exact(weights[row * tokens.length + column])}${score}`,
      };
    },
  };
}

/** @type {import("../../../figures/static/slots.js").Draw<Rungs>} */
export function draw(root, input) {
  const { data, theme, height, link } = input;
  const motion = animate(input, "rungs");
  const stage = new Stage(input, {
    name: `${data.names[data.rung]}: the share that ${data.tokens[data.token]} takes from each token`,
    layout(width) {
      const scene = layout(data, { width, height: Math.min(height, width) }, theme);
      return { ...scene, marks: motion.toward(scene.marks, width) };
    },
    cellOf: ({ row = 0, column = 0 }) => ({ row, column: column + 1 }),
    click: link.ifPython(({ column = 0 }) => link.commit({ token: column })),
  });
  root.replaceChildren(stage.element);
  motion.run(stage);
}
