/** The room's dialog on the projector: how to join, and all that the lecturer can do beside. */

import { button, el } from "../../figures/static/dom.js";
import { askingForm, movesOf, talliesLink } from "./controls.js";
import { refill } from "./parts.js";

/**
 * @typedef {object} Details As `ui/live.py` writes them.
 * @property {string} code
 * @property {string} link
 * @property {string} qr
 * @property {string} warning
 * @property {string} session
 * @property {string} style
 */

const BEFORE_ENDING = "The votes end with the room. Download the tallies first if you want them.";

/** @param {Details} details */
export const qrOf = ({ qr, link }) =>
  el("img", { class: "qr", src: qr, alt: `A QR code for ${link}` });

/** @param {Details} details */
export function linkOf({ link, code }) {
  const start = link.slice(0, -code.length);
  return el("a", { class: "link", href: link, target: "_blank" }, start, el("b", {}, code));
}

/** @param {string} code */
export const deskButton = (code) =>
  button("Open the desk", () => {
    open(new URL(`room/${code}/desk`, document.baseURI), "desk", "width=560,height=760");
  });

/** @param {import("./controls.js").Send} send */
export const agreeButton = (send) =>
  button("Send such pictures to the phones", () => send({ do: "agree" }));

export class Invitation {
  /** @param {Details} details @param {import("./controls.js").Send} send */
  constructor(details, send) {
    this.send = send;
    this.joined = el("p", { class: "joined", role: "status" });
    this.offers = el("span", { class: "offers" });
    this.problem = el("p", { class: "message problem", role: "alert", hidden: "" });
    this.dialog = el("dialog", { "aria-label": "The live room" });
    const close = () => button("Close", () => this.dialog.close());
    const { code, warning } = details;
    const asking = [askingForm(send), this.problem, el("div", { class: "moves" }, close())];
    const ending = () => {
      const end = button("End the room now", () => send({ do: "end" }));
      const choices = el("div", { class: "moves" }, talliesLink(code), end, close());
      this.open([el("p", {}, BEFORE_ENDING), choices]);
    };
    const ask = button("Ask a quick question", () => this.open(asking));
    const desk = deskButton(code);
    desk.addEventListener("click", () => this.dialog.close());
    const tools = [ask, desk, this.offers, talliesLink(code)];
    /** @type {(Node | string)[]} */
    this.front = [
      warning ? el("p", { class: "message problem" }, warning) : "",
      el(
        "div",
        { class: "invitation" },
        qrOf(details),
        el("div", {}, linkOf(details), this.joined),
      ),
      el("div", { class: "moves" }, ...tools, button("End the room", ending), close()),
    ];
    // A clicker has no Escape key.
    this.dialog.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Page") && this.joined.isConnected) this.dialog.close();
    });
  }

  open(parts = this.front) {
    this.problem.hidden = true;
    this.dialog.replaceChildren(...parts);
    this.dialog.showModal();
    /** @type {HTMLElement | null} */ (this.dialog.querySelector("input, button"))?.focus();
  }

  /** The server's answer to a command. @param {string} refusal */
  hear(refusal) {
    if (!this.problem.isConnected) return;
    Object.assign(this.problem, { textContent: refusal, hidden: !refusal });
  }

  /** @param {import("./line.js").State} state @param {boolean} isNewPoll */
  show({ joined, poll, hasAgreed, awaitsAgreement }, isNewPoll) {
    if (isNewPoll && this.problem.isConnected) this.dialog.close();
    this.joined.textContent = `${joined.toLocaleString("en")} joined`;
    const aside = poll?.phase === "aside" ? poll : null;
    /** @param {object} command */
    const sendAndClose = (command) => {
      this.send(command);
      this.dialog.close();
    };
    const withdraw = () => sendAndClose({ do: "withdraw" });
    refill(this.offers, [aside?.id, aside?.moves, hasAgreed, awaitsAgreement], () => [
      ...(aside ? movesOf(aside, sendAndClose) : []),
      awaitsAgreement ? agreeButton(sendAndClose) : "",
      hasAgreed ? button("Stop sharing my files", withdraw) : "",
    ]);
  }
}
