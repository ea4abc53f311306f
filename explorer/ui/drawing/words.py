"""Sentences on the page. They go as HTML, since Markdown has no complete escape."""

import streamlit as st

from explorer.figures import blocks, safe
from explorer.figures.safe import Html, Sentence

WRITE = "export default ({ data, parentElement }) => { parentElement.innerHTML = data.markup; };"


def write(markup: Html) -> None:
    if "<math" in markup.markup:  # `st.html` would take the formulas out.
        st.components.v2.component("attention_explorer_words", js=WRITE, isolate_styles=False)(
            data={"markup": markup.markup}
        )
    elif markup:
        st.html(markup.markup)


def small_print(sentence: Sentence) -> None:
    write(blocks.small_print(sentence))


def message(sentence: Sentence, *, is_problem: bool = False) -> None:
    kind, role = ("problem", "alert") if is_problem else ("note", "status")
    if sentence:
        write(safe.fill('<p class="message {}" role="{}">{}</p>', kind, role, sentence))
