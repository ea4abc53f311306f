"""Every token's way through a bundled transformer, and what each part of the model adds to it.

A weight does not say how much a token takes from another, since a value may be nearly zero. So
`Sublayer.shares` compares the lengths of the vectors that attention brings from each token, after
Kobayashi et al. (2020), "Attention is not only a weight".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.arrays import top_k
from explorer.attention.trace import Trace
from explorer.models.block import MlpPass
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.interface import Model
from explorer.models.multi_head import AttentionPass
from explorer.models.parts import HeadMatrices
from explorer.operations import log_softmax, softmax
from explorer.shapes import Float

Vector = Float[np.ndarray, " d_model"]
Stream = Float[np.ndarray, "position d_model"]
Kind = Literal["attention", "cross", "mlp"]  # "cross" is a translator's attention to the English.


@dataclass(frozen=True)
class Sublayer:
    """Attention or an MLP. It reads a normalised copy of the stream, and adds to the stream."""

    kind: Kind
    layer: int
    before: Stream
    normed: Stream
    output: Stream
    after: Stream
    has_residual: bool  # If not, the output replaces the stream.
    weights: Float[np.ndarray, "head query key"] | None
    shares: Float[np.ndarray, "query key"] | None  # Of what attention brings. A row sums to 1.


@dataclass(frozen=True)
class Journey:
    words: Stream  # The tokens' rows of the token table.
    positions: Stream
    parts: list[Sublayer]  # In the order in which they run.

    @property
    def streams(self) -> list[Stream]:
        """The words, the words with their positions, and then what leaves each part."""
        return [self.words, self.parts[0].before, *(part.after for part in self.parts)]

    def parts_of(self, layer: int) -> list[Sublayer]:
        return [part for part in self.parts if part.layer == layer]


@dataclass(frozen=True)
class ComparedGuesses:
    """What the model would guess from one vector, beside what it would guess from another."""

    tokens: list[str]  # The likeliest first.
    probabilities: Float[np.ndarray, " token"]
    others: Float[np.ndarray, " token"]  # The same tokens' probabilities, from the other vector.
    other_best: str


def follow_tokens(model: Model, ids: Sequence[int], changes: Changes = UNCHANGED) -> Journey:
    """`ids` are the input's. In a translator, the tokens that are followed are the French."""
    result = model.run_layers(ids, changes=changes)
    parts = []
    for layer, block in enumerate(result.blocks):
        learned = model.layer_parts(layer)
        adds = not changes.in_layer(layer).attention_replaces
        entering = result.stages[layer]
        parts.append(_part("attention", layer, entering, block.attention, learned.attention, adds))
        if block.cross:
            parts.append(_part("cross", layer, parts[-1].after, block.cross, learned.cross))
        parts.append(_part("mlp", layer, parts[-1].after, block.mlp))
    return Journey(result.words, result.embedded - result.words, parts)


def _part(
    kind: Kind,
    layer: int,
    before: Stream,
    done: AttentionPass | MlpPass,
    learned: HeadMatrices | None = None,
    has_residual: bool = True,
) -> Sublayer:
    weights = shares = None
    if learned and isinstance(done, AttentionPass):
        weights = done.weights
        lengths = np.linalg.norm(vectors_brought(weights, done.seen.values, learned.w_o), axis=-1)
        shares = lengths / lengths.sum(axis=-1, keepdims=True)
    after = before + done.output if has_residual else done.output
    return Sublayer(
        kind, layer, before, done.input, done.output, after, has_residual, weights, shares
    )


def vectors_brought(
    weights: Float[np.ndarray, "head query key"],
    values: Float[np.ndarray, "head key d_head"],
    w_o: Float[np.ndarray, "d_model d_model"],
) -> Float[np.ndarray, "query key d_model"]:
    """What all the heads bring to each token from each token. Over keys, it sums to the output."""
    heads, _, d_head = values.shape
    written = values @ w_o.reshape(heads, d_head, -1)  # What each head would write for each key.
    return np.einsum("hqk,hkd->qkd", weights, written, optimize=True)


def compare_guesses(
    model: Model,
    vector: Vector,
    other: Vector,
    after: Sequence[int],
    *,
    including: int | None = None,
    count: int = 5,
) -> ComparedGuesses:
    """Read two vectors as the last layer's is read. The token `including` is always listed.

    `after` holds the tokens that the guesses go on from.
    """
    now = softmax(model.logits(vector))
    then = softmax(model.logits(other))
    best = top_k(now, count).tolist()
    if including is not None and including not in best:
        best[-1] = including
    return ComparedGuesses(
        tokens=[model.label(token, after) for token in best],
        probabilities=now[best],
        others=then[best],
        other_best=model.label(int(then.argmax()), after),
    )


def best_guesses(model: Model, trace: Trace, stream: Stream) -> list[tuple[str, float]]:
    """The likeliest token for each vector, and its probability."""
    log_p = log_softmax(model.logits(stream))
    return [
        model.guesses(row, 1, after=model.before_guess(trace, at))[0]
        for at, row in enumerate(log_p)
    ]
