/** The one stepper: back, play, forward, and a scrubber. `keys.js` turns it by the keyboard. */

import { button, el } from "./dom.js";
import { takeKeys } from "./keys.js";
import { clamp } from "./numbers.js";

const ICONS = {
  back: "M6 5h2v14H6zM19 5v14L9 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M16 5h2v14h-2zM5 5v14l10-7z",
};

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

export class Stepper {
  /**
   * @param {(step: number) => void} go Asked to move; it answers by calling `show`.
   * @param {{signal: AbortSignal, memory: {playing?: boolean}}} figure
   * @param {number} pace Milliseconds for each step, when playing.
   */
  constructor(go, { signal, memory }, pace = 1100) {
    this.go = go;
    this.pace = pace;
    this.memory = memory;
    this.step = 0;
    this.count = 1;
    this.timer = 0;
    this.label = el("output");
    this.scrubber = el("input", { type: "range", min: "0", "aria-label": "Step" });
    this.scrubber.addEventListener("input", () => this.jump(Number(this.scrubber.value)));
    this.player = button("Play or pause", () => this.toggle(), icon("play"));
    this.element = el(
      "div",
      { class: "stepper" },
      button("Back", () => this.jump(this.step - 1), icon("back")),
      this.player,
      button("Forward", () => this.jump(this.step + 1), icon("forward")),
      this.scrubber,
      this.label,
    );
    takeKeys(this, signal);
    signal.addEventListener("abort", () => clearInterval(this.timer));
    this.play(Boolean(memory.playing));
  }

  /** @param {number} step @param {number} count @param {(Node | string)[]} label */
  show(step, count, ...label) {
    Object.assign(this, { step, count });
    Object.assign(this.scrubber, { max: count - 1, value: step });
    this.label.replaceChildren(...label);
    this.scrubber.ariaValueText = this.label.textContent;
  }

  /** @param {number} step */
  jump(step) {
    this.play(false);
    this.go(clamp(step, 0, this.count - 1));
  }

  toggle() {
    if (!this.memory.playing && this.step === this.count - 1) this.go(0);
    this.play(!this.memory.playing);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.memory.playing = playing;
    this.player.replaceChildren(icon(playing ? "pause" : "play"));
    this.player.ariaPressed = String(playing);
    clearInterval(this.timer);
    if (!playing) return;
    this.timer = window.setInterval(() => {
      if (this.step < this.count - 1) this.go(this.step + 1);
      if (this.step === this.count - 1) this.play(false);
    }, this.pace);
  }
}
