/** The colours and type size in force, and the two colour scales. */

import { clamp } from "../numbers.js";

/**
 * @typedef {object} Palette As in `figures/palette.py`.
 * @property {Record<string, string>} page
 * @property {string} query
 * @property {string} key
 * @property {string} value
 * @property {string[]} weights
 * @property {string[]} signed
 * @property {string[]} categories
 */

/** @typedef {ReturnType<typeof readTheme>} Theme */

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** @param {number[]} rgb */
const isDark = ([r, g, b]) => 0.299 * r + 0.587 * g + 0.114 * b < 145;

/** Values from `least` to `most` as colours, in a straight line through the stops. */
export class Scale {
  /** @param {string[]} stops @param {number} least @param {number} most */
  constructor(stops, least, most) {
    this.least = least;
    this.most = most;
    const colours = stops.map(channels);
    this.table = Array.from({ length: 255 }, (_, level) => {
      const along = (level / 254) * (stops.length - 1);
      const below = Math.min(Math.floor(along), stops.length - 2);
      const [from, to] = [colours[below], colours[below + 1]];
      return from.map((start, c) => Math.round(start + (to[c] - start) * (along - below)));
    });
  }

  /** @param {number} value */
  rgb(value) {
    const share = (value - this.least) / (this.most - this.least);
    return this.table[Math.round(254 * clamp(share, 0, 1))];
  }

  /** @param {number} value */
  colour(value) {
    return `rgb(${this.rgb(value).join(" ")})`;
  }

  /** Text that can be read on this value's colour. @param {number} value */
  ink(value) {
    return isDark(this.rgb(value)) ? "#ffffff" : "#14121f";
  }
}

/** @type {Map<string, string>} */
const typeInks = new Map();

/** A dot's colour, moved away from the background's until it can be read as type.
 * @type {(colour: string, theme: Theme) => string} */
export function inkFor(colour, theme) {
  const far = theme.weightScale.ink(0);
  const key = colour + far;
  if (!typeInks.has(key)) typeInks.set(key, new Scale([colour, far], 0, 1).colour(0.35));
  return typeInks.get(key) ?? colour;
}

/** On a phone the panels stand one below another, so none of them grows to fill the screen. */
export const onPhone = () => innerWidth < 640;

/** Give an element a palette's page colours, or with null, those of its surroundings again.
 * @type {(element: HTMLElement, palette: Palette | null) => void} */
export function setPageColours(element, palette) {
  const own = [...element.style].filter((name) => name.startsWith("--st-"));
  for (const name of own) element.style.removeProperty(name);
  for (const [name, colour] of Object.entries(palette?.page ?? {})) {
    element.style.setProperty(`--st-${name}-color`, colour);
  }
}

/** @param {HTMLElement} root @param {{light: Palette, dark: Palette}} palettes */
export function readTheme(root, palettes) {
  const style = getComputedStyle(root);
  /** @param {string} name */
  const variable = (name) => style.getPropertyValue(`--st-${name}-color`).trim();
  const dark = !isDark((style.color.match(/[\d.]+/g) ?? []).map(Number));
  const palette = dark ? palettes.dark : palettes.light;
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const inks = {
    text: style.color,
    muted: dark ? "#a7a3bd" : "#66637a",
    accent: variable("primary"),
  };
  /** @type {Record<string, unknown>} */
  const named = { ...palette, ...palette.categories, ...inks };
  return {
    ...palette,
    ...inks,
    /** A colour by its role ("query"), its category ("3") or its code. @param {string} name */
    colour: (name) => String(named[name] ?? name),
    palettes,
    isDark: dark,
    rem,
    font: style.fontFamily,
    background: variable("background"),
    panel: variable("secondary-background"),
    border: variable("border"),
    weightScale: new Scale(palette.weights, 0, 1),
    /** @param {number} most */
    amountScale: (most) => new Scale(palette.weights, 0, most || 1),
    /** @param {number} limit */
    signedScale: (limit) => new Scale(palette.signed, -(limit || 1), limit || 1),
  };
}
