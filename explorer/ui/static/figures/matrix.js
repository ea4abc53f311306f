/** One or more heat maps side by side, on one scale of signed values. */

import { el } from "../dom.js";
import { heatmap } from "../drawing/heatmap.js";
import { Stage } from "../drawing/stage.js";
import { fixed } from "../numbers.js";

/**
 * As in `ui/figures/matrix.py`.
 * @typedef {{labels: string[], title: string, role: "query" | "key" | null,
 *   chosen: number | null}} Axis
 * @typedef {{title: string, rows: Axis, columns: Axis, digits: number, caption: string}} Panel
 * @typedef {{panels: Panel[], quantity: string, limit: number, square: boolean, taken: number,
 *   cell: [string, string] | null}} Data
 */

/** @type {(root: HTMLElement, input: import("../mount.js").Input<Data>) => void} */
export function draw(root, input) {
  const { data, arrays, link, theme } = input;
  const scale = theme.signedScale(data.limit);

  const stages = data.panels.map(({ title, rows, columns, digits }, index) => {
    /** @type {(row: number, column: number) => number} */
    const value = (row, column) => arrays[index][row * columns.labels.length + column];
    /** @type {(axis: Axis, param?: string) => import("../drawing/heatmap.js").Axis} */
    const styled = (axis, param) => ({
      ...axis,
      colour: axis.role ? theme[axis.role] : theme.text,
      chosen: param ? link.index(param, axis.labels.length) : (axis.chosen ?? undefined),
    });
    /** @type {import("../drawing/stage.js").Options["click"]} */
    const select = ({ row = 0, column = 0 }) => {
      if (data.cell) link.commit({ [data.cell[0]]: row, [data.cell[1]]: column });
      stage.draw();
    };
    const stage = new Stage(input, {
      name: `Heat map of ${title || data.quantity}`,
      click: data.cell ? select : undefined,
      layout(width) {
        const key = index === data.panels.length - 1 && width > 20 * theme.rem ? "0" : undefined;
        const axes = {
          rows: styled(rows, data.cell?.[0]),
          columns: styled(columns, data.cell?.[1]),
        };
        const options = { ...axes, value, scale, key, digits, square: data.square };
        const map = heatmap(options, width, theme.room(data.taken), theme);
        return {
          ...map,
          hit(x, y) {
            const { row = 0, column } = map.cellAt(x, y) ?? {};
            if (column === undefined) return null;
            const cell = value(row, column);
            const amount = Number.isNaN(cell) ? "masked" : `${data.quantity} ${fixed(cell, 4)}`;
            return {
              row,
              column,
              tip: `${rows.labels[row]}, ${columns.labels[column]}\n${amount}`,
            };
          },
        };
      },
    });
    return stage;
  });

  const panels = data.panels.map(({ title, caption }, index) => {
    const panel = el("div", { class: "stack", style: "flex: 1 1 13rem" }, stages[index].element);
    if (title) panel.prepend(el("h3", {}, title));
    if (caption) panel.append(el("div", { style: "white-space: pre-line" }, caption));
    return panel;
  });
  root.replaceChildren(el("div", { class: "panels" }, ...panels));
  for (const stage of stages) stage.draw();
}
