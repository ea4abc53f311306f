/** Every head in small, and the chosen one as a heat map, as lines or as shaded text. */

import { button, choices, el, word } from "../dom.js";
import { describeRow, headsOf, weightMap, weightsOf } from "../drawing/attention.js";
import { lines, overview, shadedText, thumbnailsOf } from "../drawing/head_views.js";
import { Stage } from "../drawing/stage.js";
import { flowInto } from "../drawing/tokens.js";
import { Stepper } from "../stepper.js";

/**
 * @typedef {object} Data `Heads` in heads.py says what each field holds.
 * @property {string[]} queries
 * @property {string[] | null} keys
 * @property {number} layers
 * @property {number} heads
 * @property {number} opened
 * @property {number[]} sent
 * @property {Float32Array} unmasked
 * @property {Float32Array} mask
 * @property {Float32Array} thumbnails
 * @property {[number, number]} small
 * @property {string[]} names
 * @property {string[]} habits
 * @property {boolean} sinks
 * @property {boolean} workable
 * @property {Record<string, string>} views
 * @property {Record<string, string>} walks
 * @property {number} least
 */

export const speaks = true;

const MOST_OVERLAID = 4;
const BAR_REM = 2.6; // A row of buttons, and the gap beside it.

/** @type {import("../slots.js").Draw<Data>} */
export function draw(root, input) {
  const { data, link, theme, memory, say } = input;
  const tokens = { queries: data.queries, keys: data.keys ?? data.queries };
  /** @type {import("../drawing/attention.js").Head[]} */
  const all = [];
  const sent = headsOf(tokens, data.unmasked, data.mask, data.sent.length);
  for (const [at, i] of data.sent.entries())
    all[i] = { ...sent[at], least: i === data.opened ? 0 : data.least };
  const images = thumbnailsOf(data.thumbnails, data.small, theme);
  const height = Math.floor(input.height - BAR_REM * theme.rem);
  /** @type {import("../drawing/stage.js").Hit | null} */
  let hovered = null;
  /** @type {((token: number) => number) | undefined} */
  let yOf;
  let lastRinged = "";
  /** Setting a long passage takes most of a frame, so it is done once for each width.
   * @type {Map<number, ReturnType<typeof flowInto>>} */
  const settings = new Map();
  /** @param {number} width */
  function setting(width) {
    const set =
      settings.get(width) ?? flowInto(tokens.keys, { width, height }, theme, { largest: 3.4 });
    settings.set(width, set);
    return set;
  }

  // Of a very long passage, the browser has only the heads in view, and asks Python for others.
  const canOpenAll = link.hasPython || data.sent.length === images.length;

  const view = () => link.text("view");
  const pinned = () => link.index("token", data.queries.length);
  const query = () => hovered?.row ?? pinned();
  const wanted = () =>
    link.index("layer", data.layers) * data.heads + link.index("head", data.heads);
  const current = () => (wanted() in all ? wanted() : data.opened);
  const overlaid = () =>
    [...new Set(link.numbers("overlay"))].filter((i) => i in all && i !== current());
  /** @type {(i: number) => Record<string, number>} */
  function place(i) {
    // Where a layer's heads are combined, the chosen head is kept for later.
    if (data.heads === 1) return /** @type {Record<string, number>} */ ({ layer: i });
    return { layer: Math.floor(i / data.heads), head: i % data.heads };
  }
  const chosen = () =>
    [current(), ...(view() === "lines" ? overlaid().slice(-MOST_OVERLAID) : [])].map(
      (index, order) => ({
        index,
        head: all[index],
        colour: theme.categories[order],
        name: data.names[index],
      }),
    );
  /** @param {Record<string, string | number>} values */
  function change(values) {
    hovered = null;
    link.hold(values);
    fetchMissing();
    show();
  }

  function fetchMissing() {
    const needed = [wanted(), ...link.numbers("overlay").slice(-MOST_OVERLAID)];
    if (needed.some((i) => i in images && !(i in all))) link.catchUp(["layer", "head", "overlay"]);
  }

  const small = new Stage(input, {
    name: "Thumbnails of every head's weights, a row for each layer",
    layout: (width) =>
      overview(
        images,
        data.heads,
        chosen(),
        { width, height: height - BAR_REM * theme.rem },
        theme,
      ),
    click({ row = 0, column = 0 }, event) {
      const index = row * data.heads + column;
      if (!canOpenAll && !(index in all)) return;
      if (!event.shiftKey && !(memory.adding && view() === "lines")) return change(place(index));
      const others = overlaid().filter((i) => i !== index);
      const next = overlaid().includes(index) ? others : [...others, index];
      change({ overlay: next.slice(-MOST_OVERLAID).join(","), view: "lines" });
    },
  });
  const large = new Stage(input, {
    name: "The chosen head's weights",
    flex: "5 1 22rem",
    window: height,
    layout(width) {
      const [head, room, key] = [all[current()], { width, height }, hovered?.column];
      yOf = undefined;
      if (view() === "heatmap")
        return weightMap(head, { query: query(), key }, width, height, theme);
      const scene =
        view() === "lines"
          ? lines(chosen(), { query: query(), key }, room, theme)
          : shadedText(head, query(), setting(width), theme);
      yOf = scene.yOf;
      return scene;
    },
    hover(hit) {
      hovered = hit;
      large.draw();
      explain();
    },
    cellOf: ({ row, column }) =>
      column === undefined ? null : { row: row ?? query(), column: column + 1, isOfWord: true },
    click({ row, column }) {
      if (column !== undefined && data.workable && link.hasPython) {
        link.commit({ token: row ?? pinned(), key: column, tab: "cell" });
      } else if (row !== undefined) change({ token: row });
    },
  });

  const views = choices("View", data.views, (id) => change({ view: id }));
  const walks = choices("Step through", data.walks, (id) => change({ walk: id }));
  const walksHeads = () => canOpenAll && link.text("walk") === "heads";
  const stepper = new Stepper(
    (step) => change(walksHeads() ? place(step) : { token: step }),
    input,
  );
  const adder = button("Overlay heads", () => {
    memory.adding = !(memory.adding && view() === "lines");
    change(memory.adding ? { view: "lines" } : { overlay: "" });
  });
  const hint = el("span", { class: "caption" });

  function explain() {
    const [{ name, head }] = chosen();
    const habit = data.habits[current()];
    say(name && `${name}: `, ...describeRow(head, query(), data.sinks), habit && ` ${habit}`);
  }

  function show() {
    const adding = Boolean(memory.adding) && view() === "lines";
    views.show(view());
    walks.show(link.text("walk"));
    adder.ariaPressed = String(adding);
    hint.textContent = adding ? "Click to add or remove" : "Click a head to open it";
    if (!canOpenAll) hint.textContent = "This text is so long that only the ringed heads are here";
    if (walksHeads()) stepper.show(wanted(), images.length, data.names[wanted()]);
    else
      stepper.show(
        pinned(),
        data.queries.length,
        `Token ${pinned()} `,
        word(data.queries[pinned()]),
      );
    explain();
    const ringed = String(chosen().map((each) => each.index));
    if (ringed !== lastRinged) small.draw();
    lastRinged = ringed;
    large.draw(() => yOf?.(pinned()) ?? 0);
  }

  input.setLive(() => ({
    name: data.names[current()] || "Attention weights",
    weights: weightsOf(all[current()]),
  }));
  memory.adding ||= overlaid().length > 0;
  const side = el(
    "div",
    { class: "stack", style: `flex: 1 1 ${data.heads > 8 ? 26 : 22}rem` },
    small.element,
    el("div", { class: "bar" }, canOpenAll ? adder : "", hint),
  );
  root.replaceChildren(
    el(
      "div",
      { class: "bar" },
      views.element,
      stepper.element,
      canOpenAll && images.length > 1 ? walks.element : "",
    ),
    el("div", { class: "panels" }, images.length > 1 ? side : "", large.element),
  );
  show();
  fetchMissing();
}
