/** The map of words or passages, and what a visitor can do on it. Its parts are in `../map/`. */

import { button, el } from "../dom.js";
import { blend, travel } from "../drawing/map_motion.js";
import { Stage } from "../drawing/stage.js";
import { onPhone } from "../drawing/theme.js";
import { addressOf, Camera, limitZoom, WHOLE } from "../map/camera.js";
import { cloudOf, counted, sourceOf } from "../map/cloud.js";
import { fitInRoom, isClearerAtTop, openingView } from "../map/framing.js";
import { choiceOf, legend, nearestPassages, nearestWords, selectedPassages } from "../map/lists.js";
import { dotAt, scatter } from "../map/scatter.js";
import { select, selectButton, selectionOf } from "../map/selection.js";

/**
 * @typedef {import("../map/cloud.js").Data} Data
 * @typedef {import("../map/regions.js").Region} Region
 * @typedef {import("../drawing/stage.js").Hit} Hit A `row` is a dot, and a `column` is a region's
 *   place among those that are named now.
 * @typedef {import("../slots.js").PanelInput<Data> &
 *   {choose?: (values: Record<string, string | number>) => void}} Input
 * `choose` finds another dot's neighbours, where anything can.
 */

const BORDERS = 2; // Pixels, above and below the canvas.
const MOVING_MILLISECONDS = 1400;
const SHORT_LEGEND = 3; // It lies on the map, and takes no room beside it.

class PointMap {
  /** @param {Input} input */
  constructor(input) {
    const { data, link } = input;
    this.input = input;
    this.height = Math.min(input.height - BORDERS, onPhone() ? 1.2 * innerWidth : Infinity);
    this.cloud = cloudOf(input);
    /** @type {Region[]} */
    this.named = [];
    /** @type {Region | undefined} The one whose name the pointer is on. */
    this.hovered = undefined;
    /** @type {Set<number>} The dots that are selected, or else those that Python has lit. */
    this.lit = new Set();
    /** @type {Stage} */
    this.stage = new Stage(input, {
      name: this.describe(),
      flex: "100 1 20rem",
      layout: (width) => this.layout(width),
      hover: (hit) => this.hover(hit),
      click: (hit, event) => this.click(hit, event),
    });
    this.camera = new Camera(this.stage, (zoom) => this.fit(zoom), link);
    if (data.selecting === "list" || (data.selecting && link.hasPython)) {
      this.camera.brushed = (edges) => {
        select(input, edges);
        this.showSelection();
      };
    }
    this.buttons = this.makeButtons();
    /** @type {HTMLElement[]} What lies on the canvas, where no label may. */
    this.insets = [this.buttons];
    const kind = this.cloud.isOfWords ? "words" : "passages";
    this.list = el("div", { class: `list ${kind}`, tabindex: "0", role: "group" });
    this.list.style.maxHeight = `${input.height}px`;
  }

  describe() {
    const { texts, noun, chosen } = this.input.data;
    const marked = chosen.length ? texts[chosen[0]] : `No ${noun}`;
    const names = this.cloud.wide
      .flatMap((each) => (each.isOutlying ? [] : each.name[0]))
      .join(", ");
    return `A map of ${counted(texts.length, noun)}. ${marked} is marked.${names && ` Its regions: ${names}.`}`;
  }

  /** @param {HTMLElement} root */
  fill(root) {
    const { input, stage } = this;
    const { colouring, subject } = input.data;
    const parts = subject === null ? [stage.element] : [stage.element, this.list];
    if (colouring.title) {
      const key = legend(input, this.cloud.colours, () => stage.draw());
      (colouring.names.length > SHORT_LEGEND ? parts : this.insets).unshift(key);
    }
    stage.element.classList.add("map");
    stage.element.append(...this.insets);
    stage.sheet.style.height = `${this.height}px`; // The first picture must find them in place.
    this.showSelection();
    root.replaceChildren(el("div", { class: "panels" }, ...parts));
  }

  showSelection() {
    const { input, list } = this;
    const selected = selectionOf(input);
    this.lit = new Set(selected.length ? selected : input.data.lit);
    const clear = () => {
      input.link.commit({ box: "" });
      this.showSelection();
      this.stage.draw();
    };
    const nearest = this.cloud.isOfWords ? nearestWords : nearestPassages;
    list.ariaLabel = selected.length ? "The selection" : "The nearest";
    if (selected.length) list.replaceChildren(...selectedPassages(input, selected, clear));
    else if (input.data.subject !== null) list.replaceChildren(...nearest(input));
  }

  makeButtons() {
    const { camera, input } = this;
    const showAll = () => {
      // With no legend, nothing else would light the other regions again.
      if (!input.data.colouring.title) input.link.hold({ cluster: -1 });
      camera.go(WHOLE);
    };
    return el(
      "div",
      { class: "choices zoom" },
      camera.brushed ? selectButton(input, camera) : "",
      button("Zoom in", () => camera.zoomBy(1.7), "+"),
      button("Zoom out", () => camera.zoomBy(1 / 1.7), "−"),
      button("Whole map", showAll),
    );
  }

  /** @param {number} zoom @returns {import("../map/camera.js").Fit} */
  fit(zoom) {
    const room = { width: this.stage.canvas.clientWidth, height: this.height };
    return fitInRoom(this.input.data, room, zoom);
  }

  /** @param {number} width @returns {import("../drawing/stage.js").Scene} */
  layout(width) {
    const { camera, cloud, height } = this;
    const { data, theme, memory } = this.input;
    memory.map = { words: data.texts, xy: cloud.xy, view: camera.view };
    const lighting = this.lighting();
    cloud.isLit = lighting ?? (() => true);
    cloud.isAllLit = !lighting;
    cloud.isHurried = cloud.isMoving || camera.isFlying || camera.isSteered;
    const covered = this.insets.map((inset) => {
      return {
        x: inset.offsetLeft,
        y: inset.offsetTop,
        w: inset.offsetWidth,
        h: inset.offsetHeight,
      };
    });
    const lens = { ...camera.view, ...this.fit(camera.view.zoom) };
    const { marks, sight, writing } = scatter(cloud, lens, { width, height, covered }, theme);
    this.named = writing.written.flatMap(({ region }) => region ?? []);
    if (camera.brush) {
      const [[x, y], [right, bottom]] = camera.brush;
      const box = { x, y, w: right - x, h: bottom - y };
      marks.push({ kind: "rect", ...box, fill: "#7c5cf022", stroke: theme.accent });
    }
    /** @type {(x: number, y: number) => Hit | null} */
    const hit = (x, y) => {
      if (camera.pointers.size && camera.hasDragged) return null;
      // A passage that lies under a name can still be read.
      const exact = cloud.isOfWords ? undefined : dotAt(sight, x, y, 0.4 * theme.rem);
      const { region, dot } = exact === undefined ? (writing.at(x, y) ?? {}) : {};
      if (region) {
        const tip = `${region.name.join(", ")}\n${counted(region.members.length, data.noun)}.`;
        return { column: this.named.indexOf(region), tip: `${tip} Click to go closer.` };
      }
      const row = exact ?? dot ?? dotAt(sight, x, y, theme.rem);
      if (row === undefined) return null;
      return { row, tip: `${data.texts[row]}\n${sourceOf(data, row)}`.trimEnd() };
    };
    return { height, marks, hit };
  }

  /** @returns {((dot: number) => boolean) | null} Null if no dot is dim. */
  lighting() {
    const { lit, hovered, input } = this;
    if (hovered && this.named.includes(hovered)) {
      const members = new Set(hovered.members);
      return (dot) => members.has(dot);
    }
    const { names, groups } = input.data.colouring;
    const only = Number(input.link.text("cluster"));
    const isAnyGroup = !(only in names);
    if (isAnyGroup && !lit.size) return null;
    return (dot) => (isAnyGroup || groups[dot] === only) && (!lit.size || lit.has(dot));
  }

  /** @param {Hit | null} hit */
  hover(hit) {
    const region = this.named[hit?.column ?? -1];
    if (region === this.hovered) return;
    this.hovered = region;
    this.stage.draw();
  }

  /** @param {Hit} hit @param {Event} event */
  click({ row, column = -1 }, event) {
    const { camera, input } = this;
    if (event instanceof MouseEvent && camera.hasDragged) return;
    if (row !== undefined) {
      return input.choose?.({ ...choiceOf(input.data, row), camera: addressOf(camera.view) });
    }
    const [x, y] = this.named[column].middle;
    this.stage.point(null);
    camera.go({ x, y, zoom: limitZoom(2.4 * camera.view.zoom) });
  }

  /** From wherever the last picture left the dots and the camera. */
  arrive() {
    const { data, memory, signal, link, theme } = this.input;
    const { camera, cloud, stage } = this;
    const room = { width: stage.canvas.clientWidth, height: this.height };
    const goal = openingView(cloud, link.numbers("camera"), room, theme.rem);
    const box = {
      w: this.buttons.offsetWidth + theme.rem,
      h: this.buttons.offsetHeight + theme.rem,
    };
    this.buttons.classList.toggle("high", isClearerAtTop(data, room, box));
    const start = cloud.xy.slice();
    const dotsMove = start.some((value, i) => Math.abs(value - data.xy[i]) > 1e-4);
    camera.view = memory.map?.view ?? goal;
    signal.addEventListener("abort", () => camera.stop());
    if (dotsMove) {
      const stop = travel(MOVING_MILLISECONDS, (share) => {
        blend(cloud.xy, start, data.xy, share);
        cloud.isMoving = share < 1;
        stage.canvas.ariaBusy = String(cloud.isMoving);
        if (!camera.isFlying) stage.draw();
      });
      signal.addEventListener("abort", stop);
    }
    if (addressOf(camera.view) === addressOf(goal)) stage.draw();
    else camera.fly(goal, dotsMove ? MOVING_MILLISECONDS : undefined);
  }
}

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { link } = input;
  drawMap(root, { ...input, choose: link.hasPython ? (values) => link.commit(values) : undefined });
}

/** @type {(root: HTMLElement, input: Input) => void} */
export function drawMap(root, input) {
  const map = new PointMap(input);
  map.fill(root);
  map.arrive();
}
