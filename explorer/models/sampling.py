"""From a model's scores to one chosen token."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import top_k
from explorer.errors import InputError
from explorer.operations import softmax
from explorer.shapes import Float

COLDEST = 1e-30  # A lower temperature could overflow, and chooses the same token.


@dataclass(frozen=True)
class Sampling:
    temperature: float = 0.7
    top_k: int = 40
    top_p: float = 1.0

    def __post_init__(self) -> None:
        if not (self.temperature >= 0 and self.top_k >= 1 and 0 < self.top_p <= 1):
            raise InputError("Give temperature from 0, top_k from 1, and top_p above 0 up to 1.")

    def chances(self, logits: Float[np.ndarray, " vocab"]) -> tuple[np.ndarray, np.ndarray]:
        """The ids that may be drawn, likeliest first, and their probabilities."""
        ids = top_k(logits, self.top_k if self.temperature else 1)
        scores = logits[ids].astype(np.float64)
        chances = softmax(scores / max(self.temperature, COLDEST))  # Lower is sharper.
        if self.top_p < 1:  # Keep the fewest that add up to top_p.
            kept = chances.cumsum() - chances < self.top_p
            ids, chances = ids[kept], chances[kept] / chances[kept].sum()
        return ids, chances

    def draw(self, logits: Float[np.ndarray, " vocab"], rng: np.random.Generator) -> int:
        ids, chances = self.chances(logits)
        return int(rng.choice(ids, p=chances))
