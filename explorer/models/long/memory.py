"""The Memorizing Transformer's layer (Wu et al. 2022): look up the nearest keys in a long memory.

The memory holds the keys and values of the last M tokens before the block. The search is exact,
where the paper's is approximate.
"""

import numpy as np

from explorer.attention.dot_product import attend
from explorer.models.long.config import LongConfig
from explorer.models.long.window import Fetch, end_to_end, in_blocks, places_before, rows_at
from explorer.models.multi_head import ByHead, KeyValues
from explorer.models.weights import Weights
from explorer.operations import library_of, like, no_gradient, sigmoid

FAR = -1e9  # Not -inf, since the first block's memory is empty and it must attend to something.


def add_memory(
    weights: Weights, config: LongConfig, queries: ByHead, seen: KeyValues, near: Fetch
) -> Fetch:
    """Mix what the memory gives with what the window gave, by a gate that each head learns.

    A query's weights are then over the memory and its tile, each at the gate's share.
    """
    xp = library_of(queries)
    places = places_before(len(seen), queries.shape[-2], config.window, count=config.memory)
    keys = rows_at(no_gradient(seen.keys), places)
    values = rows_at(no_gradient(seen.values), places)
    asking = in_blocks(queries, config.window)

    is_empty = like(queries, places[:, None] < 0)
    scores = xp.where(is_empty, FAR, no_gradient(asking) @ keys.mT)
    ranks = xp.argsort(xp.argsort(-scores, axis=-1), axis=-1)
    is_hidden = is_empty | (ranks >= config.neighbours)
    far = attend(asking, keys, values, FAR * xp.astype(is_hidden, scores.dtype), scale=False)

    # While the memory is empty, the window gets everything.
    has_memory = np.repeat(places[:, -1:] >= 0, config.window, axis=0)
    share = sigmoid(weights.gate) * like(queries, has_memory)
    return Fetch(
        weights=xp.concat([share * end_to_end(far.weights), (1 - share) * near.weights], axis=-1),
        output=share * end_to_end(far.output) + (1 - share) * near.output,
    )
