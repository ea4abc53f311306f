/** A softmax to play with: scores that can be dragged, their powers, and their shares. */

import { word } from "../../../figures/static/dom.js";
import { label, measure, snug } from "../../../figures/static/drawing/marks.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { clamp, exact, fixed, percent, percentInWords } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {{powers: number[], shares: number[], is_shifted: boolean}} Worked
 * @typedef {{words: string[], scores: number[], reach: number, temperature: number, seen: number,
 *   worked: Worked}} Data
 * @typedef {{x: number, w: number, top: number, pitch: number, size: number}} Column
 * @typedef {import("../../../figures/static/drawing/stage.js").Hit & {score?: number}} Hit
 */

const FULL_POWER = 30; // The least that a full bar of powers stands for.
const LARGEST_POWER = 10;

/** The twin of `views/self_attention/analysis/softmax_steps.py`, so that dragging need not wait for the server.
 * @type {(data: Data, scores: number[]) => Data} */
function withScores(data, scores) {
  const { seen, temperature } = data;
  const largest = Math.max(...scores.slice(0, seen));
  const is_shifted = Math.abs(largest) / temperature > LARGEST_POWER;
  const shift = is_shifted ? largest : 0;
  const powers = scores.map((score, at) =>
    at < seen ? Math.exp((score - shift) / temperature) : 0,
  );
  const total = powers.reduce((a, b) => a + b);
  const shares = powers.map((power) => power / total);
  return { ...data, scores, worked: { powers, shares, is_shifted } };
}

/** @param {number} power */
const written = (power) =>
  power > 0 && power < 0.005 ? "<0.01" : fixed(power, power && power < 100 ? 2 : 0);

/** @type {(data: Data, column: Column, theme: Theme) => Mark[]} */
function sliders({ scores, reach, seen }, { x, w, top, pitch, size }, theme) {
  const radius = 1.15 * size;
  /** @param {number} score */
  const to = (score) => x + w / 2 + (score / reach) * (w / 2 - radius);
  /** @type {Mark} */
  const zero = {
    kind: "path",
    d: `M${to(0)} ${top}v${scores.length * pitch}`,
    stroke: theme.border,
    width: 2,
  };
  const rows = scores.flatMap((score, row) => {
    const y = top + (row + 0.5) * pitch;
    const centred = /** @type {const} */ ({ align: "center", bold: true });
    if (row >= seen) {
      return /** @type {Mark[]} */ ([
        { kind: "hatch", x, y: y - 0.3 * pitch, w, h: 0.6 * pitch },
        label(to(0), y, "−∞", size, theme.text, { ...centred, halo: true }),
      ]);
    }
    return /** @type {Mark[]} */ ([
      { kind: "path", d: `M${to(-reach)} ${y}H${to(reach)}`, stroke: theme.border, width: 5 },
      { kind: "path", d: `M${to(0)} ${y}H${to(score)}`, stroke: theme.key, width: 8 },
      { kind: "dots", xy: [to(score), y], radius, fill: theme.key },
      label(
        to(score),
        y + 1,
        exact(score),
        snug(exact(score), 2.1 * size, 0.9 * size, theme),
        theme.background,
        centred,
      ),
    ]);
  });
  return [zero, ...rows];
}

/** @type {(values: number[], full: number, write: (value: number) => string, fill: string, column: Column, theme: Theme) => Mark[]} */
function bars(values, full, write, fill, { x, w, top, pitch, size }, theme) {
  const unit = (w - 3.2 * size) / full;
  const foot = top + values.length * pitch;
  const sum = write(values.reduce((a, b) => a + b));
  return [
    ...values.flatMap((value, row) => {
      const [y, length] = [top + (row + 0.5) * pitch, value * unit];
      return /** @type {Mark[]} */ ([
        { kind: "rect", x, y: y - 0.3 * pitch, w: length, h: 0.6 * pitch, fill, radius: 3 },
        label(x + length + 0.3 * size, y + 1, write(value), size, theme.text),
      ]);
    }),
    { kind: "path", d: `M${x} ${foot}h${w}`, stroke: theme.muted, width: 1.5 },
    label(x, foot + 0.9 * size, `sum ${sum}`, size, theme.text, { bold: true }),
  ];
}

/** @param {Data} data */
function powerTitle({ temperature, worked }) {
  const score = worked.is_shifted ? "(score − largest)" : "score";
  if (temperature !== 1) return `2. Raise e to (${score} ÷ ${temperature})`;
  return `2. Raise e to ${worked.is_shifted ? score : "that power"}`;
}

/** @type {import("../../../figures/static/slots.js").Layout<Data>} */
function layout(data, room, theme) {
  const { words, reach, worked } = data;
  const lines = 2.4 * words.length + 4.4; // In ems, if the handles are not to touch.
  const size = Math.min(1.6 * theme.rem, room.width / 32, room.height / lines);
  const height = Math.min(room.height, Math.max(26, lines + 4) * size);
  const [top, names, gap] = [2.6 * size, 5.2 * size, size];
  const pitch = (height - top - 1.8 * size) / words.length;
  const w = (room.width - names - 2 * gap) / 3.3;
  const columns = [
    { x: names, w: 1.3 * w },
    { x: names + 1.3 * w + gap, w },
    { x: names + 2.3 * w + 2 * gap, w },
  ].map((column) => ({ ...column, top, pitch, size }));
  const titles = ["1. Scores", powerTitle(data), "3. Divide by the sum"];
  const titleSize = Math.min(0.9 * size, w / measure(titles[1], 1, theme, true));
  const afterTitle = columns[0].x + measure(titles[0], titleSize, theme, true);
  const fullPower = Math.max(worked.is_shifted ? 1 : FULL_POWER, ...worked.powers);
  const marks = [
    ...titles.map((text, i) =>
      label(columns[i].x, size, text, titleSize, theme.text, { bold: true }),
    ),
    label(afterTitle, size, ". Drag one", titleSize, theme.text, { bold: true, isAdvice: true }),
    ...words.map((word, row) =>
      label(names - 0.4 * size, top + (row + 0.5) * pitch, word, size, theme.text, {
        align: "right",
      }),
    ),
    ...sliders(data, columns[0], theme),
    ...bars(worked.powers, fullPower, written, theme.muted, columns[1], theme),
    ...bars(worked.shares, 1, percent, theme.accent, columns[2], theme),
  ];
  /** @type {(x: number, y: number) => Hit | null} */
  function hit(x, y) {
    const row = Math.floor((y - top) / pitch);
    if (!(row in words)) return null;
    const column = columns.filter((each) => x > each.x - gap / 2).length;
    if (x > columns[1].x - gap / 2 || x < names - size || row >= data.seen) {
      return {
        row,
        column,
        tip: `${words[row]}: power ${exact(worked.powers[row])}, share ${exact(worked.shares[row])}`,
      };
    }
    const along = (x - names - columns[0].w / 2) / (columns[0].w / 2 - 1.15 * size);
    return { row, column, score: clamp(Math.round(2 * reach * along) / 2, -reach, reach) };
  }
  return { height, marks, hit };
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { link, theme, height, say } = input;
  // Python has read what was typed. Only a text that a drag has written since is read here.
  const isDragged = () => link.text("scores") !== link.params.scores[0];
  const current = () => (isDragged() ? withScores(input.data, link.numbers("scores")) : input.data);
  /** @type {number | null} The row whose score is being dragged. */
  let held = null;

  /** @type {(row: number, score: number) => string} */
  const changed = (row, score) =>
    current()
      .scores.map((old, at) => (at === row ? score : old))
      .join(",");

  /** Python writes the sentence on the new scores. Without it, a plainer one is written here. */
  function finishMove() {
    if (link.hasPython) return link.commit({});
    const { words, worked } = current();
    const most = Math.max(...worked.shares);
    const leaders = words.filter((_, at) => worked.shares[at] === most);
    const named = leaders.flatMap((name, at) => [at ? " and " : "", word(name)]);
    say(`The largest share, ${percentInWords(most)}, goes to `, ...named, ".");
    stage.draw();
  }

  const stage = new Stage(input, {
    name: "The scores and their shares. Drag a score, or choose one with the arrow keys and Enter",
    layout: (width) => layout(current(), { width, height }, theme),
    cellOf: ({ row = 0, column }) => ({ row, column }),
    click(/** @type {Hit} */ { row = 0, score }, event) {
      if (score === undefined || !(event instanceof KeyboardEvent)) return;
      link.hold({ scores: changed(row, score) });
      finishMove();
    },
  });
  const { canvas } = stage;
  let heldAt = 0;
  /** @param {PointerEvent} event */
  function drag(event) {
    const { score } = /** @type {Hit} */ (stage.scene.hit?.(stage.locate(event)[0], heldAt) ?? {});
    if (held === null || score === undefined) return;
    link.hold({ scores: changed(held, score) });
    stage.draw();
  }
  canvas.addEventListener("pointerdown", (event) => {
    const { row = 0, score } = /** @type {Hit} */ (stage.scene.hit?.(...stage.locate(event)) ?? {});
    if (score === undefined) return;
    [held, heldAt] = [row, stage.locate(event)[1]];
    canvas.setPointerCapture(event.pointerId);
    drag(event);
  });
  canvas.addEventListener("pointermove", drag);
  canvas.addEventListener("lostpointercapture", () => {
    if (held !== null) finishMove();
    held = null;
  });
  input.setLive(() => ({ scores: current().scores, ...current().worked }));
  stage.element.classList.add("dragging");
  root.replaceChildren(stage.element);
  stage.draw();
}
