"""A trace's weights as a visitor has asked to see them: heads combined, and tokens regrouped."""

from dataclasses import dataclass

import numpy as np

from explorer.attention import masks, readings
from explorer.attention.masks import Mask
from explorer.attention.readings import Groups, Weights
from explorer.attention.trace import AttentionMap


@dataclass(frozen=True)
class Reading:
    weights: Weights  # Where heads are combined, each layer has one.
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


def read_heads(
    attention: AttentionMap,
    specials: set[str],
    *,
    combine: str = "heads",
    merge: bool = False,
    hide: bool = False,
) -> Reading:
    """Rollout needs a text that attends to itself. Across two texts, the mean stands in."""
    queries, keys = attention.query_tokens, attention.key_tokens
    is_self_attention = queries is keys
    if combine == "rollout" and not is_self_attention:
        combine = "mean"
    weights = combine_heads(attention.weights, combine)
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
    return Reading(weights, mask, queries, keys, combine, rows, columns, is_regrouped)


def combine_heads(weights: Weights, combine: str) -> Weights:
    if combine == "rollout":
        return readings.rollout(weights)
    if combine == "mean":
        return readings.mean_of_heads(weights)
    return weights


def most_telling_query(attention: AttentionMap, head: tuple[int, int]) -> int:
    """The row with the largest weight, leaving aside the first key and the first two rows."""
    largest = attention.weights[head][2:, 1:].max(axis=1, initial=0)
    return int(largest.argmax()) + 2 if largest.size else 1
