/** A follower's side of a question: answering it, changing that answer, and seeing the tally. */

import { button, el, fromMarkup, word } from "../../figures/static/dom.js";
import { questionOf, refill } from "./parts.js";

/** @typedef {{ballot: number, answer: string}} Vote */

const LABELS = { number: "Your number", word: "Your word", text: "Your sentence" };

export class Ballot {
  /** @param {(vote: Vote) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {import("./line.js").Poll | null} */
    this.poll = null;
    /** @type {Vote | null} As the server has it. */
    this.counted = null;
    /** @type {Vote | null} It is sent again if the line drops before the server has answered. */
    this.unanswered = null;
    this.refusal = "";
    this.form = el("fieldset");
    this.question = el("div");
    this.status = el("p", { role: "status" });
    this.tally = el("div");
    const parts = [this.question, this.form, this.status, this.tally];
    this.element = el("section", { class: "ballot", hidden: "" }, ...parts);
  }

  /** @param {import("./line.js").Poll | null} poll */
  show(poll) {
    if (poll?.ballot !== this.poll?.ballot) this.refusal = "";
    this.poll = poll;
    this.draw();
  }

  /** @param {{vote?: Vote, refusal?: string}} message An empty refusal accepts the vote. */
  hear({ vote, refusal }) {
    this.counted = vote ?? this.counted;
    if (refusal !== undefined) Object.assign(this, { refusal, unanswered: null });
    this.draw();
  }

  /** @param {string} answer */
  vote(answer) {
    if (!this.poll) return;
    this.unanswered = { ballot: this.poll.ballot, answer };
    this.refusal = "";
    this.sendUnanswered();
    this.draw();
  }

  sendUnanswered() {
    if (this.unanswered) this.send(this.unanswered);
  }

  draw() {
    const { poll, form } = this;
    this.element.hidden = !poll;
    if (!poll) return;
    const own = this.counted?.ballot === poll.ballot ? this.counted.answer : null;
    refill(this.question, poll.words, () => [questionOf(poll)]);
    refill(form, poll.ballot, () => this.offers(poll));
    refill(this.tally, poll.tally, () => fromMarkup(poll.tally));
    form.disabled = poll.phase !== "open";
    form.hidden = Boolean(poll.tally);
    for (const [i, choice] of poll.choices.entries()) {
      form.children[i].ariaPressed = String(choice === own);
    }
    this.status.className = this.refusal ? "message problem" : "";
    this.status.replaceChildren(...this.sentence(poll, own));
  }

  /** @param {import("./line.js").Poll} poll */
  offers({ kind, choices, longest }) {
    if (kind === "choice") return choices.map((each) => button(each, () => this.vote(each)));
    // A keypad for decimals has no minus sign on an iPhone, so numbers get the whole keyboard.
    const box = el("input", { type: "text", maxlength: `${longest}`, autocomplete: "off" });
    box.dir = "auto";
    box.autocapitalize = kind === "text" ? "sentences" : "none";
    const form = el("form", {}, el("label", {}, LABELS[kind], box), el("button", {}, "Send"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.vote(box.value);
    });
    return [form];
  }

  /** @param {import("./line.js").Poll} poll @param {string | null} own */
  sentence({ phase, round, ballot, tally }, own) {
    const said = own === null ? [] : ["You answered ", word(own), ". "];
    if (this.refusal) return [this.refusal, " ", ...said];
    if (this.unanswered?.ballot === ballot) return ["Sending…"];
    if (phase !== "open") return [...said, tally ? "" : "The vote is closed."];
    if (own !== null) return [...said, "You can change that until the vote closes."];
    return [round > 1 ? `Vote ${round}: answer again.` : "Your answer is anonymous."];
  }
}
