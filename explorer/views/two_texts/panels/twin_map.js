/** Two texts' words on one map. A line joins the two dots of a word that has moved. */

import { button, el } from "../../../figures/static/dom.js";
import { Camera, limitZoom, WHOLE } from "../../../figures/static/drawing/camera.js";
import { fit, inside, label, line, measure } from "../../../figures/static/drawing/marks.js";
import { Occupancy } from "../../../figures/static/drawing/occupancy.js";
import { Stage } from "../../../figures/static/drawing/stage.js";
import { clamp, range } from "../../../figures/static/numbers.js";

/**
 * @typedef {import("../../../figures/static/drawing/camera.js").View} View
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {import("../../../figures/static/drawing/marks.js").Mark} Mark
 * @typedef {import("../../../figures/static/drawing/theme.js").Theme} Theme
 * @typedef {object} Data `TwinMap` in `views/two_texts/panels/two_texts.py`.
 * @property {string[]} names
 * @property {string[]} colours
 * @property {string[]} words
 * @property {Float32Array} texts
 * @property {Float32Array} counts
 * @property {Float32Array} xy
 * @property {Float32Array} extent
 * @property {string[]} shifted
 * @property {string} chosen
 * @property {number[]} near
 */

const BORDERS = 2; // Pixels, above and below the canvas.
const FILLED = 0.44; // At zoom 1 the dots reach so far from the middle, as a share of the room.
const NUDGES = [0, -1.2, 1.2]; // In lines. A label that matters may stand so far from its dot.
const TOGETHER_REM = 2.5; // A word whose two dots are nearer than this is written once.

/** The labels of a map. Each takes the first free place beside its dot, if there is one. */
class Labels {
  /** @param {number} width @param {number} height @param {Theme} theme */
  constructor(width, height, theme) {
    this.theme = theme;
    this.taken = new Occupancy(width, height);
    /** @type {Mark[]} */
    this.marks = [];
    /** @type {{box: Box, dot: number}[]} */
    this.written = [];
  }

  /** @param {number} dot @param {number[]} at @param {number[]} size @param {number} margin */
  claim(dot, [x, y], [w, h], margin) {
    const gap = 0.35 * h;
    const box = [
      { x: x + gap, y: y - h / 2, w, h },
      { x: x - gap - w, y: y - h / 2, w, h },
      { x: x - w / 2, y: y - gap - h, w, h },
      { x: x - w / 2, y: y + gap, w, h },
    ]
      .flatMap((place) =>
        margin ? [place] : NUDGES.map((by) => ({ ...place, y: place.y + by * h })),
      )
      .sort((a, b) => Math.abs(a.y + h / 2 - y) - Math.abs(b.y + h / 2 - y))
      .find((place) => this.taken.claim(place, Math.max(margin, 4)));
    if (box) this.written.push({ box, dot });
    return box;
  }

  /** @param {number} dot @param {number[]} at @param {string} word @param {string} fill */
  flag(dot, at, word, fill) {
    const size = 1.25 * this.theme.rem;
    const w = measure(word, size, this.theme, true) + 0.8 * size;
    const box = this.claim(dot, at, [w, 1.35 * size], 0);
    if (!box) return;
    const [x, y] = [box.x + w / 2, box.y + box.h / 2];
    this.marks.push(
      { kind: "rect", ...box, fill, radius: 0.3 * size },
      label(x, y, word, size, "#ffffff", { bold: true, align: "center" }),
    );
  }

  /** @param {number} dot @param {number[]} at @param {string} word @param {string} ink @param {boolean} bold */
  word(dot, at, word, ink, bold) {
    const size = (bold ? 1.05 : 0.95) * this.theme.rem;
    const w = measure(word, size, this.theme, bold);
    const box = this.claim(dot, at, [w, size], bold ? 0 : 0.7 * size);
    if (box) this.marks.push(label(box.x, box.y + size / 2, word, size, ink, { halo: true, bold }));
  }
}

/** Which colour is which text. @type {(data: Data, width: number, labels: Labels) => Mark[]} */
function legend({ names, colours }, width, { theme, taken }) {
  const { rem } = theme;
  const inks = [...colours, theme.muted];
  return [...names, "Both, in one place"].flatMap((name, text) => {
    const [y, written] = [(1.1 + 1.4 * text) * rem, fit(name, 0.6 * width, rem, theme, true)];
    const w = measure(written, rem, theme, true) + 1.6 * rem;
    const box = { x: 0.3 * rem, y: y - 0.6 * rem, w, h: 1.1 * rem };
    taken.claim(box, 0);
    return /** @type {Mark[]} */ ([
      { kind: "rect", ...box, fill: theme.background, alpha: 0.85 },
      { kind: "dots", xy: [0.9 * rem, y], radius: 0.3 * rem, fill: inks[text] },
      label(1.5 * rem, y, written, rem, inks[text], { bold: true }),
    ]);
  });
}

/**
 * @type {(data: Data, places: number[][], zoom: number, room: {width: number, height: number},
 *   theme: Theme) => import("../../../figures/static/drawing/stage.js").Scene}
 */
function layout(data, places, zoom, { width, height }, theme) {
  const { words, texts, colours } = data;
  const { rem } = theme;
  const dots = range(words.length);
  const visible = dots.filter((dot) =>
    inside({ x: 0, y: 0, w: width, h: height }, places[dot][0], places[dot][1]),
  );
  const chosen = dots.filter((dot) => words[dot] === data.chosen);
  /** @type {(dot: number, [x, y]: number[]) => number} */
  const distance = (dot, [x, y]) => Math.hypot(places[dot][0] - x, places[dot][1] - y);
  /** @param {number} dot */
  const closeTwin = (dot, reach = TOGETHER_REM * rem) =>
    [dot - 1, dot + 1].find(
      (other) => words[other] === words[dot] && distance(other, places[dot]) < reach,
    );

  const labels = new Labels(width, height, theme);
  const key = legend(data, width, labels);
  labels.taken.claim({ x: width - 12 * rem, y: height - 3 * rem, w: 11.5 * rem, h: 2.5 * rem }, 0);
  /** @param {number} dot */
  const short = (dot) => fit(words[dot], 10 * rem, rem, theme);
  for (const dot of chosen) {
    labels.flag(dot, places[dot], `${short(dot)} in ${"AB"[texts[dot]]}`, colours[texts[dot]]);
  }
  for (const [x, y] of chosen.map((dot) => places[dot])) {
    labels.taken.claim({ x: x - 2, y: y - 2, w: 4, h: 4 }, 0.4 * rem);
  }
  const shifted = new Set(data.shifted);
  const done = new Set(chosen);
  // The rarer half comes first, since "the" and "of" would say little of their part of the map.
  const telling = visible.filter((dot) => dot > words.length / 5);
  for (const dot of [...data.near, ...telling, ...visible]) {
    if (done.has(dot)) continue;
    const twin = closeTwin(dot);
    done.add(dot).add(twin ?? dot);
    const isNear = data.near.includes(dot);
    const ink = isNear || twin === undefined ? colours[texts[dot]] : theme.muted;
    labels.word(dot, places[dot], short(dot), ink, isNear);
  }

  const joined = dots.filter((dot) => shifted.has(words[dot]) && words[dot + 1] === words[dot]);
  const d = joined.map((dot) => line([places[dot], places[dot + 1]])).join("");
  const radius = rem * clamp(0.19 * Math.sqrt(zoom), 0.12, 0.34);
  /** @type {Mark[]} */
  const marks = [{ kind: "path", d, stroke: theme.muted, width: 1, alpha: 0.3 }];
  // Two dots on one spot would blend into a third colour, which the legend does not have.
  const merged = new Set(visible.filter((dot) => closeTwin(dot, radius) !== undefined));
  const both = [...merged].flatMap((dot) => places[dot]);
  marks.push({ kind: "dots", xy: both, radius, fill: theme.muted, alpha: 0.5 });
  for (const [text, fill] of colours.entries()) {
    const own = visible.filter((dot) => texts[dot] === text && !merged.has(dot));
    marks.push({ kind: "dots", xy: own.flatMap((dot) => places[dot]), radius, fill, alpha: 0.85 });
  }
  if (chosen.length === 2) {
    marks.push({
      kind: "path",
      d: line(chosen.map((dot) => places[dot])),
      stroke: theme.text,
      width: 2.5,
    });
  }
  for (const dot of chosen) {
    marks.push(
      { kind: "dots", xy: places[dot], radius: 0.45 * rem, fill: theme.text },
      { kind: "dots", xy: places[dot], radius: 0.33 * rem, fill: colours[texts[dot]] },
    );
  }
  return {
    height,
    marks: [...marks, ...labels.marks, ...key],
    hit(x, y) {
      const [nearest] = visible
        .filter((dot) => distance(dot, [x, y]) < rem)
        .sort((a, b) => distance(a, [x, y]) - distance(b, [x, y]));
      const row = labels.written.find(({ box }) => inside(box, x, y))?.dot ?? nearest;
      if (row === undefined) return null;
      const uses = `${data.counts[row].toLocaleString("en")} × in ${data.names[texts[row]]}`;
      return { row, tip: `${words[row]}\n${uses}` };
    },
  };
}

/** @param {View} view */
const asText = ({ x, y, zoom }) => [x, y, zoom].map((n) => Number(n.toFixed(4))).join(",");

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, signal } = input;
  const height = input.height - BORDERS;
  const [across, up] = data.extent;
  const unit = () => (FILLED * height) / up;
  const stretch = () => (FILLED * stage.canvas.clientWidth) / across / unit();
  /** Each dot's place, in pixels. @type {(width: number) => number[][]} */
  const placesOf = (width) => {
    const { x, y, zoom } = camera.view;
    const [scale, wider] = [unit() * zoom, stretch()];
    return data.words.map((_, dot) => [
      width / 2 + (wider * data.xy[2 * dot] - x) * scale,
      height / 2 + (data.xy[2 * dot + 1] - y) * scale,
    ]);
  };
  /** @type {Stage} */
  const stage = new Stage(input, {
    name: `A map of the words of ${data.names.join(" and ")}. ${data.chosen} is marked.`,
    layout: (width) => layout(data, placesOf(width), camera.view.zoom, { width, height }, theme),
    numbers: () => [
      ["word", "text", "uses", "x", "y"],
      ...data.words.map((word, dot) => [
        word,
        data.names[data.texts[dot]],
        data.counts[dot],
        ...data.xy.subarray(2 * dot, 2 * dot + 2),
      ]),
    ],
    click: link.ifPython(({ row = 0 }, event) => {
      if (event instanceof MouseEvent && camera.dragged > 5) return;
      link.commit({ word: data.words[row], camera: asText(camera.view) });
    }),
  });
  const [x, y, zoom] = link.numbers("camera");
  const start = zoom ? { x, y, zoom: limitZoom(zoom) } : WHOLE;
  const camera = new Camera(stage, start, unit, (view) => link.hold({ camera: asText(view) }));
  signal.addEventListener("abort", () => camera.stop());

  const showAll = () => {
    link.hold({ camera: "" });
    camera.fly(WHOLE);
  };
  const buttons = el(
    "div",
    { class: "choices zoom" },
    button("Zoom in", () => camera.zoomBy(1.7), "+"),
    button("Zoom out", () => camera.zoomBy(1 / 1.7), "−"),
    button("Whole map", showAll),
  );
  stage.element.classList.add("map");
  stage.element.append(buttons);
  root.replaceChildren(stage.element);
  stage.draw();
}
