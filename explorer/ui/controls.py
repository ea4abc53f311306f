"""Streamlit's widgets, each tied to a parameter of the address.

`resets` names the parameters that lose their meaning when this one changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.ui import address, sheet
from explorer.ui.address import Choice, Param, Real, Whole

T = TypeVar("T")
Resets = Sequence[Param[Any]]


def named(names: Sequence[str]) -> Resets:
    return [address.text(name, "") for name in names]


@dataclass
class _Widget:
    """What the browser's copy of one widget holds."""

    value: object
    generation: int = 0


def _bind(param: Param[T], resets: Resets = (), twin: str = "") -> dict[str, Any]:
    """The key and callback of a widget, which must also be given the value as its default.

    A widget in a closed popover is not mounted, and misses any value that is sent to it. When it
    mounts it takes its default, or else what it last held. So the default is always the present
    value, and a value that was set from elsewhere makes a new widget, with a new key.
    `twin` tells apart a second widget for the same parameter.
    """
    name = f"{st.session_state.get('page', '')}-{param.name}{twin}"
    widgets = st.session_state.setdefault("widgets", {})
    widget = widgets.setdefault(name, _Widget(param.get()))
    if widget.value != param.get():
        widget.value = param.get()
        widget.generation += 1
    key = f"{name}#{widget.generation}"

    def store() -> None:
        widget.value = st.session_state[key]
        param.set(st.session_state[key])
        for other in resets:
            other.clear()

    return {"key": key, "on_change": store}


def text(label: str, param: Param[str], *, resets: Resets = (), live: bool = False) -> str:
    st.text_input(label, param.get(), live=live, autocomplete="off", **_bind(param, resets))
    return param.get()


def buttons(label: str, param: Choice, *, resets: Resets = ()) -> str:
    st.segmented_control(
        label,
        param.labels,
        default=param.get(),
        format_func=param.labels.__getitem__,
        required=True,
        size="large",
        **_bind(param, resets),
    )
    return param.get()


def menu(label: str, param: Choice, *, resets: Resets = (), width: int = 15, twin: str = "") -> str:
    st.selectbox(
        label,
        param.labels,
        index=list(param.labels).index(param.get()),
        format_func=param.labels.__getitem__,
        width=rem(width),
        filter_mode=None,
        **_bind(param, resets, twin),
    )
    return param.get()


def slider(label: str, param: Whole, *, resets: Resets = ()) -> int:
    if param.least < param.most:
        st.slider(label, param.least, param.most, param.get(), **_bind(param, resets))
    return param.get()


def dial(label: str, param: Real, *, resets: Resets = (), width: int = 0) -> float:
    st.slider(
        label,
        param.least,
        param.most,
        param.get(),
        step=param.step,
        format="%g",
        width=rem(width) or "stretch",
        **_bind(param, resets),
    )
    return param.get()


def number(label: str, param: Whole, *, resets: Resets = (), width: int = 9) -> int:
    st.number_input(
        label, param.least, param.most, param.get(), width=rem(width), **_bind(param, resets)
    )
    return param.get()


def switch(label: str, param: Param[bool], *, resets: Resets = ()) -> bool:
    st.toggle(label, param.get(), **_bind(param, resets))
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
