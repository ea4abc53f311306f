"""Drawing what a view put around its figure. `views/layout.py` has the parts."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import streamlit as st

from explorer.figures import safe
from explorer.figures.blocks import Block
from explorer.ui import host_parts
from explorer.ui.drawing import controls, progress, words
from explorer.ui.session import address, navigation, uploads
from explorer.views.layout import (
    Button,
    Control,
    Download,
    HostPart,
    KeepModel,
    Link,
    Message,
    Part,
    ProgressBar,
    Search,
    SmallPart,
)


def draw_area(parts: Sequence[Part], popovers: Mapping[str, Sequence[Part]] | None = None) -> None:
    """Small parts that follow each other share a row, and `popovers` end the first row."""
    unplaced = dict(popovers or {})
    for kind, group in groupby(parts, _kind_of):
        if kind == "small":
            _draw_row(list(group), unplaced)
            unplaced = {}
        elif kind == "words":
            words.write(safe.join(part for part in group if isinstance(part, Block)))
        else:
            for part in group:
                _draw(part)
    if unplaced:
        _draw_row([], unplaced)


def _kind_of(part: Part) -> str:
    if isinstance(part, SmallPart):
        return "small"
    return "words" if isinstance(part, Block) else "wide"


def _draw_row(parts: Sequence[Part], popovers: Mapping[str, Sequence[Part]]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for part in parts:
            _draw(part)
        for label, inside in popovers.items():
            if inside:
                with st.popover(label, icon=":material/tune:", key=f"popover-{label}"):
                    for part in inside:
                        _draw(part)


def _draw(part: Part) -> None:
    match part:
        case Control():
            controls.draw(part)
        case Button():
            _draw_button(part)
        case Search():
            _draw_search(part)
        case Download(label, file_name, content):
            st.download_button(
                label, content, file_name, icon=":material/download:", on_click="ignore"
            )
        case Link(label, path, parameters):
            navigation.link(path, label, parameters)
        case KeepModel(label, model):
            st.button(label, on_click=uploads.own().keep_model, args=[model])
        case Message():
            _draw_message(part)
        case ProgressBar(requests, doing):
            progress.watch(requests, doing)
        case HostPart(name):
            host_parts.draw(name)
        case Block():
            words.write(part)


def _draw_button(button: Button) -> None:
    label = safe.label(button.label) if button.quotes else button.label
    key = f"button-{label}-{sorted(button.changes.items(), key=str)}"
    st.button(
        label,
        key,
        on_click=address.current().change,
        args=[button.changes],
        type="primary" if button.is_main else "secondary",
    )


def _draw_message(message: Message) -> None:
    if not message.buttons:
        words.message(message.sentence, is_problem=message.is_problem)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        words.message(message.sentence, is_problem=message.is_problem)
        for button in message.buttons:
            _draw_button(button)


def _draw_search(search: Search) -> None:
    here = address.current()

    def find() -> None:
        phrase = st.session_state["find"].strip()
        changes = search.find(phrase) if phrase else {}
        if changes is None:
            st.toast(search.no_match)
        else:
            here.change(changes)

    st.text_input(search.label, key="find", on_change=find, placeholder="any words")
