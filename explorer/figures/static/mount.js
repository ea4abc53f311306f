/** Opens the envelope from `figures/packing.py`, and draws its figure in the room that is left. */

import { el } from "./dom.js";
import { readTheme } from "./drawing/theme.js";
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
 * @property {import("./saving/picture.js").Plot[]} plots The same, for charts.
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
  let offset = 0;
  function nextHeader() {
    const start = offset + 4;
    offset = start + new DataView(buffer).getUint32(offset, true);
    return JSON.parse(new TextDecoder().decode(buffer.slice(start, offset)));
  }
  const label = nextHeader();
  const data = nextHeader();
  /** @type {Record<string, Float32Array>} */
  const arrays = {};
  for (const [name, size] of data.arrays) {
    arrays[name] = new Float32Array(buffer, offset, size);
    offset += 4 * size;
  }
  return { label, data: { ...data, arrays } };
}

/** @param {Component} component */
export async function mount(component) {
  const { data: bytes, parentElement, setTriggerValue } = component;
  const { label, data } = unpack(bytes);
  const state = mounted.get(parentElement) ?? {
    root: parentElement.appendChild(el("div", { class: "figure" })),
    life: new AbortController(),
    memory: {},
    turn: 0,
  };
  mounted.set(parentElement, state);
  const { root, memory } = state;
  const turn = ++state.turn;
  const end = () => state.life.abort();

  // A canvas does not redraw when a font arrives, so wait for the font.
  const font = document.fonts.load(`1em ${getComputedStyle(root).fontFamily}`).catch(() => {});
  /** @type {string[]} */
  const kinds = data.kinds ?? [];
  const [drawing, painters] = await Promise.all([
    import(`./${label.drawing}.js`),
    Promise.all(kinds.map(async (kind) => [kind, await import(`./panels/${kind}.js`)])),
    font,
  ]);
  if (turn !== state.turn) return end;

  state.life.abort();
  state.life = new AbortController();
  const { signal } = state.life;
  const input = {
    data: { ...data, painters: Object.fromEntries(painters) },
    page: label.page,
    isStaged: label.presenter,
    link: new Link(label.page, label.params, label.follow, (values) =>
      setTriggerValue("chosen", values),
    ),
    theme: readTheme(root, label.palette),
    signal,
    memory,
    stages: [],
    plots: [],
  };
  const focusable = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(FOCUSABLE)]);
  const focused = focusable().indexOf(/** @type {HTMLElement} */ (parentElement.activeElement));
  drawn.set(root, input);
  signal.addEventListener("abort", () => drawn.delete(root));
  // On the stage, the type grows with the window, as when it is made to fill the screen.
  const hasNewType = () => readTheme(root, label.palette).rem !== input.theme.rem;
  addEventListener("resize", () => hasNewType() && mount(component), { signal });
  await drawing.draw(root, input);
  focusable()[focused]?.focus({ preventScroll: true });
  Object.assign(root.dataset, { figure: label.drawing, drawings: turn });
  parentElement.host.toggleAttribute("data-drawn", true); // The page stops reserving its room.
  return end;
}
