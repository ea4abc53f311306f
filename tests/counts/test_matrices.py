from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from explorer import bundled
from explorer.counts import matrices
from explorer.text.vocabulary import encode
from tests.test_sparse import sparse_of


def test_tf_idf_equals_scikit_learn_and_the_formula():
    corpus = bundled.sample("topics")
    text = encode(corpus.sentences)
    weights, idf = matrices.tf_idf(matrices.term_document(text, np.array(corpus.firsts)))
    edges = zip(corpus.firsts, [*corpus.firsts[1:], None], strict=True)
    documents = [[word for line in corpus.sentences[a:b] for word in line] for a, b in edges]
    theirs = TfidfVectorizer(analyzer=list, vocabulary=text.words).fit_transform(documents)
    np.testing.assert_allclose(weights.dense(), theirs.toarray(), atol=1e-12)
    assert (idf[text.words.index("the")], idf.max()) == pytest.approx((1, np.log(13 / 2) + 1))


@pytest.mark.parametrize("by_distance", [False, True])
def test_co_occurrence_equals_sliding_a_window_within_each_sentence(by_distance):
    sentences, slid = bundled.sample("topics").sentences[:9], Counter()
    text = encode(sentences)
    for words in sentences:
        for i, j in np.ndindex(len(words), len(words)):
            if 0 < abs(i - j) <= 3:
                slid[words[i], words[j]] += 1 / abs(i - j) if by_distance else 1
    counts = matrices.co_occurrence(
        [matrices.pairs_at(text, n, 20) for n in (1, 2, 3)], by_distance=by_distance
    )
    np.testing.assert_allclose(
        counts.dense(),
        [[slid[a, b] for b in text.words[:20]] for a in text.words[:20]],
        rtol=1e-6,
    )


def test_ppmi_by_hand():
    result = matrices.ppmi(sparse_of(np.array([[3.0, 1], [1, 3]])))
    np.testing.assert_allclose(result.dense(), np.log2(1.5) * np.eye(2), rtol=1e-6)
    assert result.filled == 2


def test_the_svd_equals_numpys_and_knows_its_own_error():
    dense = np.random.default_rng(0).random((12, 12))
    svd = matrices.truncated_svd(sparse_of(dense), 4)
    np.testing.assert_allclose(svd.sizes, np.linalg.svd(dense)[1][:4], rtol=1e-6)
    rebuilt = svd.left[:, :3] * svd.sizes[:3] @ svd.right[:3]
    assert svd.errors[2] == pytest.approx(np.linalg.norm(dense - rebuilt) / np.linalg.norm(dense))


def test_the_svd_of_a_text_equals_scikit_learns():
    text = encode(bundled.sample("topics").sentences)
    table = matrices.ppmi(matrices.co_occurrence([matrices.pairs_at(text, 1)], by_distance=False))
    svd = matrices.truncated_svd(table, 8)
    left, sizes, right = randomized_svd(table.dense(), 8, n_iter=3, random_state=0)
    np.testing.assert_allclose(svd.sizes, sizes, rtol=1e-4)
    np.testing.assert_allclose(svd.left, left, atol=1e-3)
    np.testing.assert_allclose(svd.right, right, atol=1e-3)
