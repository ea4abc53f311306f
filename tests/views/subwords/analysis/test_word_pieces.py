import numpy as np
import pytest

import explorer
from explorer.views.subwords.analysis.word_pieces import (
    OWN_ROW,
    find_shared_pieces,
    split_into_pieces,
)


@pytest.fixture(scope="module")
def fasttext():
    return explorer.load_vectors("fasttext")


@pytest.mark.parametrize("word", ["elephant", "elephantish", "her"])
def test_the_shares_add_up_to_one_and_only_a_known_word_has_its_own_row(fasttext, word):
    names, shares = zip(*split_into_pieces(fasttext, word).shares, strict=True)
    assert sum(shares) == pytest.approx(1, abs=1e-4)
    assert list(shares) == sorted(shares, reverse=True)
    assert (OWN_ROW in names) == (word in fasttext.words)


def test_where_and_her_share_one_trigram(fasttext):
    result = find_shared_pieces(fasttext, "where", "her")
    assert (len(result.first), len(result.second), result.shared) == (14, 6, ["her"])
    a, b = fasttext["where"], fasttext["her"]
    assert result.cosine == pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b), abs=1e-5)


def test_a_word_with_no_known_piece_has_no_cosine(fasttext):
    assert find_shared_pieces(fasttext, "where", "北海道").cosine is None


def test_vectors_without_pieces_are_refused(skipgram):
    with pytest.raises(explorer.InputError, match="fastText"):
        split_into_pieces(skipgram, "her")
