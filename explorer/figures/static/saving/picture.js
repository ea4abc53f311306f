/** A figure or a chart as a file to hand in: SVG or PNG with a caption. */

import { contextOf, label, measure, paint } from "../drawing/marks.js";
import { letteringOf } from "./lettering.js";
import { hatching, svg, toSvg } from "./svg.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{box: Box, marks: Mark[]} | {box: Box, chart: Node[]}} Part It is cut off at its box.
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {number} top Where it begins, as the stepper above it is left out.
 * @property {Part[]} parts
 * @property {Mark[]} words They lie over the parts.
 * @typedef {Drawing & {theme: Theme}} Picture Its size includes a margin all round.
 */

/** @type {Map<HTMLElement, import("../mount.js").Input<unknown>>} The figures now on the page. */
export const drawn = new Map();

const MARGIN = 16;

/** @param {Mark} mark */
const isSaved = (mark) => !(mark.kind === "text" && mark.isAdvice);

/** Each text keeps its length, since the reader may lack the page's font and a wider one would spill.
 * @param {HTMLElement} element */
function copyOfChart(element) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  const copied = copy.querySelectorAll("text");
  for (const [i, text] of element.querySelectorAll("text").entries()) {
    if (text.children.length) continue; // It has several lines.
    copied[i].setAttribute("textLength", String(text.getComputedTextLength()));
    copied[i].setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return [...copy.childNodes];
}

/** A figure's canvases, charts and words, each where it stands on the page.
 * @type {(root: HTMLElement, input: import("../mount.js").Input<unknown>) => Drawing} */
export function drawingOf(root, { stages, plots }) {
  const origin = root.getBoundingClientRect();
  /** @param {Element} element */
  const place = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left - origin.left, y: top - origin.top, width, height };
  };
  const canvases = stages
    .filter(({ canvas }) => canvas.isConnected)
    .map(({ canvas, scene }) => ({
      box: { ...place(canvas), height: scene.height },
      marks: scene.marks.filter(isSaved),
    }));
  const charts = plots
    .filter(({ isConnected }) => isConnected)
    .map((element) => ({ box: place(element), chart: copyOfChart(element) }));
  const parts = [...canvases, ...charts];
  const lettering = letteringOf(root);

  const spans = [
    ...parts.map(({ box }) => ({ top: box.y, bottom: box.y + box.height })),
    ...lettering,
  ];
  const top = Math.min(...spans.map((span) => span.top));
  const bottom = Math.max(...spans.map((span) => span.bottom));
  const words = lettering.map(({ mark }) => mark);
  return { width: origin.width, height: bottom - top, top, parts, words };
}

/** @type {(drawing: Drawing, caption: string, theme: Theme) => Picture} */
export function captioned({ width, height, top, parts, words }, caption, theme) {
  const [size, lines] = [0.85 * theme.rem, [""]];
  for (const word of caption.split(" ")) {
    if (measure(`${lines.at(-1)} ${word}`, size, theme) > width) lines.push(word);
    else lines.push(`${lines.pop()} ${word}`.trim());
  }
  const notes = lines
    .filter(Boolean)
    .map((text, i) => label(0, top + height + (i + 1) * 1.4 * size, text, size, theme.text));
  return {
    width: Math.ceil(width + 2 * MARGIN),
    height: Math.ceil(height + (lines.length + 0.5) * 1.4 * size + 2 * MARGIN),
    top,
    parts,
    words: [...words, ...notes],
    theme,
  };
}

/** @param {Picture} picture */
export function asSvg({ width, height, top, parts, words, theme }) {
  /** @param {Mark[]} marks */
  const elements = (marks) => marks.map((mark) => toSvg(mark, theme));
  const boxes = parts.map((part) =>
    svg("svg", part.box, ...("chart" in part ? part.chart : elements(part.marks))),
  );
  const style = { "font-family": theme.font, color: theme.text };
  const whole = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, ...style },
    hatching(theme),
    svg("rect", { width, height, fill: theme.background }),
    svg("g", { transform: `translate(${MARGIN} ${MARGIN - top})` }, ...boxes, ...elements(words)),
  );
  return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
}

/** Only the charts come by way of the SVG. Safari may draw one before the bitmaps in it have loaded.
 * @param {Picture} picture @param {number} scale */
export async function asCanvas(picture, scale) {
  const { width, height, top, parts, words, theme } = picture;
  const charts = asSvg({ ...picture, parts: parts.filter((part) => "chart" in part), words: [] });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(charts) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));

  const size = { width: Math.round(scale * width), height: Math.round(scale * height) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = contextOf(canvas);
  context.drawImage(image, 0, 0, size.width, size.height);
  context.scale(scale, scale);
  context.translate(MARGIN, MARGIN - top);
  for (const { box, marks } of parts.filter((part) => "marks" in part)) {
    context.save();
    context.translate(box.x, box.y);
    context.clip(new Path2D(`M0 0H${box.width}V${box.height}H0Z`));
    paint(context, marks, theme);
    context.restore();
  }
  paint(context, words, theme);
  return canvas;
}

/** At twice the size, for print. @param {Picture} picture @returns {Promise<Blob>} */
export async function asPng(picture) {
  const canvas = await asCanvas(picture, 2);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}
