import numpy as np
import pytest

from explorer import InputError
from explorer.lessons.answers import recalled
from tests.views.harness import claim, view

PAGE = "long-context"


@claim(PAGE, "Ask soon")
def test_all_four_models_answer_within_the_windows_reach(figure):
    chances = figure.panels[2].values
    assert len(chances) == 4
    assert chances.min() > 0.9


@claim(PAGE, "Ask much later")
def test_only_the_state_holds_a_distant_fact(figure):
    assert (figure.panels[2].values > 0.5).tolist() == [False, False, False, True]


@claim(PAGE, "Freeze the state")
def test_freezing_the_state_harms_only_what_comes_after(figure):
    (harm,) = figure.panels[0].values
    assert np.abs(harm[:2]).max() < 1e-4 < 0.005 < harm[2:].mean()


@pytest.mark.parametrize(
    ("distance", "models"), [(60, "Memorizing, Block-recurrent"), (220, "Block-recurrent")]
)
def test_a_lessons_answer_names_the_models_that_the_page_shows_to_be_sure(distance, models):
    bars = view(PAGE, view="recall", distance=distance).panels[2]
    assert ", ".join(np.array(bars.labels)[bars.values > 0.5]) == models
    assert recalled(distance).text == f"The models that recall it: {models}."


@pytest.mark.parametrize("distance", [5, 241])
def test_a_lesson_cannot_ask_from_a_distance_that_the_page_lacks(distance):
    with pytest.raises(InputError, match="from 6 to 240"):
        recalled(distance)


def test_tampering_needs_a_second_block():
    with pytest.raises(InputError, match="after the first 64 tokens"):
        view(PAGE, view="tamper", sentences=1)
