"""The boxes that take a visitor's text, and the menus that correct how it was read."""

import hashlib
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer import cache, classroom
from explorer.errors import InputError
from explorer.figures import safe
from explorer.jobs import tasks
from explorer.text.corpus import Corpus, read_files
from explorer.text.decoding import ENCODINGS
from explorer.text.formats import Choices
from explorer.text.formats.unpacking import MAX_BYTES
from explorer.ui.drawing import words
from explorer.ui.host_parts import upload_box
from explorer.ui.host_parts.upload_box import Files
from explorer.ui.session import uploads

PASTED = "Pasted text"
GUESS = "(guess)"
KINDS = (
    "Text, Markdown, HTML, PDF, Word, EPUB, subtitles, tables, JSON, or archives of those. "
    "Several are read together."
)


def draw() -> None:
    tasks.warm_up("reading")
    tasks.warm_up("training")
    upload, paste = st.tabs(["Upload files", "Paste"])
    with upload:
        upload_box.draw("files", KINDS, _load, MAX_BYTES // 10**6)
    with paste.form("paste", border=False):
        st.text_area(
            "Your text",
            key="pasted",
            height=110,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.form_submit_button("Use this text", type="primary", on_click=_load_pasted)
    if refusal := st.session_state.get("refusal"):
        words.message(refusal, is_problem=True)
    offer_class_texts()


def offer_class_texts() -> bool:
    """A button for each of the lecturer's texts. Returns whether one was pressed."""
    if not classroom.texts():
        return False
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Texts for this class**", width="content")
        pressed = [
            st.button(safe.label(label), f"use-{name}", on_click=uploads.use_text, args=[name])
            for name, (label, _) in classroom.texts().items()
        ]
    return any(pressed)


def draw_reading_options() -> None:
    given = st.session_state.get("given")
    if not given or given[0][0][0] == PASTED:
        return
    corpus = uploads.text()
    origins = corpus.origins if corpus else []
    columns = list(dict.fromkeys(name for origin in origins for name in origin.columns))
    with st.container(horizontal=True):
        _draw_option("encoding", "Encoding", list(dict.fromkeys(["UTF-8", "UTF-16", *ENCODINGS])))
        if len(columns) > 1:
            _draw_option("column", "Column with the text", columns)


def _draw_option(name: str, label: str, options: list[str]) -> None:
    files, choices = st.session_state["given"]
    key = f"read-{name}"

    def read_again() -> None:
        chosen = None if st.session_state[key] == GUESS else st.session_state[key]
        _load(files, replace(choices, **{name: chosen}))

    chosen = getattr(choices, name)
    st.session_state[key] = chosen if chosen in options else GUESS
    st.selectbox(label, [GUESS, *options], key=key, on_change=read_again)


def _load_pasted() -> None:
    _load([(PASTED, st.session_state["pasted"].encode(errors="replace"))])


def _load(files: Files, choices: Choices | None = None) -> None:
    choices = choices or Choices()
    try:
        uploads.keep_text(_read(files, choices))
        st.session_state["refusal"] = None
    except InputError as error:
        kept = " The text that you loaded before is still in use." if uploads.text() else ""
        st.session_state["refusal"] = f"{error}{kept}"
    # Kept even after a refusal, which another encoding may mend.
    fits = sum(len(data) for _, data in files) <= MAX_BYTES
    st.session_state["given"] = (files, choices) if fits else None


def _read(files: Files, choices: Choices) -> Corpus:
    key = tuple((name, hashlib.sha256(data).digest()) for name, data in files)
    size = sum(len(data) for _, data in files)
    read = partial(tasks.read_aside, partial(read_files, files, choices), size)
    return cache.shared.compute(("corpus", key, choices), read)
