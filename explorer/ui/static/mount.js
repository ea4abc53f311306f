/** Opens the envelope from `ui/figures/envelope.py` and hands it to the figure that it names. */

import { el } from "./dom.js";
import { readTheme } from "./drawing/theme.js";
import { Link } from "./link.js";
import { drawn } from "./saving/picture.js";

/**
 * What a figure is given, each time Python sends something new.
 * @template Data
 * @typedef {object} Input
 * @property {Data} data
 * @property {Record<string, Float32Array>} arrays
 * @property {Link} link
 * @property {import("./drawing/theme.js").Theme} theme
 * @property {string} page
 * @property {import("./drawing/stage.js").Stage[]} stages Each adds itself, so that it can be saved.
 * @property {AbortSignal} signal Aborted when this drawing is replaced or leaves the page.
 * @property {Record<string, any>} memory Survives from one drawing of the figure to the next.
 */

/**
 * @typedef {object} Component
 * @property {Uint8Array} data
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @type {WeakMap<ShadowRoot, {root: HTMLElement, life: AbortController, memory: {}, turn: number}>} */
const mounted = new WeakMap();

const FOCUSABLE = "button, input, canvas";

/** @param {Uint8Array} bytes */
function unpack(bytes) {
  const buffer = bytes.slice().buffer; // A copy, so that the arrays are aligned.
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  /** @type {Record<string, Float32Array>} */
  const arrays = {};
  for (const [name, size] of header.arrays) {
    arrays[name] = new Float32Array(buffer, offset, size);
    offset += 4 * size;
  }
  return { header, arrays };
}

/** @param {Component} component */
export async function mount({ data, parentElement, setTriggerValue }) {
  const { header, arrays } = unpack(data);
  const state = mounted.get(parentElement) ?? {
    root: parentElement.appendChild(el("div", { class: "figure" })),
    life: new AbortController(),
    memory: {},
    turn: 0,
  };
  mounted.set(parentElement, state);
  const { root, memory } = state;
  const turn = ++state.turn;

  // A canvas does not redraw when a font arrives, so wait for the font.
  const font = document.fonts.load(`1em ${getComputedStyle(root).fontFamily}`).catch(() => {});
  const [figure] = await Promise.all([import(`./figures/${header.figure}.js`), font]);
  if (turn === state.turn) {
    state.life.abort();
    state.life = new AbortController();
    const link = new Link(header.page, header.params, header.follow, (values) =>
      setTriggerValue("chosen", values),
    );
    const theme = readTheme(root, header.palette, header.above);
    const { signal } = state.life;
    const input = {
      data: header.data,
      page: header.page,
      arrays,
      link,
      theme,
      signal,
      memory,
      stages: [],
    };
    const focused = [...root.querySelectorAll(FOCUSABLE)].indexOf(
      /** @type {Element} */ (parentElement.activeElement),
    );
    figure.draw(root, input);
    drawn.set(root, input);
    signal.addEventListener("abort", () => drawn.delete(root));
    /** @type {HTMLElement | undefined} */ (root.querySelectorAll(FOCUSABLE)[focused])?.focus({
      preventScroll: true,
    });
    Object.assign(root.dataset, { figure: header.figure, drawings: turn });
  }
  return () => state.life.abort();
}
