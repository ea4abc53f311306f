/** The self-attention picture, which grows out of a head's place in its layer. */

import { draw as drawFlow } from "../../../figures/static/panels/flow.js";
import { arrive } from "./zooming.js";

/** @type {import("../../../figures/static/slots.js").Draw<{flow: import("../../../figures/static/flow/matrix.js").Flow}>} */
export async function draw(root, input) {
  await drawFlow(root, { ...input, data: input.data.flow });
  const canvas = root.querySelector("canvas");
  if (!canvas?.parentElement) return;
  canvas.parentElement.style.overflow = "hidden";
  arrive(canvas, input.memory, 2);
}
