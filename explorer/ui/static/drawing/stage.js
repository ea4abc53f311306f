/** A canvas that paints a layout at its own width, and says what the pointer is over. */

import { el } from "../dom.js";
import { clamp } from "../numbers.js";
import { contextOf, paint } from "./marks.js";

/**
 * @typedef {{tip?: string, row?: number, column?: number}} Hit
 * @typedef {object} Scene
 * @property {number} height
 * @property {import("./marks.js").Mark[]} marks
 * @property {(x: number, y: number) => Hit | null} [hit]
 *
 * @typedef {object} Options
 * @property {string} name What the picture shows, for those who cannot see it.
 * @property {string} [flex] Its share of a row of panels.
 * @property {(width: number) => Scene} layout
 * @property {(hit: Hit | null) => void} [hover]
 * @property {(hit: Hit, event: MouseEvent) => void} [click]
 */

export class Stage {
  /** @param {{theme: import("./theme.js").Theme, signal: AbortSignal}} figure @param {Options} options */
  constructor({ theme, signal }, options) {
    this.theme = theme;
    this.options = options;
    /** @type {Scene} */
    this.scene = { height: 0, marks: [] };
    this.width = 0;
    this.over = "null";
    this.canvas = el("canvas", { role: "img", "aria-label": options.name, height: "0" });
    this.tip = el("div", { class: "tip", role: "tooltip", hidden: "" });
    this.element = el("div", { class: "stage" }, this.canvas, this.tip);
    this.element.style.flex = options.flex ?? "";

    this.canvas.addEventListener("pointermove", (event) => this.point(event));
    this.canvas.addEventListener("pointerdown", (event) => this.point(event));
    this.canvas.addEventListener("pointerleave", () => this.point(null));
    this.canvas.addEventListener("click", (event) => {
      const hit = this.hitAt(event);
      if (hit) options.click?.(hit, event);
    });
    const observer = new ResizeObserver(() => {
      if (this.canvas.clientWidth !== this.width) requestAnimationFrame(() => this.draw());
    });
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  draw() {
    this.width = this.canvas.clientWidth;
    if (!this.width) return;
    this.scene = this.options.layout(this.width);
    const [width, height] = [this.width, this.scene.height].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.canvas.style.height = `${this.scene.height}px`;
    }
    const context = contextOf(this.canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.scene.height);
    paint(context, this.scene.marks, this.theme);
  }

  /** @param {MouseEvent} event @returns {[number, number]} */
  locate(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {MouseEvent} event */
  hitAt(event) {
    return this.scene.hit?.(...this.locate(event)) ?? null;
  }

  /** @param {PointerEvent | null} event */
  point(event) {
    const hit = event && this.hitAt(event);
    this.canvas.style.cursor = hit && this.options.click ? "pointer" : "";
    this.tip.hidden = !hit?.tip;
    if (event && hit?.tip) {
      this.tip.textContent = hit.tip;
      const left = clamp(event.clientX + 14, 0, innerWidth - this.tip.offsetWidth - 8);
      const top = Math.max(event.clientY - this.tip.offsetHeight - 12, 0);
      Object.assign(this.tip.style, { left: `${left}px`, top: `${top}px` });
    }
    const over = JSON.stringify(hit);
    if (over !== this.over) {
      this.over = over;
      this.options.hover?.(hit);
    }
  }
}
