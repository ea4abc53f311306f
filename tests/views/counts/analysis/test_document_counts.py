import numpy as np
import pytest

from explorer import bundled
from explorer.analysis.counting import count_matrices
from explorer.views.counts.analysis.document_counts import (
    telling_terms,
    weigh_terms,
)
from tests.analysis.textbook import SAM


@pytest.fixture(scope="module")
def matrices():
    return count_matrices(bundled.sample("topics"))


def test_weights_by_hand():
    result = weigh_terms(count_matrices(SAM), words=[0, 2], documents=[0, 2])  # i, sam
    idf = np.log(4 / 3) + 1
    assert result.counts.tolist() == [[1, 1], [1, 0]]
    assert result.holders.tolist() == [3, 2]
    assert result.weights[1, 0] == pytest.approx(idf / np.sqrt(1 + 2 * idf**2))


def test_each_weight_is_its_count_times_idf_over_the_length(matrices):
    documents = [1, 4, 7]
    result = weigh_terms(matrices, telling_terms(matrices, documents), documents)
    assert result.words[:3] == ["the", "a", "flour"]
    np.testing.assert_allclose(result.weights, result.counts * result.idf[:, None] / result.lengths)
