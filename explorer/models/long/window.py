"""Attention over a sliding window, in tiles, and Transformer-XL's cached segment.

The text is cut into blocks of W tokens. A block's W queries meet 2W keys: the previous block's and
its own. So time and memory grow with the length, not with its square. Unlike meliad's, the window
here includes the token itself. Transformer-XL (Dai et al. 2019) is given the same learned bias by
distance as the others, in place of its own relative encoding.
"""

import math

import torch
from jaxtyping import Float, Int
from torch import Tensor, nn
from torch.nn.functional import normalize, pad

from explorer.attention.dot_product import attend
from explorer.models.long.config import LongConfig
from explorer.models.multi_head import KeyValues, MultiHeadAttention

BUCKETS = 32


def bucket(distance: Int[Tensor, "..."], longest: int) -> Int[Tensor, "..."]:
    """T5's buckets: one for each short distance, and ever wider ones for the long.

    >>> bucket(torch.tensor([0, 15, 16, 17, 127]), 128).tolist()
    [0, 15, 16, 16, 31]
    """
    exact = BUCKETS // 2
    far = (distance.clamp(min=exact) / exact).log() / math.log(max(longest / exact, 2))
    return torch.where(distance < exact, distance.clamp(min=0), exact + (far * exact).long())


def earlier(
    x: Float[Tensor, "batch head key d_head"], length: int, window: int, size: int
) -> Float[Tensor, "batch head block size d_head"]:
    """For each block of the last `length` rows, the `size` rows before it. Missing ones are 0."""
    padded = pad(x, (0, 0, size + length - x.shape[-2], 0))  # A negative amount trims.
    return padded[..., :-window, :].unfold(-2, size, window).transpose(-2, -1)


def missing(carried: int, length: int, window: int, size: int, like: Tensor) -> Tensor:
    """Which of `earlier`'s rows lie before the text began: (block, 1, size)."""
    starts = torch.arange(carried, carried + length, window, device=like.device)
    return starts[:, None, None] + torch.arange(-size, 0, device=like.device) < 0


class WindowAttention(MultiHeadAttention):
    config: LongConfig

    def __init__(self, config: LongConfig) -> None:
        super().__init__(config)
        self.carries = config.window  # How many keys and values the next segment needs.
        self.log_scale = nn.Parameter(torch.full((config.heads, 1, 1), math.log(config.d_head) / 2))
        self.bias_table = nn.Parameter(torch.zeros(config.heads, BUCKETS))

    def project(self, asking: Tensor, answering: Tensor) -> tuple[Tensor, KeyValues]:
        """Queries and keys have length 1, and each head learns its own scale."""
        queries, seen = super().project(asking, answering)
        keys = normalize(seen.keys, dim=-1)
        return normalize(queries, dim=-1) * self.log_scale.exp(), KeyValues(keys, seen.values)

    def mix(
        self, queries: Tensor, seen: KeyValues, mask: Tensor | None, fused: bool
    ) -> tuple[Tensor, Tensor]:
        """A query's weights are over its tile: the previous block, and then its own."""
        window, length = self.config.window, queries.shape[-2]
        keys, values = (self.tiles(part, length) for part in (seen.keys, seen.values))
        places = torch.arange(2 * window, device=queries.device)
        distance = places[window:, None] - places
        unborn = pad(missing(len(seen) - length, length, window, window, queries), (0, window))
        hidden = unborn | ~self.sees(distance)
        added = self.bias(distance)[:, None].masked_fill(hidden, -math.inf)
        steps = attend(queries.unflatten(-2, (-1, window)), keys, values, added, scale=False)
        return steps.weights.flatten(-3, -2), steps.output.flatten(-3, -2)

    def sees(self, distance: Tensor) -> Tensor:
        return (distance >= 0) & (distance < self.config.window)

    def bias(self, distance: Int[Tensor, "query key"]) -> Float[Tensor, "head query key"]:
        # The factor lets the table move as fast as the scores that it competes with.
        return 8 * self.bias_table[:, bucket(distance.clamp(max=self.span - 1), self.span)]

    @property
    def span(self) -> int:
        return 2 * self.config.window

    def tiles(self, x: Tensor, length: int) -> Float[Tensor, "batch head block key d_head"]:
        own = x[..., -length:, :].unflatten(-2, (-1, self.config.window))
        return torch.cat([self.previous(x, length), own], dim=-2)

    def previous(self, x: Tensor, length: int) -> Tensor:
        return earlier(x, length, self.config.window, self.config.window)


class SegmentAttention(WindowAttention):
    """Transformer-XL: a block is a segment, which sees all of the one before, as a cache."""

    def sees(self, distance: Tensor) -> Tensor:
        return distance >= 0

    def previous(self, x: Tensor, length: int) -> Tensor:
        return super().previous(x, length).detach()  # A cache passes information, not gradient.
