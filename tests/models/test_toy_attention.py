import numpy as np
import pytest

from explorer import bundled
from explorer.errors import InputError
from explorer.models.changes import Changes
from explorer.text import agreement
from explorer.training.toy_attention import score


@pytest.fixture(scope="module")
def toy():
    return bundled.model("toy-attention")


def test_the_toy_gets_every_verb_right_and_each_head_has_one_job(toy):
    scores = score(toy.weights)
    assert scores == pytest.approx(bundled.card("toy-attention").scores, abs=1e-3)
    assert scores["verb_accuracy"] == 1
    assert min(scores["head_0_on_subject"], scores["head_1_on_time"]) > 0.9


@pytest.mark.parametrize(("head", "place"), [(0, agreement.SUBJECT), (1, agreement.TIME)])
def test_without_a_head_the_toy_is_deaf_to_that_heads_word(toy, head, place):
    words = ["yesterday", "the", "girl", "with", "dogs"]
    changed = [agreement.twin(word) if at == place else word for at, word in enumerate(words)]

    def difference(changes):
        rows = (toy.trace_ids(toy.encode(" ".join(w)), changes=changes) for w in (words, changed))
        return np.abs(np.subtract(*(trace.residual[-1, -1] for trace in rows))).max()

    assert difference(Changes(heads_off={(0, head)})) < 0.02 * difference(Changes())


def test_a_word_outside_the_toys_language_is_refused(toy):
    with pytest.raises(InputError, match="knows only these words"):
        toy.encode("the zebra")
