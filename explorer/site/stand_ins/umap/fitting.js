// A script whose value, given the source of umap-js, is a function that begins a fit.
// `__init__.py` evaluates it.
(/** @type {string} */ library) => {
  const module = { exports: /** @type {any} */ ({}) };
  new Function("module", "exports", library)(module, module.exports);

  /** Numbers from 0 to 1, by a linear congruential generator: `Math.random` takes no seed. */
  const seeded = (/** @type {number} */ seed) => {
    const state = Uint32Array.of(seed);
    return () => {
      state[0] = Math.imul(state[0], 1664525) + 1013904223;
      return state[0] / 2 ** 32;
    };
  };

  /**
   * @param {number[][]} rows Each point's neighbours, the nearest first.
   * @param {number[][]} distances
   * @param {number[][]} start Each point's first place.
   * @param {number} minDist
   * @param {number} seed
   */
  const begin = (rows, distances, start, minDist, seed) => {
    const options = { nNeighbors: rows[0].length, minDist, random: seeded(seed) };
    const umap = new module.exports.UMAP(options);
    umap.setPrecomputedKNN(rows, distances);
    const epochs = umap.initializeFit(start); // Given the neighbours, it only counts the points.
    // It has no setting for where to start, but moves the points of this array.
    const layout = Object.assign(umap.getEmbedding(), start);
    return { epochs, layout, step: () => umap.step() };
  };
  return begin;
};
