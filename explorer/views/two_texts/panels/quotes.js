/** How often a text uses a word, and the lines in which it does. They scroll if there are many. */

import { el, fromMarkup } from "../../../figures/static/dom.js";
import { onPhone } from "../../../figures/static/drawing/theme.js";
import { fixed } from "../../../figures/static/numbers.js";

/** @typedef {{title: string, colour: string, rate: number, highest_rate: number,
 *   quotes: {line: string, place: string}[]}} Data */

const PHONE_REM = 15; // There the other text is further down, and should not be far.
const QUOTE = "white-space: normal; margin: 0 0 0.7rem; font-size: 1.05rem";
// The last line in sight fades, which shows that there are more.
const FADING =
  "mask-image: linear-gradient(to top, transparent, black 2rem); padding-bottom: 1.5rem";

/** @param {string} place */
const cite = (place) => el("cite", { class: "caption" }, el("bdi", {}, place));

/** @param {Data} data */
function rateBar({ rate, highest_rate, colour }) {
  const share = (100 * rate) / highest_rate;
  const bar = `linear-gradient(90deg, ${colour}40 ${share}%, ${colour}10 0)`;
  const style = `background: ${bar}; padding: 0.25rem 0.6rem; border-radius: 0.3rem`;
  const digits = rate > 0 && rate < 1 ? 2 : 1;
  return el("div", { style }, el("b", {}, fixed(rate, digits)), " uses in 10,000 words");
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, { data, height, theme }) {
  // Lines that all come from one file name it once.
  const isOnePlace = new Set(data.quotes.map(({ place }) => place)).size === 1;
  const lines = data.quotes.map(({ line, place }) =>
    el(
      "p",
      { class: "excerpt", dir: "auto", style: `border-color: ${data.colour}; ${QUOTE}` },
      ...fromMarkup(line),
      " ",
      isOnePlace ? "" : cite(place),
    ),
  );
  const style = `overflow-y: auto; line-height: 1.3; ${FADING}`;
  const region = { style, role: "region", "aria-label": data.title, tabindex: "0" };
  const room = onPhone() ? Math.min(height, PHONE_REM * theme.rem) : height;
  const column = `display: flex; flex-direction: column; gap: 0.5rem; max-height: ${room}px`;
  const source = isOnePlace ? cite(data.quotes[0].place) : "";
  root.replaceChildren(
    el("div", { style: column }, rateBar(data), source, el("div", region, ...lines)),
  );
}
