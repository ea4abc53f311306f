/**
 * The keys that a clicker sends. They turn the open figure's frames and, past its last, a lesson.
 *
 * A control keeps these keys only while someone types in it, or has reached it by the keyboard.
 * One that was merely clicked does not.
 */

/** @typedef {import("./stepper.js").Stepper} Stepper */

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1, " ": 0 };
const TYPED_IN = "textarea, input:is([type=text], [type=search], [type=number]):not([readonly])";
const OPEN_LIST = "dialog, [role=dialog], [role=menu], [role=listbox], [aria-expanded=true]";
const USES_ARROWS = "input, select, canvas, [role=slider], [role=tab], [role=radio]";
const USES_SPACE = "input, select, button, summary, a, [role=switch], [role=checkbox]";
const UNDRAWN = [
  "[data-test-script-state=running]", // In the app.
  "[class*=st-key-figure-]:not(:has([data-drawn=now]))",
  "html[data-state=asking]", // On a site.
  "main > .figure:not([data-drawings])", // In a saved lesson.
].join();
const [PATIENCE, GLANCE] = [5000, 30]; // Milliseconds.

/** @type {Stepper | null} */
let stepper = null;
let isByKeyboard = true; // How the focus came to where it is.
/** @type {(direction: number) => boolean} */
let isTakenFirst = () => false;
/** @type {string | undefined} The words of the step that was left, while they are still shown. */
let leftWords;
/** @type {number[]} The directions of keys that came while a step was on its way. */
const waiting = [];
let watch = 0;

const lessonBar = () => /** @type {HTMLElement | null} */ (document.querySelector("div.guide"));
const barWords = () => lessonBar()?.parentElement?.textContent;

/** A live room's poll has the keys before a figure or a lesson. @param {typeof isTakenFirst} taker */
export function offerKeysTo(taker) {
  isTakenFirst = taker;
}

/** The keys turn this stepper, until its figure goes.
 * @type {(own: Stepper, signal: AbortSignal) => void} */
export function takeKeys(own, signal) {
  stepper = own;
  signal.addEventListener("abort", () => {
    if (stepper === own) stepper = null;
  });
}

/** Whether the focused control has its own use for this key.
 * @type {(target: Element, key: string) => boolean} */
export function isKeptBy(target, key) {
  if (target.closest(OPEN_LIST)) return true;
  if (key.startsWith("Page")) return target.matches("textarea");
  if (target.matches(TYPED_IN)) return true;
  if (key === " ") return isByKeyboard && target.matches(USES_SPACE);
  return target.matches("canvas") || (isByKeyboard && target.matches(USES_ARROWS));
}

/** Whether the stepper has a frame that way. A lesson's step may keep it to some of its frames.
 * @type {(open: Stepper, direction: number) => boolean} */
function canTurn({ step, count }, direction) {
  const guide = lessonBar();
  const [first, last] = guide?.dataset.frames?.split(",").map(Number) ?? [0, count - 1];
  if (guide?.dataset.frames === "") return false;
  return direction > 0 ? step < Math.min(last, count - 1) : step > first;
}

/** A lesson's button, as `ui/guide.py` or `alone/lesson_page.js` draws it. @param {string} key */
const selectorOf = (key) => `.st-key-lesson-${key} button, button.lesson-${key}:enabled`;

/** The lesson's own button for going that way. @param {number} direction */
export function lessonButton(direction) {
  const keys = direction > 0 ? ["reveal", "next"] : ["previous"];
  const buttons = keys.map((key) => document.querySelector(selectorOf(key)));
  return /** @type {HTMLElement | undefined} */ (buttons.find(Boolean));
}

/** Until a step's picture is drawn, nobody knows whether a key is to turn a frame or the lesson. */
function isOnItsWay() {
  if (barWords() !== leftWords) leftWords = undefined;
  if (leftWords !== undefined) return true;
  const guide = lessonBar();
  const mayHaveFrames = guide && guide.dataset.frames !== "";
  return Boolean(mayHaveFrames && !stepper && document.querySelector(UNDRAWN));
}

/** Use the waiting keys once the step has come, or has plainly failed to. */
function watchForStep(since = performance.now()) {
  clearTimeout(watch);
  if (isOnItsWay() && performance.now() - since < PATIENCE) {
    watch = window.setTimeout(watchForStep, GLANCE, since);
    return;
  }
  leftWords = undefined;
  const direction = waiting.shift();
  if (direction && !isTakenFirst(direction)) turn(direction);
  if (waiting.length) watchForStep();
}

/** A frame if there is one that way, and otherwise the lesson. @param {number} direction */
function turn(direction) {
  const inLesson = lessonButton(direction);
  if (stepper && (!inLesson || canTurn(stepper, direction))) {
    stepper.jump(stepper.step + direction);
  } else inLesson?.click();
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.key === "Tab") isByKeyboard = true;
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in DIRECTIONS) || isModified || isKeptBy(target, event.key)) return;

  // The control that was last clicked must not answer, even where there is nothing to step.
  event.stopPropagation();
  if (!isByKeyboard) target.blur();
  const direction = DIRECTIONS[event.key];
  if (direction && !waiting.length && isTakenFirst(direction)) return event.preventDefault();
  const inLesson = direction ? lessonButton(direction) : undefined;
  if (stepper || inLesson || target !== document.body) event.preventDefault();

  if (!direction) stepper?.toggle();
  else if (!(waiting.length || isOnItsWay())) turn(direction);
  else if (!event.repeat && waiting.push(direction) === 1) watchForStep();
}

/** The last step's bar and figure linger, and must not take the next key or click. */
function leaveStep() {
  stepper = null;
  leftWords = barWords();
  for (const old of document.querySelectorAll("[data-drawn]")) old.setAttribute("data-drawn", "");
  watchForStep();
}

/** Where a lesson's step names its frames, "Next" turns them first, or a reader would miss them.
 * @param {MouseEvent} event */
function turnBeforeNext(event) {
  const target = /** @type {Element} */ (event.target);
  const isNext = target.closest(selectorOf("next"));
  const namesFrames = document.querySelector("div.guide[data-frames]");
  if (isNext && namesFrames && stepper && canTurn(stepper, 1)) {
    event.stopPropagation();
    stepper.jump(stepper.step + 1);
  } else if (target.closest(["next", "previous", "reveal"].map(selectorOf).join())) leaveStep();
}

addEventListener("keydown", press, { capture: true });
addEventListener("click", turnBeforeNext, { capture: true });
addEventListener(
  "pointerdown",
  () => {
    isByKeyboard = false;
  },
  { capture: true },
);
