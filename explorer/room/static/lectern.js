/**
 * The lectern: the lecturer's end of a room, inside the app. `ui/live.py` puts it in the corner.
 *
 * Streamlit empties the screen between two pages. So all but its button lives outside Streamlit's
 * elements, and lasts as long as the room.
 */

import { button, el } from "../../figures/static/dom.js";
import { lessonButton, offerKeysTo } from "../../figures/static/keys.js";
import { heldByPage, onHold } from "../../figures/static/link.js";
import { Invitation } from "./invitation.js";
import { ENDED, Line } from "./line.js";
import { Projector } from "./projector.js";

/** @typedef {import("./invitation.js").Details} Details */

const WAS_LEADING = "attention-explorer-was-leading";
const COLOURS = ["text", "primary", "border", "background", "secondary-background"];
const HOLD_MILLISECONDS = 100; // A drag of the map is passed on no oftener.

/** @type {Lectern | null} */
let lectern = null;

/** A reload leads on. The mark exists only between two pages, so no copy of the tab can have it. */
let resumes = sessionStorage.getItem(WAS_LEADING);
sessionStorage.removeItem(WAS_LEADING);
addEventListener("pagehide", () => {
  if (lectern?.isLeading) sessionStorage.setItem(WAS_LEADING, lectern.details.code);
});
addEventListener(
  "pageshow",
  ({ persisted }) => persisted && sessionStorage.removeItem(WAS_LEADING),
);
offerKeysTo((direction) => lectern?.press(direction) ?? false);
onHold(() => lectern?.sendHeld());

class Lectern {
  /** @param {Details} details */
  constructor(details) {
    this.details = details;
    /** @type {import("./line.js").State | null} */
    this.state = null;
    /** @type {(wish: string) => void} Has Streamlit run the page. */
    this.wish = () => {};
    this.isResumed = resumes === details.code;
    this.holding = 0;
    this.isEnding = false;
    /** @param {{do?: string}} command */
    const send = (command) => {
      this.isEnding = command.do === "end";
      this.line.send(command);
    };
    this.invitation = new Invitation(details, send);
    this.projector = new Projector(details, send);
    this.button = button("Live", () =>
      this.isLeading ? this.invitation.open() : this.wish("lead"),
    );
    this.button.className = "live";
    this.style = new CSSStyleSheet();
    this.style.replaceSync(details.style);
    document.querySelector(".room-layer")?.remove(); // It told of the last room's end.
    this.layer = document.body.appendChild(el("div", { class: "room-layer" }));
    const root = this.layer.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [this.style];
    root.append(el("div", { class: "lectern" }, this.projector.element, this.invitation.dialog));
    /** @type {Line} */
    this.line = new Line(details.code, `lead?session=${details.session}`, this);
  }

  get isLeading() {
    return this.state?.leader === this.details.session;
  }

  /** @param {string} trouble */
  tell(trouble) {
    if (trouble !== ENDED) {
      this.projector.tell(trouble);
      if (!trouble) this.sendHeld();
      return;
    }
    this.remove();
    if (this.isLeading && !this.isEnding) {
      this.invitation.dialog.remove();
      this.projector.tellOfEnd(() => this.layer.remove());
      document.body.append(this.layer);
    }
    this.wish("run");
  }

  /** @param {{state?: import("./line.js").State, refusal?: string}} message */
  hear({ state, refusal }) {
    if (refusal !== undefined) this.invitation.hear(refusal);
    if (!state) return;
    const [before, wasLeading] = [this.state, this.isLeading];
    this.state = state;
    if (!before && this.isResumed && !this.isLeading) this.wish("lead");
    if (!before && !this.isResumed && this.isLeading) this.invitation.open();
    if (this.isLeading && !wasLeading) this.sendHeld();
    if (this.isLeading && before && state.runsWanted !== before.runsWanted) this.wish("run");
    const joined = state.joined.toLocaleString("en");
    this.button.textContent = this.isLeading ? `Live: ${joined}` : "Lead from here";
    this.button.title = this.isLeading ? `${joined} joined` : "Your room follows another tab.";
    this.button.classList.toggle("leading", this.isLeading);
    this.invitation.show(state, state.poll?.id !== before?.poll?.id);
    this.projector.show(this.isLeading ? state : null);
  }

  /** @param {number} direction @returns {boolean} Whether the key was the poll's. */
  press(direction) {
    const poll = this.isLeading ? this.state?.poll : null;
    if (poll?.moves.some(({ key }) => key === direction)) {
      this.line.send({ do: "press", poll: poll.id, key: direction });
      return true;
    }
    if (this.projector.fillsScreen) lessonButton(direction)?.click(); // Not a frame, unseen.
    return this.projector.fillsScreen;
  }

  /** The frame, the head or the place on the map, which change here with no word to Python.
   * They go at once, and again after a moment if they have changed meanwhile. */
  sendHeld() {
    if (this.holding || !this.isLeading) return;
    const held = listHeld();
    this.line.send({ do: "hold", held });
    this.holding = window.setTimeout(() => {
      this.holding = 0;
      if (String(listHeld()) !== String(held)) this.sendHeld();
    }, HOLD_MILLISECONDS);
  }

  remove() {
    this.line.close();
    this.projector.show(null);
    this.layer.remove();
    document.documentElement.style.scrollPaddingBottom = "";
    lectern = null;
  }
}

const listHeld = () =>
  [...heldByPage].flatMap(([page, held]) =>
    [...held].map(([name, { value, stamp }]) => [page, name, value, stamp]),
  );

/** Streamlit calls this after each run.
 * @param {Omit<import("../../figures/static/mount.js").Component, "data"> & {data: Details}} component */
export function mount({ data, parentElement, setTriggerValue }) {
  const { code, session } = lectern?.details ?? {};
  if (lectern && (code !== data.code || session !== data.session)) {
    resumes = lectern.isLeading ? lectern.details.code : null; // Its line to Streamlit was lost.
    lectern.remove();
  }
  lectern ??= new Lectern(data);
  resumes = null;
  lectern.wish = (wish) => setTriggerValue("wish", wish);
  const theme = getComputedStyle(parentElement.host);
  for (const name of ["font", ...COLOURS.map((each) => `${each}-color`)]) {
    lectern.layer.style.setProperty(`--st-${name}`, theme.getPropertyValue(`--st-${name}`));
  }
  lectern.layer.style.colorScheme = theme.colorScheme;
  parentElement.adoptedStyleSheets = [lectern.style];
  for (const old of parentElement.querySelectorAll(".live"))
    if (old !== lectern.button) old.remove();
  lectern.button.dataset.drawings = "1";
  if (lectern.button.parentNode !== parentElement) parentElement.append(lectern.button);
}
