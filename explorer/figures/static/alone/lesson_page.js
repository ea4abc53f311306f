/** The page of a file that holds a whole lesson. `ui/guide.py` leads through one in the app. */

import { button, el, fromMarkup, word } from "../dom.js";
import { meaningTip } from "../meanings.js";
import { clamp } from "../numbers.js";
import { keepGuess } from "../report/store.js";
import { FigureView, readJson, reportButton, themeButton } from "./figure_view.js";

/**
 * @typedef {object} Question
 * @property {string} ask Markup, as are `answer` and a step's `say`.
 * @property {string} asText
 * @property {string} answer
 * @property {string[]} choices
 * @property {string[]} right Those of the choices that are.
 * @property {string[]} verdicts Markup, for each choice.
 * @typedef {object} Step As `lessons/export.py` writes it.
 * @property {string} say
 * @property {string[]} recap
 * @property {number[] | null} frames
 * @property {Question | null} question
 * @property {import("./figure_view.js").Saved | null} figure
 * @property {string} refusal What the page says where it has no figure.
 * @typedef {{title: string, steps: Step[]}} Lesson
 */

/** @param {string} markup */
const textOf = (markup) => el("p", {}, ...fromMarkup(markup)).textContent;

/** `keys.js` presses these for a clicker. @type {(key: string, label: string, action: () => void) => HTMLButtonElement} */
function lessonButton(key, label, action) {
  const element = button(label, action);
  element.className = `lesson-${key}`;
  return element;
}

class LessonPage {
  /** @param {Lesson} lesson @param {import("./figure_view.js").Modules} modules */
  constructor(lesson, modules) {
    this.lesson = lesson;
    this.modules = modules;
    this.theme = themeButton();
    this.header = el("header", { class: "lesson" });
    this.main = el("main");
    /** @type {FigureView | null} */
    this.view = null;
    /** @type {Map<number, boolean>} Whether each question was right at the first try. */
    this.marks = new Map();
    /** One drawing at a time, however fast the keys come. */
    this.drawing = Promise.resolve();
    document.body.append(this.header, this.main, meaningTip(new AbortController().signal));
  }

  /** The step is in the address after "#", counted from 1, so that Back and a reload keep it. */
  get index() {
    const number = Number.parseInt(location.hash.slice(1), 10) || 1;
    return clamp(number, 1, this.lesson.steps.length) - 1;
  }

  /** @param {number} index */
  go(index) {
    location.hash = String(index + 1);
  }

  /** @param {string | null} guess Null until the step's question has been revealed. */
  show(guess = null) {
    this.drawing = this.drawing.then(() => this.draw(guess));
  }

  /** @param {string | null} guess */
  async draw(guess) {
    const { say, recap, question, figure, refusal } = this.lesson.steps[this.index];
    this.view?.end();
    this.view = null;
    if (recap.length) {
      const points = el(
        "ul",
        { class: "recap" },
        ...recap.map((point) => el("li", {}, ...fromMarkup(point))),
      );
      this.main.replaceChildren(el("h1", { class: "recap" }, ...fromMarkup(say)), points);
      return this.drawBar([]);
    }
    if (question && guess === null) {
      this.ask(question);
      return this.drawBar([]);
    }
    const answer = question ? this.judge(question, guess ?? "") : [];
    if (figure) this.view = new FigureView(figure, { modules: this.modules, isStaged: true });
    const instead = el("p", { class: "message problem" }, refusal);
    this.main.replaceChildren(...(this.view?.elements ?? [instead]));
    this.drawBar([...answer, ...fromMarkup(say)]);
    await this.view?.draw();
  }

  /** @param {Question} question */
  ask({ ask, choices }) {
    const box = el("input", { type: "text", "aria-label": "Your guess", autocomplete: "off" });
    box.placeholder = "Your guess, if you want to write it down";
    const reveal = lessonButton("reveal", "Reveal", () => this.show(box.value.trim()));
    box.addEventListener("keydown", ({ key }) => key === "Enter" && reveal.click());
    const offered = choices.map((choice) => button(choice, () => this.show(choice)));
    this.main.replaceChildren(
      el("h1", { class: "question" }, ...fromMarkup(ask)),
      el("div", { class: "guesses" }, ...(choices.length ? offered : [box])),
      reveal,
    );
  }

  /** The verdict on a guess, and then the answer. @type {(question: Question, guess: string) => (Node | string)[]} */
  judge({ asText, answer, choices, right, verdicts }, guess) {
    const told = [el("b", {}, ...fromMarkup(answer)), " "];
    if (!guess) return told;
    const { title, steps } = this.lesson;
    const isRight = choices.length ? right.includes(guess) : null;
    if (window === window.top) {
      keepGuess({ lesson: title, question: asText, guess, answer: textOf(answer), isRight });
    }
    if (isRight === null) return ["You said ", word(guess), ". ", ...told];

    if (!this.marks.has(this.index)) this.marks.set(this.index, isRight);
    const verdict = [...fromMarkup(verdicts[choices.indexOf(guess)]), " "];
    if (this.index === steps.length - 1) {
      const score = [...this.marks.values()].filter(Boolean).length;
      verdict.push(`That makes ${score} of ${this.marks.size} at the first try. `);
    }
    return [...verdict, ...told];
  }

  /** @param {(Node | string)[]} sentence */
  drawBar(sentence) {
    const { index, lesson, view } = this;
    const place = el("small", {}, `${lesson.title} · step ${index + 1} of ${lesson.steps.length}`);
    const guide = el("div", { class: "guide" }, ...sentence);
    const { frames } = lesson.steps[index];
    if (frames) guide.dataset.frames = frames.join(",");

    const previous = lessonButton("previous", "Previous", () => this.go(index - 1));
    const next = lessonButton("next", "Next", () => this.go(index + 1));
    previous.disabled = index === 0;
    next.disabled = index === lesson.steps.length - 1;
    const subject = { title: lesson.title, caption: () => "" };
    const own = view?.buttons() ?? reportButton(subject);
    const tools = el("div", { class: "tools" }, this.theme, ...own, previous, next);
    this.header.replaceChildren(place, tools, guide);
  }
}

/** @param {import("./figure_view.js").Modules} modules */
export function start(modules) {
  document.documentElement.classList.add("lesson");
  const page = new LessonPage(readJson("contents"), modules);
  addEventListener("hashchange", () => page.show());
  page.show();
}
