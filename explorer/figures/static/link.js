/**
 * A figure's parameters in the browser.
 *
 * A figure may step, pan or switch views without a word to the server. Such values are held here,
 * and go into the address (`history.js`), until Python sets the same parameter and so changes its
 * stamp.
 */

/** @typedef {{values: Record<string, string>, stamps: Record<string, number>, resets: number}} Stamped */

/** @type {Map<string, Map<string, {value: string, stamp: string}>>} By page, then by name. */
export const heldByPage = new Map();
/** @type {(() => void)[]} */
const afterHold = [];

/** @param {string} page */
function heldOn(page) {
  const held = heldByPage.get(page) ?? new Map();
  heldByPage.set(page, held);
  return held;
}

/** @param {() => void} listener */
export function onHold(listener) {
  afterHold.push(listener);
}

/** Python's values, with those that figures have changed since.
 * @param {Stamped & {page: string, tabName: string}} mirror */
export function withHeld({ page, tabName, values, stamps, resets }) {
  const query = new URLSearchParams(values);
  for (const [name, { value, stamp }] of heldOn(page)) {
    if (stamp !== `${resets}.${stamps[name] ?? 0}`) continue;
    if (value) query.set(name, value);
    else query.delete(name);
  }
  // A click that opens another tab has its own entry, once Python has answered it.
  if (values[tabName]) query.set(tabName, values[tabName]);
  else query.delete(tabName);
  return query;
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

  /** Whether it has been chosen here since Python last set it. @param {string} name */
  isHeld(name) {
    return this.held.get(name)?.stamp === this.params[name][1];
  }

  /** @param {string} name @returns {string} */
  text(name) {
    return this.isHeld(name) ? this.held.get(name).value : this.params[name][0];
  }

  /** The list with `entry` put in or taken out. @type {(name: string, entry: number) => string} */
  toggled(name, entry) {
    const all = this.numbers(name);
    const others = all.filter((each) => each !== entry);
    return (all.includes(entry) ? others : [...all, entry]).sort((a, b) => a - b).join(",");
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
    for (const listener of afterHold) listener();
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
