"""What the home page offers beside its title and under its picture: the tour, a text, lessons."""

import os

import segno
import streamlit as st

from explorer import classroom
from explorer.figures import safe
from explorer.lessons import catalogue
from explorer.lessons.lesson import Lesson
from explorer.ui import guide
from explorer.ui.drawing import words
from explorer.ui.host_parts import downloads, text_boxes
from explorer.ui.session import navigation
from explorer.visits import sheet_words
from explorer.visits.guide import TOUR

CARDS_IN_A_ROW = 4
PLAY = ":material/play_arrow:"


def offer_tour() -> None:
    tour = catalogue.find(TOUR)
    assert tour
    if st.button("Take the five-minute tour", "start-tour", type="primary", icon=PLAY):
        guide.start(tour)


def draw() -> None:
    tour = catalogue.find(TOUR)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Use your text", icon=":material/upload_file:"):
            navigation.go("text")
        if url := os.environ.get(classroom.URL):
            _draw_invitation(url)
        words.small_print(
            "Paste it or upload it. It stays in this server's memory, and only you can see it."
        )
    if text_boxes.offer_class_texts():
        navigation.go("text")
    cards = [(name, lesson) for name, lesson in catalogue.lessons().items() if name != tour]
    for first in range(0, len(cards), CARDS_IN_A_ROW):
        row = cards[first : first + CARDS_IN_A_ROW]
        for column, (name, lesson) in zip(st.columns(CARDS_IN_A_ROW), row, strict=False):
            with column.container(border=True, height="stretch", gap=None):
                _draw_card(name, lesson)
    words.write(sheet_words.offer())
    downloads.draw()


def _draw_invitation(url: str) -> None:
    with st.popover("Invite the class", icon=":material/qr_code:"):
        template = (
            '<img class="code" src="{code}" alt="A QR code for {url}"><p class="code">{url}</p>'
        )
        code = segno.make(url, micro=False).png_data_uri(scale=12)
        words.write(safe.fill(template, code=code, url=url))


def _draw_card(name: str, lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        words.write(safe.fill('<h2 class="card">{}</h2>', lesson.title))
        length = safe.count(len(lesson.steps), "step")
        if st.button("Start", f"start-{name}", help=f"A lesson of {length}"):
            guide.start(name)
    words.small_print(lesson.about)
