/** A heat map. Cells that hold NaN are hatched. */

import { heatmap } from "../drawing/heatmap.js";
import { onPhone } from "../drawing/theme.js";
import { exact } from "../numbers.js";

/**
 * @typedef {{labels: string[], title: string, colour: string, chosen: number | null}} Axis
 * @typedef {{values: Float32Array, rows: Axis, columns: Axis, quantity: string, signed: boolean,
 *   limit: number, digits: number, square: boolean, key: boolean, percent: boolean,
 *   revealed: number | null, texts: string[], crossed: number[], boxed: number[],
 *   lit: number[], blank: string}} Heat
 */

/** @type {import("../slots.js").Layout<Heat>} */
export function layout(heat, { width, height }, theme) {
  const { rows, columns, values, texts } = heat;
  const across = columns.labels.length;
  /** @param {Axis} axis */
  const styled = (axis) => ({
    ...axis,
    colour: theme.colour(axis.colour),
    chosen: axis.chosen ?? undefined,
  });
  // On a phone, cells that are large enough to hold their numbers need the width more than a key.
  const isNumbered = onPhone() && across <= 12 && rows.labels.length <= 24;
  const hasKey = heat.key && !isNumbered && width > 16 * theme.rem;
  const map = heatmap(
    {
      rows: styled(rows),
      columns: styled(columns),
      value: (row, column) => values[row * across + column],
      text: texts.length ? (row, column) => texts[row * across + column] : undefined,
      scale: (heat.signed ? theme.signedScale : theme.amountScale)(heat.limit),
      key: hasKey ? (heat.signed ? "0" : "") : undefined,
      percent: heat.percent,
      digits: heat.digits,
      square: heat.square,
      revealed: heat.revealed ?? undefined,
    },
    width,
    height,
    theme,
  );
  const [w, h] = [map.box.w / across, map.box.h / rows.labels.length];
  for (const row of heat.lit) {
    map.marks.push({
      kind: "rect",
      ...map.box,
      y: map.box.y + row * h,
      h,
      stroke: theme.query,
      width: 2.5,
    });
  }
  for (const cell of [...heat.crossed, ...heat.boxed]) {
    const [x, y] = [map.box.x + (cell % across) * w, map.box.y + Math.floor(cell / across) * h];
    const cross = heat.crossed.includes(cell) ? `l${w} ${h}m0 ${-h}l${-w} ${h}` : "";
    const d = `M${x} ${y}h${w}v${h}h${-w}z${cross}`;
    map.marks.push({ kind: "path", d, stroke: theme.query, width: 2.5 });
  }
  return {
    ...map,
    hit(x, y) {
      const { row = 0, column } = map.cellAt(x, y) ?? {};
      if (column === undefined) return null;
      const [cell, text] = [values[row * across + column], texts[row * across + column] ?? ""];
      const amount = Number.isNaN(cell) ? heat.blank : `${text} ${heat.quantity} ${exact(cell)}`;
      return {
        row,
        column,
        tip: `${rows.labels[row]}, ${columns.labels[column]}\n${amount.trim()}`,
      };
    },
  };
}
