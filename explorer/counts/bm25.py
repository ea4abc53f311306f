"""BM25, the usual score of a search by keywords (Robertson and others, 1994).

Each word of the question adds to the score of a passage that holds it. A word adds more if few
passages hold it, and if the passage is short. Saying it again helps less each time. The rarity is
Lucene's, which is never negative. Words match only if they are spelt the same.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from jaxtyping import Float

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

K1 = 1.2  # How soon a repeated word stops adding.
B = 0.75  # How much a passage's length counts against it.


@dataclass(frozen=True, eq=False)
class KeywordIndex:
    columns: dict[str, int]  # Of the words that some passage holds.
    gains: "csc_array"  # What each word adds to each passage's score: (passage, vocab).

    def scores(self, words: list[str]) -> Float[np.ndarray, " passage"]:
        """A word that the question repeats counts once."""
        asked = sorted({self.columns[word] for word in words if word in self.columns})
        return self.gains[:, asked] @ np.ones(len(asked), dtype=np.float32)

    def gain(self, passage: int, word: str) -> float:
        return float(self.gains[passage, self.columns[word]]) if word in self.columns else 0.0


def index_keywords(counts: "csr_array", vocabulary: list[str]) -> KeywordIndex:
    """`counts` says how often each passage holds each word."""
    passages = counts.shape[0]
    holders = np.bincount(counts.indices, minlength=len(vocabulary))
    rarity = np.log(1 + (passages - holders + 0.5) / (holders + 0.5))
    lengths = counts.sum(axis=1)
    damping = K1 * (1 - B + B * lengths / lengths.mean())

    gains = counts.tocoo(copy=True)
    times = gains.data
    gains.data = rarity[gains.col] * times * (K1 + 1) / (times + damping[gains.row])
    columns = {vocabulary[column]: column for column in np.flatnonzero(holders).tolist()}
    return KeywordIndex(columns, gains.astype(np.float32).tocsc())
