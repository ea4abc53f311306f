import numpy as np
import pytest

import explorer
from explorer import bundled
from explorer.attention.positions import by_fraction, by_index, sinusoidal
from explorer.views.positions.analysis.position_vectors import add_positions, try_scheme

WORDS = np.ones((3, 4))  # Each has length 2.


def test_the_index_grows_and_the_fraction_depends_on_the_length():
    index = try_scheme(by_index, WORDS, before=2, after=4)
    assert (index.position, index.size, index.is_steady) == (4, 4, True)
    fraction = try_scheme(by_fraction, WORDS, before=2, after=4)
    assert fraction.vectors[:, 0].tolist() == [2 / 8, 3 / 8, 4 / 8]
    assert (fraction.in_longer_text[0], fraction.is_steady) == (4 / 17, False)


@pytest.mark.parametrize("before", [0, 7, 1000])
def test_the_waves_have_one_size_everywhere(before):
    trial = try_scheme(sinusoidal, WORDS, before=before)
    assert trial.size == pytest.approx(np.sqrt(2) / 2)
    assert trial.is_steady


def test_twins_start_alike_and_end_apart(gpt):
    result = add_positions(gpt, gpt.encode("I saw the cat and the dog"), first=1)
    assert result.twins == [2, 5]
    np.testing.assert_array_equal(result.words[2], result.words[5])
    assert not np.allclose(result.sums[2], result.sums[5])


def test_the_sums_are_what_enters_the_models_first_layer(gpt):
    result = add_positions(gpt, gpt.encode("The dog ran"), first=1)
    np.testing.assert_allclose(result.sums, gpt.trace("The dog ran").residual[0, 1:], atol=1e-5)


def test_a_model_with_no_plain_table_is_refused():
    with pytest.raises(explorer.InputError, match="tiny-gpt"):
        add_positions(bundled.model("translator"), [1], first=0)
