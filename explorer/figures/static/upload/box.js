/** The box that files are chosen in or dropped on. `sending.js` takes them from there. */

import { button, el } from "../dom.js";
import { megabytes, send } from "./sending.js";

/** @typedef {import("./sending.js").Destination & {label: string}} Data */

/** @param {{data: Data, parentElement: ShadowRoot}} component */
export function mount({ data, parentElement }) {
  const input = el("input", { type: "file", multiple: "", hidden: "", "aria-label": data.label });
  const choose = button("Choose files", () => input.click());
  const limit = megabytes(data.mostBytes);
  const hint = el("span", { class: "caption" }, `or drop them here, ${limit} at most`);
  const zone = el("div", { class: "drop-zone" }, input, choose, hint);
  choose.setAttribute("aria-describedby", "label");

  /** @param {FileList | null | undefined} files */
  const take = (files) => files?.length && send([...files], data);
  input.addEventListener("change", () => {
    take(input.files);
    input.value = ""; // So that the same file can be chosen again.
  });
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("under-file");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("under-file"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("under-file");
    take(event.dataTransfer?.files);
  });

  const label = el("p", { id: "label" }, data.label);
  parentElement.querySelector(".figure")?.remove();
  parentElement.append(el("div", { class: "figure", "data-drawings": "1" }, label, zone));
}
