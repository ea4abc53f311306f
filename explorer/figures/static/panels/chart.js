/** An Altair chart, drawn by Vega in the page's ink and type size. */

import { el, placeTip } from "../dom.js";
import { inTwoLines, measure, widest } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { clamp } from "../numbers.js";

/** @typedef {{spec: Record<string, any>, description: string, square: boolean}} Chart */

// The server makes this file (see `figures/chart.py`). It sets a global, as a saved file already has.
if (!("vegaEmbed" in globalThis)) await import(new URL("../vega.js", import.meta.url).href);
const { vegaEmbed } = /** @type {any} */ (globalThis);

/** @param {number} size Of the type. @param {import("../drawing/theme.js").Theme} theme */
function style(size, { font, text, border }) {
  const guides = {
    labelFontSize: size,
    titleFontSize: size,
    titleFontWeight: 400,
    labelLimit: 0,
    labelColor: text,
    titleColor: text,
    labelPadding: 4,
    titlePadding: 6,
  };
  return {
    font,
    background: "transparent",
    padding: 6,
    view: { stroke: null },
    axis: { ...guides, gridColor: border, gridOpacity: 0.7, domain: false, ticks: false },
    axisX: { grid: false, labelSeparation: 0.4 * size },
    legend: { ...guides, offset: 0.5 * size, symbolSize: 0.5 * size ** 2 },
    line: { strokeWidth: 0.2 * size },
    point: { size: 0.4 * size ** 2 },
    text: { fontSize: 1.1 * size, color: text },
  };
}

/** Break long axis titles, and give each legend only as many columns as fit.
 * @param {Record<string, any>} spec
 * @param {number} size Of the type.
 * @param {import("../drawing/theme.js").Theme} theme */
function fitGuides(spec, size, theme) {
  const records = Object.values(spec.datasets ?? {}).flat();
  const room = { x: spec.width - 5 * size, y: spec.height - 5 * size };
  /** @type {(view: Record<string, any>) => Record<string, any>[]} */
  const encodings = (view) => [view.encoding ?? {}, ...(view.layer ?? []).flatMap(encodings)];
  for (const [name, channel] of encodings(spec).flatMap(Object.entries)) {
    const isAxis = (name === "x" || name === "y") && typeof channel.title === "string";
    if (isAxis && measure(channel.title, size, theme) > room[name]) {
      channel.title = inTwoLines(channel.title);
    }
    if (channel.legend?.orient !== "top") continue;
    const values = channel.scale?.domain ?? records.map((record) => record[channel.field] ?? "");
    const names = [...new Set(/** @type {unknown[]} */ (values).map(String))];
    /** @param {number} columns */
    const widthWith = (columns) =>
      Array.from({ length: columns }, (_, c) => names.filter((_, i) => i % columns === c))
        .map((column) => widest(column, size, theme) + 2 * size)
        .reduce((sum, width) => sum + width);
    let columns = Math.max(names.length, 1);
    while (columns > 1 && widthWith(columns) > room.x) columns--;
    channel.legend = { ...channel.legend, columns, labelLimit: room.x - size };
  }
}

/** Each field of each set of data, as a column for its table. @param {Chart} chart */
function columnsOf({ spec }) {
  /** @type {[string, Record<string, unknown>[]][]} */
  const datasets = Object.entries(spec.datasets);
  const columns = datasets.flatMap(([name, records]) =>
    Object.keys(records[0] ?? {}).map((field) => [
      `${name} ${field}`,
      records.map((record) => record[field]),
    ]),
  );
  return Object.fromEntries(columns);
}

/** @type {import("../slots.js").Draw<Chart>} */
export async function draw(root, { data, theme, height, signal, plots, setLive }) {
  setLive(() => columnsOf(data));
  if (onPhone()) height = Math.min(height, 22 * theme.rem);
  const element = el("div", { class: "plot", style: `height: ${height}px` });
  const tip = el("div", { class: "tip", role: "status", hidden: "" });
  root.replaceChildren(element, tip);
  const width = () => Math.min(element.clientWidth, data.square ? height : Number.MAX_VALUE);
  const size = { width: width(), height, autosize: { type: "fit", contains: "padding" } };
  const spec = { ...structuredClone(data.spec), ...size, description: data.description };
  const type = clamp(Math.min(size.width / 28, height / 22), 0.85 * theme.rem, 1.2 * theme.rem);
  fitGuides(spec, type, theme);

  /** @type {(handler: unknown, event: MouseEvent, item: unknown, fields?: object) => void} */
  function showTip(_handler, event, _item, fields) {
    tip.hidden = !fields;
    if (!fields) return;
    const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
    tip.textContent = lines.join("\n");
    placeTip(tip, event.clientX, event.clientY);
  }
  const options = { config: style(type, theme), tooltip: showTip, actions: false, renderer: "svg" };
  const { view } = await vegaEmbed(element, spec, options);
  if (signal.aborted) return view.finalize();

  let drawnWidth = size.width;
  const observer = new ResizeObserver(() => {
    if (width() === drawnWidth) return;
    drawnWidth = width();
    view.width(drawnWidth).runAsync();
  });
  observer.observe(element);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    view.finalize();
  });
  plots.push(element);
}
