"""Streamlit's widgets, each tied to a parameter of the address.

`resets` names the parameters that lose their meaning when this one changes.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.ui import address, sheet
from explorer.ui.address import Choice, Param, Real, Whole

T = TypeVar("T")
Resets = Sequence[Param[Any]]


def named(names: Sequence[str]) -> Resets:
    return [address.text(name, "") for name in names]


def _bind(param: Param[T], resets: Resets = (), twin: str = "") -> dict[str, Any]:
    """`twin` tells apart a second widget for the same parameter."""
    key = f"{st.session_state.get('page', '')}-{param.name}{twin}"
    # Only when it differs: setting a text box to what it holds would fight the typist's cursor.
    # A widget that has just appeared in a tab must be told its value, whatever it held before.
    drawn = sheet.current()
    drawn.widgets.add(place := (drawn.view, key))
    if st.session_state.get(key) != param.get() or place not in drawn.widgets_before:
        st.session_state[key] = param.get()

    def store() -> None:
        param.set(st.session_state[key])
        for other in resets:
            other.clear()

    return {"key": key, "on_change": store}


def text(label: str, param: Param[str], *, resets: Resets = (), live: bool = False) -> str:
    st.text_input(label, live=live, autocomplete="off", **_bind(param, resets))
    return param.get()


def buttons(label: str, param: Choice, *, resets: Resets = ()) -> str:
    st.segmented_control(
        label, param.labels, format_func=param.labels.__getitem__, required=True, size="large",
        **_bind(param, resets),
    )  # fmt: skip
    return param.get()


def menu(label: str, param: Choice, *, resets: Resets = (), width: int = 15, twin: str = "") -> str:
    st.selectbox(
        label, param.labels, format_func=param.labels.__getitem__, width=rem(width),
        filter_mode=None, **_bind(param, resets, twin),
    )  # fmt: skip
    return param.get()


def slider(label: str, param: Whole, *, resets: Resets = ()) -> int:
    if param.least < param.most:
        st.slider(label, param.least, param.most, **_bind(param, resets))
    return param.get()


def dial(label: str, param: Real, *, resets: Resets = (), width: int = 0) -> float:
    st.slider(
        label,
        param.least,
        param.most,
        step=param.step,
        format="%g",
        width=rem(width) or "stretch",
        **_bind(param, resets),
    )
    return param.get()


def number(label: str, param: Whole, *, resets: Resets = (), width: int = 9) -> int:
    st.number_input(label, param.least, param.most, width=rem(width), **_bind(param, resets))
    return param.get()


def switch(label: str, param: Param[bool], *, resets: Resets = ()) -> bool:
    st.toggle(label, **_bind(param, resets))
    return param.get()


def tabs(param: Choice, *, resets: Resets = ()) -> tuple[str, DeltaGenerator]:
    """The open tab's id, and where to draw it. The others are not computed."""
    key = f"{st.session_state.get('page', '')}-{param.name}"
    ids = {label: name for name, label in param.labels.items()}
    st.session_state[key] = param.labels[param.get()]

    def store() -> None:
        param.set(ids[st.session_state[key]])
        for other in resets:
            other.clear()

    panels = st.tabs(list(ids), key=key, on_change=store)
    sheet.current().view = param.labels[param.get()]
    return param.get(), panels[list(param.labels).index(param.get())]


def row() -> DeltaGenerator:
    """A line of controls, which wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def more() -> DeltaGenerator:
    return st.popover("More", icon=":material/tune:")


def rem(size: float) -> int:
    """Pixels for a size in units of the type, which presenter mode enlarges."""
    return round(size * (20 if address.PRESENTER.get() else 16))
