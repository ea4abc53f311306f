/** A canvas that paints a layout at its own width, and says what the pointer is over. */

import { el, placeTip } from "../dom.js";
import { contextOf, paint } from "./marks.js";

/**
 * @typedef {{tip?: string, row?: number, column?: number}} Hit
 * @typedef {{table?: number, row: number, column?: number | number[], isOfWord?: boolean}} Place
 *   In a panel's tables. Among several columns, or all, what is printed under the pointer decides.
 *   `isOfWord` says that a click on a word means its number.
 * @typedef {object} Scene
 * @property {number} height
 * @property {import("./marks.js").Mark[]} marks
 * @property {(x: number, y: number) => Hit | null} [hit]
 *
 * @typedef {object} Options
 * @property {string} name What the picture shows, for those who cannot see it.
 * @property {string} [flex] Its share of a row of panels.
 * @property {number} [window] A taller scene scrolls, and only this much of it is painted.
 * @property {(width: number) => Scene} layout
 * @property {(hit: Hit | null) => void} [hover]
 * @property {(hit: Hit, event: MouseEvent | KeyboardEvent) => void} [click]
 * @property {(hit: Hit) => Place | null} [cellOf] For a lesson's answer. See `editor/cells.js`.
 * @property {() => Place} [cellsBeside] The same for numbers that are printed where nothing is hit.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {PointerEvent} event */
const isTouch = (event) => event.pointerType === "touch";

export class Stage {
  /**
   * @param {{theme: import("./theme.js").Theme, signal: AbortSignal, stages: Stage[]}} figure
   * @param {Options} options
   */
  constructor({ theme, signal, stages }, options) {
    this.theme = theme;
    this.options = options;
    /** @type {Scene} */
    this.scene = { height: 0, marks: [] };
    this.width = 0;
    this.paintedFrom = 0; // How far it was scrolled.
    this.over = "null";
    /** @type {[number, number] | null} Where the arrow keys have moved the pointer to. */
    this.cursor = null;
    this.canvas = el("canvas", { role: "img", "aria-label": options.name, height: "0" });
    this.tip = el("div", { class: "tip", role: "status", hidden: "" });
    this.sheet = el("div", {}, this.canvas);
    this.element = el("div", { class: "stage" }, this.sheet, this.tip);
    this.element.style.flex = options.flex ?? "";
    stages.push(this);
    if (options.window) {
      this.element.classList.add("scroll");
      this.element.style.height = `${options.window}px`;
      this.element.addEventListener("scroll", () => {
        if (this.element.scrollTop !== this.paintedFrom) this.paint();
      });
    }

    const { canvas } = this;
    canvas.tabIndex = 0;
    canvas.addEventListener("pointermove", (event) => this.point(this.locate(event)));
    canvas.addEventListener("pointerdown", (event) => this.point(this.locate(event)));
    // A finger leaves as it is lifted. Its tip stays until the page is scrolled or touched elsewhere.
    canvas.addEventListener("pointerleave", (event) => isTouch(event) || this.point(null));
    canvas.addEventListener("pointercancel", () => this.point(null));
    addEventListener("pointerdown", (event) => isTouch(event) && this.point(null), {
      capture: true,
      signal,
    });
    // A click must not take the focus, or the arrow keys would stop stepping.
    canvas.addEventListener("mouseup", () => canvas.blur());
    canvas.addEventListener("blur", () => this.cursor && this.point(null));
    canvas.addEventListener("keydown", (event) => this.press(event));
    canvas.addEventListener("click", (event) => {
      const hit = this.scene.hit?.(...this.locate(event));
      if (hit) options.click?.(hit, event);
    });
    const observer = new ResizeObserver(() => {
      if (canvas.clientWidth !== this.width) requestAnimationFrame(() => this.draw());
    });
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {() => number} [focus] Once the scene is laid out, the height to scroll to. */
  draw(focus) {
    this.width = this.canvas.clientWidth;
    if (!this.width) return;
    this.scene = this.options.layout(this.width);
    this.sheet.style.height = `${this.scene.height}px`;
    if (focus) this.reveal(focus());
    this.paint();
  }

  paint() {
    const shown = Math.min(this.scene.height, this.options.window ?? this.scene.height);
    const [width, height] = [this.width, shown].map((size) => Math.round(size * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.canvas.style.height = `${shown}px`;
    }
    const [context, top] = [contextOf(this.canvas), this.element.scrollTop];
    this.paintedFrom = top;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, -top * devicePixelRatio);
    context.clearRect(0, top, this.width, shown);
    const near = this.scene.marks.filter(
      (mark) =>
        !("y" in mark) || (mark.y < top + shown + 40 && mark.y + ("h" in mark ? mark.h : 40) > top),
    );
    paint(context, near, this.theme);
  }

  /** Scroll, if need be, so that `y` is in the window. @param {number} y */
  reveal(y) {
    const [top, height] = [this.element.scrollTop, this.options.window ?? 0];
    const { rem } = this.theme;
    if (y < top + rem || y > top + height - rem) this.element.scrollTop = y - 0.7 * height;
  }

  /** @param {MouseEvent} event @returns {[number, number]} */
  locate(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top + this.element.scrollTop];
  }

  /** @param {[number, number] | null} place */
  point(place) {
    const hit = (place && this.scene.hit?.(...place)) ?? null;
    this.canvas.style.cursor = hit && this.options.click ? "pointer" : "";
    this.tip.hidden = !hit?.tip;
    if (place && hit?.tip) {
      this.tip.textContent = hit.tip;
      const box = this.canvas.getBoundingClientRect();
      placeTip(this.tip, box.left + place[0], box.top + place[1] - this.element.scrollTop);
    }
    const over = JSON.stringify(hit);
    if (over !== this.over) {
      this.over = over;
      this.options.hover?.(hit);
    }
  }

  /** The arrow keys move the pointer to the next thing that way, and Enter clicks it.
   * @param {KeyboardEvent} event */
  press(event) {
    const here = this.cursor && this.scene.hit?.(...this.cursor);
    if (event.key === "Enter" && here) this.options.click?.(here, event);
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    this.cursor = this.search(ARROWS[event.key], JSON.stringify(here)) ?? this.cursor;
    if (this.cursor && this.options.window) this.reveal(this.cursor[1]);
    this.point(this.cursor);
  }

  /** Straight ahead first, and then ever further to the sides.
   * @param {[number, number]} direction @param {string | undefined} leaving */
  search([dx, dy], leaving) {
    const [x, y] = this.cursor ?? [dx ? 0 : this.width / 2, dy ? 0 : this.scene.height / 2];
    if (!this.cursor) [dx, dy] = [Math.abs(dx), Math.abs(dy)];
    for (let turn = 0; turn < 60; turn++) {
      const aside = (turn % 2 ? -12 : 12) * Math.ceil(turn / 2);
      for (let ahead = turn && this.cursor ? 24 : 1; ; ahead += 2) {
        /** @type {[number, number]} */
        const at = [x + dx * ahead + dy * aside, y + dy * ahead + dx * aside];
        if (at[0] < 0 || at[1] < 0 || at[0] > this.width || at[1] > this.scene.height) break;
        const hit = this.scene.hit?.(...at);
        if (hit && JSON.stringify(hit) !== leaving) return at;
      }
    }
    return null;
  }
}
