"""Long arrays of attention weights in a third of the bytes, for files and notebooks.

A row of weights sums to 1, so in a long row nearly all are small. A small one takes one byte,
which holds it to the four decimals that a figure writes. Every other number stays exact.
`static/envelope.js` reads them back.
"""

from dataclasses import dataclass

import numpy as np

from explorer.shapes import Float, Int

FEWEST = 10_000  # A shorter array costs little, and is not rounded.
STEPS = 10_000  # A code below EXACT is a weight in ten-thousandths.
EXACT = 253  # The weight is the next one in `exact`.
NOT_A_NUMBER = 254
HIDDEN = 255  # −∞, as in a mask.


@dataclass(frozen=True)
class SmallWeights:
    codes: Int[np.ndarray, " weight"]
    exact: Float[np.ndarray, " large"]


def narrow(weights: np.ndarray) -> SmallWeights:
    """
    >>> small = narrow(np.array([0.00123, 0.75, np.nan]))
    >>> small.codes.tolist(), small.exact.tolist()
    ([12, 253, 254], [0.75])
    """
    flat = weights.ravel()
    steps = np.rint(flat * STEPS)
    codes = np.where((flat >= 0) & (steps < EXACT), steps, EXACT).astype(np.uint8)
    codes[np.isnan(flat)] = NOT_A_NUMBER
    codes[flat == -np.inf] = HIDDEN
    return SmallWeights(codes, flat[codes == EXACT].astype("<f4"))
