/** The homework sheet as a Streamlit component. On a site, `site/browser/start.js` draws it. */

import { drawSheet } from "./sheet.js";

/** @param {Omit<import("../mount.js").Component, "data"> & {data: import("./sheet.js").Data}} component */
export function mount({ data, parentElement, setTriggerValue }) {
  return drawSheet(parentElement, data, (told) => setTriggerValue("told", told));
}
