"""The boxes that take a visitor's text, and the menus that correct how it was read."""

from dataclasses import replace

import streamlit as st

from explorer import classroom
from explorer.figures import safe
from explorer.jobs import lanes
from explorer.text.corpus import Corpus
from explorer.text.decoding import ENCODINGS
from explorer.text.formats import Choices
from explorer.text.formats.kinds import has_encoding
from explorer.ui.drawing import words
from explorer.ui.host_parts import upload_box
from explorer.ui.session import address, forgetting, uploads
from explorer.ui.session.binding import bind
from explorer.ui.session.deliveries import Delivery, Kind
from explorer.visits.wording import GUESS, PASTED, WHAT_IS_FORGOTTEN

KINDS = (
    "Text, HTML, XML, PDF, documents, slides, EPUB, subtitles, tables, JSON, or archives of "
    "those. Several are read together."
)


def draw() -> None:
    if upload_box.is_in_a_frame():
        upload_box.offer_new_tab("text")
    else:
        lanes.warm_up("reading")
        lanes.warm_up("training")
        _draw_boxes()
    offer_class_texts()


def _draw_boxes() -> None:
    upload, paste = st.tabs(["Upload files", "Paste"])
    with upload:
        upload_box.draw("text", KINDS)
    with paste.form("paste", border=False):
        st.text_area(
            "Your text",
            key="pasted",
            height=110,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.form_submit_button("Use this text", type="primary", on_click=_load_pasted)
    upload_box.draw_refusal("text")


def draw_second_box() -> None:
    lanes.warm_up("reading")
    label = "Your second text, to set beside the first. It can be any of the same kinds."
    upload_box.draw("second text", label)
    upload_box.draw_refusal("second text")
    with st.container(horizontal=True):
        _draw_options("second text", uploads.own().second_text)


def offer_class_texts() -> bool:
    """A button for each of the lecturer's texts. Returns whether one was pressed."""
    if not classroom.texts():
        return False
    use_text = address.visit().use_text
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Texts for this class**", width="content")
        pressed = [
            st.button(safe.label(label), f"use-{name}", on_click=use_text, args=[name])
            for name, (label, _) in classroom.texts().items()
        ]
    return any(pressed)


def draw_popover() -> None:
    with st.popover("Upload", icon=":material/upload:", key="upload-popover"):
        draw()
        draw_reading_options()


def draw_reading_options() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _draw_options("text", uploads.own().text)
        st.button("Forget my text", icon=":material/delete:", on_click=_ask, args=[True])
    if st.session_state.get("may_forget"):
        words.message(WHAT_IS_FORGOTTEN, is_problem=True)
        with st.container(horizontal=True):
            st.button("Forget everything", type="primary", on_click=_forget)
            st.button("Keep it all", on_click=_ask, args=[False])


def _ask(is_asking: bool) -> None:
    st.session_state["may_forget"] = is_asking


def _forget() -> None:
    _ask(False)
    forgetting.forget_everything()


def _draw_options(kind: Kind, corpus: Corpus | None) -> None:
    """A menu for the text in use, and another for a refused file that may only be misread."""
    own = uploads.own()
    in_use = own.in_use.get(kind)
    latest = own.deliveries.get(kind, Delivery([], is_unread=False))
    is_other = in_use is None or latest.files is not in_use.files
    if latest.is_unread and is_other:
        return  # To read the old text again now would drop the new one.
    if corpus and in_use and _has_files(in_use):
        choices = latest.choices if latest.is_unread else in_use.choices
        columns = list(dict.fromkeys(name for each in corpus.origins for name in each.columns))
        if any(has_encoding(each.name) for each in corpus.origins):
            _draw_option(kind, choices, "encoding", "Encoding", list(ENCODINGS))
        if len(columns) > 1 or choices.column:
            _draw_option(kind, choices, "column", "Column with the text", columns)
    may_be_misread = any(data and has_encoding(name) for name, data in latest.files)
    if is_other and _has_files(latest) and may_be_misread:
        label = "Encoding of the refused file"
        _draw_option(kind, latest.choices, "encoding", label, list(ENCODINGS), of_refused=True)


def _has_files(delivery: Delivery) -> bool:
    return bool(delivery.files) and delivery.files[0][0] != PASTED


def _draw_option(
    kind: Kind,
    choices: Choices,
    name: str,
    label: str,
    options: list[str],
    *,
    of_refused: bool = False,
) -> None:
    """The files are read again with the visitor's choice. Any other name can be typed."""
    chosen = getattr(choices, name) or GUESS
    offered = list(dict.fromkeys([GUESS, *options, chosen]))

    def read_again(option: str) -> None:
        # Looked up anew, so that the session holds no files once they are forgotten.
        own = uploads.own()
        delivery = (own.deliveries if of_refused else own.in_use).get(kind)
        if delivery and delivery.files:
            new = None if option == GUESS else option
            own.deliver(kind, delivery.files, replace(choices, **{name: new}))

    bound = bind(f"{kind}-{label}-menu", chosen, read_again)
    st.selectbox(label, offered, offered.index(chosen), accept_new_options=True, **bound)


def _load_pasted() -> None:
    pasted = st.session_state["pasted"].encode(errors="replace")
    uploads.own().deliver("text", [(PASTED, pasted)], Choices(encoding="UTF-8"))
