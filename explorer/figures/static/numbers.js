/** Small sums, and numbers as people read them. */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, digits?: number) => string} */
export function fixed(value, digits = 2) {
  if (value === Number.NEGATIVE_INFINITY) return "−∞";
  const text = value.toFixed(digits);
  return Number(text) === 0 ? text.replace("-", "") : text.replace("-", "−");
}

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1 - 1e-6) return ">99%"; // Nearer still is 1, but for rounding.
  return `${Math.round(100 * share)}%`;
}

/**
 * A share in a sentence. The twin of `percent` in safe.py, which rounds a half to the even number.
 * @param {number} share
 */
export function percentInWords(share) {
  if (share > 0 && share <= 0.005) return "under 1%";
  if (share >= 0.995 && share < 1) return "over 99%";
  const hundredths = 100 * share;
  const isHalf = hundredths % 1 === 0.5;
  return `${isHalf ? 2 * Math.round(hundredths / 2) : Math.round(hundredths)}%`;
}

/** Four significant digits, for tips. @param {number} value */
export const exact = (value) =>
  Number.isFinite(value)
    ? String(Number.isInteger(value) ? value : Number(value.toPrecision(4))).replace("-", "−")
    : fixed(value).replace("Infinity", "∞");

/** @param {ArrayLike<number>} values */
export const largestSize = (values) =>
  Array.from(values).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
