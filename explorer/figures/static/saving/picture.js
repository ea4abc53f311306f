/** A figure or a chart as a file to hand in: SVG or PNG with a caption. */

import { contextOf, label, measure } from "../drawing/marks.js";
import { letteringOf } from "./lettering.js";
import { hatching, svg, toSvg } from "./svg.js";

/**
 * @typedef {import("../drawing/theme.js").Theme} Theme
 * @typedef {{width: number, height: number, parts: Element[]}} Drawing
 */

/** @type {Map<HTMLElement, import("../mount.js").Input<unknown>>} The figures now on the page. */
export const drawn = new Map();

const MARGIN = 16;

/** @param {import("../drawing/marks.js").Mark} mark */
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
  return copy.childNodes;
}

/** A figure's canvases, charts and words, each where it stands on the page.
 * @type {(root: HTMLElement, input: import("../mount.js").Input<unknown>) => Drawing} */
export function drawingOf(root, { stages, plots, theme }) {
  const origin = root.getBoundingClientRect();
  /** @param {Element} element */
  const place = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left - origin.left, y: top - origin.top, width, height };
  };
  const shown = stages.filter(({ canvas }) => canvas.isConnected);
  const boxes = shown.map(({ canvas, scene }) => ({ ...place(canvas), height: scene.height }));
  const parts = shown.map(({ scene }, i) =>
    svg("svg", boxes[i], ...scene.marks.filter(isSaved).map((mark) => toSvg(mark, theme))),
  );
  for (const element of plots.filter(({ isConnected }) => isConnected)) {
    boxes.push(place(element));
    parts.push(svg("svg", place(element), ...copyOfChart(element)));
  }
  const lettering = letteringOf(root);
  parts.push(...lettering.map(({ mark }) => toSvg(mark, theme)));

  const spans = [...boxes.map(({ y, height }) => ({ top: y, bottom: y + height })), ...lettering];
  const top = Math.min(...spans.map((span) => span.top)); // The stepper above it is left out.
  const bottom = Math.max(...spans.map((span) => span.bottom));
  const raised = svg("g", { transform: `translate(0 ${-top})` }, ...parts);
  return { width: origin.width, height: bottom - top, parts: [raised] };
}

/** @type {(drawing: Drawing, caption: string, theme: Theme) => SVGElement} */
export function captioned({ width, height, parts }, caption, theme) {
  const [size, lines] = [0.85 * theme.rem, [""]];
  for (const word of caption.split(" ")) {
    if (measure(`${lines.at(-1)} ${word}`, size, theme) > width) lines.push(word);
    else lines.push(`${lines.pop()} ${word}`.trim());
  }
  const notes = lines
    .filter(Boolean)
    .map((text, i) =>
      toSvg(label(0, height + (i + 1) * 1.4 * size, text, size, theme.text), theme),
    );
  const [w, h] = [width + 2 * MARGIN, height + (lines.length + 0.5) * 1.4 * size + 2 * MARGIN].map(
    Math.ceil,
  );
  return svg(
    "svg",
    { width: w, height: h, viewBox: `0 0 ${w} ${h}`, "font-family": theme.font, color: theme.text },
    hatching(theme),
    svg("rect", { width: w, height: h, fill: theme.background }),
    svg("g", { transform: `translate(${MARGIN} ${MARGIN})` }, ...parts, ...notes),
  );
}

/** @param {SVGElement} picture */
export const asSvg = (picture) =>
  new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });

/** At twice the size, for print. @param {SVGElement} picture @returns {Promise<Blob>} */
export async function asPng(picture) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(asSvg(picture)) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  const size = { width: 2 * image.width, height: 2 * image.height };
  const canvas = Object.assign(document.createElement("canvas"), size);
  contextOf(canvas).drawImage(image, 0, 0, size.width, size.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}
