/** A small table. Numbers are set to the right, and lit rows are tinted. */

import { fit, inTwoLines, labelLines, widest } from "../drawing/marks.js";
import { onPhone } from "../drawing/theme.js";
import { clamp, range } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Mark} Mark
 * @typedef {{headings: string[], rows: string[][], lit: number[], greyed: number[]}} Table
 */

const SMALLEST = 0.72; // The type's size, in rem.

/** The columns in runs that each fit the room. @param {number[]} needs @param {number} room */
function fold(needs, room) {
  /** @type {number[][]} */
  const runs = [];
  let left = -1;
  for (const [c, need] of needs.entries()) {
    if (need > left) {
      runs.push([]);
      left = room;
    }
    runs[runs.length - 1].push(c);
    left -= need;
  }
  return runs;
}

/** Where the columns go, and how large the type can be, with these lines for each heading.
 * @param {string[][]} headings @param {string[][]} rows
 * @param {{width: number, height: number}} room @param {import("../drawing/theme.js").Theme} theme */
function plan(headings, rows, { width, height }, theme) {
  const { rem } = theme;
  const needs = headings.map((heading, c) => {
    const texts = [...heading, ...rows.map((cells) => cells[c])];
    return Math.min(widest(texts, 1, theme, true), 24) + 1;
  });
  // On a phone, a row that is too wide goes on in further lines.
  const runs = onPhone() ? fold(needs, width / (SMALLEST * rem)) : [range(needs.length)];
  const totals = runs.map((run) => run.reduce((sum, c) => sum + needs[c], 0));
  const heading = headings.some((lines) => lines.length > 1) ? 1.6 : 1; // In rows.
  const share = height / (rows.length + heading) / runs.length;
  const pitch = clamp(share, 1.15 * rem, (onPhone() ? 2.1 : 5.5) * rem);
  const tall = Math.min(0.74 * pitch, Math.max(0.5 * pitch, 1.1 * rem), 1.6 * rem);
  const size = Math.min(tall, width / Math.max(...totals));
  return { headings, needs, runs, totals, heading, pitch, size };
}

/** @type {import("../slots.js").Layout<Table>} */
export function layout({ headings, rows, lit, greyed }, room, theme) {
  const { width } = room;
  const whole = headings.map((heading) => [heading]);
  const flat = plan(whole, rows, room, theme);
  const broken = plan(headings.map(inTwoLines), rows, room, theme);
  const isTight = flat.size < theme.rem && broken.size > 1.08 * flat.size;
  const best = isTight || broken.runs.length < flat.runs.length ? broken : flat;
  const { needs, runs, totals, pitch } = best;
  const size = Math.max(best.size, SMALLEST * theme.rem);
  const gap = runs.length > 1 ? 0.5 * theme.rem : 0;
  const [tall, top] = [1, best.heading].map((share) => share * pitch * runs.length + gap);

  /** @type {Mark[]} */
  const marks = lit.map((row) => {
    const box = { x: 0, y: top + row * tall, w: width, h: tall };
    return { kind: "rect", ...box, fill: theme.accent, alpha: 0.14, radius: 4 };
  });
  const ruled = gap || pitch > 2.2 * size ? rows.length : 1;
  const rules = range(ruled).map((r) => `M0 ${top + r * tall}H${width}`);
  marks.push({ kind: "path", d: rules.join(""), stroke: theme.border, width: 1.2 });
  /** @type {{line: number, left: number}[]} Of each column. */
  const starts = [];
  for (const [line, run] of runs.entries()) {
    let left = 0;
    for (const c of run) {
      starts.push({ line, left });
      const w = (width * needs[c]) / totals[line];
      const numeric = c > 0 && rows.every((cells) => /^[-−+<#]?[\d∞]|^[?…]?$/.test(cells[c]));
      const x = left + (numeric ? w - 0.4 * size : 0.4 * size);
      const align = numeric ? "right" : "left";
      /** @type {(y: number, lines: string[], ink: string, bold: boolean) => void} */
      const write = (y, lines, ink, bold) => {
        const fitted = lines.map((text) => fit(text, w - 0.6 * size, size, theme, bold));
        marks.push(...labelLines(x, y, fitted, size, ink, { align, bold }));
      };
      write(gap / 2 + (line + 0.5) * best.heading * pitch, best.headings[c], theme.muted, false);
      for (const [r, cells] of rows.entries()) {
        const y = top + r * tall + gap / 2 + (line + 0.5) * pitch;
        write(y, [cells[c]], greyed.includes(r) ? theme.muted : theme.text, lit.includes(r));
      }
      left += w;
    }
  }
  return {
    height: Math.floor(top + rows.length * tall),
    marks,
    hit(x, y) {
      const row = Math.floor((y - top) / tall);
      const cells = rows[row]?.map((cell, c) => `${headings[c]}: ${cell}`);
      if (!cells) return null;
      const line = Math.floor((y - top - row * tall - gap / 2) / pitch);
      const column = starts.findLastIndex((start) => start.line === line && start.left <= x);
      return { row, column: Math.max(column, 0), tip: cells.join("\n") };
    },
  };
}

/** @type {(table: Table, hit: import("../drawing/stage.js").Hit) => import("../drawing/stage.js").Place} */
export const cellOf = (_, { row = 0, column }) => ({ row, column });
