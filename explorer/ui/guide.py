"""Drawing what `visits/guide.py` says: a lesson's bar, its questions and recaps, and a sheet.

A clicker presses the buttons whose keys begin with "lesson-". See `figures/static/keys.js`.
"""

from collections.abc import Sequence

import streamlit as st

from explorer.figures import safe
from explorer.ui import component
from explorer.ui.drawing import words
from explorer.ui.session import address, navigation, student
from explorer.visits import guide, homework, sheet_words
from explorer.visits.guide import Guidance
from explorer.visits.visit import Visit

SHEET_STYLES = ("figure.css", "prose.css", "homework/sheet.css")


def _visit() -> Visit:
    """With the browser's marks, which outlast a session."""
    visit = address.visit()
    visit.marks = student.current().marks
    return visit


def start(name: str) -> None:
    guide.start(_visit(), name)
    navigation.switch()


def settle(*, has_arrived: bool) -> None:
    """A problem is kept until it is drawn, since this run may end in a change of page."""
    if problem := guide.settle(_visit(), has_arrived=has_arrived):
        st.session_state["lesson_problem"] = problem


def draw() -> Guidance:
    words.message(st.session_state.pop("lesson_problem", ""), is_problem=True)
    visit = _visit()
    guidance = guide.guidance(visit)
    _draw_sheet(visit)
    if guidance.for_report:
        st.session_state["guess_for_report"] = guidance.for_report
    if guidance.words:
        _draw_bar(visit, guidance)
    words.message(guidance.problem, is_problem=True)
    words.write(guidance.instead)
    if guidance.choices:
        _offer_choices(visit, guidance.choices)
    elif guidance.is_asking:
        _offer_box(visit)
    return guidance


def _draw_sheet(visit: Visit) -> None:
    def hear() -> None:
        homework.hear(visit, str(st.session_state["sheet"].get("told")))

    if data := sheet_words.on_screen(visit):
        draw_with = component.of("sheet", "homework/in_app.js", *SHEET_STYLES)
        draw_with(key="sheet", data=data, on_told_change=hear)


def _draw_bar(visit: Visit, guidance: Guidance) -> None:
    """Once `static/lesson_bar.js` has loaded, it makes links of Next and Previous."""
    with st.container(key="guide", horizontal=True, vertical_alignment="center"):
        words.write(guidance.words)
        with st.container(key="guide-buttons", horizontal=True, width="content", wrap=False):
            for button in guidance.buttons:
                st.button(
                    button.label,
                    f"lesson-{button.name}",
                    on_click=guide.press,
                    args=[visit, button.name],
                    type="primary" if button.is_main else "secondary",
                    disabled=button.is_disabled,
                )


def _offer_choices(visit: Visit, choices: Sequence[str]) -> None:
    with st.container(key="choices", horizontal=True):
        for number, choice in enumerate(choices):
            label = safe.label(choice)
            st.button(label, f"choice-{number}", on_click=guide.reveal, args=[visit, choice])
    st.button("Reveal", "lesson-reveal", type="tertiary", on_click=guide.reveal, args=[visit, ""])


def _offer_box(visit: Visit) -> None:
    with st.form("guess-form", border=False, clear_on_submit=True):
        st.text_input("Your guess, if you want to write it down", key="guess", autocomplete="off")
        st.form_submit_button(
            "Reveal",
            key="lesson-reveal",
            type="primary",
            on_click=lambda: guide.reveal(visit, st.session_state["guess"]),
        )
