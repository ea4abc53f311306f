/** The app's upload box. `sending.js` takes the files from there. */

import { el } from "../dom.js";
import { dropZone } from "./drop_zone.js";
import { megabytes, send } from "./sending.js";

/** @typedef {import("./sending.js").Destination & {label: string}} Data */

/** @param {{data: Data, parentElement: ShadowRoot}} component */
export function mount({ data, parentElement }) {
  const hint = `or drop them here, ${megabytes(data.mostBytes)} at most`;
  const zone = dropZone(data.label, hint, (files) => send(files, data));
  parentElement.querySelector(".figure")?.remove();
  parentElement.append(el("div", { class: "figure", "data-drawings": "1" }, ...zone));
}
