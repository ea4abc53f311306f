/** Lines from a text, each with the name of its file. They scroll if there are many. */

import { el, fromMarkup } from "../../../figures/static/dom.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";

/** @typedef {{title: string, colour: string, quotes: {line: string, place: string}[]}} Data */

const PHONE_REM = 11; // There the other text is further down, and should not be far.

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, { data, height, theme }) {
  const lines = data.quotes.map(({ line, place }) =>
    el(
      "p",
      { class: "excerpt", dir: "auto", style: `border-color: ${data.colour}; white-space: normal` },
      ...fromMarkup(line),
      " ",
      el("cite", { class: "caption" }, el("bdi", {}, place)),
    ),
  );
  const room = onPhone() ? Math.min(height, PHONE_REM * theme.rem) : height;
  const style = `max-height: ${room}px; overflow-y: auto; line-height: 1.3`;
  const region = { style, role: "region", "aria-label": data.title, tabindex: "0" };
  root.replaceChildren(el("div", region, ...lines));
}
