/** Panning, zooming and selecting, by wheel, drag, pinch or button. */

import { travel } from "../drawing/map_motion.js";
import { clamp } from "../numbers.js";

/** @typedef {{x: number, y: number, zoom: number}} View Its centre, in the map's own units. */
/**
 * @typedef {object} Fit How a map lies in its room, at some zoom.
 * @property {number} across Pixels for one of the map's units, from left to right.
 * @property {number} down The same from top to bottom.
 * @property {boolean} isUpright Whether its length runs down the screen, as on a phone.
 */

export const WHOLE = { x: 0, y: 0, zoom: 1 };
const FLIGHT_MILLISECONDS = 600;
const REST_MILLISECONDS = 150;
/** @param {number} zoom */
export const limitZoom = (zoom) => clamp(zoom, 0.6, 300);
const CLICK_SLIP = 5; // Pixels by which the pointer may move during a click.

/** @param {number[]} numbers */
export const asText = (numbers) => numbers.map((n) => Number(n.toFixed(4))).join(",");
/** @param {View} view */
export const addressOf = ({ x, y, zoom }) => asText([x, y, zoom]);

export class Camera {
  /**
   * @param {import("../drawing/stage.js").Stage} stage
   * @param {(zoom: number) => Fit} fit
   * @param {import("../link.js").Link} link Holds each move that the visitor makes.
   */
  constructor(stage, fit, link) {
    this.stage = stage;
    this.view = WHOLE;
    this.fit = fit;
    this.link = link;
    this.cancel = () => {};
    this.isFlying = false;
    this.isSteered = false; // Whether the visitor has moved it only a moment ago.
    /** Pixels dragged since the pointer went down: a drag must not end as a click. */
    this.dragged = 0;
    /** @type {Map<number, [number, number]>} */
    this.pointers = new Map();
    this.selecting = false;
    /** @type {number[][] | null} Two corners, in pixels, while a selection is dragged. */
    this.brush = null;
    /** @type {((edges: number[]) => void) | null} Given the left, top, right and bottom in the
     * map's own units. While it is null, nothing can be selected. */
    this.brushed = null;

    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, stage.locate(event));
      this.dragged = 0;
      const selects = this.brushed && (this.selecting || event.shiftKey);
      if (selects) this.brush = [stage.locate(event), stage.locate(event)];
    });
    canvas.addEventListener("pointerup", () => {
      if (this.brush && this.hasDragged) this.brushed?.(this.edgesOf(this.brush));
      this.brush = null;
      stage.draw();
    });
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    canvas.addEventListener("lostpointercapture", (event) => this.pointers.delete(event.pointerId));
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoomBy(2 ** (-pixels / (event.ctrlKey ? 80 : 300)), stage.locate(event));
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  get hasDragged() {
    return this.dragged > CLICK_SLIP;
  }

  /** A step on the screen, in the map's units. @param {number[]} from @param {number[]} to */
  stepBetween(from, to, zoom = this.view.zoom) {
    const { across, down, isUpright } = this.fit(zoom);
    const step = [(to[0] - from[0]) / across, (to[1] - from[1]) / down];
    return isUpright ? step.reverse() : step;
  }

  get middle() {
    return [this.stage.width / 2, this.stage.scene.height / 2];
  }

  /** @param {number[][]} corners In pixels. */
  edgesOf(corners) {
    const steps = corners.map((corner) => this.stepBetween(this.middle, corner));
    const xs = steps.map(([dx]) => this.view.x + dx);
    const ys = steps.map(([, dy]) => this.view.y + dy);
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const now = this.stage.locate(event);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, now);
    /** @type {(a: number[], b: number[]) => number} */
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.dragged += distance(now, before);
    if (this.brush) {
      this.brush[1] = now;
      return this.stage.draw();
    }
    if (other) return this.zoomBy(distance(now, other) / (distance(before, other) || 1), other);
    const { x, y, zoom } = this.view;
    const [dx, dy] = this.stepBetween(before, now);
    this.move({ x: x - dx, y: y - dy, zoom });
  }

  /** @param {number} factor @param {number[]} [around] The pixel that stays where it is. */
  zoomBy(factor, around = this.middle) {
    const zoom = limitZoom(this.view.zoom * factor);
    const [beforeX, beforeY] = this.stepBetween(this.middle, around);
    const [afterX, afterY] = this.stepBetween(this.middle, around, zoom);
    this.move({ x: this.view.x + beforeX - afterX, y: this.view.y + beforeY - afterY, zoom });
  }

  /** @param {View} view */
  move(view) {
    this.view = view;
    this.link.hold({ camera: addressOf(view) });
    this.stop();
    this.isSteered = true;
    const frame = requestAnimationFrame(() => this.stage.draw());
    const rest = setTimeout(() => {
      this.stop();
      this.stage.draw();
    }, REST_MILLISECONDS);
    this.cancel = () => {
      cancelAnimationFrame(frame);
      clearTimeout(rest);
    };
  }

  stop() {
    this.cancel();
    this.isFlying = false;
    this.isSteered = false;
  }

  /** Fly there at the visitor's wish. @param {View} view */
  go(view) {
    this.link.hold({ camera: addressOf(view) });
    this.fly(view);
  }

  /** @param {View} to */
  fly(to, milliseconds = FLIGHT_MILLISECONDS) {
    const from = this.view;
    this.stop();
    this.cancel = travel(milliseconds, (share) => {
      /** @type {(a: number, b: number) => number} */
      const mix = (a, b) => a + (b - a) * share;
      this.view = {
        x: mix(from.x, to.x),
        y: mix(from.y, to.y),
        zoom: 1 / mix(1 / from.zoom, 1 / to.zoom),
      };
      this.isFlying = share < 1;
      this.stage.draw();
    });
  }
}
