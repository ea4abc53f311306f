"""The bar that leads through a lesson, above whichever page its step opens."""

import streamlit as st

from explorer.errors import InputError
from explorer.lessons import Lesson
from explorer.ui import address, answers, classroom, controls, parts, safe, sheet

LESSON = address.text("lesson", "")


def go(name: str, lesson: Lesson, number: int) -> None:
    """Open a step, counted from 1."""
    step, pages = lesson.steps[number - 1], st.session_state["pages"]
    LESSON.set(name)
    address.text("stop", "").set(str(number))
    st.session_state["revealed"] = None
    page = step.page if step.page in pages else st.session_state["page"]
    address.of_page(page).replace(
        {k: v for k, v in step.parameters.items() if k not in address.EVERYWHERE}
    )
    if page == st.session_state["page"]:
        st.rerun()
    st.switch_page(pages[page])


def leave() -> None:
    LESSON.clear()
    address.text("stop", "").clear()


def show() -> bool:
    """Returns whether the page may be drawn, which it may not while a question is open."""
    name = address.current().values.get("lesson", "")
    if (lesson := classroom.lessons().get(name)) is None:
        return True
    stop = address.whole("stop", 1, 1, len(lesson.steps))
    if not stop.given:
        go(name, lesson, 1)
    number = stop.get()
    step = lesson.steps[number - 1]
    asking = bool(step.ask) and st.session_state.get("revealed") != (name, number)
    sentence = safe.fill("{}", step.ask if asking else step.say)
    if step.ask and not asking:
        guess = st.session_state.get("guessed")
        try:
            answer = answers.answer(step)
        except InputError as error:
            answer = safe.fill("{}", str(error))
        sentence = safe.fill(
            "{}<b>{}</b> {}",
            safe.fill("You said {}. ", safe.word(guess)) if guess else "",
            answer,
            sentence,
        )

    sheet.current().above = 3.2
    with st.container(key="guide", horizontal=True, vertical_alignment="center"):
        heading = safe.fill("{}, step {} of {}", lesson.title, number, len(lesson.steps))
        parts.write(
            safe.fill(
                '<p class="guide"><small>{}</small>{}</p>',
                heading,
                "Predict, then reveal." if asking else sentence,
            )
        )
        with st.container(horizontal=True, width="content", wrap=False, gap="xsmall"):
            if st.button("Previous", disabled=number == 1):
                go(name, lesson, number - 1)
            if number < len(lesson.steps) and st.button(
                "Next", type="secondary" if asking else "primary"
            ):
                go(name, lesson, number + 1)
            st.button("Finish" if number == len(lesson.steps) else "Leave", on_click=leave)
    if step.page not in st.session_state["pages"]:
        parts.message(f"This step opens “/{step.page}”, and there is no such page.", "problem")
    if asking:
        _ask(sentence, (name, number))
    return not asking


def _ask(question: safe.Html, place: tuple[str, int]) -> None:
    def reveal() -> None:
        st.session_state.update(revealed=place, guessed=st.session_state["guess"].strip())

    sheet.current().asking = True
    parts.write(safe.fill('<h1 class="question">{}</h1>', question))
    with st.form("guess-form", border=False, clear_on_submit=True):
        st.text_input("Your guess, if you want to write it down", key="guess", autocomplete="off")
        st.form_submit_button("Reveal", type="primary", on_click=reveal)
    controls.switch("Presenter", address.PRESENTER)
