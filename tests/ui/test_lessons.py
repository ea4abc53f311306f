"""The lessons that come with the app."""

import pytest

from explorer.lessons import answers, catalogue
from explorer.lessons.checking import check_lesson
from explorer.lessons.format import ANSWERS

FULL_LESSONS = ["embeddings", "attention", "long-context"]
RIGHT_ANSWERS = {
    "tour": ["Lily"],
    "embeddings": ["warm", "tokyo", "5", "monday", "guitarist"],
    "attention": ["was", "0%", "is", "Lily"],
    "long-context": ["65,536", "262,144", "8", "Block-recurrent"],
}


@pytest.mark.parametrize("name", ["tour", *FULL_LESSONS])
def test_every_step_opens_its_page_and_a_question_hides_it_first(visit, name):
    steps, session = catalogue.lessons()[name].steps, visit("")
    session.app.button(key=f"start-{name}").click()
    session.run()
    for number, step in enumerate(steps, start=1):
        assert step.parameters.items() | {("stop", str(number))} <= session.address.items()
        if step.ask:
            assert (session.has_figure, step.ask in session.text) == (False, True)
            if not step.choices:
                session.app.text_input(key="guess").set_value("<i>no idea")
            assert ("<i>no idea" in session.press("Reveal").text) != bool(step.choices)
            assert answers.answer(step).sentence.markup in session.markup
        assert session.has_figure != bool(step.recap)
        assert all(words in session.text for words in [step.say, *step.recap])
        assert 'class="message problem"' not in session.markup
        session.press("Next" if number < len(steps) else "Finish")
    assert "lesson" not in session.address


@pytest.mark.parametrize(("name", "expected"), RIGHT_ANSWERS.items())
def test_the_answers_are_what_the_words_assume_and_no_step_needs_a_warning(name, expected):
    lesson = catalogue.lessons()[name]
    assert [answers.answer(step).best.strip() for step in lesson.steps if step.ask] == expected
    assert check_lesson(lesson, name) == []
    assert {*answers.WORKERS, "cell"} == set(ANSWERS)


@pytest.mark.parametrize("name", FULL_LESSONS)
def test_a_lesson_begins_with_a_question_and_ends_with_a_recap_and_three_marked_ones(name):
    first, *_, recap, one, two, three = catalogue.lessons()[name].steps
    assert recap.recap
    assert all(step.choices for step in (first, one, two, three))


def test_the_models_mark_each_choice_and_only_the_first_try_counts(visit):
    session = visit("self-attention", lesson="attention", stop="15")
    assert "✗ Not 99%. with gets 0%." in session.press("`99%`").text
    session.press("Next").press("Previous")
    assert "✓ 0% is right." in session.press("`0%`").text
    session.press("Next").press("`is`").press("Next")
    assert "That makes 2 of 3 at the first try." in session.press("`Lily`").text


def test_the_tour_is_the_home_pages_first_offer(visit):
    offers = [button.label for button in visit("").app.button if button.proto.type == "primary"]
    assert offers == ["Take the five-minute tour"]
