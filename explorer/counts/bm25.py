"""BM25, the usual score of a search by keywords (Robertson and others, 1994).

Each word of the question adds to the score of a passage that holds it. A word adds more if few
passages hold it, and if the passage is short. Saying it again helps less each time. The rarity is
Lucene's, which is never negative. Words match only if they are spelt the same.
"""

from dataclasses import dataclass

import numpy as np

from explorer.shapes import Float
from explorer.sparse import Sparse

K1 = 1.2  # How soon a repeated word stops adding.
B = 0.75  # How much a passage's length counts against it.


@dataclass(frozen=True, eq=False)
class KeywordIndex:
    word_rows: dict[str, int]  # Of the words that some passage holds.
    gains: Sparse  # What each word adds to each passage's score: (vocab, passage).

    def scores(self, words: list[str]) -> Float[np.ndarray, " passage"]:
        """A word that the question repeats counts once."""
        asked = sorted({self.word_rows[word] for word in words if word in self.word_rows})
        return self.gains.take_rows(asked).column_sums().astype(np.float32)

    def gain(self, passage: int, word: str) -> float:
        return float(self.scores([word])[passage])


def index_keywords(counts: Sparse, vocabulary: list[str]) -> KeywordIndex:
    """`counts` says how often each passage holds each word."""
    passages = counts.shape[0]
    holders = counts.holders()
    rarity = np.log(1 + (passages - holders + 0.5) / (holders + 0.5))
    lengths = counts.row_sums()
    damping = K1 * (1 - B + B * lengths / lengths.mean())

    times = counts.values
    gains = rarity[counts.columns] * times * (K1 + 1) / (times + damping[counts.rows])
    rows = {vocabulary[word]: word for word in np.flatnonzero(holders).tolist()}
    return KeywordIndex(rows, counts.with_values(gains.astype(np.float32)).transposed())
