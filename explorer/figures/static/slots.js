/**
 * A slot is one place on the board, which shows whichever panel the open frame has for it.
 *
 * Each kind of panel has a module, in `panels/` or in its page's folder. Most export `layout`,
 * which returns marks for a canvas. One that has controls of its own exports `draw`, and fills an
 * element.
 */

import { advice, el } from "./dom.js";
import { Stage } from "./drawing/stage.js";
import { describe, namedRows } from "./tables.js";

/**
 * @template Panel
 * @typedef {(panel: Panel, room: {width: number, height: number},
 *   theme: import("./drawing/theme.js").Theme) => import("./drawing/stage.js").Scene} Layout
 */
/**
 * `data` is the panel. All that it draws must fit in `height`, and `say` replaces the sentence.
 * `setLive` says how to read what its tables call `Live`.
 * @template Panel
 * @typedef {import("./mount.js").Input<Panel> &
 *   {height: number, say: (...sentence: (Node | string)[]) => void,
 *   setLive: (read: () => import("./tables.js").Live) => void}} PanelInput
 */
/**
 * @template Panel
 * @typedef {(root: HTMLElement, input: PanelInput<Panel>) => void | Promise<void>} Draw
 */
/**
 * @typedef {{param: string, by: "row" | "column" | "cell", values: string[],
 *   toggles: boolean}} Click
 * @typedef {{kind: string, title: string, caption: string, width: number, height: number,
 *   clicks: Click[], hint: string, columns?: {labels: string[]},
 *   tables: import("./tables.js").Numbers[]}} Panel
 * @typedef {import("./mount.js").Input<import("./board.js").Data>} BoardInput
 */

class Slot {
  /** @param {BoardInput} input */
  constructor(input) {
    this.input = input;
    this.panel = /** @type {Panel} */ ({});
    this.height = 0;
    this.readLive = () => ({});
    this.title = el("h3");
    this.caption = el("div", { class: "caption" });
    this.element = el("div", { class: "stack panel" }, this.title, this.caption);
  }

  get painter() {
    return this.input.data.painters[this.panel.kind];
  }

  /** Its panel's tables, for what is on the screen now. */
  tables() {
    return this.panel.tables.map((table) => namedRows(table, this.readLive()));
  }

  /** Without Python, a click can only turn to another frame, or be the panel's own business. */
  get canClick() {
    const { link, data } = this.input;
    const { clicks } = this.panel;
    return link.hasPython || clicks.every(({ param }) => param === data.stepper);
  }

  /** @param {Panel} panel @param {number} height With its title and caption. */
  take(panel, height) {
    this.panel = panel;
    const title = [panel.title, this.canClick && panel.hint].filter(Boolean).join(". ");
    const hint = title.slice(panel.title.length);
    const titled = title ? 1.55 : 0;
    const captioned = panel.caption ? 1.35 * panel.caption.split("\n").length : 0;
    this.height = Math.floor(height - (titled + captioned) * this.input.theme.rem);
    this.title.title = title;
    this.title.replaceChildren(...(title ? [panel.title, advice(hint)] : []));
    this.caption.textContent = panel.caption;
  }
}

export class CanvasSlot extends Slot {
  /** @param {BoardInput} input @param {() => void} stepped Called after a click. */
  constructor(input, stepped) {
    super(input);
    this.stepped = stepped;
    this.stage = new Stage(input, {
      name: "",
      layout: (width) =>
        this.painter.layout(this.panel, { width, height: this.height }, input.theme),
      cellOf: (hit) => this.painter.cellOf?.(this.panel, hit),
    });
    this.title.after(this.stage.element);
  }

  draw() {
    const isClickable = this.panel.clicks.length > 0 && this.canClick;
    this.stage.options.click = isClickable ? (hit) => this.click(hit) : undefined;
    this.stage.canvas.ariaLabel = describe(this.panel.tables[0]);
    this.stage.draw();
  }

  /** @param {import("./drawing/stage.js").Hit} hit */
  click({ row = 0, column = 0 }) {
    const { link, data } = this.input;
    const cell = row * (this.panel.columns?.labels.length ?? 1) + column;
    const chosen = this.panel.clicks.map(({ param, by, values, toggles }) => {
      const index = { row, column, cell }[by];
      if (toggles) return [param, link.toggled(param, index)];
      return [param, values[Math.min(index, values.length - 1)] ?? index];
    });
    if (chosen.some(([param]) => param !== data.stepper)) link.commit(Object.fromEntries(chosen));
    else link.hold(Object.fromEntries(chosen));
    this.stepped();
  }
}

export class ElementSlot extends Slot {
  /** @param {BoardInput} input @param {PanelInput<Panel>["say"]} say */
  constructor(input, say) {
    super(input);
    this.say = say;
    this.body = el("div", { class: "stack" });
    this.life = new AbortController();
    /** @type {{panel?: Panel, height?: number}} */
    this.drawn = {};
    this.title.after(this.body);
    input.signal.addEventListener("abort", () => this.life.abort());
  }

  draw() {
    const { panel, height, say } = this;
    if (this.drawn.panel === panel && this.drawn.height === height) return;
    this.drawn = { panel, height };
    this.life.abort();
    this.life = new AbortController();
    const { signal } = this.life;
    /** @type {PanelInput<Panel>["setLive"]} */
    const setLive = (read) => {
      this.readLive = read;
    };
    const input = { ...this.input, data: panel, height, say, signal, setLive };
    return this.painter.draw(this.body, input);
  }
}
