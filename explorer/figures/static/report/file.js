/** The report as one HTML file to hand in. It holds pictures and text, and nothing that runs. */

import { el } from "../dom.js";

/** @typedef {Awaited<ReturnType<typeof import("./store.js").readReport>>} Report */

const GENERATOR = "Attention Explorer, report format 1";
const STYLE = `
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #1d1b2b; background: #fff;
  font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
section { margin-top: 2rem; break-inside: avoid; }
h1 { margin-bottom: 0; }
h2 { margin: 0 0 0.5rem; font-size: 1.2rem; break-after: avoid; }
img { display: block; max-width: 100%; max-height: 28rem; }
.caption { color: #55526a; font-size: 0.85rem; }
.note { padding-left: 0.8rem; border-left: 0.25rem solid #7c5cf0; white-space: pre-wrap; }
.asking { margin-top: 0.4rem; font-weight: 600; }
table { width: 100%; border-collapse: collapse; }
tr { break-inside: avoid; }
th, td { padding: 0.3rem 0.8rem 0.3rem 0; border-bottom: 1px solid #d9d7e5; text-align: left;
  vertical-align: top; overflow-wrap: break-word; }
@page { margin: 14mm; }
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 10pt; line-height: 1.3; }
  section { margin-top: 1.2em; }
  h1 { margin-top: 0; font-size: 16pt; }
  h2 { margin: 0; font-size: 12pt; }
  p { margin: 0.4em 0; }
  .caption { font-size: 7.5pt; }
}
`;

/** @type {(figure: import("./store.js").Gathered, index: number) => HTMLElement} */
function figureSection({ title, picture, sentence, caption, note, task }, index) {
  return el(
    "section",
    {},
    el("h2", {}, `Figure ${index + 1}${task ? `, for task ${task}` : ""}. ${title}`),
    el("img", { src: picture, alt: sentence || title }),
    el("p", { class: "caption" }, caption),
    sentence ? el("p", {}, el("b", {}, "The app says: "), sentence) : "",
    note ? el("p", { class: "note", dir: "auto" }, el("b", {}, "My note: "), note) : "",
  );
}

/** @param {import("./store.js").Guess[]} guesses */
function guessTable(guesses) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const rows = guesses.map(({ lesson, question, guess, answer, isRight }) => {
    const mark = isRight === null ? "" : `${isRight ? "✓" : "✗"} `;
    return row("td", [lesson, question, mark + guess, answer]);
  });
  const headings = row("th", ["Lesson", "Question", "My first guess", "The answer"]);
  const table = el("table", {}, el("thead", {}, headings), el("tbody", {}, ...rows));
  return el("section", {}, el("h2", {}, "Guesses from the lessons"), table);
}

/** @param {Report} report
 * @param {{title: string, data: HTMLElement, sections: HTMLElement[]}} [homework] */
export function reportFile({ name, figures, guesses }, homework) {
  const title = homework?.title ?? (name ? `Report by ${name}` : "Report");
  const date = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  const head = el(
    "head",
    {},
    el("meta", { charset: "utf-8" }),
    el("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    el("meta", { name: "generator", content: GENERATOR }),
    homework?.data ?? "",
    el("title", {}, title),
    el("style", {}, STYLE),
  );
  const body = el(
    "body",
    {},
    el("h1", {}, title),
    el("p", { class: "caption" }, `Made with Attention Explorer on ${date}.`),
    ...(homework?.sections ?? []),
    ...figures.map(figureSection),
    guesses.length ? guessTable(guesses) : "",
  );
  const page = el("html", { lang: "en" }, head, body);
  return new Blob([`<!doctype html>\n${page.outerHTML}`], { type: "text/html" });
}
