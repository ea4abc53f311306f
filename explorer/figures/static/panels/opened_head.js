/** The self-attention picture, which grows out of a head's place in its layer. */

import { arrive } from "../drawing/zooming.js";
import { draw as drawFlow } from "./flow.js";

/** @type {import("../slots.js").Draw<{flow: import("../flow/matrix.js").Flow}>} */
export async function draw(root, input) {
  await drawFlow(root, { ...input, data: input.data.flow });
  const canvas = root.querySelector("canvas");
  if (!canvas?.parentElement) return;
  canvas.parentElement.style.overflow = "hidden";
  arrive(canvas, input.memory, 2);
}
