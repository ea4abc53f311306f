import numpy as np
import pytest

from explorer.analysis.counting import count_matrices
from explorer.views.counts.analysis.co_occurrence import (
    company_of,
    count_within,
    slide_window,
    telling_company,
)
from tests.analysis.textbook import SAM, corpus_of, random_text


@pytest.mark.parametrize("by_distance", [False, True])
@pytest.mark.parametrize("radius", [1, 3, 6])
def test_the_sliding_window_ends_on_the_sparse_counts(radius, by_distance):
    corpus = corpus_of(random_text(radius, sentences=6))
    slid = slide_window(corpus.sentences, radius, by_distance=by_distance)
    whole = count_within(count_matrices(corpus), radius, by_distance=by_distance)
    np.testing.assert_allclose(slid.steps[-1].counts, whole.counts.dense(), rtol=1e-6)


def test_a_window_stops_at_the_end_of_its_sentence():
    steps = slide_window(SAM.sentences, radius=2, by_distance=False).steps
    assert (steps[2].around, steps[3].around) == ([0, 1], [4, 5])
    assert steps[0].counts.sum() == 2


def test_company_by_hand():
    matrices = count_matrices(SAM)
    whole = count_within(matrices, radius=1, by_distance=False)
    result = company_of(whole, matrices.matrix_words, rows=[0, 1])  # i, am
    assert result.counts.tolist() == [[0, 2], [2, 0]]
    assert result.shares[0, 1] == 2 / 4
    assert result.by_chance[0, 1] == pytest.approx(4 * 3 / 22)
    assert result.ppmi[0, 1] == pytest.approx(np.log2(2 / (4 * 3 / 22)))


def test_telling_company_opens_with_the_commonest_words_and_the_chosen_one():
    matrices = count_matrices(SAM)
    rows = telling_company(matrices, "eggs")
    assert [matrices.matrix_words[row] for row in rows[:3]] == ["i", "am", "eggs"]
    assert len(set(rows)) == len(rows)
