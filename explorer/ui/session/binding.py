"""Tying a widget to a value that the session holds, so that only the visitor changes it there."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st


@dataclass
class _Widget:
    """What the browser's copy of one widget holds."""

    value: object
    options: object
    generation: int = 0


def bind(
    name: str, value: object, store: Callable[[Any], None], *, options: object = None
) -> dict[str, Any]:
    """The key and callback of a widget, which must also be given `value` as its default.

    A widget in a closed popover is not mounted, and misses any value that is sent to it. When it
    mounts it takes its default, or else what it last held. So the default is always the present
    value, and a value that was set from elsewhere makes a new widget, with a new key. So do
    other `options`, since the browser names its choice by a label that they may not have.
    """
    widgets = st.session_state.setdefault("widgets", {})
    widget = widgets.setdefault(name, _Widget(value, options))
    if (widget.value, widget.options) != (value, options):
        widget = widgets[name] = _Widget(value, options, widget.generation + 1)
    key = f"{name}-{widget.generation}"

    def on_change() -> None:
        # Streamlit also calls this when a late message names a widget that has left the page.
        if st.session_state[key] != widget.value:
            widget.value = st.session_state[key]
            store(widget.value)

    return {"key": key, "on_change": on_change}
