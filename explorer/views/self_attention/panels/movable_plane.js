/** A plane whose points can be dragged. Where one is let go, Python works the exercise again. */

import { Stage } from "../../../figures/static/drawing/stage.js";
import * as plane from "../../../figures/static/panels/plane.js";

/**
 * @typedef {{param: string, cells: string[][], rows: number[]}} Movable
 * @typedef {plane.Plane & {title: string, movables: (Movable | null)[]}} Data
 * @typedef {{group: number, dot: number, at: number[]}} Held
 */

const FOOT_REM = 2.8; // Left free for the buttons under it.
/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(data: Data, held: Held | null) => plane.Plane} */
function withMoved(data, held) {
  if (!held) return data;
  const xy = Array.from(data.dots[held.group].xy);
  xy.splice(2 * held.dot, 2, ...held.at);
  const dots = data.dots.map((each, group) => (group === held.group ? { ...each, xy } : each));
  return { ...data, dots };
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme } = input;
  const height = Math.min(input.height - FOOT_REM * theme.rem, innerWidth);
  // Points snap to halves, or to a finer or coarser grid where the numbers are of another size.
  const snap = 0.5 * 10 ** Math.floor(Math.log10(data.bounds[2]));
  /** @param {number} number */
  const snapped = (number) => Number((snap * Math.round(number / snap)).toPrecision(6));
  /** @type {Held | null} */
  let held = null;
  const stage = new Stage(input, {
    name: `${data.title}. Reach a point with the arrow keys, and move it with Shift and those keys`,
    layout: (width) => plane.layout(withMoved(data, held), { width, height }, theme),
  });
  const frame = () => plane.frame(data, { width: stage.width, height }, theme.rem);

  /** @type {(place: [number, number]) => Held | null} */
  function grasp(place) {
    const { row: dot = 0, column: group = -1 } = stage.scene.hit?.(...place) ?? {};
    if (!link.hasPython || !data.movables[group]) return null;
    return { group, dot, at: Array.from(data.dots[group].xy).slice(2 * dot, 2 * dot + 2) };
  }

  /** @param {Held} moved */
  function send({ group, dot, at }) {
    const { param, cells, rows } = /** @type {Movable} */ (data.movables[group]);
    const changed = cells.map((row, place) => (place === rows[dot] ? at : row));
    link.commit({ [param]: changed.map((row) => row.join(",")).join(";") });
  }

  const { canvas, element } = stage;
  /** @type {Held | null} */
  let grasped = null;
  canvas.addEventListener("pointerdown", (event) => {
    [grasped, held] = [grasp(stage.locate(event)), null];
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!grasped) return;
    const at = frame().from(...stage.locate(event));
    held = { ...grasped, at: at.map(snapped) };
    stage.draw();
  });
  canvas.addEventListener("lostpointercapture", () => {
    if (grasped && held) send(held);
    grasped = null;
  });

  /** @param {KeyboardEvent} event */
  function nudge(event) {
    const [point, step] = [stage.cursor && grasp(stage.cursor), NUDGES[event.key]];
    if (!(event.shiftKey && step && point)) return;
    event.preventDefault();
    event.stopPropagation();
    send({ ...point, at: point.at.map((number, i) => snapped(number + snap * step[i])) });
    input.memory.nudged = { ...point, title: data.title };
  }
  element.addEventListener("keydown", nudge, { capture: true });
  element.classList.toggle("dragging", data.movables.some(Boolean));
  root.replaceChildren(element);
  stage.draw();

  // The keyboard stays on the point that it has moved.
  const { title, group, dot } = input.memory.nudged ?? {};
  if (title !== data.title || !stage.width) return;
  const { xy } = data.dots[group];
  stage.cursor = /** @type {[number, number]} */ (frame().to(xy[2 * dot], xy[2 * dot + 1]));
}
