// A script whose value makes a function from a text to its pieces. `breakers.py` evaluates it.
(/** @type {"word" | "sentence"} */ granularity) => {
  const segmenter = new Intl.Segmenter("en", { granularity });

  // Chromium breaks "e.g" and "a:b" in three, and ICU does not. So the segmenter is shown other
  // marks, for which Unicode has the same rules and Chromium makes no exception.
  const disguise = (/** @type {string} */ line) =>
    granularity === "word" ? line.replace(/[.．]/g, "\u2024").replace(/[:：﹕]/g, "\u2027") : line;

  return (/** @type {string} */ text) => {
    const pieces = [];
    // No piece runs past a line's end, and some engines copy the whole input for each piece.
    for (const line of text.split(/(?<=\n)/)) {
      for (const { index, segment } of segmenter.segment(disguise(line))) {
        pieces.push(line.slice(index, index + segment.length));
      }
    }
    return pieces;
  };
};
