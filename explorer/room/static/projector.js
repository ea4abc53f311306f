/**
 * What the room adds to the lecturer's screen. A lesson's question and any tally take the whole of
 * it. A quick question leaves the picture in sight, and takes a strip along the foot.
 */

import { button, el, fromMarkup } from "../../figures/static/dom.js";
import { movesOf, progressOf } from "./controls.js";
import { agreeButton, deskButton, linkOf, qrOf } from "./invitation.js";
import { questionOf, refill } from "./parts.js";

const page = document.documentElement;
const OWN_FILES = "This picture is made from your own files, so the phones do not have it.";
const LOST = "The room has ended, so the phones no longer follow you. Go live again for a new one.";

export class Projector {
  /** @param {import("./invitation.js").Details} details @param {import("./controls.js").Send} send */
  constructor(details, send) {
    this.code = details.code;
    this.send = send;
    this.body = el("div", { class: "body" });
    this.progress = el("p", { class: "progress", role: "status" });
    this.moves = el("div", { class: "moves" });
    const joining = el("div", { class: "joining" }, qrOf(details), linkOf(details));
    this.poll = el("section", { hidden: "" }, this.body, this.progress, joining, this.moves);
    const agree = agreeButton(send);
    const decline = button("Keep them here", () => this.agreement.remove());
    const asking = [el("p", {}, OWN_FILES), agree, decline];
    this.agreement = el("section", { class: "strip", hidden: "" }, ...asking);
    this.trouble = el("p", { class: "strip trouble", role: "alert", hidden: "" });
    this.element = el("div", { class: "strips" }, this.trouble, this.agreement, this.poll);
    // The figure is fitted to what the strips leave. See `figures/static/room.js`.
    new ResizeObserver(() => {
      page.style.scrollPaddingBottom = `${this.element.offsetHeight}px`;
      dispatchEvent(new Event("resize"));
    }).observe(this.element);
  }

  get fillsScreen() {
    return !this.poll.hidden && this.poll.className === "sheet";
  }

  /** @param {string} trouble */
  tell(trouble) {
    Object.assign(this.trouble, { textContent: `The room: ${trouble}`, hidden: !trouble });
  }

  /** A restart or a long pause ends a room unasked. @param {() => void} close */
  tellOfEnd(close) {
    const parts = [el("p", {}, LOST), button("Close", close)];
    this.element.replaceChildren(
      el("section", { class: "strip trouble", role: "alert" }, ...parts),
    );
  }

  /** @param {import("./line.js").State | null} state Null in a tab that the class does not follow. */
  show(state) {
    const poll = state?.poll?.phase === "aside" ? null : state?.poll;
    this.agreement.hidden = !state?.awaitsAgreement;
    this.poll.hidden = !poll;
    if (poll) {
      this.poll.className = poll.isQuick && !poll.tally ? "strip" : "sheet";
      this.poll.dataset.phase = poll.phase;
      const choices = poll.choices.map((choice) => el("li", {}, choice));
      refill(this.body, [poll.id, poll.tally], () => [
        questionOf(poll),
        ...(poll.tally ? fromMarkup(poll.tally) : [el("ul", { class: "offered" }, ...choices)]),
      ]);
      this.progress.textContent = poll.tally ? "" : progressOf(poll, state?.joined ?? 0);
      const isTyped = poll.kind === "word" || poll.kind === "text";
      refill(this.moves, [poll.id, poll.moves], () => [
        isTyped ? deskButton(this.code) : "",
        ...movesOf(poll, this.send),
      ]);
    }
    page.toggleAttribute("data-voting", this.fillsScreen); // See `ui/styles/room.css`.
  }
}
