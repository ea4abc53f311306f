"""Position vectors beside a model's word vectors: three schemes compared, and the sum."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from explorer.attention import positions
from explorer.shapes import Float

if TYPE_CHECKING:
    from explorer.models.interface import Model

Rows = Float[np.ndarray, "position d_model"]
Scheme = Callable[[int, int], Rows]  # From a text's length and a width to a table of positions.


@dataclass(frozen=True)
class SchemeTrial:
    """One scheme on one sentence. All but `vectors` is about the sentence's last token."""

    vectors: Rows
    position: int
    size: float  # The position vector's length, over the word vector's.
    in_longer_text: Float[np.ndarray, " d_model"]  # Its vector, if the text were twice as long.

    @property
    def is_steady(self) -> bool:
        return np.array_equal(self.vectors[-1], self.in_longer_text)


@dataclass(frozen=True)
class PositionSum:
    words: Rows
    added: Rows
    first: int  # The position of the first row.
    twins: list[int]  # The rows of the commonest token.

    @property
    def sums(self) -> Rows:
        return self.words + self.added


def try_scheme(scheme: Scheme, words: Rows, *, before: int = 0, after: int = 0) -> SchemeTrial:
    """The sentence stands in a text, with `before` tokens before it and `after` after it."""
    count, d_model = words.shape
    last = before + count - 1
    length = last + 1 + after
    table = scheme(length, d_model)
    return SchemeTrial(
        vectors=table[before : last + 1],
        position=last,
        size=float(np.linalg.norm(table[last]) / np.linalg.norm(words[-1])),
        in_longer_text=scheme(2 * length, d_model)[last],
    )


def add_positions(model: "Model", ids: Sequence[int], *, first: int) -> PositionSum:
    """Each token's vector, and the sinusoid that is added to it if the tokens start at `first`."""
    words = model.word_vectors(ids)
    added = positions.sinusoidal(first + len(ids), words.shape[1])[first:]
    commonest, _ = Counter(ids).most_common(1)[0]
    twins = [row for row, token in enumerate(ids) if token == commonest]
    return PositionSum(words, added, first, twins)
