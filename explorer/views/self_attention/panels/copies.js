/** Buttons that copy the whole working. */

import { button, el } from "../../../figures/static/dom.js";

/** @typedef {{latex: string[], numpy: string[]}} Data */

/** By the copy command, since a page on plain http has no `navigator.clipboard`.
 * @param {string} text */
function copy(text) {
  const box = el("textarea", { readonly: "", style: "position: fixed; top: 0; opacity: 0" }, text);
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  return isCopied;
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, { data }) {
  const status = el("span", { class: "caption", role: "status" });
  const buttons = Object.entries({ LaTeX: data.latex, NumPy: data.numpy }).map(([name, lines]) => {
    const made = button(`Copy as ${name}`, () => {
      const isCopied = copy(lines.join("\n"));
      status.textContent = isCopied ? "Every step is copied." : "This browser does not allow it.";
      if (isByKeyboard) made.focus();
    });
    let isByKeyboard = false;
    made.addEventListener("keydown", () => {
      isByKeyboard = true;
    });
    return made;
  });
  root.replaceChildren(el("div", { class: "bar copies" }, ...buttons, status));
}
