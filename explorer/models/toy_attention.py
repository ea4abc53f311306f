"""The smallest model that attends: a token table, one layer of attention, and a guess.

It has no positions, no norms and no MLP, so that every number in it can be drawn. Without
positions it knows a subject only by the word itself.
"""

from collections.abc import Sequence

import numpy as np
import regex

from explorer.attention import masks
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models import recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.interface import Logits, Model, Vectors
from explorer.models.multi_head import (
    AttentionPass,
    Stream,
    attention_blueprint,
    multi_head_attention,
)
from explorer.models.parts import HeadMatrices, LayerParts, Readout
from explorer.models.transformer import Ids
from explorer.models.weights import Weights, linear_blueprint, table_blueprint
from explorer.operations import linear, look_up


def toy_network(
    weights: Weights, config: TransformerConfig, ids: Ids, changes: Changes = UNCHANGED
) -> tuple[Stream, AttentionPass]:
    """Each word's vector with what it fetched added to it, and how it was fetched."""
    x = look_up(weights.token_table.weight, ids)
    mask = masks.causal(ids.shape[-1])
    edit = changes.in_layer(0).edit_heads
    attention = multi_head_attention(weights.attention, config, x, mask, edit_heads=edit)
    return x + attention.output, attention


def toy_blueprint(config: TransformerConfig) -> Weights:
    return Weights(
        token_table=table_blueprint(config.vocab, config.d_model, spread=1),
        attention=attention_blueprint(config.d_model),
        guess_table=linear_blueprint(config.d_model, config.vocab, bias=False),
    )


def split_toy_words(text: str) -> list[str]:
    """
    >>> split_toy_words("Today, the girl")
    ['today', 'the', 'girl']
    """
    return regex.findall(r"[^\s.,]+", text.lower())


class ToyAttention(Model):
    family = "decoder"

    def __init__(self, config: TransformerConfig, weights: Weights, words: Sequence[str]) -> None:
        self.config = config
        self.weights = weights
        self.words = list(words)
        self.window = config.context
        self.specials = set()

    def encode(self, text: str) -> list[int]:
        words = split_toy_words(text)
        if not set(words) <= set(self.words):
            raise InputError(f"The toy knows only these words: {', '.join(self.words)}.")
        return [self.words.index(word) for word in words]

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return list(ids)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return [self.words[token] for token in ids]

    def logits(self, stream: Vectors) -> Logits:
        return linear(self.weights.guess_table, stream)

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        output, attention = toy_network(self.weights, self.config, np.array(ids), changes)
        tokens = self.labels(ids)
        heads = recording.attention_map([attention], tokens, tokens, masks.causal(len(ids)))
        return Trace({"self": heads}, list(ids), np.stack([attention.input, output]), tokens)

    def layer_parts(self, layer: int) -> LayerParts:
        return LayerParts(HeadMatrices.of(self.weights.attention, self.config.heads))

    def readout(self) -> Readout:
        return Readout(rows=self.weights.guess_table.weight)
