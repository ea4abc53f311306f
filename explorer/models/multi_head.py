"""Multi-head attention: several small attentions side by side, joined and projected."""

from dataclasses import dataclass

from explorer.attention.dot_product import attend
from explorer.attention.masks import Mask
from explorer.attention.rotary import rotate
from explorer.models.changes import HeadEdit
from explorer.models.config import TransformerConfig
from explorer.models.weights import Weights, linear_blueprint
from explorer.operations import Array, fused_attention, library_of, like, linear
from explorer.shapes import Float

Stream = Float[Array, "*batch position d_model"]
ByHead = Float[Array, "*batch head position d_head"]


@dataclass(frozen=True)
class KeyValues:
    """What later tokens need to know of earlier ones."""

    keys: ByHead
    values: ByHead

    def __len__(self) -> int:
        return self.keys.shape[-2]

    def __add__(self, later: "KeyValues") -> "KeyValues":
        xp = library_of(self.keys)
        keys = xp.concat([self.keys, later.keys], axis=-2)
        values = xp.concat([self.values, later.values], axis=-2)
        return KeyValues(keys, values)

    def __getitem__(self, positions: slice) -> "KeyValues":
        return KeyValues(self.keys[..., positions, :], self.values[..., positions, :])


@dataclass(frozen=True)
class AttentionPass:
    input: Stream
    queries: ByHead
    seen: KeyValues
    weights: Float[Array, "*batch head query key"]  # None from the fused kernel, which keeps none.
    fetched: ByHead  # Each head's weighted sum of values.
    output: Stream


def multi_head_attention(
    weights: Weights,
    config: TransformerConfig,
    x: Stream,
    mask: Mask | None = None,
    *,
    carried: KeyValues | None = None,
    source: Stream | None = None,
    edit_heads: HeadEdit | None = None,
    fused: bool = False,
) -> AttentionPass:
    """Let `x` attend to the `carried` tokens before it and to itself, or else to a `source`.

    `fused` gives the same output without keeping the attention weights, for training.
    """
    answering = x if source is None else source
    queries = split_heads(linear(weights.to_queries, x), config.heads)
    keys = split_heads(linear(weights.to_keys, answering), config.heads)
    values = split_heads(linear(weights.to_values, answering), config.heads)

    if config.positions == "rotary" and source is None:
        first_position = len(carried) if carried else 0
        queries = rotate(queries, first_position)
        keys = rotate(keys, first_position)
    seen = carried + KeyValues(keys, values) if carried else KeyValues(keys, values)

    if fused:
        attention, fetched = None, fused_attention(queries, seen.keys, seen.values, mask)
    else:
        steps = attend(queries, seen.keys, seen.values, None if mask is None else like(x, mask))
        attention, fetched = steps.weights, steps.output

    if edit_heads:
        fetched = edit_heads(fetched)
    output = linear(weights.to_output, join_heads(fetched))
    return AttentionPass(x, queries, seen, attention, fetched, output)


def split_heads(x: Stream, heads: int) -> ByHead:
    """Give each head its own stretch of every vector."""
    xp = library_of(x)
    stretches = xp.reshape(x, (*x.shape[:-1], heads, -1))
    return xp.moveaxis(stretches, -2, -3)


def join_heads(x: ByHead) -> Stream:
    xp = library_of(x)
    stretches = xp.moveaxis(x, -3, -2)
    return xp.reshape(stretches, (*stretches.shape[:-2], -1))


def attention_blueprint(d_model: int) -> Weights:
    matrix = linear_blueprint(d_model, d_model, bias=False)
    return Weights(to_queries=matrix, to_keys=matrix, to_values=matrix, to_output=matrix)
