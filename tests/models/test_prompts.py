"""A space after a prompt belongs to the next word."""

import numpy as np
import pytest

import explorer
from explorer.lessons.answers import next_token

STORY = "Tom saw little Lily. He waved to little"


@pytest.mark.parametrize("spaces", [" ", "   "])
@pytest.mark.parametrize(
    ("target", "against"), [(" time", " day"), ("time", "day"), (" time", None)]
)
def test_a_space_after_the_prompt_does_not_change_what_is_explained(gpt, spaces, target, against):
    expected = explorer.explain(gpt, "Once upon a", " time", against and " day")
    found = explorer.explain(gpt, f"Once upon a{spaces}", target, against)
    assert found.difference == pytest.approx(expected.difference, abs=1e-4)
    np.testing.assert_allclose(found.effects, expected.effects, atol=1e-4)


@pytest.mark.parametrize(("first", "second"), [(" ", " "), (" ", ""), ("", " ")])
def test_a_space_after_either_text_does_not_change_what_is_patched(gpt, first, second):
    changed = STORY.replace("Lily", "Sue")
    expected = explorer.patch(gpt, STORY, changed, " Lily", " Sue")
    found = explorer.patch(gpt, STORY + first, changed + second, " Lily", " Sue")
    np.testing.assert_allclose(found.heads, expected.heads, atol=1e-4)


@pytest.mark.parametrize("name", ["tiny-gpt", "sliding-window", "ngram"])
def test_a_prompt_and_its_continuation_make_one_text_with_or_without_the_space(name):
    model = explorer.load_model(name)
    plain, spaced = (text + model.generate(text, 8) for text in ("Once upon a", "Once upon a "))
    assert spaced == plain


def test_the_space_stays_for_a_model_to_which_it_is_a_token_of_its_own(hub_folder):
    model = explorer.load_model(f"hf:{hub_folder('chat')}")
    log_p = model.log_probabilities(model.trace("2 + 2 = "), -1)
    (four,), (five,) = model.encode("4"), model.encode("5")
    found = explorer.explain(model, "2 + 2 = ", "4", against="5")
    assert found.difference == pytest.approx(float(log_p[four] - log_p[five]), abs=1e-3)


def test_a_lessons_next_word_is_the_same_after_a_space():
    assert next_token("tiny-gpt", "Once upon a ") == next_token("tiny-gpt", "Once upon a")
