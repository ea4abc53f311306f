/** Words as dots, with as many labels as fit without touching. */

import { clamp, range } from "../numbers.js";
import { fit, inside, label, measure } from "./marks.js";
import { Occupancy } from "./occupancy.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./marks.js").Box} Box
 *
 * @typedef {object} Cloud
 * @property {string[]} words Earlier words get their labels first.
 * @property {Float32Array} xy
 * @property {Float32Array} clusters
 * @property {number} chosen A point, or −1.
 * @property {number[]} near The chosen word's neighbours, nearest first.
 * @property {number} only The one cluster to light, or −1.
 */

/**
 * @param {Cloud} cloud
 * @param {{x: number, y: number, scale: number}} view
 * @param {{width: number, height: number}} room
 * @param {import("./theme.js").Theme} theme
 * @returns {import("./stage.js").Scene}
 */
export function scatter(cloud, view, { width, height }, theme) {
  const { words, xy, clusters, chosen, near, only } = cloud;
  const { rem } = theme;
  /** @param {number} i */
  const px = (i) => width / 2 + (xy[2 * i] - view.x) * view.scale;
  /** @param {number} i */
  const py = (i) => height / 2 + (xy[2 * i + 1] - view.y) * view.scale;
  /** @param {number} i */
  const onScreen = (i) => px(i) >= 0 && px(i) < width && py(i) >= 0 && py(i) < height;
  /** @param {number} cluster */
  const lit = (cluster) => only < 0 || cluster === only;

  /** @type {number[]} */
  const visible = [];
  const groups = theme.categories.map(() => /** @type {number[]} */ ([]));
  for (let i = 0; i < words.length; i++) {
    if (!onScreen(i)) continue;
    visible.push(i);
    groups[clusters[i]].push(px(i), py(i));
  }
  const radius = clamp((rem / 16) * (115 / Math.sqrt(visible.length + 1)), 0.8, rem / 4);
  /** @type {Mark[]} */
  const marks = groups.map((points, cluster) => ({
    kind: "dots",
    xy: points,
    radius,
    fill: theme.categories[cluster],
    alpha: lit(cluster) ? 0.6 : 0.07,
  }));

  const stars = chosen < 0 ? [] : [chosen, ...near];
  for (const i of stars.slice(1)) {
    const d = `M${px(chosen)} ${py(chosen)}L${px(i)} ${py(i)}`;
    marks.push({ kind: "path", d, stroke: theme.accent, width: 1.2, alpha: 0.55 });
  }
  for (const i of [...stars].reverse()) {
    const [at, size] = [[px(i), py(i)], (i === chosen ? 0.42 : 0.27) * rem];
    marks.push({ kind: "dots", xy: at, radius: size + 1.5, fill: theme.text });
    marks.push({ kind: "dots", xy: at, radius: size, fill: theme.categories[clusters[i]] });
  }

  const taken = new Occupancy(width, height);
  /** @type {{box: Box, point: number}[]} */
  const labels = [];
  /** @param {number} i @param {number} size @param {boolean} star */
  function place(i, size, star) {
    const text = fit(words[i], 12 * rem, size, theme);
    const [w, h, gap] = [measure(text, size, theme, star), size, star ? 0.62 * rem : radius + 2];
    const spots = [
      [gap, -h / 2],
      [-gap - w, -h / 2],
      [-w / 2, -gap - h],
      [-w / 2, gap],
    ];
    // A neighbour whose place is taken gets its label further out, on a line.
    for (const far of star ? [1.6, 2.8, 4] : []) {
      for (const turn of range(10).map((n) => (n * Math.PI) / 5)) {
        const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
        spots.push([far * rem * cos + (w * (cos - 1)) / 2, far * rem * sin - h / 2]);
      }
    }
    const tried = star || visible.length < 400 ? spots : spots.slice(0, 1);
    for (const [order, [dx, dy]] of tried.entries()) {
      const box = { x: px(i) + dx, y: py(i) + dy, w, h };
      if (!taken.claim(box, star || visible.length < 150 ? 0 : 0.5 * rem)) continue;
      if (order > 3) {
        const d = `M${px(i)} ${py(i)}L${clamp(px(i), box.x, box.x + w)} ${clamp(py(i), box.y, box.y + h)}`;
        marks.push({ kind: "path", d, stroke: theme.text, width: 0.8, alpha: 0.6 });
      }
      const ink = star && i !== chosen ? theme.accent : theme.text;
      marks.push(label(box.x, box.y + h / 2, text, size, ink, { halo: true, bold: star }));
      labels.push({ box, point: i });
      return;
    }
  }
  taken.claim(
    { x: Math.max(width - 16.5 * rem, 0), y: height - 2.7 * rem, w: 16 * rem, h: 2.3 * rem },
    0,
  ); // Buttons.
  if (chosen >= 0) taken.claim({ x: px(chosen) - 3, y: py(chosen) - 3, w: 6, h: 6 }, 0);
  if (chosen >= 0 && onScreen(chosen)) place(chosen, 1.35 * rem, true);
  for (const i of stars) taken.claim({ x: px(i) - 3, y: py(i) - 3, w: 6, h: 6 }, 0);
  for (const i of stars.slice(1).filter(onScreen)) place(i, 1.05 * rem, true);
  for (const i of visible) {
    if (lit(clusters[i]) && !taken.at(px(i), py(i)) && !stars.includes(i))
      place(i, 0.95 * rem, false);
  }

  return {
    height,
    marks,
    hit(x, y) {
      const named = labels.find(({ box }) => inside(box, x, y));
      if (named) return { row: named.point };
      let [row, least] = [-1, rem];
      for (const i of visible) {
        const distance = Math.abs(px(i) - x) + Math.abs(py(i) - y);
        if (distance < least && lit(clusters[i])) [row, least] = [i, distance];
      }
      return row < 0 ? null : { row };
    },
  };
}
