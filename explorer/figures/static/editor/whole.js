/** What is done with the whole lesson: naming it, opening a file, trying it, and downloading it. */

import { button, el } from "../dom.js";
import { askPython } from "../python.js";
import { download } from "../saving/dialog.js";
import { labelled, lineBox, menu } from "./boxes.js";
import { blank, forPython, newId } from "./draft.js";

/** @typedef {import("./editor.js").Editor} Editor */

const USES = {
  lesson: "A lesson",
  practice: "Homework for practice",
  "hand-in": "Homework to hand in",
};
const REPLACE = "Your lesson has changes that you have not downloaded. Replace it?";
const ANOTHER_VERSION =
  "Its tasks or its title have changed, so keep the earlier file for work that was begun on that.";

/** @param {Editor} editor */
export function lessonBoxes(editor) {
  const { draft } = editor;
  const { title, about, use } = draft.content;
  /** @param {"title" | "about"} name */
  const typed = (name) => (/** @type {string} */ text) => {
    draft.change((content) => Object.assign(content, { [name]: text }));
    editor.showTyped();
  };
  const purpose = menu(USES, use, (id) => {
    draft.setUse(id);
    editor.show();
  });
  return [
    labelled("Title", lineBox(title, typed("title"), { placeholder: "My lesson" })),
    labelled("About", lineBox(about, typed("about"), { placeholder: "A sentence for its card" })),
    labelled("What it is for", purpose),
  ];
}

/** @param {Editor} editor @param {Partial<import("./draft.js").Content>} opened */
function replaceWith(editor, opened) {
  const { draft } = editor;
  draft.read();
  if (draft.content.steps.length && !draft.content.isSaved && !confirm(REPLACE)) return;
  const steps = (opened.steps ?? []).map((step) => ({ ...step, id: newId() }));
  draft.replace({ ...blank(), ...opened, steps });
  editor.open(1);
}

/** @param {Editor} editor */
export function openingButtons(editor) {
  /** @param {object} values @param {File[]} files */
  const open = (values, files = []) =>
    editor.attempt(async () => replaceWith(editor, await askPython("open lesson", values, files)));
  const chooser = el("input", { type: "file", accept: ".toml", hidden: "" });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await open({}, [...chooser.files]);
    chooser.value = ""; // So that the same file can be chosen again.
  });
  const offered = menu({ "": "Open a lesson from here…" }, "", (name) => {
    offered.value = "";
    open({ name });
  });
  offered.ariaLabel = "Open a lesson from here";
  askPython("lesson files").then(
    (titles) =>
      offered.append(...Object.keys(titles).map((name) => new Option(titles[name], name))),
    (error) => editor.complain(error),
  );
  const fresh = button("New", () => replaceWith(editor, {}));
  return [fresh, button("Open a file", () => chooser.click()), chooser, offered];
}

/** The file, once every step has passed its check. @param {Editor} editor */
async function written(editor) {
  const { draft, reviews } = editor;
  editor.tell("Checking every step…");
  for (const [place, { id }] of draft.content.steps.entries()) {
    const problem = (await reviews.fresh(id))?.problem;
    if (!problem) continue;
    editor.choose(id);
    throw new Error(`Step ${place + 1} is not ready. ${problem}`);
  }
  const { title, about, use, steps, file } = draft.content;
  return askPython("write lesson", {
    draft: { title, about, use, file, steps: steps.map(forPython) },
  });
}

/** @param {Editor} editor */
async function tryIt(editor) {
  const { fields } = await written(editor);
  editor.draft.keepTried(fields);
  editor.tell("");
  editor.dialog.close();
  editor.host.send([{ do: "try_draft", fields }]);
}

/** @param {Editor} editor */
async function save(editor) {
  const { draft } = editor;
  const { text, name, title, version } = await written(editor);
  download(new Blob([text], { type: "application/toml" }), name);
  const { file, use } = draft.content;
  const isAnother = use === "hand-in" && file && (file.version !== version || file.title !== title);
  draft.change((content) =>
    Object.assign(content, { isSaved: true, file: { name, title, version } }),
  );
  editor.tell(
    `Put ${name} in a folder, and give that folder to the app or the site with --lessons: ` +
      `the home page then offers it to your students. ${isAnother ? ANOTHER_VERSION : ""}`,
  );
}

/** @param {Editor} editor */
export function finishingButtons(editor) {
  const saver = button("Download", () => editor.attempt(() => save(editor)));
  saver.className = "main";
  return [button("Try it as a student", () => editor.attempt(() => tryIt(editor))), saver];
}
