/** The file that is handed in: the report's, with the tasks in it and the answers again as data. */

import { el, fromMarkup } from "../dom.js";
import { reportFile } from "../report/file.js";
import { readReport } from "../report/store.js";
import { download } from "../saving/dialog.js";

/**
 * @typedef {import("./sheet.js").Data} Data
 * @typedef {import("./sheet.js").Task} Task
 * @typedef {import("./work.js").Work} Work
 * @typedef {import("../report/store.js").Answer} Answer
 */

const FORMAT_VERSION = 1;
const NOT_HOMEWORK = "This is no homework file. Choose one that “Download my work” made.";
const PICTURE = "data:image/svg+xml";

/** @type {(label: string, text: string) => HTMLElement} */
const answerLine = (label, text) =>
  el("p", { class: "note", dir: "auto" }, el("b", {}, label), text);

/** @type {(task: Task, text: string) => HTMLElement} */
function taskSection({ number, words, given, choices, kind }, text) {
  const told = [...given, ...(choices.length ? [`Choose from: ${choices.join(" | ")}`] : [])];
  const answer = text ? answerLine("My answer: ", text) : answerLine("Not answered.", "");
  return el(
    "section",
    {},
    el("h2", {}, `Task ${number}`),
    ...fromMarkup(words),
    ...told.map((line) => el("p", { class: "caption" }, line)),
    kind ? answer : "",
  );
}

/** @param {Answer[]} answers */
function leftOverSection(answers) {
  const lines = answers.flatMap(({ task, question, text }) => [
    el("p", {}, `Task ${task}: ${question}`),
    answerLine("I had written: ", text),
  ]);
  return el("section", {}, el("h2", {}, "Earlier answers, which do not count"), ...lines);
}

/** @param {Data} data @param {Work} work */
export async function downloadWork({ name, title, version, tasks }, work) {
  const student = work.folder.name;
  const report = await readReport(work.folder.id).catch(() => null);
  const figures = report?.figures ?? [];
  const answered = tasks
    .flatMap((task) => work.answerTo(task) ?? [])
    .filter(({ text }) => text.trim());
  const leftOver = work.leftOver(tasks);
  const data = {
    format_version: FORMAT_VERSION,
    sheet: { title, version },
    student,
    saved: new Date().toISOString(),
    answers: Object.fromEntries(answered.map(({ task, text }) => [task, text])),
    // The rest is for going on in another browser.
    asked: Object.fromEntries(
      answered.map(({ task, digest, question, time }) => [task, { digest, question, time }]),
    ),
    earlier: leftOver.map(({ task, digest, question, text }) => ({ task, digest, question, text })),
    figures: figures.map(({ picture, folder, ...words }) => words),
  };
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const homework = {
    title: `${title}, by ${student}`,
    data: el("script", { type: "application/json", id: "homework" }, json),
    sections: [
      ...tasks.map((task) => taskSection(task, data.answers[task.number] ?? "")),
      ...(leftOver.length ? [leftOverSection(leftOver)] : []),
    ],
  };
  const words = `${name} ${student}`.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const file = reportFile({ name: student, figures, guesses: [] }, homework);
  download(file, `${words.join("-")}.html`);
}

/** @param {Document} page */
function dataIn(page) {
  const json = page.querySelector("script#homework")?.textContent;
  if (!json) throw new Error(NOT_HOMEWORK);
  const data = JSON.parse(json);
  if (data.format_version > FORMAT_VERSION) {
    throw new Error("A later release of Attention Explorer made this file. Open it there.");
  }
  const texts = [data.student, data.sheet.title, ...Object.values(data.answers)];
  if (!texts.every((text) => typeof text === "string")) throw new TypeError();
  return data;
}

/** @param {Document} page */
function contentsOf(page) {
  const data = dataIn(page);
  const saved = Date.parse(data.saved) || 0;
  /** @param {any} fields */
  const answerOf = ({ task, digest = "", question = "", text, time = saved }) => ({
    task: Number(task),
    digest: String(digest),
    question: String(question),
    text: String(text),
    time: Number(time),
  });
  const current = Object.entries(data.answers).map(([task, text]) => ({
    ...data.asked?.[task],
    task,
    text,
  }));
  const pictures = [...page.querySelectorAll("section > img")].map((img) =>
    img.getAttribute("src"),
  );
  /** @type {(words: any, at: number) => import("../report/store.js").Gathered} */
  const figureOf = ({ time, task, title, sentence, caption, note }, at) => {
    const picture = pictures[at];
    if (!picture?.startsWith(PICTURE)) throw new TypeError();
    const words = { title: `${title}`, sentence: `${sentence}`, caption: `${caption}` };
    const place = { id: `figure ${Number(time)}`, time: Number(time), task: Number(task) };
    return { kind: "figure", ...place, ...words, note: `${note}`, picture };
  };
  return {
    /** @type {string} */ title: data.sheet.title,
    /** @type {string} */ student: data.student,
    answers: [...current, ...(data.earlier ?? [])].map(answerOf),
    figures: [...(data.figures ?? [])].map(figureOf),
  };
}

/** Its HTML is only read, and never shown or run. An error's message is for the student.
 * @param {File} file */
export async function readFile(file) {
  const page = new DOMParser().parseFromString(await file.text(), "text/html");
  try {
    return contentsOf(page);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
    throw new Error("This homework file is damaged, so nothing was taken from it.");
  }
}
