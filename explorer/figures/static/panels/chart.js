/** An Altair chart, drawn by Vega in the page's ink and type size. */

import { el, placeTip } from "../dom.js";

/** @typedef {{spec: Record<string, any>, description: string, square: boolean}} Chart */

// The server makes this file (see `figures/chart.py`). It sets a global.
await import(new URL("../vega.js", import.meta.url).href);
const { vegaEmbed } = /** @type {any} */ (globalThis);

/** @param {import("../drawing/theme.js").Theme} theme */
function style({ rem, font, text, border }) {
  const guides = {
    labelFontSize: 0.95 * rem,
    titleFontSize: 0.95 * rem,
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
    axisX: { grid: false },
    legend: guides,
    text: { fontSize: 1.05 * rem, color: text },
  };
}

/** The data of each layer, with its headings first. @param {Chart} chart */
function tables({ spec }) {
  /** @type {Record<string, string | number>[][]} */
  const datasets = Object.values(spec.datasets ?? {});
  return datasets
    .filter((records) => records.length)
    .map((records) => [Object.keys(records[0]), ...records.map(Object.values)]);
}

/** @type {import("../slots.js").Draw<Chart>} */
export async function draw(root, { data, theme, height, signal, plots }) {
  const element = el("div", { class: "plot", style: `height: ${height}px` });
  const tip = el("div", { class: "tip", role: "status", hidden: "" });
  root.replaceChildren(element, tip);
  const width = () => Math.min(element.clientWidth, data.square ? height : Number.MAX_VALUE);
  const size = { width: width(), height, autosize: { type: "fit", contains: "padding" } };
  const spec = { ...structuredClone(data.spec), ...size, description: data.description };

  /** @type {(handler: unknown, event: MouseEvent, item: unknown, fields?: object) => void} */
  function showTip(_handler, event, _item, fields) {
    tip.hidden = !fields;
    if (!fields) return;
    const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
    tip.textContent = lines.join("\n");
    placeTip(tip, event.clientX, event.clientY);
  }
  const options = { config: style(theme), tooltip: showTip, actions: false, renderer: "svg" };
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
  plots.push({ element, tables: () => tables(data) });
}
