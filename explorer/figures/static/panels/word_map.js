/** The embedding map, with its regions' names on it and the chosen word's neighbours beside it. */

import { button, el } from "../dom.js";
import { Camera, limitZoom, WHOLE } from "../drawing/camera.js";
import { closeUp, overMainland } from "../drawing/map_framing.js";
import { legend, neighbourList } from "../drawing/map_keys.js";
import { blend, startingPlaces, travel } from "../drawing/map_motion.js";
import { findRegions, middleOf, spacingOf } from "../drawing/map_regions.js";
import { scatter } from "../drawing/scatter.js";
import { Stage } from "../drawing/stage.js";

/**
 * @typedef {import("../drawing/camera.js").View} View
 * @typedef {import("../drawing/map_regions.js").Region} Region
 * @typedef {import("../drawing/stage.js").Hit} Hit
 * @typedef {object} Data `WordMap` in `figures/word_map.py`.
 * @property {string[]} words
 * @property {Float32Array} xy
 * @property {Float32Array} groups
 * @property {string[]} group_names
 * @property {number[]} group_colours
 * @property {string[]} cells Each word's own label, where a group may gather several.
 * @property {import("../drawing/map_regions.js").Naming[]} levels
 * @property {Float32Array | null} counts
 * @property {[number, number]} extent Half the width and height of the whole map.
 * @property {number[][]} mainland Two corners of the part that holds most of the words.
 * @property {string | null} chosen
 * @property {[string, number][]} neighbours
 * @property {boolean} approach Whether to open on the chosen word and not on the whole map.
 * @property {string} counted Where the counts come from.
 * @property {"cosine" | "distance"} measure
 * @property {string} legend What the colours stand for. It is empty if they are the wide regions.
 * @property {boolean} ordered Whether they run from most to least.
 * @typedef {import("../slots.js").PanelInput<Data> &
 *   {choose?: (values: {word: string, camera: string}) => void}} Input
 * `choose` finds another word's neighbours, where anything can.
 */

const MOST_SELECTED = 300; // More would not fit in an address.
const BORDERS = 2; // Pixels, above and below the canvas.
const MOVING_MILLISECONDS = 1400;

/** Every dot, and then any neighbour that is listed but has no place on this map.
 * @type {import("../slots.js").Numbers<Data>} */
function numbers({ words, xy, groups, group_names, cells, neighbours, measure }) {
  const cellOf = (/** @type {number} */ i) => cells[i] ?? group_names[groups[i]];
  const dots = words.map((name, i) => [name, xy[2 * i], xy[2 * i + 1], cellOf(i)]);
  const nearness = new Map(neighbours.map(([name, value], i) => [name, [i + 1, value]]));
  const offTheMap = [...nearness.keys()]
    .filter((name) => !words.includes(name))
    .map((name) => [name, "", "", ""]);
  return [
    ["word", "x", "y", "group", "neighbour rank", measure],
    ...[...dots, ...offTheMap].map((row) => [
      ...row,
      ...(nearness.get(String(row[0])) ?? ["", ""]),
    ]),
  ];
}

/** @param {View} view */
const asText = ({ x, y, zoom }) => [x, y, zoom].map((n) => Number(n.toFixed(4))).join(",");

class WordMap {
  /** @param {Input} input */
  constructor(input) {
    const { data, link, theme, memory } = input;
    const { words } = data;
    this.input = input;
    this.height = input.height - BORDERS;
    /** @type {Region | undefined} The one whose name the pointer is on. */
    this.hovered = undefined;
    /** @type {import("../drawing/scatter.js").Cloud} */
    this.cloud = {
      words,
      xy: startingPlaces(data, memory.map),
      spacing: spacingOf(data.xy),
      levels: data.levels.map((level) => findRegions(level, data.xy)),
      groups: data.groups,
      colours: data.group_colours.map((colour, group, all) =>
        data.ordered
          ? theme.weightScale.colour(1 - (0.75 * group) / all.length)
          : theme.categories[colour],
      ),
      tinted: !data.legend,
      chosen: data.chosen === null ? -1 : words.indexOf(data.chosen),
      near: data.neighbours.map(([name]) => words.indexOf(name)).filter((point) => point >= 0),
      isLit: () => true,
      isMoving: false,
    };
    const marked = this.cloud.chosen < 0 ? "No word" : data.chosen;
    const names = this.cloud.levels[0].map(({ name }) => name[0]).join(", ");
    const size = `A map of ${words.length} ${words.length === 1 ? "word" : "words"}.`;
    /** @type {Stage} */
    this.stage = new Stage(input, {
      name: `${size} ${marked} is marked.${names && ` Its regions: ${names}.`}`,
      flex: "100 1 20rem",
      numbers: () => numbers(data),
      layout: (width) => this.layout(width),
      hover: (hit) => this.hover(hit),
      click: (hit, event) => this.click(hit, event),
    });
    const moved = (/** @type {View} */ view) => link.hold({ camera: asText(view) });
    this.camera = new Camera(this.stage, WHOLE, () => this.unit(), moved);
    if (link.hasPython) this.camera.brushed = (corner, opposite) => this.isolate(corner, opposite);
    /** @type {Region[]} Those that are named now. A hit's `column` is a place in this list. */
    this.named = [];
    this.buttons = this.makeButtons();
    this.stage.element.classList.add("map");
    this.stage.element.append(this.buttons);
  }

  /** Pixels for one of the map's units at zoom 1. */
  unit() {
    const [across, up] = this.input.data.extent;
    return 0.46 * Math.min(this.stage.canvas.clientWidth / across, this.height / up);
  }

  /** @param {number} width @returns {import("../drawing/stage.js").Scene} */
  layout(width) {
    const { camera, cloud, height, buttons } = this;
    const { data, theme, memory } = this.input;
    memory.map = { words: cloud.words, xy: cloud.xy, view: camera.view };
    cloud.isLit = this.lighting();
    const [w, h] = [buttons.offsetWidth + 0.5 * theme.rem, buttons.offsetHeight + 0.5 * theme.rem];
    const covered = [{ x: width - w - 4, y: height - h - 4, w, h }];
    const view = { ...camera.view, scale: this.unit() * camera.view.zoom };
    const scene = scatter(cloud, view, { width, height, covered }, theme);
    this.named = scene.labels.written.flatMap(({ region }) => region ?? []);
    if (camera.brush) {
      const [[left, top], [right, bottom]] = camera.brush;
      const box = { x: left, y: top, w: right - left, h: bottom - top };
      scene.marks.push({ kind: "rect", ...box, fill: "#7c5cf022", stroke: theme.accent });
    }
    /** @type {typeof scene.hit} */
    const hit = (x, y) => {
      if (camera.pointers.size && camera.dragged > 5) return null;
      const { region, point } = scene.labels.at(x, y) ?? {};
      if (region) {
        const tip = `${region.name.join(", ")}\n${region.members.length} words. Click to go closer.`;
        return { column: this.named.indexOf(region), tip };
      }
      const row = point ?? scene.hit?.(x, y)?.row;
      if (row === undefined) return null;
      const count =
        data.counts && `\n${data.counts[row].toLocaleString("en")} × in ${data.counted}`;
      return { row, tip: data.words[row] + (count ?? "") };
    };
    return { height, marks: scene.marks, hit };
  }

  /** @returns {(point: number) => boolean} */
  lighting() {
    const { data, link } = this.input;
    if (this.hovered && this.named.includes(this.hovered)) {
      const members = new Set(this.hovered.members);
      return (point) => members.has(point);
    }
    const only = Number(link.text("cluster"));
    return (point) => !(only in data.group_names) || data.groups[point] === only;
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
    const { data, choose } = this.input;
    if (event instanceof MouseEvent && this.camera.dragged > 5) return;
    if (row !== undefined) choose?.({ word: data.words[row], camera: asText(this.camera.view) });
    else {
      const [x, y] = middleOf(this.named[column].core, data.xy);
      this.stage.point(null);
      this.go({ x, y, zoom: limitZoom(2.4 * this.camera.view.zoom) });
    }
  }

  /** @param {View} view */
  go(view) {
    this.input.link.hold({ camera: asText(view) });
    this.camera.fly(view);
  }

  /** @param {number[]} corner @param {number[]} opposite */
  isolate([left, top], [right, bottom]) {
    const { words, xy } = this.input.data;
    /** @type {(value: number, a: number, b: number) => boolean} */
    const between = (value, a, b) => (value - a) * (value - b) <= 0;
    const inside = words.filter(
      (_, i) => between(xy[2 * i], left, right) && between(xy[2 * i + 1], top, bottom),
    );
    const only = inside.slice(0, MOST_SELECTED).join(" ");
    if (inside.length) this.input.link.commit({ only, camera: "" });
  }

  makeButtons() {
    const { camera } = this;
    const { data, link } = this.input;
    const selector = button("Select", () => {
      camera.selecting = !camera.selecting;
      selector.ariaPressed = String(camera.selecting);
    });
    selector.title = `Drag a box to project its words afresh, up to ${MOST_SELECTED}. Shift-drag does too.`;
    const showAll = () => {
      if (!data.legend && link.text("cluster") !== "-1") link.hold({ cluster: -1 });
      this.go(WHOLE);
    };
    return el(
      "div",
      { class: "choices zoom" },
      link.hasPython ? selector : "",
      button("Zoom in", () => camera.zoomBy(1.7), "+"),
      button("Zoom out", () => camera.zoomBy(1 / 1.7), "−"),
      button("Whole map", showAll),
    );
  }

  /** Where the address, or else the chosen word, puts the camera. @returns {View} */
  goal() {
    const { data, link, theme } = this.input;
    const [x, y, zoom] = link.numbers("camera");
    if (zoom) return { x, y, zoom: limitZoom(zoom) };
    const room = { width: this.stage.canvas.clientWidth, height: this.height, unit: this.unit() };
    if (!data.approach || this.cloud.chosen < 0) return overMainland(data, room);
    return closeUp({ ...this.cloud, xy: data.xy }, room, theme.rem);
  }

  /** From wherever the last picture left the words and the camera. */
  arrive() {
    const { data, memory, signal } = this.input;
    const { camera, cloud, stage } = this;
    const [goal, start] = [this.goal(), cloud.xy.slice()];
    const wordsMove = start.some((value, i) => Math.abs(value - data.xy[i]) > 1e-4);
    camera.view = memory.map?.view ?? goal;
    signal.addEventListener("abort", () => camera.stop());
    if (wordsMove) {
      const stop = travel(MOVING_MILLISECONDS, (share) => {
        blend(cloud.xy, start, data.xy, share);
        cloud.isMoving = share < 1;
        stage.canvas.ariaBusy = String(cloud.isMoving);
        if (!camera.isFlying) stage.draw();
      });
      signal.addEventListener("abort", stop);
    }
    if (asText(camera.view) === asText(goal)) stage.draw();
    else camera.fly(goal, wordsMove ? MOVING_MILLISECONDS : undefined);
  }
}

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { link } = input;
  drawMap(root, { ...input, choose: link.hasPython ? (values) => link.commit(values) : undefined });
}

/** @type {(root: HTMLElement, input: Input) => void} */
export function drawMap(root, input) {
  const map = new WordMap(input);
  const colours = legend(input, map.cloud.colours, () => map.stage.draw());
  root.replaceChildren(
    el("div", { class: "panels" }, ...colours, map.stage.element, ...neighbourList(input)),
  );
  map.arrive();
}
