import math
import random
import sqlite3

import numpy as np
import pytest

from explorer.counts.bm25 import index_keywords
from tests.test_sparse import sparse_of

WORDS = [f"w{number}" for number in range(40)]


def index_of(passages, vocabulary):
    counts = np.array([[each.count(word) for word in vocabulary] for each in passages])
    return index_keywords(sparse_of(counts.astype(np.float32)), vocabulary)


def test_a_worked_example():
    """One passage of two holds "a", twice. It has 3 words, and the mean length is 2."""
    index = index_of([["a", "a", "b"], ["b"]], ["a", "b", "unused"])
    expected = math.log(2) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2))
    assert index.scores(["a", "a", "other"]) == pytest.approx([expected, 0])
    assert list(index.word_rows) == ["a", "b"]


@pytest.mark.parametrize("seed", range(3))
def test_scores_are_sqlites_but_for_the_one_that_lucene_adds_to_the_rarity(seed):
    chance = random.Random(seed)
    passages = [chance.choices(WORDS, k=chance.randint(1, 15)) for _ in range(60)]
    index = index_of(passages, WORDS)
    database = sqlite3.connect(":memory:")
    database.execute("create virtual table t using fts5(text)")
    database.executemany("insert into t values (?)", [(" ".join(each),) for each in passages])
    expected = np.zeros(60)
    for word in WORDS[:4]:
        rows = database.execute("select rowid, bm25(t) from t where t match ?", [word]).fetchall()
        odds = (60 - len(rows) + 0.5) / (len(rows) + 0.5)
        for row, score in rows:
            expected[row - 1] -= score * math.log(1 + odds) / math.log(odds)
    database.close()
    assert index.scores(WORDS[:4]) == pytest.approx(expected, rel=1e-5)
