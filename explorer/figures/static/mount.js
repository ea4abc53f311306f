/** Draws a figure in the room that is left: in the app through `mount`, and in a saved file. */

import { el } from "./dom.js";
import { readTheme } from "./drawing/theme.js";
import { openEnvelope } from "./envelope.js";
import { Link } from "./link.js";
import { drawn } from "./saving/picture.js";

/**
 * What a drawing is given, each time Python sends something new.
 * @template Data
 * @typedef {object} Input
 * @property {Data} data
 * @property {Link} link
 * @property {import("./drawing/theme.js").Theme} theme
 * @property {string} page
 * @property {boolean} isStaged Whether the picture and its sentence have the whole screen.
 * @property {import("./drawing/stage.js").Stage[]} stages Each adds itself, so that it can be saved.
 * @property {HTMLElement[]} plots The same, for the elements that hold charts.
 * @property {AbortSignal} signal Aborted when this drawing is replaced or leaves the page.
 * @property {Record<string, any>} memory Survives from one drawing of the figure to the next.
 * @property {Uint8Array} envelope What `data` was read from, for saving it in a file.
 * @property {() => Promise<void>} redraw After a change of theme or type size.
 */

/**
 * A figure, and what only its host knows.
 * @typedef {object} Delivery
 * @property {Uint8Array} envelope
 * @property {{drawing: string, page: string, presenter: boolean, follow: boolean,
 *   pins?: string[], isFixed?: boolean,
 *   params: Record<string, [string, string]>,
 *   palette: Parameters<typeof readTheme>[1]}} label
 * @property {((values: Record<string, string>) => void) | null} send Null where there is no Python.
 * @property {(path: string) => any} load Gives the module at a path within `explorer/`.
 */

/**
 * @typedef {object} Component
 * @property {Uint8Array} data
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @returns {{life: AbortController, memory: Record<string, any>, turn: number}} */
const newState = () => ({ life: new AbortController(), memory: {}, turn: 0 });

/** @type {WeakMap<HTMLElement, ReturnType<typeof newState>>} */
const states = new WeakMap();

const FOCUSABLE = "button, input, canvas";

/** Streamlit calls this with each new figure, and what it returns when the figure leaves.
 * @param {Component} component */
export async function mount({ data, parentElement, setTriggerValue }) {
  const { contents: label, rest: envelope } = openEnvelope(data);
  const root = /** @type {HTMLElement} */ (
    parentElement.querySelector(".figure") ??
      parentElement.appendChild(el("div", { class: "figure" }))
  );
  await drawInto(root, {
    envelope,
    label,
    send: (values) => setTriggerValue("chosen", values),
    load: (path) => import(`../../${path}`),
  });
  // The page stops reserving its room, and `keys.js` stops waiting.
  if (root.dataset.figure) parentElement.host.setAttribute("data-drawn", "now");
  return () => endDrawing(root);
}

/** @param {HTMLElement} root */
export function endDrawing(root) {
  states.get(root)?.life.abort();
}

/** @type {(root: HTMLElement, delivery: Delivery) => Promise<void>} */
export async function drawInto(root, delivery) {
  const { envelope, label, send, load } = delivery;
  const { contents: data } = openEnvelope(envelope);
  const state = states.get(root) ?? newState();
  states.set(root, state);
  const turn = ++state.turn;

  // A canvas does not redraw when a font arrives, so wait for the font.
  const font = document.fonts.load(`1em ${getComputedStyle(root).fontFamily}`).catch(() => {});
  /** @type {[string, string][]} */
  const scripts = Object.entries(data.scripts ?? {});
  const [drawing, painters] = await Promise.all([
    load(`figures/static/${label.drawing}.js`),
    Promise.all(scripts.map(async ([kind, path]) => [kind, await load(path)])),
    font,
  ]);
  if (turn !== state.turn) return;

  state.life.abort();
  state.life = new AbortController();
  const { signal } = state.life;
  const input = {
    data: { ...data, painters: Object.fromEntries(painters) },
    page: label.page,
    isStaged: label.presenter,
    link: new Link(label.page, label.params, label.follow, label.isFixed ? null : send),
    theme: readTheme(root, label.palette),
    signal,
    memory: state.memory,
    stages: [],
    plots: [],
    envelope,
    redraw() {
      // The same picture needs no motion from the last one, but what was playing plays on.
      const { played, playing } = state.memory;
      state.memory = { played, playing };
      return drawInto(root, delivery);
    },
  };
  const focusable = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(FOCUSABLE)]);
  const { activeElement } = /** @type {Document | ShadowRoot} */ (root.getRootNode());
  const focused = focusable().indexOf(/** @type {HTMLElement} */ (activeElement));
  drawn.set(root, input);
  signal.addEventListener("abort", () => drawn.delete(root));
  // On the stage, the type grows with the window, as when it is made to fill the screen.
  const hasNewType = () => readTheme(root, label.palette).rem !== input.theme.rem;
  addEventListener("resize", () => hasNewType() && input.redraw(), { signal });
  tellBeforeTyping(input.link, label.pins ?? [], signal);
  await drawing.draw(root, input);
  // A panel that has given the focus to a field of its own knows better where it belongs.
  if (!root.querySelector(":focus")) focusable()[focused]?.focus({ preventScroll: true });
  Object.assign(root.dataset, { figure: label.drawing, drawings: turn });
}

/** Python moves a chosen token along with an edit of the text, so it must hear of the choice first.
 * @type {(link: Link, pins: string[], signal: AbortSignal) => void} */
function tellBeforeTyping(link, pins, signal) {
  /** @param {FocusEvent} event */
  function tell({ target }) {
    // A switch or a slider changes as it gets the focus, and this message would cross its own.
    const isTextBox = target instanceof HTMLInputElement && target.type === "text";
    if (isTextBox && pins.some((name) => link.isHeld(name))) link.commit({});
  }
  addEventListener("focusin", tell, { signal });
}
