import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.views.transformer.analysis.word_senses import compare_uses, find_use, sort_by_sense

SENTENCES = ["The kids play here.", "The dogs play outside.", "She wrote a famous play."]


@pytest.fixture(scope="module")
def bert():
    return bundled.model("tiny-bert")


def compare(model, senses):
    uses = [find_use(model, SENTENCES[at], "play", sense) for at, sense in enumerate(senses)]
    return uses, compare_uses(uses, [model.trace_ids(use.ids) for use in uses])


def test_a_use_points_at_the_words_own_tokens(bert):
    use = find_use(bert, "On display, we saw a famous Play in town today.", "play")
    assert "".join(bert.labels(use.ids[use.start : use.stop])) == " Play"
    assert use.excerpt == ("…display, we saw a famous ", "Play", " in town today.")
    assert find_use(bert, "It was on display.", "play") is None


def test_the_cosines_are_those_of_the_words_vectors_in_each_sentence(bert):
    uses, parting = compare(bert, senses=[0, 0, 1])
    sorting = sort_by_sense(uses, parting, stage=-1)
    traces = [bert.trace(sentence) for sentence in SENTENCES]
    a, b, c = (trace.residual[-1, trace.tokens.index(" play")] for trace in traces)
    a, b, c = (vector / np.linalg.norm(vector) for vector in (a, b, c))
    assert sorting.within == pytest.approx(a @ b, abs=1e-5)
    assert sorting.between == pytest.approx((a @ c + b @ c) / 2, abs=1e-5)
    assert parting.pair_cosines[-1] == pytest.approx(a @ c, abs=1e-5)
    assert (sorting.others, sorting.on_their_side) == (1, b @ a > b @ c)


def test_the_pairs_gap_is_its_true_distance_and_another_use_lies_toward_the_nearer(bert):
    _, parting = compare(bert, senses=[0, 0, 1])
    first, other, second = parting.heights.T
    np.testing.assert_allclose(np.square(first - second), 2 - 2 * parting.pair_cosines, atol=1e-4)
    np.testing.assert_allclose(first, -second, atol=1e-4)
    assert list(other > 0) == list(parting.cosines[:, 1, 0] > parting.cosines[:, 1, 2])


def test_one_word_in_one_place_is_one_point_at_the_input(bert):
    uses, parting = compare(bert, senses=[0, 1])
    assert not parting.heights[0].any()
    assert parting.heights[1:].all()
    assert sort_by_sense(uses, parting, stage=-1) is None


def test_without_senses_the_pair_is_the_two_uses_that_end_least_alike(bert):
    uses, parting = compare(bert, senses=[0, 0, 0])
    assert parting.pair_cosines[-1] == parting.cosines[-1].min()
    assert sort_by_sense(uses, parting, stage=-1) is None


def test_a_translator_is_refused_since_its_stream_is_not_of_the_sentence():
    with pytest.raises(InputError, match="its French"):
        find_use(bundled.model("translator"), SENTENCES[0], "play")
