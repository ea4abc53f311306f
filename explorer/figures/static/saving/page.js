/** The app's figure as one HTML file. Python writes an empty page, and the browser fills it. */

import { asDataUrl } from "../envelope.js";
import { askPython } from "../python.js";

/** @typedef {Omit<import("../alone/figure_view.js").Saved, "params" | "envelope">} Words */

/** @param {Words} words @param {import("../mount.js").Input<{scripts: object}>} input */
export async function asHtml(words, { data, link, envelope }) {
  const source = await askPython("empty page", { scripts: Object.values(data.scripts) });
  const page = new DOMParser().parseFromString(source, "text/html");

  const [, base64] = (await asDataUrl(new Blob([envelope.slice()]))).split(",");
  /** @type {import("../alone/figure_view.js").Saved} */
  const saved = { ...words, params: link.values(), envelope: base64 };
  page.title = words.title;
  // With no "<" in it, no text can end the script element that it stands in.
  const contents = JSON.stringify(saved).replaceAll("<", "\\u003c");
  page.getElementById("contents")?.replaceChildren(contents);
  return new Blob([`<!doctype html>\n${page.documentElement.outerHTML}`], { type: "text/html" });
}
