"""The bar that leads through a lesson, above whichever page its step opens."""

from typing import Literal

import streamlit as st

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html, Sentence
from explorer.lessons import answers, catalogue
from explorer.lessons.format import Lesson, Step
from explorer.ui.drawing import controls, words
from explorer.ui.session import address, navigation
from explorer.views import spec
from explorer.views.params import EVERYWHERE

# While a question is open, it stands in for the page.
State = Literal["none", "saying", "asking"]


def go(name: str, lesson: Lesson, number: int) -> None:
    """Open a step, counted from 1."""
    step = lesson.steps[number - 1]
    path = step.page if step.page in spec.paths() else address.open_path()
    address.current().change({"lesson": name, "stop": str(number)})
    st.session_state["revealed"] = None
    own = {name: text for name, text in step.parameters.items() if name not in EVERYWHERE}
    address.of_page(path).replace(own)
    if path == address.open_path():
        st.rerun()
    navigation.go(path)


def leave() -> None:
    address.current().change({"lesson": None, "stop": None})


def draw() -> State:
    values = address.current().values
    if "lesson" not in values:
        return "none"
    name = catalogue.find(values["lesson"])
    if name is None:
        unknown = safe.fill("There is no lesson called {}.", safe.word(values["lesson"]))
        words.message(unknown + Html(" The home page lists them."), is_problem=True)
        leave()
        return "none"
    lesson = catalogue.lessons()[name]
    numbers = [str(number) for number in range(1, len(lesson.steps) + 1)]
    if values.get("stop") not in numbers:
        go(name, lesson, 1)
    number = int(values["stop"])
    step = lesson.steps[number - 1]

    if step.page in spec.paths() and step.page != address.open_path():
        _draw_pause(name, lesson, number)
        return "saying"
    asking = bool(step.ask) and st.session_state.get("revealed") != (name, number)
    _draw_bar(name, lesson, number, "Predict, then reveal." if asking else _words_of(step), asking)
    if step.page not in spec.paths():
        missing = f"This step opens “/{step.page}”, and there is no such page."
        words.message(missing, is_problem=True)
    if asking:
        _ask(step.ask, place=(name, number))
    return "asking" if asking else "saying"


def _words_of(step: Step) -> Html:
    if not step.ask:
        return safe.as_html(step.say)
    try:
        answer = answers.answer(step)
    except InputError as error:
        answer = safe.as_html(str(error))
    guess = st.session_state.get("guessed")
    said = safe.fill("You said {}.", safe.word(guess)) if guess else ""
    return safe.sentences(said, safe.fill("<b>{}</b>", answer), step.say)


def _write_step(lesson: Lesson, number: int, sentence: Sentence) -> None:
    heading = f"{lesson.title}, step {number} of {len(lesson.steps)}"
    words.write(safe.fill('<p class="guide"><small>{}</small>{}</p>', heading, sentence))


def _draw_bar(name: str, lesson: Lesson, number: int, sentence: Sentence, asking: bool) -> None:
    is_last = number == len(lesson.steps)
    with st.container(key="guide", horizontal=True, vertical_alignment="center"):
        _write_step(lesson, number, sentence)
        with st.container(horizontal=True, width="content", wrap=False, gap="xsmall"):
            if st.button("Previous", disabled=number == 1):
                go(name, lesson, number - 1)
            if not is_last and st.button("Next", type="secondary" if asking else "primary"):
                go(name, lesson, number + 1)
            st.button("Finish" if is_last else "Leave", on_click=leave)


def _draw_pause(name: str, lesson: Lesson, number: int) -> None:
    """The visitor has gone to another page, of which the step's words would not be true."""
    title = navigation.title_of(lesson.steps[number - 1].page)
    with st.container(key="guide", horizontal=True, vertical_alignment="center"):
        _write_step(lesson, number, f"The lesson is waiting on the page “{title}”.")
        with st.container(horizontal=True, width="content", wrap=False, gap="xsmall"):
            if st.button("Back to the lesson", type="primary"):
                go(name, lesson, number)
            st.button("Leave", on_click=leave)


def _ask(question: str, place: tuple[str, int]) -> None:
    def reveal() -> None:
        st.session_state.update(revealed=place, guessed=st.session_state["guess"].strip())

    words.write(safe.fill('<h1 class="question">{}</h1>', question))
    with st.form("guess-form", border=False, clear_on_submit=True):
        st.text_input("Your guess, if you want to write it down", key="guess", autocomplete="off")
        st.form_submit_button("Reveal", type="primary", on_click=reveal)
    controls.draw_presenter_switch()
