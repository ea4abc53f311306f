/** The lesson's steps, each with its picture. They are moved by dragging, or with Alt and an arrow. */

import { el } from "../dom.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const EMPHASIS = /(\*\*?|\$\$?)(\S(?:.*?\S)??)\1/g; // Or the dollars around a formula.

/** @type {(editor: import("./editor.js").Editor, step: import("./draft.js").Step, place: number) => HTMLElement} */
export function stepCard(editor, { id, fields, picture }, place) {
  const review = editor.reviews.of(id);
  const view = review?.view;
  // A step from a file has the index's picture of its view.
  const source = picture ?? (view && new URL(view.picture, editor.host.pictures).href);
  const name = fields.recap ? "Recap" : (view?.name ?? "");
  const words = ((fields.kind && fields.ask) || fields.say).replace(EMPHASIS, "$2");
  const card = el(
    "button",
    { type: "button", class: "card", draggable: "true", "aria-label": `Step ${place + 1}` },
    source ? el("img", { src: source, alt: "", draggable: "false" }) : el("i", {}, name && "≡"),
    el(
      "span",
      {},
      el("b", {}, `${place + 1}. ${name}`),
      review?.problem ? el("em", {}, "Not ready") : el("small", { dir: "auto" }, words),
    ),
  );
  card.dataset.id = id;
  card.ariaCurrent = id === editor.chosen ? "step" : null;
  card.addEventListener("click", () => editor.choose(id));
  card.addEventListener("keydown", (event) => {
    const other = editor.draft.content.steps[place + ARROWS[event.key]];
    if (event.key in ARROWS) event.preventDefault();
    if (!other) return;
    if (event.altKey) editor.move(id, place + ARROWS[event.key]);
    else editor.choose(other.id);
    editor.focusCard();
  });
  card.addEventListener("dragstart", (event) => event.dataTransfer?.setData("step", id));
  card.addEventListener("dragover", (event) => event.preventDefault());
  card.addEventListener("drop", (event) => {
    const dragged = event.dataTransfer?.getData("step");
    if (dragged) editor.move(dragged, place);
  });
  return card;
}
