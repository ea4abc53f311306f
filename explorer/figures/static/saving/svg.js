/** The second painter: the same marks as SVG elements. Text only ever becomes a text node. */

import { measure, sheetOf, shownOf } from "../drawing/marks.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {import("../drawing/theme.js").Theme} Theme
 */

/** @type {Record<string, string>} */
const ANCHORS = { left: "start", center: "middle", right: "end" };

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: (Node | string)[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @param {Theme} theme */
export function hatching(theme) {
  const stroke = svg("path", {
    d: "M0 0V5",
    stroke: theme.muted,
    "stroke-width": 2,
    opacity: 0.42,
  });
  const tile = {
    width: 5,
    height: 5,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  return svg("pattern", { id: "hatch", ...tile }, stroke);
}

/** @type {(mark: Mark, theme: Theme) => SVGElement} */
export function toSvg(mark, theme) {
  const opacity = mark.alpha;
  if (mark.kind === "text") {
    const { x, y, size, fill, align = "left", bold, turn = 0, halo } = mark;
    const outline = halo && {
      stroke: theme.background,
      "stroke-width": size / 3,
      "paint-order": "stroke",
    };
    const type = {
      "font-size": size,
      "font-weight": bold ? 700 : 400,
      "text-anchor": ANCHORS[align],
      style: "white-space: pre", // Or the spaces around a sign are dropped, and it is stretched.
    };
    const place = { transform: `translate(${x} ${y}) rotate(${turn})`, dy: "0.32em" };
    // The reader may lack the page's font, and a wider one would spill.
    const length = {
      textLength: measure(mark.text, size, theme, bold),
      lengthAdjust: "spacingAndGlyphs",
    };
    // XML has no way to write most control characters.
    const text = mark.text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
    return svg("text", { ...place, ...type, ...length, ...outline, fill, opacity }, text);
  }
  if (mark.kind === "area") {
    const transform = `matrix(${mark.matrix.join(" ")})`;
    return svg("path", { d: mark.outline.d, transform, fill: mark.fill, opacity });
  }
  if (mark.kind === "path" || mark.kind === "dots") {
    const pen = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round", opacity };
    if (mark.kind === "dots") {
      const d = mark.xy.map((n, i) => (i % 2 ? ` ${n.toFixed(1)}h0` : `M${n.toFixed(1)}`)).join("");
      return svg("path", { ...pen, d, stroke: mark.fill, "stroke-width": 2 * mark.radius });
    }
    const dashes = { "stroke-dasharray": mark.dashed ? "5 6" : undefined };
    return svg("path", {
      ...pen,
      ...dashes,
      d: mark.d,
      stroke: mark.stroke,
      "stroke-width": mark.width,
    });
  }
  const box = { x: mark.x, y: mark.y, width: mark.w, height: mark.h, opacity };
  if (mark.kind === "hatch") return svg("rect", { ...box, fill: "url(#hatch)" });
  if (mark.kind === "pixels") {
    const crisp = { preserveAspectRatio: "none", style: "image-rendering: pixelated" };
    return svg("image", { ...box, ...crisp, href: sheetOf(shownOf(mark)).toDataURL() });
  }
  const { fill = "none", stroke, width = 1, radius } = mark;
  return svg("rect", { ...box, fill, stroke, "stroke-width": width, rx: radius });
}
