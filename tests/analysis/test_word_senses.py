import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.analysis.word_senses import compare_uses, find_use, static_neighbourhood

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
    assert use.excerpt == "saw a famous PLAY in town"
    assert find_use(bert, "It was on display.", "play") is None


def test_the_cosines_are_those_of_the_words_vectors_in_each_sentence(bert):
    _, stages = compare(bert, senses=[0, 0, 1])
    traces = [bert.trace(sentence) for sentence in SENTENCES]
    a, b, c = (trace.residual[-1, trace.tokens.index(" play")] for trace in traces)
    a, b, c = (vector / np.linalg.norm(vector) for vector in (a, b, c))
    assert stages[-1].within_senses == pytest.approx(a @ b, abs=1e-5)
    assert stages[-1].between_senses == pytest.approx((a @ c + b @ c) / 2, abs=1e-5)
    assert stages[-1].overall == pytest.approx((a @ b + a @ c + b @ c) / 3, abs=1e-5)


def test_turning_the_layouts_keeps_the_true_distances_of_three_uses(bert):
    _, stages = compare(bert, senses=[0, 0, 0])
    for stage in stages:
        squares = np.square(stage.layout[:, None] - stage.layout).sum(axis=-1)
        np.testing.assert_allclose(squares, 2 - 2 * stage.cosines, atol=1e-4)
        assert stage.between_senses is None


def test_only_a_known_word_has_a_static_neighbourhood(skipgram):
    assert static_neighbourhood(skipgram, "play").words[:2] == [
        "play",
        skipgram.neighbours("play")[0][0],
    ]
    assert static_neighbourhood(skipgram, "qwertyuiop") is None


def test_a_translator_is_refused_since_its_stream_is_not_of_the_sentence():
    with pytest.raises(InputError, match="its French"):
        find_use(bundled.model("translator"), SENTENCES[0], "play")
