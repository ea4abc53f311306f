/**
 * What figures are made of, and how each kind is painted on a canvas.
 *
 * A layout is a list of marks and knows nothing of canvases. `saving/svg.js` writes the same list
 * as SVG.
 */

/**
 * @typedef {{x: number, y: number, w: number, h: number}} Box
 * @typedef {Box & {kind: "rect", fill?: string, stroke?: string, width?: number, radius?: number,
 *   alpha?: number}} Rect
 * @typedef {Box & {kind: "hatch", alpha?: number}} Hatch
 * @typedef {Box & {kind: "pixels", image: ImageData, part?: Box, alpha?: number}} Pixels Many
 *   small pictures are painted sooner as parts of one image.
 * @typedef {{kind: "text", x: number, y: number, text: string, size: number, fill: string,
 *   align?: CanvasTextAlign, bold?: boolean, turn?: number, halo?: boolean, alpha?: number,
 *   isAdvice?: boolean}} Text Advice to click or drag is left out of a saved picture.
 * @typedef {{kind: "path", d: string, stroke: string, width: number, dashed?: boolean,
 *   alpha?: number}} Path
 * @typedef {{kind: "area", outline: {d: string}, matrix: number[], fill: string, alpha?: number}} Area
 *   Inside a closed path, which the six numbers of `matrix` move into place.
 * @typedef {{kind: "dots", xy: number[], radius: number, fill: string, alpha?: number,
 *   isRough?: boolean}} Dots Rough ones are painted as squares of whole pixels.
 * @typedef {Rect | Hatch | Pixels | Text | Path | Area | Dots} Mark
 * @typedef {import("./theme.js").Theme} Theme
 */

export const CENTRED = /** @type {const} */ ({ align: "center" });
export const RIGHT = /** @type {const} */ ({ align: "right" });

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const ruler = contextOf(document.createElement("canvas"));
/** @type {Map<string, number>} */
const widths = new Map();

/** @type {(text: string, size: number, theme: Theme, bold?: boolean) => number} */
export function measure(text, size, theme, bold = false) {
  const key = `${Number(bold)}${text}`;
  if (!widths.has(key)) {
    ruler.font = `${bold ? 700 : 400} 100px ${theme.font}`;
    widths.set(key, ruler.measureText(text).width / 100);
  }
  return size * (widths.get(key) ?? 0);
}

/** The width of the widest of `texts`.
 * @type {(texts: string[], size: number, theme: Theme, bold?: boolean) => number} */
export const widest = (texts, size, theme, bold = false) =>
  texts.reduce((most, text) => Math.max(most, measure(text, size, theme, bold)), 0);

/** The largest type, up to `size`, in which the text, or each of several, fits.
 * @type {(text: string | string[], room: number, size: number, theme: Theme) => number} */
export const snug = (text, room, size, theme) =>
  Math.min(size, room / (widest([text].flat(), 1, theme, true) || 1));

/** `text`, shortened with an ellipsis if it is wider than `room`.
 * @type {(text: string, room: number, size: number, theme: Theme, bold?: boolean) => string} */
export function fit(text, room, size, theme, bold = false) {
  if (measure(text, size, theme, bold) <= room + 0.5) return text;
  const letters = [...text].slice(0, 60);
  while (letters.length > 1 && measure(`${letters.join("")}…`, size, theme, bold) > room) {
    letters.pop();
  }
  return `${letters.join("")}…`;
}

/** `text` on two lines, broken at the space nearest its middle. With no space, on one.
 * @param {string} text */
export function inTwoLines(text) {
  const spaces = [...text.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(2 * a - text.length) - Math.abs(2 * b - text.length));
  return at ? [text.slice(0, at), text.slice(at + 1)] : [text];
}

/** @type {(box: Box, x: number, y: number) => boolean} */
export const inside = (box, x, y) =>
  x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/** @type {(x: number, y: number, text: string, size: number, fill: string, more?: Partial<Text>) => Text} */
export const label = (x, y, text, size, fill, more) => ({
  kind: "text",
  ...{ x, y, text, size, fill },
  ...more,
});

/** Lines one above another, centred on `y`.
 * @type {(x: number, y: number, lines: string[], size: number, fill: string, more?: Partial<Text>) => Text[]} */
export const labelLines = (x, y, lines, size, fill, more) =>
  lines.map((text, i) =>
    label(x, y + (i - (lines.length - 1) / 2) * 1.1 * size, text, size, fill, more),
  );

/** A line through the points, with an arrow's head of size `head` at the last.
 * @type {(points: number[][], head?: number) => string} */
export function line(points, head = 0) {
  const [from, to] = points.slice(-2);
  return `M${points.map((point) => point.join(" ")).join("L")}${arrowhead(from, to, head)}`;
}

/** @type {(from: number[], to: number[], largest: number) => string} */
export function arrowhead([x0, y0], [x, y], largest) {
  const angle = Math.atan2(y - y0, x - x0);
  const size = Math.min(largest, Math.hypot(x - x0, y - y0));
  /** @param {number} turn */
  const barb = (turn) =>
    `${x - size * Math.cos(angle + turn)} ${y - size * Math.sin(angle + turn)}`;
  return size ? `M${barb(0.45)}L${x} ${y}L${barb(-0.45)}` : "";
}

/** @type {(context: CanvasRenderingContext2D, marks: Mark[], theme: Theme) => void} */
export function paint(context, marks, theme) {
  Object.assign(context, { textBaseline: "middle", lineCap: "round", lineJoin: "round" });
  for (const mark of marks) {
    context.globalAlpha = mark.alpha ?? 1;
    if (mark.kind === "rect") paintRect(context, mark);
    else if (mark.kind === "text") paintText(context, mark, theme);
    else if (mark.kind === "dots") paintDots(context, mark);
    else if (mark.kind === "hatch") paintHatch(context, mark, theme);
    else if (mark.kind === "pixels") paintPixels(context, mark);
    else if (mark.kind === "area") paintArea(context, mark);
    else {
      Object.assign(context, { strokeStyle: mark.stroke, lineWidth: mark.width });
      context.setLineDash(mark.dashed ? [5, 6] : []);
      context.stroke(new Path2D(mark.d));
      context.setLineDash([]);
    }
  }
}

/** @type {(context: CanvasRenderingContext2D, mark: Rect) => void} */
function paintRect(context, { x, y, w, h, fill, stroke, width = 1, radius = 0 }) {
  context.beginPath();
  context.roundRect(x, y, w, h, radius);
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (stroke) {
    Object.assign(context, { strokeStyle: stroke, lineWidth: width });
    context.stroke();
  }
}

/** @type {(context: CanvasRenderingContext2D, mark: Text, theme: Theme) => void} */
function paintText(context, { x, y, text, size, fill, align = "left", bold, turn, halo }, theme) {
  if (turn) {
    context.save();
    context.translate(x, y);
    context.rotate((turn * Math.PI) / 180);
    [x, y] = [0, 0];
  }
  const font = `${bold ? 700 : 400} ${size}px ${theme.font}`;
  Object.assign(context, { font, textAlign: align, fillStyle: fill });
  if (halo) {
    Object.assign(context, { strokeStyle: theme.background, lineWidth: size / 3 });
    context.strokeText(text, x, y);
  }
  context.fillText(text, x, y);
  if (turn) context.restore();
}

/** @type {(context: CanvasRenderingContext2D, mark: Dots) => void} */
function paintDots(context, { xy, radius, fill, isRough }) {
  context.fillStyle = fill;
  // Nobody can see the corners of so small a square, and it is painted many times faster.
  const isTiny = radius <= 1.6;
  const side = isRough ? Math.max(Math.round(Math.sqrt(Math.PI) * radius), 1) : 2 * radius;
  for (let i = 0; i < xy.length; i += 2) {
    const [x, y] = [xy[i] - side / 2, xy[i + 1] - side / 2];
    if (isRough) context.fillRect(Math.round(x), Math.round(y), side, side);
    else if (isTiny) context.fillRect(x, y, side, side);
    else {
      context.beginPath();
      context.arc(xy[i], xy[i + 1], radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/** @type {WeakMap<Area["outline"], Path2D>} A long path is read once, and not for each frame. */
const outlines = new WeakMap();

/** @type {(context: CanvasRenderingContext2D, mark: Area) => void} */
function paintArea(context, { outline, matrix: [a, b, c, d, e, f], fill }) {
  const path = outlines.get(outline) ?? new Path2D(outline.d);
  outlines.set(outline, path);
  context.save();
  context.transform(a, b, c, d, e, f);
  context.fillStyle = fill;
  context.fill(path);
  context.restore();
}

/** @type {Map<string, CanvasPattern>} */
const hatchings = new Map();

/** A tile is repeated, as clipping lines to each of hundreds of boxes takes longer than a frame.
 * @type {(context: CanvasRenderingContext2D, mark: Hatch, theme: Theme) => void} */
function paintHatch(context, { x, y, w, h }, theme) {
  const scale = context.getTransform().a;
  const [side, key] = [Math.round(7 * scale), `${scale} ${theme.muted}`];
  let pattern = hatchings.get(key);
  if (!pattern) {
    const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = Object.assign(contextOf(tile), { strokeStyle: theme.muted, lineWidth: scale });
    pen.stroke(new Path2D([0, 1, 2].map((n) => `M${n * side + 2} -2L-2 ${n * side + 2}`).join("")));
    pattern = /** @type {CanvasPattern} */ (context.createPattern(tile, "repeat"));
    pattern.setTransform(new DOMMatrix().scale(1 / scale));
    hatchings.set(key, pattern);
  }
  context.globalAlpha *= 0.42;
  context.imageSmoothingEnabled = false;
  context.fillStyle = pattern;
  context.fillRect(x, y, w, h);
}

/** @type {(context: CanvasRenderingContext2D, mark: Pixels) => void} */
function paintPixels(context, { x, y, w, h, image, part }) {
  const from = part ?? { x: 0, y: 0, w: image.width, h: image.height };
  context.imageSmoothingEnabled = w < from.w || h < from.h;
  context.drawImage(sheetOf(image), from.x, from.y, from.w, from.h, x, y, w, h);
}

/** Only the pixels that a mark shows. @param {Pixels} mark */
export const shownOf = ({ image, part }) =>
  part ? contextOf(sheetOf(image)).getImageData(part.x, part.y, part.w, part.h) : image;

/** @type {WeakMap<ImageData, HTMLCanvasElement>} */
const sheets = new WeakMap();

/** @param {ImageData} image */
export function sheetOf(image) {
  let sheet = sheets.get(image);
  if (!sheet) {
    const { width, height } = image;
    sheet = Object.assign(document.createElement("canvas"), { width, height });
    contextOf(sheet).putImageData(image, 0, 0);
    sheets.set(image, sheet);
  }
  return sheet;
}
