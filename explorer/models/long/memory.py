"""The Memorizing Transformer's layer (Wu et al. 2022): look up the nearest keys in a long memory.

The memory holds the keys and values of the last M tokens before the block. The search is exact,
where the paper's is approximate.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from explorer.attention.dot_product import attend
from explorer.models.long.config import LongConfig
from explorer.models.long.window import WindowAttention, earlier, missing
from explorer.models.multi_head import KeyValues

FAR = -1e9  # Not -inf, since the first block's memory is empty and it must attend to something.


class MemoryAttention(WindowAttention):
    def __init__(self, config: LongConfig) -> None:
        super().__init__(config)
        self.carries = max(config.memory, config.window)
        self.gate = nn.Parameter(torch.zeros(config.heads, 1, 1))

    def mix(
        self, queries: Tensor, seen: KeyValues, mask: Tensor | None, fused: bool
    ) -> tuple[Tensor, Tensor]:
        """A query's weights are over the memory and then its tile, each at the gate's share."""
        near_weights, near = super().mix(queries, seen, mask, fused)
        window, size, length = self.config.window, self.config.memory, queries.shape[-2]
        asking = queries.unflatten(-2, (-1, window))
        keys, values = (earlier(x.detach(), length, window, size) for x in (seen.keys, seen.values))
        empty = missing(len(seen) - length, length, window, size, queries)

        scores = (asking @ keys.mT).detach().masked_fill(empty, FAR)
        nearest = scores.topk(self.config.neighbours).indices
        chosen = torch.full_like(scores, FAR).scatter(-1, nearest, 0.0).masked_fill(empty, FAR)
        far = attend(asking, keys, values, chosen, scale=False)

        # While the memory is empty, the window gets everything.
        filled = ~empty.all(dim=-1).repeat_interleave(window, dim=0)
        share = self.gate.sigmoid() * filled
        weights = pad(share * far.weights.flatten(-3, -2), (0, 2 * window))
        weights = weights + pad((1 - share) * near_weights, (size, 0))
        return weights, share * far.output.flatten(-3, -2) + (1 - share) * near
