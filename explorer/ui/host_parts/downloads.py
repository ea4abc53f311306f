"""The lessons as files that need no server, and the exercise sheets."""

import os
from functools import partial

import streamlit as st

from explorer import cache, classroom
from explorer.figures import safe
from explorer.jobs import lanes
from explorer.lessons import catalogue, export, sheets
from explorer.ui.drawing import words


def draw() -> None:
    with st.popover("Lessons and exercises to keep", icon=":material/download:"):
        _offer_lessons()
        _offer_sheets()


def _offer_lessons() -> None:
    with st.container(gap=None):
        words.small_print("A lesson as one file, which needs no server. It takes a while to make.")
        for name, lesson in catalogue.lessons().items():
            _offer(lesson.title, f"{name}.html", partial(_lesson_file, name))


def _offer_sheets() -> None:
    url = os.environ.get(classroom.URL) or st.context.url or sheets.USUAL_URL
    with st.container(gap=None):
        words.small_print("A sheet of exercises to do in this app, and to hand in as a report.")
        for name, sheet in catalogue.sheets().items():
            make = partial(sheets.for_students, sheet, name, url)
            _offer(sheet.title, f"exercises-{name}.html", make)


def _offer(title: str, file_name: str, make: partial[str]) -> None:
    st.download_button(
        safe.label(title, most=80),
        make,
        file_name,
        "text/html",
        key=f"keep-{file_name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def _lesson_file(name: str) -> str:
    """A worker makes it, since a step may train a model or lay out a map."""
    make = partial(export.lesson_page, catalogue.lessons()[name])
    return cache.shared.compute(
        ("lesson file", name), lambda: lanes.read_aside(make, lanes.LONG_TEXT)
    )
