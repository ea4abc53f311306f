/** Frames of panels, as `ui/figures/board.py` describes them, and the stepper that turns them. */

import { el } from "../dom.js";
import { Stage } from "../drawing/stage.js";
import { exact } from "../numbers.js";
import * as bars from "../panels/bars.js";
import * as diagram from "../panels/diagram.js";
import * as heat from "../panels/heat.js";
import * as plane from "../panels/plane.js";
import * as strips from "../panels/strips.js";
import * as table from "../panels/table.js";
import * as text from "../panels/text.js";
import { Stepper } from "../stepper.js";

/**
 * @template Panel
 * @typedef {(panel: Panel, room: {width: number, height: number},
 *   theme: import("../drawing/theme.js").Theme) => import("../drawing/stage.js").Scene} Layout
 */
/**
 * @template Panel
 * @typedef {(panel: Panel) => import("../drawing/stage.js").Rows} Numbers
 */
/**
 * @typedef {{param: string, by: "row" | "column" | "cell", values: string[]}} Click
 * @typedef {{kind: string, title: string, caption: string, width: number, height: number,
 *   clicks: Click[], columns?: {labels: string[]}}} Panel
 * @typedef {{columns: Panel[][], banner: Panel | null, label: string, notice: string}} Frame
 * @typedef {{frames: unknown[], shared: unknown[], stepper: string | null, pace: number,
 *   taken: number, needs: string[]}} Data
 */

/** @type {Record<string, {layout: Layout<any>, numbers: Numbers<any>}>} */
const KINDS = { bars, diagram, heat, plane, strips, table, text };

/** Put back the arrays and panels that were sent once for several frames.
 * @type {(value: any, input: import("../mount.js").Input<Data>) => any} */
function restore(value, input) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((each) => restore(each, input));
  if ("$array" in value) return input.arrays[value.$array];
  if ("$shared" in value) return restore(input.data.shared[value.$shared], input);
  return Object.fromEntries(Object.entries(value).map(([k, each]) => [k, restore(each, input)]));
}

/** The first few numbers, for a screen reader. @param {Panel} panel */
function describe(panel) {
  const rows = KINDS[panel.kind].numbers(panel).slice(0, 9);
  /** @param {string | number} cell */
  const spoken = (cell) => (typeof cell === "number" ? exact(cell) : cell);
  const cells = rows.map((row) => row.slice(0, 6).map(spoken).join(" "));
  return `${panel.title || panel.kind}: ${cells.join("; ")}`;
}

/** One place on the board, which shows whichever panel the frame has for it. */
class Slot {
  /** @param {import("../mount.js").Input<Data>} input @param {() => void} stepped */
  constructor(input, stepped) {
    const { link, theme, data } = input;
    this.panel = /** @type {Panel} */ ({});
    this.height = 0;
    this.title = el("h3");
    this.caption = el("div", { class: "caption" });
    this.stage = new Stage(input, {
      name: "",
      layout: (width) =>
        KINDS[this.panel.kind].layout(this.panel, { width, height: this.height }, theme),
      numbers: () => KINDS[this.panel.kind].numbers(this.panel),
    });
    /** @param {import("../drawing/stage.js").Hit} hit */
    this.click = ({ row = 0, column = 0 }) => {
      const cell = row * (this.panel.columns?.labels.length ?? 1) + column;
      const chosen = this.panel.clicks.map(({ param, by, values }) => {
        const index = { row, column, cell }[by];
        return [param, values[Math.min(index, values.length - 1)] ?? index];
      });
      if (chosen.some(([param]) => param !== data.stepper)) link.commit(Object.fromEntries(chosen));
      else link.hold(Object.fromEntries(chosen));
      stepped();
    };
    this.element = el(
      "div",
      { class: "stack panel" },
      this.title,
      this.stage.element,
      this.caption,
    );
  }

  /** @param {Panel} panel @param {number} height With its title. @param {number} rem */
  take(panel, height, rem) {
    this.panel = panel;
    const captioned = panel.caption ? 1.35 * panel.caption.split("\n").length : 0;
    this.height = Math.floor(height - ((panel.title ? 1.55 : 0) + captioned) * rem);
    this.title.textContent = this.title.title = panel.title;
    this.caption.textContent = panel.caption;
    this.stage.options.click = panel.clicks.length ? this.click : undefined;
    this.stage.canvas.ariaLabel = describe(panel);
  }
}

/** @type {(root: HTMLElement, input: import("../mount.js").Input<Data>) => void} */
export function draw(root, input) {
  const { data, link, theme } = input;
  const { rem } = theme;
  const step = () => (data.stepper ? link.index(data.stepper, data.frames.length) : 0);
  /** @param {number} to */
  function go(to) {
    link.hold({ [data.stepper ?? ""]: to });
    show();
  }
  const stepper = data.stepper && data.frames.length > 1 ? new Stepper(go, input, data.pace) : null;
  const [top, row] = [el("div"), el("div", { class: "panels" })];
  const notice = el("p", { class: "notice" });
  /** @type {Slot[]} */
  const slots = [];
  let shape = "";

  function show() {
    /** @type {Frame} */
    const { columns, banner, label, notice: sentence } = restore(data.frames[step()], input);
    const panels = [...(banner ? [banner] : []), ...columns.flat()];
    while (slots.length < panels.length) slots.push(new Slot(input, show));
    /** @param {Panel} panel */
    const slotOf = (panel) => slots[panels.indexOf(panel)];
    const now = JSON.stringify([
      !banner,
      columns.map((column) => column.map(({ width }) => width)),
    ]);
    if (now !== shape) {
      shape = now;
      top.hidden = !banner;
      top.replaceChildren(...(banner ? [slotOf(banner).element] : []));
      row.replaceChildren(
        ...columns.map((column) => {
          const style = `flex: ${column[0].width} 1 ${16 * column[0].width}px`;
          return el("div", { class: "stack", style }, ...column.map((p) => slotOf(p).element));
        }),
      );
    }
    let room = theme.room(data.taken);
    if (banner) {
      slotOf(banner).take(banner, banner.height * rem, rem);
      slotOf(banner).stage.draw();
      room = Math.max(room - top.offsetHeight - 0.5 * rem, 12 * rem);
    }
    for (const column of columns) {
      const unit =
        (room - 0.5 * rem * (column.length - 1)) / column.reduce((sum, p) => sum + p.height, 0);
      for (const panel of column) slotOf(panel).take(panel, panel.height * unit, rem);
    }
    if (stepper) row.style.minHeight = `${room}px`; // So that the sentence below stays still.
    for (const panel of columns.flat()) slotOf(panel).stage.draw();
    stepper?.show(step(), data.frames.length, label);
    notice.hidden = !sentence;
    notice.className = sentence ? "notice" : "";
    notice.innerHTML = sentence; // Python escaped it: it is a `safe.Html`.
  }

  root.replaceChildren(
    ...(stepper ? [el("div", { class: "bar" }, stepper.element)] : []),
    top,
    row,
    notice,
  );
  show();
  link.catchUp(data.needs);
}
