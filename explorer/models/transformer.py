"""A stack of blocks between a token table and the same table read backwards.

Only the mask makes it a decoder (causal) or an encoder (bidirectional).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.attention.masks import Mask
from explorer.attention.positions import sinusoidal
from explorer.models.block import BlockPass, block_blueprint, transformer_block
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.multi_head import KeyValues, Stream
from explorer.models.weights import Start, Weights, norm_blueprint, table_blueprint
from explorer.operations import Array, layer_norm, like, linear, look_up
from explorer.shapes import Float, Int

Ids = Int[np.ndarray, "*batch position"]

_waves = lru_cache(maxsize=8)(sinusoidal)  # Every pass of a model asks for the same table.


@dataclass(frozen=True)
class TransformerPass:
    words: Stream
    embedded: Stream  # The words with their positions.
    blocks: list[BlockPass]

    @property
    def output(self) -> Stream:
        return self.blocks[-1].output

    @property
    def stages(self) -> list[Stream]:
        """The stream as it enters the first layer, and then as it leaves each."""
        return [self.embedded, *(block.output for block in self.blocks)]

    @property
    def seen(self) -> list[KeyValues]:
        return [block.attention.seen for block in self.blocks]


def transformer(
    weights: Weights,
    config: TransformerConfig,
    ids: Ids,
    mask: Mask | None = None,
    *,
    carried: Sequence[KeyValues] | None = None,
    source: Stream | None = None,
    changes: Changes = UNCHANGED,
    fused: bool = False,
) -> TransformerPass:
    """Look up each token's vector, add its position's, and send it through every block in turn."""
    x = words = embed(weights.token_table, ids)
    if config.positions in ("sinusoidal", "learned") and not changes.positions_off:
        first = len(carried[0]) if carried else 0
        x = x + position_vectors(weights, config, slice(first, first + ids.shape[-1]))
    embedded = x

    blocks = []
    for layer, block_weights in enumerate(weights.blocks):
        block = transformer_block(
            block_weights,
            config,
            x,
            mask,
            carried=carried[layer] if carried else None,
            source=source,
            changes=changes.in_layer(layer),
            fused=fused,
        )
        blocks.append(block)
        x = block.output
    return TransformerPass(words, embedded, blocks)


def embed(table: Weights, ids: Ids) -> Stream:
    """The words' vectors, scaled up so that the position waves do not drown them."""
    d_model = table.weight.shape[-1]
    return look_up(table.weight, ids) * math.sqrt(d_model)


def position_vectors(weights: Weights, config: TransformerConfig, positions: slice) -> Stream:
    if config.positions == "learned":
        return weights.position_table[positions]
    return like(weights.token_table.weight, _waves(config.context, config.d_model)[positions])


def score_tokens(weights: Weights, x: Float[Array, "... d_model"]) -> Float[Array, "... vocab"]:
    """The logits: a score for every token. They are large, so they are computed on request."""
    return linear(weights.token_table, layer_norm(weights.final_norm, x))


def transformer_blueprint(config: TransformerConfig, *, reads_source: bool = False) -> Weights:
    blueprint = Weights(
        # The table also scores the next token. With a spread of 1, the first logits would be huge.
        token_table=table_blueprint(config.vocab, config.d_model, spread=0.02),
        blocks=[block_blueprint(config, reads_source=reads_source) for _ in range(config.layers)],
        final_norm=norm_blueprint(config.d_model),
    )
    if config.positions == "learned":  # About as large as the waves that they stand in for.
        blueprint.position_table = Start((config.context, config.d_model), spread=0.5)
    return blueprint
