"""Other ways to give positions: RoPE and ALiBi on toy scores, and a table that was learned."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from explorer.attention import positions
from explorer.attention.rotary import rotate
from explorer.errors import InputError
from explorer.shapes import Float, Int

if TYPE_CHECKING:
    from explorer.models.interface import Model


@dataclass(frozen=True)
class RotaryToy:
    turned: Float[np.ndarray, "position d_head"]
    scores: Float[np.ndarray, "query key"]


@dataclass(frozen=True)
class AlibiHead:
    slope: float
    bias: Float[np.ndarray, "query key"]  # NaN where the key comes after the query.
    weights: Float[np.ndarray, "query key"]  # If all scores were equal.


@dataclass(frozen=True)
class LearnedTable:
    length: int  # Of the whole table. The rest is about its first rows.
    columns: Int[np.ndarray, " column"]  # Those that vary most.
    values: Float[np.ndarray, "position column"]
    cosines: Float[np.ndarray, "position position"]


def rotate_ones(length: int, d_head: int) -> RotaryToy:
    """The same vector at every position, as query and as key, so only positions tell them apart."""
    turned = rotate(np.ones((length, d_head), dtype=np.float32))
    return RotaryToy(turned, turned @ turned.T)


def alibi_head(length: int, heads: int, head: int) -> AlibiHead:
    bias = positions.alibi(length, heads)[head]
    bias[np.triu_indices(length, 1)] = np.nan
    weights = np.exp(bias) / np.nansum(np.exp(bias), axis=1, keepdims=True)
    return AlibiHead(float(-bias[1, 0]), bias, weights)


def read_learned_table(model: "Model", rows: int, columns: int) -> LearnedTable:
    table = model.learned_positions()
    if table is None:
        raise InputError("This model has no table of learned positions.")
    spread = table[1:rows].std(axis=0)  # In GPT-2, position 0 is far larger than all the others.
    widest = np.argsort(-spread)[:columns]
    cosines = positions.similarity(table[:rows])
    return LearnedTable(len(table), widest, table[:rows, widest], cosines)


def cosine_at(cosines: Float[np.ndarray, "position position"], distance: int) -> float:
    """The mean over all pairs of positions that are this far apart."""
    return float(np.diagonal(cosines, distance).mean())


def spread_at_one_distance(cosines: Float[np.ndarray, "position position"]) -> float:
    """The most that two pairs of positions differ, if they are equally far apart."""
    return max(float(np.ptp(np.diagonal(cosines, distance))) for distance in range(len(cosines)))
