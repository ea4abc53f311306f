/** Pictures that lie one inside another. Stepping between two of them zooms in or out. */

import { inside } from "../../../figures/static/drawing/marks.js";
import { Stage } from "../../../figures/static/drawing/stage.js";

/**
 * @typedef {import("../../../figures/static/drawing/marks.js").Box} Box
 * @typedef {Record<string, string | number>} Settings
 * @typedef {Box & {tip: string, opens?: Settings}} Spot A place to hover over, and perhaps click.
 * @typedef {object} Picture
 * @property {number} height
 * @property {import("../../../figures/static/drawing/marks.js").Mark[]} marks
 * @property {Spot[]} spots The first that holds the pointer wins.
 * @property {Box} [focus] Where the next picture lies in this one.
 */
/**
 * @template Panel
 * @typedef {(panel: Panel, room: {width: number, height: number},
 *   theme: import("../../../figures/static/drawing/theme.js").Theme) => Picture} Arrange
 */

const MOTION = { duration: 550, easing: "ease-in-out" };

/** @type {(canvas: HTMLCanvasElement, box: Box, inward: boolean) => void} */
function zoom(canvas, { x, y, w, h }, inward) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [across, down] = [w / canvas.clientWidth, h / canvas.clientHeight];
  const transform = inward
    ? `translate(${x}px, ${y}px) scale(${across}, ${down})`
    : `scale(${1 / across}, ${1 / down}) translate(${-x}px, ${-y}px)`;
  canvas.style.transformOrigin = "0 0";
  canvas.animate({ transform: [transform, "none"], opacity: [0.3, 1] }, MOTION);
}

/** Zoom from the picture that was drawn last to this one, which lies inside `depth` others.
 * @type {(canvas: HTMLCanvasElement, memory: Record<string, any>, depth: number, focus?: Box) => void} */
export function arrive(canvas, memory, depth, focus) {
  const last = memory.zoom;
  if (last?.depth < depth && last.focus) zoom(canvas, last.focus, true);
  if (last?.depth > depth && focus) zoom(canvas, focus, false);
  memory.zoom = { depth, focus };
}

/**
 * The `draw` of a panel that lies inside `depth` others.
 * @template Panel
 * @param {{depth: number, name: string, arrange: Arrange<Panel>}} kind
 * @returns {import("../../../figures/static/slots.js").Draw<Panel>}
 */
export function zooming({ depth, name, arrange }) {
  return (root, input) => {
    const { data, height, theme, link, memory } = input;
    /** @type {Picture} */
    let picture = { height: 0, marks: [], spots: [] };
    const stage = new Stage(input, {
      name,
      layout(width) {
        picture = arrange(data, { width, height }, theme);
        /** @type {(x: number, y: number) => import("../../../figures/static/drawing/stage.js").Hit | null} */
        const hit = (x, y) => {
          const row = picture.spots.findIndex((spot) => inside(spot, x, y));
          return row < 0 ? null : { row, tip: picture.spots[row].tip };
        };
        return { height: picture.height, marks: picture.marks, hit };
      },
      click: link.ifPython(({ row = 0 }) => {
        const { opens } = picture.spots[row];
        if (opens) link.commit(opens);
      }),
    });
    stage.sheet.style.overflow = "hidden";
    root.replaceChildren(stage.element);
    stage.draw();
    arrive(stage.canvas, memory, depth, picture.focus);
  };
}
