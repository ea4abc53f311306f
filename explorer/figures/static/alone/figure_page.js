/** The page of a file that holds one figure. */

import { el } from "../dom.js";
import { FigureView, readJson, themeButton } from "./figure_view.js";

/** @param {import("./figure_view.js").Modules} modules */
export async function start(modules) {
  /** @type {import("./figure_view.js").Saved} */
  const saved = readJson("contents");
  const view = new FigureView(saved, { modules, isStaged: false });
  const tools = el("div", { class: "tools" }, themeButton(), ...view.buttons());
  const header = el("header", {}, el("h1", {}, saved.title), tools);
  document.body.append(header, el("main", {}, ...view.elements));
  await view.draw();
}
