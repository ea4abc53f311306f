"""The boxes that take a visitor's text, and the menus that correct how it was read."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer import classroom
from explorer.figures import safe
from explorer.jobs import tasks
from explorer.text.corpus import Corpus
from explorer.text.decoding import ENCODINGS
from explorer.text.formats import Choices
from explorer.text.formats.unpacking import MAX_BYTES
from explorer.ui.drawing import words
from explorer.ui.host_parts import upload_box
from explorer.ui.session import uploads
from explorer.ui.session.belongings import Delivery, Kind
from explorer.ui.session.binding import bind

PASTED = "Pasted text"
GUESS = "(guess)"
KINDS = (
    "Text, HTML, XML, PDF, documents, slides, EPUB, subtitles, tables, JSON, or archives of "
    "those. Several are read together."
)


def draw() -> None:
    tasks.warm_up("reading")
    tasks.warm_up("training")
    own = uploads.own()
    upload, paste = st.tabs(["Upload files", "Paste"])
    with upload:
        upload_box.draw("files", KINDS, partial(own.deliver, "text"), MAX_BYTES // 10**6)
    with paste.form("paste", border=False):
        st.text_area(
            "Your text",
            key="pasted",
            height=110,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.form_submit_button("Use this text", type="primary", on_click=_load_pasted)
    _draw_refusal("text")
    offer_class_texts()


def draw_second_box() -> None:
    tasks.warm_up("reading")
    own = uploads.own()
    label = "**Your second text**, to set beside the first. It can be any of the same kinds."
    upload_box.draw("second", label, partial(own.deliver, "second text"), MAX_BYTES // 10**6)
    _draw_refusal("second text")
    if "second text" in own.deliveries:
        with st.container(horizontal=True):
            _draw_options("second text", own.second_text)


def _draw_refusal(kind: Kind) -> None:
    if (delivery := uploads.own().deliveries.get(kind)) and delivery.refusal:
        words.message(delivery.refusal, is_problem=True)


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
    own = uploads.own()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _draw_options("text", own.text)
        if own.has_any or own.deliveries.get("text", Delivery([])).files:
            st.button("Forget my text", icon=":material/delete:", on_click=uploads.forget)


def _draw_options(kind: Kind, corpus: Corpus | None) -> None:
    delivery = uploads.own().deliveries.get(kind, Delivery([]))
    if not delivery.files or delivery.files[0][0] == PASTED:
        return
    origins = corpus.origins if corpus and not delivery.refusal else []
    columns = list(dict.fromkeys(name for origin in origins for name in origin.columns))
    _draw_option(kind, delivery, "encoding", "Encoding", list(ENCODINGS))
    if len(columns) > 1 or delivery.choices.column:
        _draw_option(kind, delivery, "column", "Column with the text", columns)


def _draw_option(kind: Kind, delivery: Delivery, name: str, label: str, options: list[str]) -> None:
    """The files are read again with the visitor's choice. Any other name can be typed."""
    chosen = getattr(delivery.choices, name) or GUESS
    offered = list(dict.fromkeys([GUESS, *options, chosen]))

    def read_again(option: str) -> None:
        # Looked up anew, so that the session holds no files once they are forgotten.
        if latest := uploads.own().deliveries.get(kind):
            new = None if option == GUESS else option
            uploads.own().deliver(kind, latest.files, replace(latest.choices, **{name: new}))

    bound = bind(f"{kind}-{name}-menu", chosen, read_again)
    st.selectbox(label, offered, offered.index(chosen), accept_new_options=True, **bound)


def _load_pasted() -> None:
    pasted = st.session_state["pasted"].encode(errors="replace")
    uploads.own().deliver("text", [(PASTED, pasted)], Choices(encoding="UTF-8"))
