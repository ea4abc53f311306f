/**
 * The browser's half of the page's address (the other half is `ui/session/address.py`).
 *
 * A figure may step, pan or switch views without a word to the server. Such values are held here,
 * and go into the address, until Python sets the same parameter and so changes its stamp.
 */

/** @typedef {{values: Record<string, string>, stamps: Record<string, number>, resets: number}} Mirror */

/** @type {Map<string, Map<string, {value: string, stamp: string}>>} By page, then by name. */
const heldByPage = new Map();
/** @type {{page: string, path: string, mirror: Mirror} | null} */
let shown = null;
let timer = 0;

/** @param {string} page */
function heldOn(page) {
  const held = heldByPage.get(page) ?? new Map();
  heldByPage.set(page, held);
  return held;
}

/** @type {(page: string, mirror: Mirror) => void} */
export function setMirror(page, mirror) {
  shown = { page, path: location.pathname, mirror };
  write();
}

/** Python's values, with those that figures have changed since. */
export function currentValues() {
  const { values, stamps, resets } = shown?.mirror ?? { values: {}, stamps: {}, resets: 0 };
  const query = new URLSearchParams(values);
  for (const [name, { value, stamp }] of heldOn(shown?.page ?? "")) {
    if (stamp !== `${resets}.${stamps[name] ?? 0}`) continue;
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query;
}

function write() {
  timer = 0;
  if (shown?.path !== location.pathname) return;
  const query = currentValues();
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (name.startsWith("embed")) query.append(name, value); // Streamlit hides these from Python.
  }
  const search = query.toString().replaceAll("%2C", ",");
  history.replaceState(history.state, "", location.pathname + (search && `?${search}`));
}

/** One figure's parameters. */
export class Link {
  /**
   * @param {string} page
   * @param {Record<string, [string, string]>} params Python's value and stamp, by name.
   * @param {boolean} follow Whether Python wants to hear of every change.
   * @param {((values: Record<string, string>) => void) | null} send Null in a saved file.
   */
  constructor(page, params, follow, send) {
    /** Without Python, a panel leaves out whatever would `commit`. */
    this.hasPython = send !== null;
    this.held = heldOn(page);
    this.params = params;
    this.follow = follow;
    this.send = send;
    this.sending = 0;
    if (follow) this.catchUp(Object.keys(params));
  }

  /** Tell Python, if it drew with older values of these. @param {string[]} names */
  catchUp(names) {
    if (names.some((name) => this.text(name) !== this.params[name][0])) this.commit({});
  }

  /** @param {string} name @returns {string} */
  text(name) {
    const [value, stamp] = this.params[name];
    const held = this.held.get(name);
    return held?.stamp === stamp ? held.value : value;
  }

  /** Every parameter's value, as it stands now. */
  values() {
    return Object.fromEntries(Object.keys(this.params).map((name) => [name, this.text(name)]));
  }

  /** `click`, if there is a Python to answer it.
   * @param {import("./drawing/stage.js").Options["click"]} click */
  ifPython(click) {
    return this.hasPython ? click : undefined;
  }

  /** @param {string} name @param {number} count @returns {number} From 0 to count − 1. */
  index(name, count) {
    return Math.max(0, Math.min(count - 1, Number(this.text(name))));
  }

  /** @param {string} name */
  numbers(name) {
    return this.text(name).split(",").filter(Boolean).map(Number);
  }

  /** Change the address only. @param {Record<string, string | number>} values */
  hold(values) {
    for (const [name, value] of Object.entries(values)) {
      this.held.set(name, { value: String(value), stamp: this.params[name][1] });
    }
    // Browsers limit how often the address may be rewritten.
    if (!timer) timer = window.setTimeout(write, 300);
    if (this.follow) {
      clearTimeout(this.sending);
      this.sending = window.setTimeout(() => this.commit({}), 250);
    }
  }

  /** Change the address and tell Python. @param {Record<string, string | number>} values */
  commit(values) {
    this.hold(values);
    clearTimeout(this.sending);
    this.send?.(this.values());
  }
}
