"""Sending a figure to the browser, and hearing what was chosen there.

Arrays inside a component's `data` dictionary would arrive as their Python repr. So everything
goes as one run of bytes: the length of a JSON header, the header, and then the arrays as float32.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer import locations
from explorer.charts.palette import THEMES
from explorer.ui import address, parts, sheet
from explorer.ui.server import static_path


def pack(header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    sizes = [[name, array.size] for name, array in arrays.items()]
    text = json.dumps({**header, "arrays": sizes}, allow_nan=False).encode()
    text += b" " * (-len(text) % 4)  # A Float32Array must start on a multiple of four.
    buffers = [np.asarray(array, dtype="<f4").tobytes() for array in arrays.values()]
    return b"".join([len(text).to_bytes(4, "little"), text, *buffers])


def show(
    figure: str,
    data: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray] | None = None,
    *,
    params: Sequence[address.Param[Any]] = (),
    key: str = "",
) -> None:
    """Draw `static/figures/{figure}.js`, which may read and change `params`."""
    key = f"figure-{st.session_state.get('page', '')}-{key or figure}"
    here = address.current()
    header = {
        "figure": figure,
        "data": data,
        "palette": THEMES,
        "presenter": address.PRESENTER.get(),
        "above": sheet.current().above,
        "follow": parts.maths_is_open(),  # The formulas below need to hear of every step.
        "page": st.session_state.get("page", ""),
        "params": {p.name: [p.format(p.get()), _stamp(here, p.name)] for p in params},
    }

    def store() -> None:
        chosen = st.session_state[key].get("chosen")
        for param in params if isinstance(chosen, dict) else ():
            if isinstance(value := chosen.get(param.name), str):
                here.write(param.name, value[: address.LONGEST_TEXT], stamp=False)

    component = st.components.v2.component("attention_explorer_figure", js=_stub(), css=_style())
    component(key=key, data=pack(header, arrays or {}), on_chosen_change=store)


def mirror_address() -> None:
    here = address.current()
    values = {name: text for name, text in here.values.items() if len(text) <= address.LONGEST_TEXT}
    drawn = sheet.current()
    saving = {
        "caption": drawn.caption,
        "view": drawn.view or drawn.title,
        "asking": drawn.asking,
        "session": context.session_id if (context := get_script_run_ctx()) else "",
        "settings": {
            name: text[:100]
            for name, text in drawn.settings.items()
            if name not in address.EVERYWHERE
        },
        "charts": [{"name": name, "tables": tables} for name, tables in drawn.charts.items()],
    }
    show("address", {"values": values, "stamps": here.stamps, "resets": here.resets, **saving})


def _stamp(here: address.Address, name: str) -> str:
    return f"{here.resets}.{here.stamps.get(name, 0)}"


def _stub() -> str:
    """Inline component code cannot import its siblings, so it only fetches the real module."""
    return f"""
    export default async function (component) {{
      const {{ mount }} = await import(new URL("{static_path()}/mount.js", document.baseURI));
      return mount(component);
    }}
    """


@cache
def _style() -> str:
    sheets = (locations.STATIC / name for name in ("figure.css", "prose.css"))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
