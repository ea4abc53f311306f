/** Buttons that copy the whole working. */

import { button, el } from "../../../figures/static/dom.js";

/** @typedef {{latex: string[], numpy: string[]}} Data */

/** By the copy command, since a page on plain http has no `navigator.clipboard`.
 * @type {(text: string, within: HTMLElement) => boolean} */
function copy(text, within) {
  const focused = /** @type {HTMLElement | null} */ (within.querySelector(":focus"));
  const box = el("textarea", { readonly: "", style: "position: fixed; top: 0; opacity: 0" }, text);
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  return isCopied;
}

/** @type {import("../../../figures/static/slots.js").Draw<Data>} */
export function draw(root, { data }) {
  const status = el("span", { class: "caption", role: "status" });
  const buttons = Object.entries({ LaTeX: data.latex, NumPy: data.numpy }).map(([name, lines]) =>
    button(`Copy as ${name}`, () => {
      const isCopied = copy(lines.join("\n"), root);
      status.textContent = isCopied
        ? `Every step is copied as ${name}.`
        : "This browser forbids it.";
    }),
  );
  root.replaceChildren(el("div", { class: "bar copies" }, ...buttons, status));
}
