"""From a model's scores to one chosen token."""

from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor

from explorer.errors import InputError


@dataclass(frozen=True)
class Sampling:
    temperature: float = 0.7
    top_k: int = 40
    top_p: float = 1.0

    def __post_init__(self) -> None:
        if not (self.temperature >= 0 and self.top_k >= 1 and 0 < self.top_p <= 1):
            raise InputError("Give temperature from 0, top_k from 1, and top_p above 0 up to 1.")

    def chances(self, logits: Float[Tensor, " vocab"]) -> tuple[Tensor, Tensor]:
        """The ids that may be drawn, likeliest first, and their probabilities."""
        best, ids = logits.topk(min(self.top_k, len(logits)) if self.temperature else 1)
        gaps = (best - best[0]).double()  # Or a tiny temperature would overflow.
        chances = (gaps / (self.temperature or 1)).softmax(dim=-1).float()  # Lower is sharper.
        if self.top_p < 1:  # Keep the fewest that add up to top_p.
            kept = chances.cumsum(dim=-1) - chances < self.top_p
            ids, chances = ids[kept], chances[kept] / chances[kept].sum()
        return ids, chances

    def draw(self, logits: Float[Tensor, " vocab"], generator: torch.Generator) -> int:
        ids, chances = self.chances(logits)
        return int(ids[torch.multinomial(chances, 1, generator=generator)])
