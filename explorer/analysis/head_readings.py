"""A trace's weights as a visitor has asked to see them: heads combined, and tokens regrouped."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from explorer.attention import masks, readings
from explorer.attention.masks import Mask
from explorer.attention.readings import Groups, Weights
from explorer.attention.trace import AttentionMap


@dataclass(frozen=True)
class HeadReading:
    weights: Weights  # Where heads are combined, each layer has one.
    ungrouped: Weights  # The same, before any token was merged or hidden.
    mask: Mask
    queries: list[str]
    keys: list[str]  # The same list, in self-attention.
    combine: str  # What was done with the heads: "heads" (nothing), "mean" or "rollout".
    query_groups: Groups  # The tokens that each row stands for.
    key_groups: Groups
    is_regrouped: bool

    @property
    def is_self_attention(self) -> bool:
        return self.keys is self.queries

    @property
    def has_first_token(self) -> bool:
        return self.key_groups[0][0] == 0

    def place_of(self, head: tuple[int, int]) -> tuple[int, int]:
        """Where in `weights` one of the model's heads has gone."""
        return head if self.combine == "heads" else (head[0], 0)

    def row_of(self, token: int) -> int:
        """The row that stands for one of the model's tokens, or the next if that is hidden."""
        earlier = sum(group[-1] < token for group in self.query_groups)
        return min(earlier, len(self.query_groups) - 1)


@dataclass(frozen=True)
class WeightOrigin:
    """How the largest weight in one row of a reading came from the model's own weights."""

    column: int
    drawn: float  # `given` / `shown`
    given: float  # From all of the row's tokens, to the column's.
    shown: float  # From all of the row's tokens, to every key that is not hidden.
    # The two tokens of the row and the column with most weight between them.
    query: int
    key: int
    combined: float  # That weight, with the heads combined.
    in_each_head: list[float]


@dataclass(frozen=True)
class RolloutStep:
    """One layer's rollout of a query on a key is the mean of these two."""

    held: float  # How much of the key the query held before this layer.
    taken: float  # How much of it is held by the tokens that the query looks at.


def read_heads(
    attention: AttentionMap,
    specials: set[str],
    *,
    combine: str = "heads",
    merge: bool = False,
    hide: bool = False,
) -> HeadReading:
    """Rollout needs a text that attends to itself. Across two texts, the mean stands in."""
    queries, keys = attention.query_tokens, attention.key_tokens
    is_self_attention = queries is keys
    if combine == "rollout" and not is_self_attention:
        combine = "mean"
    ungrouped = combine_heads(attention.weights, combine)
    weights = ungrouped
    mask = attention.mask

    rows = readings.group_tokens(queries, specials, merge=merge, hide=hide)
    columns = readings.group_tokens(keys, specials, merge=merge, hide=hide)
    is_regrouped = merge or hide
    if is_regrouped:
        weights = readings.regroup(weights, rows, columns)
        visible = readings.regroup(np.isfinite(mask)[None, None], rows, columns)[0, 0] > 0
        mask = masks.allow(visible)
        queries = readings.group_labels(queries, rows)
        keys = queries if is_self_attention else readings.group_labels(keys, columns)
    return HeadReading(
        weights, ungrouped, mask, queries, keys, combine, rows, columns, is_regrouped
    )


def combine_heads(weights: Weights, combine: str) -> Weights:
    if combine == "rollout":
        return readings.rollout(weights)
    if combine == "mean":
        return readings.mean_of_heads(weights)
    return weights


def find_origin(
    attention: AttentionMap, reading: HeadReading, head: tuple[int, int], row: int
) -> WeightOrigin:
    layer, _ = place = reading.place_of(head)
    column = int(reading.weights[place][row].argmax())
    queries = reading.query_groups[row]
    keys = reading.key_groups[column]
    every_key = [key for group in reading.key_groups for key in group]
    weights = reading.ungrouped[place]
    query, key = max(product(queries, keys), key=lambda pair: weights[pair])
    return WeightOrigin(
        column=column,
        drawn=float(reading.weights[place][row, column]),
        given=float(weights[np.ix_(queries, keys)].sum()),
        shown=float(weights[np.ix_(queries, every_key)].sum()),
        query=query,
        key=key,
        combined=float(weights[query, key]),
        in_each_head=attention.weights[layer, :, query, key].tolist(),
    )


def rollout_step(
    attention: AttentionMap, rolled: Weights, *, layer: int, query: int, key: int
) -> RolloutStep:
    """`rolled` is the rollout of `attention`. Before the first layer, a token holds only itself."""
    before = rolled[layer - 1, 0] if layer else np.eye(len(attention.key_tokens))
    looks = attention.weights[layer, :, query].mean(axis=0)
    return RolloutStep(held=float(before[query, key]), taken=float(looks @ before[:, key]))


def most_telling_query(attention: AttentionMap, head: tuple[int, int]) -> int:
    """The row with the largest weight, leaving aside the first key and the first two rows."""
    largest = attention.weights[head][2:, 1:].max(axis=1, initial=0)
    return int(largest.argmax()) + 2 if largest.size else 1
