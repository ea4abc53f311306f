"""The bar that leads through a lesson, above whichever page its step opens.

A clicker presses the buttons whose keys begin with "lesson-". See `figures/static/keys.js`.
"""

from dataclasses import dataclass
from typing import Literal

import streamlit as st

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html, Sentence
from explorer.lessons import answers, catalogue, glossary
from explorer.lessons.format import Lesson, Step
from explorer.ui.drawing import words
from explorer.ui.session import address, navigation, student
from explorer.views import spec
from explorer.views.params import EVERYWHERE

# A question or a recap is "alone": it stands in for the page.
State = Literal["none", "saying", "alone"]


@dataclass(frozen=True)
class Place:
    """One step of one lesson, counted from 1."""

    name: str
    number: int

    @property
    def lesson(self) -> Lesson:
        return catalogue.lessons()[self.name]

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]


def start(name: str) -> None:
    student.current().marks.pop(name, None)
    if address.current().values.get("presenter") == "0":
        address.current().write("presenter", None)
    _go(Place(name, 1))
    navigation.switch()


def settle(*, has_arrived: bool) -> None:
    """Make the address one that the lesson can be at, before anything is drawn.

    A link opens its step from any page. Only `paused` says that the visitor went elsewhere.
    """
    values = address.current().values
    if "lesson" not in values:
        return
    name = catalogue.find(values["lesson"])
    if name is None:
        problem = "There is no lesson called {}. The home page lists them."
        st.session_state["lesson_problem"] = safe.fill(problem, safe.word(values["lesson"]))
        _leave()
        return
    stops = [str(number + 1) for number in range(len(catalogue.lessons()[name].steps))]
    if values.get("stop") not in stops:
        if "stop" in values:
            problem = "This lesson has no step {}, so it opens at its first."
            st.session_state["lesson_problem"] = safe.fill(problem, safe.word(values["stop"]))
        _go(Place(name, 1))
        return
    place = Place(name, int(values["stop"]))
    is_bare = not address.current().for_view
    if has_arrived and "paused" not in values and (is_bare or _is_elsewhere(place.step)):
        _go(place)
    paused = "1" if _is_elsewhere(place.step) else None
    address.current().write("paused", paused, stamp=False)


def _is_elsewhere(step: Step) -> bool:
    return not step.recap and step.page in spec.paths() and step.page != address.open_path()


def _go(place: Place) -> None:
    step = place.step
    if _is_elsewhere(step):
        address.turn_to(step.page)
    address.current().change({"lesson": place.name, "stop": str(place.number), "paused": None})
    st.session_state["revealed"] = None
    if not step.recap and step.page in spec.paths():
        own = {name: text for name, text in step.parameters.items() if name not in EVERYWHERE}
        address.current().replace(own)


def _move(steps: int) -> None:
    """Once `static/lesson_bar.js` has loaded, it makes links of Next and Previous instead."""
    place = _place_in_address()
    if place and 1 <= place.number + steps <= len(place.lesson.steps):
        _go(Place(place.name, place.number + steps))


def _leave() -> None:
    address.current().change(dict.fromkeys(["lesson", "stop", "paused"]))


def draw() -> State:
    if problem := st.session_state.pop("lesson_problem", None):
        words.message(problem, is_problem=True)
    place = _place_in_address()
    if place is None:
        return "none"
    step = place.step
    if step.recap:
        _draw_bar(place, place.lesson.title)
        _draw_recap(step)
        return "alone"
    if _is_elsewhere(step):
        _draw_pause(place)
        return "saying"

    is_asking = bool(step.ask) and st.session_state.get("revealed") != place
    _draw_bar(place, place.lesson.title if is_asking else _words_of(place), is_asking=is_asking)
    if step.page not in spec.paths():
        missing = f"This step opens “/{step.page}”, and there is no such page."
        words.message(missing, is_problem=True)
    if is_asking:
        _ask(place)
    return "alone" if is_asking else "saying"


def _place_in_address() -> Place | None:
    """`settle` has checked it."""
    values = address.current().values
    name = catalogue.find(values["lesson"]) if "lesson" in values else None
    return Place(name, int(values["stop"])) if name else None


def _words_of(place: Place) -> Html:
    step = place.step
    said = glossary.marked(safe.as_html(step.say), step.page)
    if not step.ask:
        return said
    try:
        answer = answers.answer(step)
    except InputError as error:
        return safe.sentences(str(error), said)
    guess = st.session_state.get("guessed")
    verdict: Sentence = safe.fill("You said {}.", safe.word(guess)) if guess else ""
    if guess:
        st.session_state["guess_for_report"] = _for_report(place, guess, answer)
    if guess and step.choices:
        verdict = _mark(place, guess, is_right=answer.is_met_by(guess))
    return safe.sentences(verdict, safe.fill("<b>{}</b>", answer.sentence), said)


def _for_report(place: Place, guess: str, answer: answers.Answer) -> dict[str, object]:
    """`Guess` in figures/static/report/store.js."""
    return {
        "lesson": place.lesson.title,
        "question": place.step.ask,
        "guess": guess,
        "answer": answer.sentence.text,
        "isRight": answer.is_met_by(guess) if place.step.choices else None,
    }


def _mark(place: Place, choice: str, *, is_right: bool) -> Html:
    """The first try at each question counts. The last step tells the score."""
    marks = student.current().marks.setdefault(place.name, {})
    marks.setdefault(place.number, is_right)
    verdict = safe.fill("✓ {} is right." if is_right else "✗ Not {}.", safe.word(choice))
    if place.number < len(place.lesson.steps):
        return verdict
    score = f"That makes {sum(marks.values())} of {len(marks)} at the first try."
    return safe.sentences(verdict, score)


def _write_step(place: Place, sentence: Sentence) -> None:
    frames = place.step.frames
    limits = "" if frames is None else safe.fill(' data-frames="{}"', ",".join(map(str, frames)))
    heading = safe.fill(
        "<small><span>{title}, </span>step {number} of {count}</small>",
        title=place.lesson.title,
        number=place.number,
        count=len(place.lesson.steps),
    )
    template = '<p class="guide" data-steps="{}"{}>{}{}</p>'
    words.write(safe.fill(template, len(place.lesson.steps), limits, heading, sentence))


def _draw_bar(place: Place, sentence: Sentence, *, is_asking: bool = False) -> None:
    is_last = place.number == len(place.lesson.steps)
    with st.container(key="guide", horizontal=True, vertical_alignment="center"):
        _write_step(place, sentence)
        with st.container(key="guide-buttons", horizontal=True, width="content", wrap=False):
            is_first = place.number == 1
            st.button("Previous", "lesson-previous", on_click=_move, args=[-1], disabled=is_first)
            kind: Literal["primary", "secondary"] = "secondary" if is_asking else "primary"
            if not is_last:
                st.button("Next", "lesson-next", on_click=_move, args=[1], type=kind)
            st.button("Finish" if is_last else "Leave", on_click=_leave)


def _draw_pause(place: Place) -> None:
    """The visitor has gone to another page, of which the step's words would not be true."""
    title = navigation.title_of(place.step.page)
    with st.container(key="guide", horizontal=True, vertical_alignment="center"):
        _write_step(place, f"The lesson is waiting on the page “{title}”.")
        with st.container(key="guide-buttons", horizontal=True, width="content", wrap=False):
            st.button(
                "Back to the lesson", "back-to-lesson", on_click=_move, args=[0], type="primary"
            )
            st.button("Leave", on_click=_leave)


def _draw_recap(step: Step) -> None:
    points = safe.join(safe.fill("<li>{}</li>", point) for point in step.recap)
    words.write(safe.fill('<h1 class="recap">{}</h1><ul class="recap">{}</ul>', step.say, points))


def _ask(place: Place) -> None:
    def reveal(guess: str) -> None:
        st.session_state.update(revealed=place, guessed=guess.strip())

    step = place.step
    question = glossary.marked(safe.as_html(step.ask), step.page)
    words.write(safe.fill('<h1 class="question">{}</h1>', question))
    if step.choices:
        with st.container(key="choices", horizontal=True):
            for number, choice in enumerate(step.choices):
                st.button(safe.label(choice), f"choice-{number}", on_click=reveal, args=[choice])
        st.button("Reveal", "lesson-reveal", type="tertiary", on_click=reveal, args=[""])
        return
    with st.form("guess-form", border=False, clear_on_submit=True):
        st.text_input("Your guess, if you want to write it down", key="guess", autocomplete="off")
        st.form_submit_button(
            "Reveal",
            key="lesson-reveal",
            type="primary",
            on_click=lambda: reveal(st.session_state["guess"]),
        )
