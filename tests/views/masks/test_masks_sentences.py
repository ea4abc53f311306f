"""Each sentence of the masks page, against the condition that it states."""

import re

import numpy as np
import pytest

from explorer.views.masks.controls import MASKS
from tests.views.harness import says, view, words_of

VOCABULARY = "the a little dog cat ran saw to park Lily Tom and was happy extraordinarily , ."
WORDS = VOCABULARY.split()


def random_settings(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield {
            "text": " ".join(rng.choice(WORDS, rng.integers(1, 8))),
            "mask": str(rng.choice(list(MASKS))),
            "size": int(rng.integers(1, 9)),
            "layer": int(rng.integers(4)),
        }


def losses_in(figure):
    return [loss for _, loss in figure.tables[0][1:]]


def test_a_loss_that_falls_is_not_said_to_suffer():
    said = words_of(view("masks", mask="bidirectional", view="loss"))
    assert says(said, "1.88", "0.34", "no fair", "10")
    assert "suffer" not in said


def test_the_verdict_on_a_mask_follows_the_loss():
    verdicts = set()
    for settings in random_settings(24):
        figure = view("masks", view="loss", **settings)
        causal = view("masks", view="loss", text=settings["text"])
        now, usual = (round(np.mean(losses_in(each)), 2) for each in (figure, causal))
        said = words_of(figure)
        assert ("suffer" in said, "falls" in said) == (now > usual, now < usual), settings
        verdicts.add(np.sign(now - usual))

        count = len(losses_in(figure))
        sees_next = np.diagonal(view("masks", **settings).panels[0].mask, 1)[:count] == 0
        assert ("own answer" in said) == sees_next.any(), settings
        assert ("every one is a fair test" in said) != sees_next.any(), settings
    assert verdicts == {-1, 0, 1}


def test_one_prediction_and_a_tiny_chance_are_written_for_people():
    one = view("masks", view="loss", text="The", mask="bidirectional").notice
    assert says(one, "1 prediction", "1 can see")
    unlikely = view("masks", view="loss", text="Once upon a >", token=4)
    assert r"\times 10^{-" in unlikely.maths[-1].source


def test_a_long_replacement_is_read_whole_and_leaves_the_full_stop():
    figure = view("masks", view="edit", **{"with": "extraordinarily"})
    assert figure.panels[0].labels[-3:] == ["·to", "·extraordinarily", "."]
    assert re.search(r"reads ·extraordinarily as [3-9] tokens", words_of(figure))
    assert says(figure.notice, "9 of", "9 tokens", "causal", "0")


@pytest.mark.parametrize("word", ["house", "extraordinarily", "北海道"])
def test_the_rows_said_to_change_are_those_that_are_drawn_so(word):
    for settings in random_settings(10):
        figure = view("masks", view="edit", **settings, **{"with": word})
        position = int(figure.settings["edit"])
        drawn = [np.count_nonzero(each.values[:position]) for each in figure.panels]
        unmasked, masked = re.findall(r"into (\d+)", figure.notice)
        assert [int(masked), int(unmasked)] == drawn, settings
        if settings["mask"] in ("causal", "bidirectional", "window"):
            assert masked == "0", settings


def test_a_token_replaced_by_itself_is_said_to_be_no_edit():
    assert "there already" in view("masks", view="edit", **{"with": "play"}).notice
