/** A follower's page: the lecturer's words and picture, and the question if there is one. */

import { FigureView, themeButton } from "../../figures/static/alone/figure_view.js";
import { el, fromMarkup } from "../../figures/static/dom.js";
import { openEnvelope } from "../../figures/static/envelope.js";
import { meaningTip } from "../../figures/static/meanings.js";
import { Ballot } from "./ballot.js";
import { ENDED, Line } from "./line.js";
import { codeInAddress, refill } from "./parts.js";
import { envelopeOf, Updates } from "./updates.js";

/** @typedef {import("./updates.js").Screen} Screen */

const CHART = "figures/static/panels/chart.js";
const NOT_DRAWN = "The picture could not be drawn here. Reload the page, or look at the projector.";

class Phone {
  /** @param {import("../../figures/static/alone/figure_view.js").Modules} modules */
  constructor(modules) {
    this.modules = modules;
    this.updates = new Updates();
    /** @type {FigureView | null} */
    this.view = null;
    this.wanted = ""; // The figure that is to be on the screen, as JSON.
    this.failures = 0;
    this.ballot = new Ballot((vote) => void this.line.send(vote));
    this.title = el("h1", {}, "Live room");
    this.tryIt = el("a", { class: "action", hidden: "" }, "Try it myself");
    this.trouble = el("p", { class: "message problem", role: "alert", hidden: "" });
    this.words = el("div", { class: "prose words", "aria-live": "polite" });
    this.note = el("p", { class: "message", hidden: "" });
    this.picture = el("div", { class: "picture" });
    this.notes = el("details", { hidden: "" });
    const tools = el("div", { class: "tools" }, this.tryIt, themeButton());
    const parts = [this.words, this.ballot.element, this.note, this.picture, this.notes];
    this.main = el("main", {}, ...parts);
    const tip = meaningTip(new AbortController().signal);
    document.body.append(el("header", {}, this.title, tools), this.trouble, this.main, tip);
    /** @type {Line} */
    this.line = new Line(codeInAddress(), "follow", this);
  }

  /** @param {string} trouble */
  tell(trouble) {
    Object.assign(this.trouble, { textContent: trouble, hidden: !trouble });
    if (trouble === ENDED) {
      this.show({ words: "", instead: "", note: "", figure: null, poll: null, pieces: [] });
    }
    this.updates = new Updates();
    if (!trouble) this.ballot.sendUnanswered();
  }

  /** @param {any} message */
  hear(message) {
    if (!(message instanceof Uint8Array)) return this.ballot.hear(message);
    const screen = this.updates.add(message);
    if (screen) this.show(screen);
  }

  /** @param {Screen} screen */
  show(screen) {
    const { words, instead, note, figure, poll } = screen;
    const isNewStep = refill(this.words, words + instead, () => fromMarkup(words + instead));
    const isNewPhase = poll?.phase !== this.ballot.poll?.phase;
    if (isNewStep || isNewPhase) scrollTo(0, 0);
    this.ballot.show(poll);
    this.main.dataset.phase = poll?.phase ?? "";
    Object.assign(this.note, { textContent: note, hidden: !note });
    this.title.textContent = figure?.title ?? "Live room";
    Object.assign(this.tryIt, { href: figure?.link ?? "", hidden: !figure?.link });
    this.draw(screen).catch(() => {
      this.wanted = ""; // The next update tries again.
      this.failures++;
      this.picture.replaceChildren(el("p", { class: "message problem" }, NOT_DRAWN));
    });
  }

  /** Whoever has stepped or zoomed by themselves stays there until the lecturer moves.
   * @param {Screen} screen */
  async draw({ figure, pieces }) {
    const wanted = JSON.stringify(figure);
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    const envelope = pieces.length ? await envelopeOf(pieces) : null;
    if (envelope) await this.fetchCharts(envelope);
    if (wanted !== this.wanted) return;

    // In the same element, a map flies from one place to the next.
    const isSameView = envelope && figure?.title === this.view?.saved.title;
    const root = isSameView ? this.view?.root : undefined;
    if (!isSameView) this.view?.end();
    this.view = figure && new FigureView(figure, { modules: this.modules, isStaged: false, root });
    this.picture.replaceChildren(...(this.view?.elements ?? []));
    this.notes.replaceChildren(el("summary", {}, "Notes"), this.view?.notes ?? "");
    this.notes.hidden = !figure?.notes.length;
    if (envelope) await this.view?.draw(envelope);
  }

  /** @param {Uint8Array} envelope */
  async fetchCharts(envelope) {
    if (CHART in this.modules) return;
    if (!Object.values(openEnvelope(envelope).contents.scripts).includes(CHART)) return;
    // A browser remembers an import that failed, so the next try asks under a new name.
    const url = new URL(`charts.js?${this.failures}`, import.meta.url);
    await (await import(url.href)).addTo(this.modules);
  }
}

/** @param {import("../../figures/static/alone/figure_view.js").Modules} modules */
export function start(modules) {
  new Phone(modules);
}
