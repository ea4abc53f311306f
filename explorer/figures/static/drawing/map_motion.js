/** Motion that the eye can follow. A visitor who has asked for less of it gets the end at once. */

/**
 * Call `show` on each frame with the share of the way gone, starting and ending gently.
 * @param {number} milliseconds
 * @param {(share: number) => void} show
 * @returns {() => void} Stops it.
 */
export function travel(milliseconds, show) {
  const began = performance.now();
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let frame = 0;
  function step() {
    const time = still ? 1 : Math.min((performance.now() - began) / milliseconds, 1);
    show(time * time * (3 - 2 * time));
    if (time < 1) frame = requestAnimationFrame(step);
  }
  step();
  return () => cancelAnimationFrame(frame);
}

/**
 * Where each word was in an earlier picture. One that was not there starts at its goal.
 * @param {{words: string[], xy: Float32Array}} now
 * @param {{words: string[], xy: Float32Array} | undefined} before
 */
export function startingPlaces({ words, xy }, before) {
  const start = xy.slice();
  if (!before) return start;
  const places = new Map(before.words.map((word, i) => [word, i]));
  for (const [i, word] of words.entries()) {
    const was = before.words[i] === word ? i : places.get(word); // A file may repeat a word.
    if (was === undefined) continue;
    start[2 * i] = before.xy[2 * was];
    start[2 * i + 1] = before.xy[2 * was + 1];
  }
  return start;
}

/** @type {(into: Float32Array, from: Float32Array, to: Float32Array, share: number) => void} */
export function blend(into, from, to, share) {
  for (let i = 0; i < into.length; i++) into[i] = from[i] * (1 - share) + to[i] * share;
}
