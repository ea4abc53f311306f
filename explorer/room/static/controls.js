/** What a lecturer has both on the projector and at the desk. */

import { button, el } from "../../figures/static/dom.js";

/**
 * @typedef {import("./line.js").LedPoll} LedPoll
 * @typedef {(command: object) => void} Send
 */

const KINDS = { choice: "A choice", number: "A number", word: "A word", text: "A sentence" };

/** @type {(poll: LedPoll, send: Send) => HTMLElement[]} */
export function movesOf({ id, moves }, send) {
  return moves.map(({ label, key }) => {
    const move = button(label, () => send({ do: "move", poll: id, label }));
    move.classList.toggle("main", key > 0);
    if (key) move.dataset.key = key > 0 ? "→" : "←";
    if (key) move.ariaKeyShortcuts = key > 0 ? "PageDown" : "PageUp";
    move.ariaLabel = label;
    return move;
  });
}

/** @type {(poll: LedPoll, joined: number) => string} */
export function progressOf({ answered, round, phase }, joined) {
  const which = round > 1 ? `Vote ${round}: ` : "";
  const [some, all] = [answered, Math.max(joined, answered)].map((n) => n.toLocaleString("en"));
  if (phase === "open")
    return `${which}${some} of ${all} ${answered === 1 ? "has" : "have"} answered`;
  return `${which}${some} answered. The vote is closed.`;
}

/** A quick question. Its words may be left out, and only said aloud. @param {Send} send */
export function askingForm(send) {
  const words = el("input", { type: "text", autocomplete: "off" });
  const choices = el("textarea", { rows: "4" }, "A\nB\nC\nD");
  const listed = el("label", {}, "Choices, one on each line", choices);
  const kinds = Object.entries(KINDS).map(([value, label]) => {
    const radio = el("input", { type: "radio", name: "kind", value });
    radio.checked = value === "choice";
    return el("label", {}, radio, label);
  });
  const form = el(
    "form",
    { class: "asking" },
    el("label", {}, "Your question, unless you ask it aloud", words),
    el("fieldset", {}, el("legend", {}, "The class answers with"), ...kinds),
    listed,
    el("button", { class: "main" }, "Ask the class"),
  );
  const kind = () => new FormData(form).get("kind");
  form.addEventListener("change", () => {
    listed.hidden = kind() !== "choice";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ do: "ask", words: words.value, kind: kind(), choices: choices.value });
  });
  return form;
}

/** @param {string} code */
export const talliesLink = (code) =>
  el(
    "a",
    { class: "action", href: `room/${code}/tallies.csv`, download: "" },
    "Download the tallies",
  );
