"""Streamlit's widgets, each tied to a parameter of the address."""

from dataclasses import dataclass
from typing import Any, Literal

import streamlit as st

from explorer.ui.session import address
from explorer.views.layout import Control
from explorer.views.params import ChoiceParam, FlagParam, FloatParam, IntParam

PRESENTER = FlagParam("presenter", "Presenter", default=False)
REM_A_LETTER = 0.42  # Of a label, which stands to the left of its field.


@dataclass
class _Widget:
    """What the browser's copy of one widget holds."""

    value: object
    generation: int = 0


def _bind(control: Control) -> dict[str, Any]:
    """The key and callback of a widget, which must also be given the value as its default.

    A widget in a closed popover is not mounted, and misses any value that is sent to it. When it
    mounts it takes its default, or else what it last held. So the default is always the present
    value, and a value that was set from elsewhere makes a new widget, with a new key.
    """
    param = control.param
    here = address.current()
    name = f"{address.open_path()}-{param.name}-{control.widget}"
    widget = st.session_state.setdefault("widgets", {}).setdefault(name, _Widget(control.value))
    if widget.value != control.value:
        widget.value = control.value
        widget.generation += 1
    key = f"{name}-{widget.generation}"

    def store() -> None:
        widget.value = st.session_state[key]
        here.change({**dict.fromkeys(control.resets), param.name: param.format(widget.value)})

    return {"key": key, "on_change": store}


def draw(control: Control) -> None:
    param, value = control.param, control.value
    width = _width_of(control)
    if isinstance(param, ChoiceParam):
        _draw_choice(control, param)
    elif isinstance(param, IntParam) and control.widget == "number":
        st.number_input(param.label, param.least, param.most, value, width=width, **_bind(control))
    elif isinstance(param, IntParam | FloatParam):
        if param.least < param.most:
            options: dict[str, Any] = {"min_value": param.least, "max_value": param.most}
            if isinstance(param, FloatParam):
                options |= {"step": param.step, "format": "%g"}
            st.slider(param.label, value=value, width=width, **options, **_bind(control))
    elif isinstance(param, FlagParam):
        st.toggle(param.label, value, **_bind(control))
    else:
        live = control.widget == "live box"
        st.text_input(param.label, value, live=live, autocomplete="off", **_bind(control))


def _draw_choice(control: Control, param: ChoiceParam) -> None:
    ids = list(param.options)
    common: dict[str, Any] = {"format_func": param.options.__getitem__, **_bind(control)}
    if control.widget == "menu":
        index = ids.index(control.value)
        width = _width_of(control)
        st.selectbox(param.label, ids, index, width=width, filter_mode=None, **common)
    else:
        st.segmented_control(param.label, ids, default=control.value, required=True, **common)


def draw_presenter_switch() -> None:
    draw(Control("switch", PRESENTER, address.is_presenting()))


def _width_of(control: Control) -> int | Literal["stretch"]:
    if not control.width:
        return "stretch"
    return round(16 * (control.width + REM_A_LETTER * len(control.param.label)))
