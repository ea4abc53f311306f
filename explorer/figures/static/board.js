/** The board: a `Figure`'s frames of panels, the stepper that turns them, and their sentences. */

import { el, fromMarkup, writeNotice } from "./dom.js";
import { clamp } from "./numbers.js";
import { roomFrom, watchRoom } from "./room.js";
import { CanvasSlot, ElementSlot } from "./slots.js";
import { Stepper } from "./stepper.js";

/**
 * @typedef {import("./slots.js").Panel} Panel
 * @typedef {{columns: Panel[][], banner: Panel | null, label: string, notice: string}} Frame
 * @typedef {object} Data As `figures/packing.py` wrote it, with a module for each kind of panel.
 * @property {{notice: string}[]} frames
 * @property {unknown[]} shared
 * @property {Record<string, Float32Array>} arrays
 * @property {Record<string, any>} painters
 * @property {string | null} stepper
 * @property {number} pace
 * @property {boolean} plays
 * @property {boolean} isSilent
 * @property {string[]} needs
 *
 * @typedef {{element: HTMLElement, stage?: import("./drawing/stage.js").Stage, tables: number[]}}
 *   OpenPanel With the places of its tables among the frame's, and its stage if it is a `layout`.
 */

const [LEAST_REM, MOST_REM] = [15, 44]; // The height of the panels, whatever the window's.
const GAP_REM = 0.5;
// On the stage, the sentence takes the largest of these sizes that leaves the picture its share.
const SENTENCE_REMS = [1.4, 1.25, 1.1, 1, 0.9];
const PICTURE_SHARE = 0.76;
// The sentence with the most markup need not take the most lines, so several are tried.
const SENTENCES_MEASURED = 16;

/** A function that puts back the arrays and panels that were sent once for several frames.
 * @param {Data} data */
function restorer({ arrays, shared }) {
  /** @type {unknown[]} */
  const restored = [];
  /** @type {(value: any) => any} */
  function restore(value) {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(restore);
    if ("$json" in value) return value.$json;
    if ("$array" in value) return arrays[value.$array];
    if ("$shared" in value) {
      restored[value.$shared] ??= restore(shared[value.$shared]);
      return restored[value.$shared];
    }
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, restore(each)]));
  }
  return restore;
}

class Board {
  /** @param {HTMLElement} root @param {import("./mount.js").Input<Data>} input */
  constructor(root, input) {
    const { data } = input;
    this.root = root;
    this.input = input;
    this.restore = restorer(data);
    this.stepper = data.stepper ? new Stepper((to) => this.go(to), input, data.pace) : null;
    this.bar = el("div", { class: "bar" }, this.stepper?.element ?? "");
    this.top = el("div");
    this.row = el("div", { class: "panels" });
    this.notice = el("p");
    /** @type {Record<string, CanvasSlot | ElementSlot>} */
    this.slots = {};
    /** @type {(CanvasSlot | ElementSlot)[]} Those of the open frame. */
    this.open = [];
    this.arrangement = "";
    this.measured = { room: 0, width: 0 };
    this.height = 0; // For the panels.
    this.foot = el("div", { class: input.isStaged ? "foot" : "" }, this.notice);
    root.replaceChildren(this.top, this.row, this.foot);
    if (this.stepper && input.isStaged) this.foot.append(this.bar);
    else if (this.stepper) root.prepend(this.bar);
  }

  get step() {
    const { data, link } = this.input;
    return data.stepper ? link.index(data.stepper, data.frames.length) : 0;
  }

  /** @param {number} step */
  go(step) {
    this.input.link.hold({ [this.input.data.stepper ?? ""]: step });
    this.show();
  }

  /** @param {(Node | string)[]} sentence */
  say(sentence) {
    if (this.input.data.isSilent) return this.notice.toggleAttribute("hidden", true);
    this.notice.hidden = !sentence.length;
    this.notice.className = sentence.length ? "notice" : "";
    writeNotice(this.notice, sentence);
  }

  /** Give the panels what the stepper and the longest sentence leave, if that has changed. */
  fit() {
    const { rem } = this.input.theme;
    const now = { room: roomFrom(this.root), width: this.root.clientWidth };
    if (Math.abs(now.room - this.measured.room) < 3 && now.width === this.measured.width) return;
    this.measured = now;
    const { isStaged } = this.input;
    this.root.style.minHeight = isStaged ? `${now.room}px` : ""; // Nothing else comes into sight.
    const left = isStaged ? this.leftOnStage(now.room) : this.leftOnPage(now.room);
    this.height = Math.floor(clamp(left, LEAST_REM * rem, MOST_REM * rem));
    return this.show();
  }

  /** @param {number} room */
  leftOnPage(room) {
    const others = [this.bar.offsetHeight, this.footHeight()].filter(Boolean);
    return others.reduce((left, height) => left - height - GAP_REM * this.input.theme.rem, room);
  }

  /** @param {number} room */
  leftOnStage(room) {
    this.stepper?.show(0, 1, "…"); // So that the line for its label is measured.
    let left = 0;
    for (const size of SENTENCE_REMS) {
      this.notice.style.fontSize = `${size}rem`;
      left = room - this.footHeight() - GAP_REM * this.input.theme.rem;
      if (left >= PICTURE_SHARE * innerHeight) break;
    }
    return left;
  }

  /** With the longest sentence in it. */
  footHeight() {
    const { frames, painters } = this.input.data;
    const [said, hidden] = [[...this.notice.childNodes].slice(2), this.notice.hidden];
    const longestFirst = frames.map(({ notice }) => notice).sort((a, b) => b.length - a.length);
    let height = 0;
    for (const notice of longestFirst.slice(0, SENTENCES_MEASURED)) {
      this.say(fromMarkup(notice));
      height = Math.max(height, this.foot.offsetHeight);
    }
    // A panel that writes its own sentences cannot know their length, so it gets two lines.
    if (Object.values(painters).some((painter) => painter.speaks)) {
      this.say([el("br"), "…"]);
      height = Math.max(height, this.foot.offsetHeight);
    }
    this.say(hidden ? [] : said);
    return height;
  }

  /** @param {Panel} panel @param {number} place */
  slotFor(panel, place) {
    const drawsItself = Boolean(this.input.data.painters[panel.kind].draw);
    const name = `${place} ${drawsItself}`;
    this.slots[name] ??= drawsItself
      ? new ElementSlot(this.input, (...sentence) => this.say(sentence))
      : new CanvasSlot(this.input, () => this.show());
    return this.slots[name];
  }

  /** Put the slots in their places, unless the last frame had them there.
   * @param {Frame} frame */
  arrange({ banner, columns }) {
    const panels = [...(banner ? [banner] : []), ...columns.flat()];
    const slots = panels.map((panel, place) => this.slotFor(panel, place));
    this.open = slots;
    const waiting = [...slots];
    const [bannerSlot] = waiting.splice(0, banner ? 1 : 0);
    const stacks = columns.map((column) => waiting.splice(0, column.length));
    const arrangement = JSON.stringify([
      slots.map((slot) => slot instanceof ElementSlot),
      columns.map((column) => column.map(({ width }) => width)),
    ]);
    if (arrangement !== this.arrangement) {
      this.arrangement = arrangement;
      this.top.hidden = !banner;
      this.top.replaceChildren(bannerSlot?.element ?? "");
      this.row.replaceChildren(
        ...stacks.map((stack, i) => {
          const { width } = columns[i][0];
          const style = `flex: ${width} 1 ${16 * width}px`;
          return el("div", { class: "stack", style }, ...stack.map((slot) => slot.element));
        }),
      );
    }
    return { bannerSlot, stacks };
  }

  /** The twin of `Figure.numbers`: one for each panel, and then any further ones. */
  tables() {
    const byPanel = this.open.map((slot) => slot.tables());
    return [...byPanel.map(([first]) => first), ...byPanel.flatMap((tables) => tables.slice(1))];
  }

  /** @returns {OpenPanel[]} */
  panels() {
    let further = this.open.length;
    return this.open.map((slot, first) => ({
      element: slot.element,
      stage: slot instanceof CanvasSlot ? slot.stage : undefined,
      tables: slot.panel.tables.map((_, at) => (at ? further++ : first)),
    }));
  }

  async show() {
    const { data, theme } = this.input;
    const gap = GAP_REM * theme.rem;
    /** @type {Frame} */
    const frame = this.restore(data.frames[this.step]);
    const { bannerSlot, stacks } = this.arrange(frame);
    let height = this.height;
    if (frame.banner) {
      bannerSlot.take(frame.banner, frame.banner.height * theme.rem);
      bannerSlot.draw();
      height = Math.max(height - this.top.offsetHeight - gap, 10 * theme.rem);
    }
    for (const [i, column] of frame.columns.entries()) {
      const shares = column.reduce((sum, panel) => sum + panel.height, 0);
      const unit = (height - gap * (column.length - 1)) / shares;
      for (const [j, panel] of column.entries()) stacks[i][j].take(panel, panel.height * unit);
    }
    if (this.stepper) this.row.style.minHeight = `${height}px`; // So that the sentence stays still.
    this.stepper?.show(this.step, data.frames.length, frame.label);
    const speaks = stacks.flat().some((slot) => slot.painter.speaks);
    if (!speaks) this.say(fromMarkup(frame.notice));
    await Promise.all(stacks.flat().map((slot) => slot.draw()));
  }
}

/** @type {(root: HTMLElement, input: import("./mount.js").Input<Data>) => Promise<void>} */
export async function draw(root, input) {
  const { data, link, memory } = input;
  if (data.plays && data.stepper) {
    // It starts when Python has moved the stepper or added frames, so that a pause holds otherwise.
    const occasion = `${link.params[data.stepper][1]} ${data.frames.length}`;
    if (memory.played !== occasion) Object.assign(memory, { played: occasion, playing: true });
  }
  const board = new Board(root, input);
  memory.tables = () => board.tables(); // For Save.
  memory.panels = () => board.panels(); // For the lesson editor.
  link.catchUp(data.needs);
  watchRoom(root, () => board.fit(), input.signal);
  await board.fit();
}
