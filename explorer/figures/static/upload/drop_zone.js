/** A box that files are chosen in or dropped on. */

import { button, el } from "../dom.js";

/** @typedef {(files: File[]) => void} Take */

/** A dropped folder stands for all the files below it, each named by its path.
 * @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesOf(entry) {
  if (entry.isFile) {
    const { file } = /** @type {FileSystemFileEntry} */ (entry);
    /** @type {File} */
    const found = await new Promise((resolve, reject) => file.call(entry, resolve, reject));
    return [new File([found], entry.fullPath.slice(1), found)];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} It gives a hundred at a time. */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    const visible = some.filter((each) => !each.name.startsWith("."));
    files.push(...(await Promise.all(visible.map(filesOf))).flat());
  }
}

/** @param {DataTransfer} dropped */
async function allFiles({ items, files }) {
  const plain = [...files];
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const hasFolder = entries.some((entry) => entry.isDirectory);
  return hasFolder ? (await Promise.all(entries.map(filesOf))).flat() : plain;
}

/** @param {string} label @param {string} hint @param {Take} take */
export function dropZone(label, hint, take) {
  const input = el("input", { type: "file", multiple: "", hidden: "", "aria-label": label });
  const choose = button("Choose files", () => input.click());
  choose.setAttribute("aria-describedby", "label");
  const caption = el("span", { class: "caption" }, hint);
  const zone = el("div", { class: "drop-zone" }, input, choose, caption);

  /** @param {File[]} files */
  const takeAny = (files) => files.length && take(files);
  input.addEventListener("change", () => {
    takeAny([...(input.files ?? [])]);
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
    if (event.dataTransfer) allFiles(event.dataTransfer).then(takeAny);
  });
  return [el("p", { id: "label" }, label), zone];
}
