/** The embedding map, between its clusters' names and the chosen word's neighbours. */

import { button, el, word } from "../dom.js";
import { Camera, limitZoom } from "../drawing/camera.js";
import { scatter } from "../drawing/scatter.js";
import { Stage } from "../drawing/stage.js";
import { clamp, fixed } from "../numbers.js";

/**
 * @typedef {import("../drawing/camera.js").View} View
 * @typedef {object} Data `WordMap` in `figures/word_map.py`.
 * @property {string[]} words
 * @property {Float32Array} xy
 * @property {Float32Array} groups
 * @property {string[]} group_names
 * @property {Float32Array | null} counts
 * @property {[number, number]} extent Half the width and height of the whole map.
 * @property {number[][]} mainland Two corners of the part that holds most of the words.
 * @property {string | null} chosen
 * @property {[string, number][]} neighbours
 * @property {boolean} approach Whether to open on the chosen word and not on the whole map.
 * @property {string} counted Where the counts come from.
 * @property {"cosine" | "distance"} measure
 * @property {string} legend What the colours stand for.
 * @property {boolean} ordered Whether they run from most to least.
 */

const MOST_SELECTED = 300; // More would not fit in an address.
const BORDERS = 2; // Pixels, above and below the canvas.
const UNSQUEEZED = { style: "flex: none" }; // For a heading, above a list that scrolls.
const WHOLE = { x: 0, y: 0, zoom: 1 };

/** Every dot, and then any neighbour that is listed but has no place on this map.
 * @type {import("../slots.js").Numbers<Data>} */
function numbers({ words, xy, groups, group_names, neighbours, measure }) {
  const dots = words.map((name, i) => [name, xy[2 * i], xy[2 * i + 1], group_names[groups[i]]]);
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

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, memory, signal } = input;
  const shades = data.group_names.map((_, i, all) =>
    input.theme.weightScale.colour(1 - (0.75 * i) / all.length),
  );
  const theme = data.ordered ? { ...input.theme, categories: shades } : input.theme;
  const { words, xy, groups, counts, neighbours } = data;
  const chosen = data.chosen === null ? -1 : words.indexOf(data.chosen);
  const near = neighbours.map(([name]) => words.indexOf(name)).filter((point) => point >= 0);
  const height = input.height - BORDERS;
  const only = () => Number(link.text("cluster"));
  const unit = () =>
    0.46 * Math.min(stage.canvas.clientWidth / data.extent[0], height / data.extent[1]);
  /** @param {View} view */
  const asText = ({ x, y, zoom }) => [x, y, zoom].map((n) => Number(n.toFixed(4))).join(",");

  /** Close enough to read the neighbours, though the farthest few may fall outside. @returns {View} */
  function closeUp() {
    const [x, y] = xy.subarray(2 * chosen);
    const distances = near
      .map((i) => Math.hypot(xy[2 * i] - x, xy[2 * i + 1] - y))
      .sort((a, b) => a - b);
    const reach = distances[Math.floor(0.65 * distances.length)] ?? 0.1;
    const zoom = clamp((0.36 * height) / (reach * unit()), 1, 40);
    return zoom < 1.3 ? WHOLE : { x, y, zoom };
  }

  /** Far islands (often of numbers) would leave the rest too small to read. @returns {View} */
  function opening() {
    const [[left, top], [right, bottom]] = data.mainland;
    const pixels = Math.min(stage.canvas.clientWidth / (right - left), height / (bottom - top));
    const zoom = Math.min((0.72 * pixels) / unit(), 3);
    if (words.length < 400 || !(zoom > 1.2)) return WHOLE;
    return { x: (left + right) / 2, y: (top + bottom) / 2, zoom };
  }

  /** @type {Stage} */
  const stage = new Stage(input, {
    name: `A map of ${words.length} ${words.length === 1 ? "word" : "words"}. ${chosen < 0 ? "No word" : data.chosen} is marked.`,
    flex: "12 1 20rem",
    numbers: () => numbers(data),
    layout(width) {
      memory.view = camera.view;
      const cloud = { words, xy, clusters: groups, chosen, near, only: only() };
      const view = { ...camera.view, scale: unit() * camera.view.zoom };
      const scene = scatter(cloud, view, { width, height }, theme);
      /** @type {typeof scene.hit} */
      const hit = (x, y) => {
        const row = camera.pointers.size && camera.dragged > 5 ? undefined : scene.hit?.(x, y)?.row;
        if (row === undefined) return null;
        const count = counts && `\n${counts[row].toLocaleString("en")} × in ${data.counted}`;
        return { row, tip: words[row] + (count ?? "") };
      };
      if (camera.brush) {
        const [[x, y], [right, bottom]] = camera.brush;
        const box = { x, y, w: right - x, h: bottom - y };
        scene.marks.push({ kind: "rect", ...box, fill: "#7c5cf022", stroke: theme.accent });
      }
      return { ...scene, hit };
    },
    click({ row = 0 }, event) {
      const endsDrag = event instanceof MouseEvent && camera.dragged > 5;
      if (!endsDrag) link.commit({ word: words[row], camera: asText(camera.view) });
    },
  });
  const camera = new Camera(stage, WHOLE, unit, (view) => link.hold({ camera: asText(view) }));
  signal.addEventListener("abort", () => cancelAnimationFrame(camera.frame));
  camera.brushed = ([left, top], [right, bottom]) => {
    /** @type {(value: number, a: number, b: number) => boolean} */
    const between = (value, a, b) => (value - a) * (value - b) <= 0;
    const inside = words.filter(
      (_, i) => between(xy[2 * i], left, right) && between(xy[2 * i + 1], top, bottom),
    );
    if (inside.length) link.commit({ only: inside.slice(0, MOST_SELECTED).join(" "), camera: "" });
  };
  const selector = button("Select", () => {
    camera.selecting = !camera.selecting;
    selector.ariaPressed = String(camera.selecting);
  });
  selector.title = `Drag a box to project its words afresh, up to ${MOST_SELECTED}. Shift-drag does too.`;
  stage.element.classList.add("map");
  stage.element.append(
    el(
      "div",
      { class: "choices zoom" },
      selector,
      button("Zoom in", () => camera.zoomBy(1.7), "+"),
      button("Zoom out", () => camera.zoomBy(1 / 1.7), "−"),
      button("Whole map", () => {
        link.hold({ camera: asText(WHOLE) });
        camera.fly(WHOLE);
      }),
    ),
  );

  const legend = data.group_names.map((name, cluster) => {
    const swatch = el("span", {
      class: "swatch",
      style: `background: ${theme.categories[cluster]}`,
    });
    const toggle = () => {
      link.hold({ cluster: only() === cluster ? -1 : cluster });
      markLegend();
      stage.draw();
    };
    return button(`Show only: ${name}`, toggle, swatch, name);
  });
  function markLegend() {
    for (const [cluster, entry] of legend.entries()) entry.ariaPressed = String(cluster === only());
  }
  const ranking = neighbours.map(([name, cosine]) => {
    const go = () => link.commit({ word: name, camera: "" });
    const number = el("span", { class: "number" }, fixed(cosine));
    const entry = button(
      `${name}, ${data.measure} ${fixed(cosine, 4)}`,
      go,
      el("bdi", {}, name),
      number,
    );
    if (data.measure === "cosine")
      entry.style.background = `linear-gradient(90deg, #7c5cf033 ${100 * cosine}%, transparent 0) no-repeat`;
    return entry;
  });

  const side = `flex: 1 1 12rem; max-height: ${height}px`;
  const left = el(
    "div",
    { class: "list legend", style: side },
    el("h3", UNSQUEEZED, data.legend),
    ...legend,
  );
  const right = el("div", { class: "list", style: side }, ...ranking);
  if (data.chosen !== null)
    right.prepend(el("h3", UNSQUEEZED, "Nearest to ", word(data.chosen), `, by ${data.measure}`));
  root.replaceChildren(el("div", { class: "panels" }, left, stage.element, right));
  markLegend();

  const [x, y, zoom] = link.numbers("camera");
  const target = zoom
    ? { x, y, zoom: limitZoom(zoom) }
    : data.approach && chosen >= 0
      ? closeUp()
      : opening();
  const identity = xy.subarray(0, 6).join(); // It changes when the points move.
  const from = memory.identity === identity ? memory.view : undefined;
  memory.identity = identity;
  camera.view = from ?? target;
  if (from && asText(from) !== asText(target)) camera.fly(target);
  else stage.draw();
}
