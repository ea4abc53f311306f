"""Streamlit's widgets, each tied to a parameter of the address."""

from typing import Any, Literal

import streamlit as st

from explorer.ui.internals import batches
from explorer.ui.session import address
from explorer.ui.session.binding import bind
from explorer.views.layout import Control
from explorer.views.params import ChoiceParam, FlagParam, FloatParam, IntParam

PRESENTER = FlagParam("presenter", "Presenter", default=False)
REM_A_LETTER = 0.42  # Of a label, which stands to the left of its field.


def _bind(control: Control) -> dict[str, Any]:
    param = control.param
    here = address.current()

    def store(value: object) -> None:
        batches.allow_patch()
        here.change({**dict.fromkeys(control.resets), param.name: param.format(value)})

    name = f"{address.open_path()}-{param.name}-{control.widget}"
    options = param.options if isinstance(param, ChoiceParam) else None
    return bind(name, control.value, store, options=options)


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
