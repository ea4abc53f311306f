"""Long arrays of attention weights in a third of the bytes or less, for files and notebooks.

A row of weights sums to 1, so in a long row nearly all are small. A small one takes one byte,
which holds it to the four decimals that a figure writes. Every other number stays exact. Where
most are 0, those are passed over, and each of the others says how far on it stands.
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
LONGEST_GAP = 255
AT_ONCE = 2**16  # So many weights stay in the processor's cache from one step to the next.


@dataclass(frozen=True)
class SmallWeights:
    size: int
    codes: Int[np.ndarray, " weight"]
    exact: Float[np.ndarray, " large"]
    gaps: Int[np.ndarray, " weight"]  # From each code's place to the next. Empty if all are 1.

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes + self.exact.nbytes + self.gaps.nbytes


def narrow(weights: np.ndarray) -> SmallWeights:
    """
    >>> small = narrow(np.array([0.00123, 0.75, np.nan]))
    >>> small.codes.tolist(), small.exact.tolist(), small.gaps.tolist()
    ([12, 253, 254], [0.75], [])
    >>> small = narrow(np.array([0.5, 0, 0, 0, 0, 0.001, 0, 0]))
    >>> small.codes.tolist(), small.gaps.tolist()
    ([253, 10], [5, 3])
    """
    flat = weights.ravel()
    parts = [_encode(flat[first : first + AT_ONCE]) for first in range(0, flat.size, AT_ONCE)]
    codes, exact = map(np.concatenate, zip(*parts, strict=True))
    if 2 * (np.count_nonzero(codes) + flat.size // LONGEST_GAP) >= flat.size:
        return SmallWeights(flat.size, codes, exact, np.empty(0, np.uint8))
    is_written = codes > 0
    is_written[::LONGEST_GAP] = True  # So that every gap fits in a byte.
    places = np.flatnonzero(is_written)
    gaps = np.diff(places, append=flat.size).astype(np.uint8)
    return SmallWeights(flat.size, codes[places], exact, gaps)


def _encode(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    steps = np.rint(weights * STEPS)
    places = np.flatnonzero(~((weights >= 0) & (steps < EXACT)))
    others = weights[places]
    steps[places] = EXACT
    steps[places[np.isnan(others)]] = NOT_A_NUMBER
    steps[places[others == -np.inf]] = HIDDEN
    return steps.astype(np.uint8), others[others > -np.inf].astype("<f4")
