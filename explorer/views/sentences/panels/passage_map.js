/** The map of passages. Beside it stand the chosen one and its nearest, or else a selection. */

import { button, el } from "../../../figures/static/dom.js";
import { Camera, limitZoom, WHOLE } from "../../../figures/static/drawing/camera.js";
import { legend } from "../../../figures/static/drawing/map_keys.js";
import { middleOf, spacingOf } from "../../../figures/static/drawing/map_regions.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { onPhone, Scale } from "../../../figures/static/drawing/theme.js";
import { fixed, range } from "../../../figures/static/numbers.js";
import { dotAt, measureRegions, scatterPassages } from "./map_passages.js";

/**
 * @typedef {import("../../../figures/static/drawing/camera.js").View} View
 * @typedef {import("../../../figures/static/drawing/stage.js").Hit} Hit
 * @typedef {import("../../../figures/static/slots.js").PanelInput<Data>} Input
 * @typedef {object} Data `PassageMap` in `views/sentences/panels/passage_map.py`.
 * @property {string} noun
 * @property {string[]} texts
 * @property {Float32Array} numbers
 * @property {Float32Array} files
 * @property {string[]} file_names
 * @property {Float32Array} xy
 * @property {[number, number]} extent
 * @property {number} stamp
 * @property {import("../../../figures/static/drawing/map_regions.js").Naming[]} levels
 * @property {string} legend
 * @property {Float32Array} groups
 * @property {string[]} group_names
 * @property {number[]} group_colours
 * @property {boolean} ordered
 * @property {string[]} cells
 * @property {number} chosen
 * @property {[number, number][]} neighbours
 */

const MOST_LISTED = 200;
const BORDERS = 2; // Pixels, above and below the canvas.
const CHOSEN = `flex: none; padding: 0.45rem 0.6rem; border-radius: 0.5rem; font-size: 1.05rem;
  background: #7c5cf026; overflow-wrap: anywhere`;
const HUES = 9; // The palette's tenth is grey.

/** @param {number[]} numbers */
const asText = (numbers) => numbers.map((n) => Number(n.toFixed(4))).join(",");

/** What a dot is coloured by. @type {(data: Data, dot: number) => string} */
const cellOf = ({ cells, group_names, groups }, dot) => cells[dot] ?? group_names[groups[dot]];

/** @type {import("../../../figures/static/slots.js").Numbers<Data>} */
function numbers(data) {
  const { noun, texts, files, file_names, xy, legend, cells, neighbours } = data;
  const cosines = new Map(neighbours);
  return [
    [noun, "file", "x", "y", cells.length ? legend : "group", "cosine with the chosen one"],
    ...texts.map((text, i) => [
      ...[text, file_names[files[i]], xy[2 * i], xy[2 * i + 1]],
      ...[cellOf(data, i), cosines.get(i) ?? ""],
    ]),
  ];
}

/** @param {Input} input */
function coloursOf({ data, theme }) {
  const steps = Math.max(...data.group_colours, 1);
  return data.group_colours.map((colour) => {
    if (colour < 0) return theme.categories[HUES];
    // In the palest end of the scale, a dot could not be seen.
    if (data.ordered) return theme.weightScale.colour(0.22 + (0.78 * colour) / steps);
    const hue = theme.categories[colour % HUES];
    return colour < HUES ? hue : new Scale([hue, theme.weightScale.ink(0)], 0, 1).colour(0.5);
  });
}

/** The dots in the box that the address holds. `choose_selection` finds the same in Python.
 * @param {Input} input */
function selectionOf({ data: { xy, stamp }, link }) {
  const [left, top, right, bottom, drawnOn] = link.numbers("box");
  if (drawnOn !== stamp) return [];
  return range(xy.length / 2).filter(
    (i) =>
      xy[2 * i] >= left && xy[2 * i] <= right && xy[2 * i + 1] >= top && xy[2 * i + 1] <= bottom,
  );
}

class PassageMap {
  /** @param {Input} input */
  constructor(input) {
    const { data, link } = input;
    this.input = input;
    this.height = Math.min(input.height - BORDERS, onPhone() ? innerWidth : Infinity);
    this.selection = new Set(selectionOf(input));
    /** @type {import("./map_passages.js").Cloud} */
    this.cloud = {
      texts: data.texts,
      xy: data.xy,
      spacing: spacingOf(data.xy),
      levels: data.levels.map((level) => measureRegions(level, data.xy)),
      groups: data.groups,
      colours: coloursOf(input),
      tinted: !data.legend,
      chosen: data.chosen,
      near: data.neighbours.map(([dot]) => dot),
      isLit: () => true,
    };
    const names = this.cloud.levels[0].map(({ name }) => name[0]).join(", ");
    /** @type {Stage} */
    this.stage = new Stage(input, {
      name: `A map with a dot for each ${data.noun}.${names && ` Its regions: ${names}.`}`,
      flex: "100 1 20rem",
      numbers: () => numbers(data),
      layout: (width) => this.layout(width),
      click: (hit, event) => this.click(hit, event),
    });
    const [x, y, zoom] = link.numbers("camera");
    const opening = zoom ? { x, y, zoom: limitZoom(zoom) } : WHOLE;
    this.camera = new Camera(this.stage, opening, () => this.unit(), this.remember.bind(this));
    this.camera.brushed = (corner, opposite) => this.select(corner, opposite);
    input.signal.addEventListener("abort", () => this.camera.stop());
    /** @type {import("../../../figures/static/drawing/map_regions.js").Region[]} A hit's `column` is a place in it. */
    this.named = [];
    this.buttons = this.makeButtons();
    this.stage.element.classList.add("map");
    this.stage.element.append(this.buttons);
    this.list = el("div", { class: "list", tabindex: "0", role: "group" });
    this.list.style.cssText = `flex: 1 1 21rem; max-height: ${input.height}px; gap: 0.25rem`;
    this.fillList();
  }

  /** Pixels for one of the map's units at zoom 1. */
  unit() {
    const [across, up] = this.input.data.extent;
    return 0.44 * Math.min(this.stage.canvas.clientWidth / across, this.height / up);
  }

  /** @param {View} view */
  remember({ x, y, zoom }) {
    this.input.link.hold({ camera: asText([x, y, zoom]) });
  }

  /** @param {View} view */
  go(view) {
    this.remember(view);
    this.camera.fly(view);
  }

  /** @param {number} width @returns {import("../../../figures/static/drawing/stage.js").Scene} */
  layout(width) {
    const { camera, cloud, height, selection } = this;
    const { data, theme, link } = this.input;
    const only = Number(link.text("cluster"));
    const isAnyLit = !(only in data.group_names);
    cloud.isLit = (i) =>
      (isAnyLit || data.groups[i] === only) && (!selection.size || selection.has(i));
    const [w, h] = [15 * theme.rem, 2.7 * theme.rem]; // The buttons.
    const covered = [{ x: Math.max(width - w - 4, 0), y: height - h - 4, w, h }];
    const view = { ...camera.view, scale: this.unit() * camera.view.zoom };
    const { marks, labels, sight } = scatterPassages(
      cloud,
      view,
      { width, height, covered },
      theme,
    );
    this.named = labels.written.flatMap(({ region }) => region ?? []);
    if (camera.brush) {
      const [[x, y], [right, bottom]] = camera.brush;
      const box = { x, y, w: right - x, h: bottom - y };
      marks.push({ kind: "rect", ...box, fill: "#7c5cf022", stroke: theme.accent });
    }
    /** @type {(x: number, y: number) => Hit | null} */
    const hit = (x, y) => {
      if (camera.pointers.size && camera.dragged > 5) return null;
      // A dot that lies under a name can still be read.
      const exact = dotAt(sight, x, y, 0.4 * theme.rem);
      const { region, point } = exact === undefined ? (labels.at(x, y) ?? {}) : {};
      if (region) {
        const tip = `${region.name.join(", ")}\n${this.count(region.members.length)}. Click to go closer.`;
        return { column: this.named.indexOf(region), tip };
      }
      const row = exact ?? point ?? dotAt(sight, x, y, theme.rem);
      return row === undefined ? null : { row, tip: `${data.texts[row]}\n${this.sourceOf(row)}` };
    };
    return { height, marks, hit };
  }

  /** @param {number} number */
  count(number) {
    return `${number.toLocaleString("en")} ${this.input.data.noun}${number === 1 ? "" : "s"}`;
  }

  /** Its file, and what its colour stands for. @param {number} dot */
  sourceOf(dot) {
    const { file_names, files, legend } = this.input.data;
    const cell = cellOf(this.input.data, dot) || "(blank)";
    const file = file_names[files[dot]];
    return legend && legend !== "File" ? `${file} · ${legend}: ${cell}` : file;
  }

  /** @param {Hit} hit @param {Event} event */
  click({ row, column = -1 }, event) {
    if (event instanceof MouseEvent && this.camera.dragged > 5) return;
    if (row !== undefined) return this.choose(row);
    const [x, y] = middleOf(this.named[column].core, this.input.data.xy);
    this.stage.point(null);
    this.go({ x, y, zoom: limitZoom(2.4 * this.camera.view.zoom) });
  }

  /** @param {number} dot */
  choose(dot) {
    const { data, link } = this.input;
    if (link.hasPython) link.commit({ passage: data.numbers[dot], box: "" });
  }

  /** @param {number[]} corner @param {number[]} opposite */
  select([x0, y0], [x1, y1]) {
    if (this.camera.dragged <= 5) return;
    const box = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
    this.setBox(asText([...box, this.input.data.stamp]));
  }

  /** Python hears of it, so that it can offer the whole texts as a file. @param {string} box */
  setBox(box) {
    this.input.link.commit({ box });
    this.selection = new Set(selectionOf(this.input));
    this.fillList();
    this.stage.draw();
  }

  makeButtons() {
    const { camera } = this;
    const selector = button("Select", () => {
      camera.selecting = !camera.selecting;
      selector.ariaPressed = String(camera.selecting);
    });
    selector.title = "Drag a box to list what lies in it. Shift-drag does too.";
    const closer = button("Zoom in", () => camera.zoomBy(1.7), "+");
    const further = button("Zoom out", () => camera.zoomBy(1 / 1.7), "−");
    const whole = button("Whole map", () => this.go(WHOLE));
    return el("div", { class: "choices zoom" }, selector, closer, further, whole);
  }

  fillList() {
    const { data } = this.input;
    /** @param {(Node | string)[]} words */
    const heading = (...words) =>
      el(
        "h3",
        { style: "flex: none; display: flex; justify-content: space-between; align-items: center" },
        ...words,
      );
    this.list.ariaLabel = this.selection.size ? "The selection" : "The nearest";
    if (!this.selection.size) {
      const chosen = this.quotation(data.chosen);
      chosen.style.cssText += CHOSEN;
      const nearest = data.neighbours.map(([dot, cosine]) => this.entry(dot, fixed(cosine)));
      const title = nearest.length ? [heading("Nearest to it, by cosine")] : [];
      return this.list.replaceChildren(chosen, ...title, ...nearest);
    }
    const dots = [...this.selection];
    const clear = button("Clear", () => this.setBox(""));
    const more = dots.length > MOST_LISTED ? `The first ${MOST_LISTED} are listed.` : "";
    this.list.replaceChildren(
      heading(`${this.count(dots.length)} selected`, clear),
      el("p", { class: "caption" }, more),
      ...dots.slice(0, MOST_LISTED).map((dot) => this.entry(dot, "")),
    );
  }

  /** @param {number} dot */
  quotation(dot) {
    const text = el("span", { dir: "auto", style: "display: block" }, this.input.data.texts[dot]);
    const source = el("bdi", { class: "caption" }, this.sourceOf(dot));
    return el("span", { style: "line-height: 1.2; display: block" }, text, source);
  }

  /** @param {number} dot @param {string} number */
  entry(dot, number) {
    const parts = [this.quotation(dot), el("b", { class: "number" }, number)];
    const entry = el(this.input.link.hasPython ? "button" : "div", {}, ...parts);
    entry.style.cssText = "display: flex; flex: none; gap: 0.5rem; padding: 0.2rem 0.4rem";
    entry.addEventListener("click", () => this.choose(dot));
    return entry;
  }
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const map = new PassageMap(input);
  const colours = legend(input, map.cloud.colours, () => map.stage.draw());
  root.replaceChildren(el("div", { class: "panels" }, ...colours, map.stage.element, map.list));
  map.stage.draw();
}
