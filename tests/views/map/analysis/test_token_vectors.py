import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.views.map.analysis.token_vectors import token_vectors


def test_a_word_and_a_piece_of_one_have_their_tokens_rows(gpt):
    vectors = token_vectors(gpt)
    np.testing.assert_array_equal(vectors["dog"], gpt.word_vectors(gpt.encode(" dog"))[0])
    np.testing.assert_array_equal(vectors["-ing"], gpt.word_vectors(gpt.encode("ing"))[0])
    assert all(word.removeprefix("-").isalpha() for word in vectors.words)


def test_a_model_with_no_single_table_is_refused():
    with pytest.raises(InputError, match="cannot be mapped"):
        token_vectors(bundled.model("bahdanau"))
