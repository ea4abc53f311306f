"""Why scores are divided by √d (Vaswani et al. 2017, footnote 4), on random queries and keys.

If their numbers are independent, with mean 0 and variance 1, a dot product of d of them has
variance d. Trained queries and keys are not independent, but a model starts out so.
"""

from dataclasses import dataclass

import numpy as np

from explorer.attention.dot_product import attend
from explorer.shapes import Float

WIDTHS = (1, 4, 16, 64, 256, 1024)
KEYS = 8
TRIALS = 200


@dataclass(frozen=True)
class Outcome:
    """What becomes of the scores at one width, with or without the scale."""

    scores: Float[np.ndarray, "trial key"]
    weights: Float[np.ndarray, "trial key"]

    @property
    def spread(self) -> float:
        """The scores' standard deviation."""
        return float(self.scores.std())

    @property
    def largest(self) -> float:
        """A query's largest weight, on average."""
        return float(self.weights.max(axis=1).mean())

    @property
    def slope(self) -> float:
        """How much a weight w moves with its own score: w(1 − w), summed over a query's keys."""
        return float((self.weights * (1 - self.weights)).sum(axis=1).mean())


@dataclass(frozen=True)
class AtOneWidth:
    width: int
    unscaled: Outcome
    scaled: Outcome

    @property
    def typical(self) -> int:
        """The trial whose largest weight, with no scale, is nearest to the average."""
        return int(abs(self.unscaled.weights.max(axis=1) - self.unscaled.largest).argmin())


def score_at_random(width: int, seed: int) -> AtOneWidth:
    """Each trial has one query, and keys of its own."""
    random = np.random.default_rng([seed, width])
    queries = random.standard_normal((TRIALS, 1, width), dtype=np.float32)
    keys = random.standard_normal((TRIALS, KEYS, width), dtype=np.float32)
    no_values = keys[..., :0]
    both = [attend(queries, keys, no_values, scale=scale) for scale in (False, True)]
    unscaled, scaled = (Outcome(steps.scaled[:, 0], steps.weights[:, 0]) for steps in both)
    return AtOneWidth(width, unscaled, scaled)
