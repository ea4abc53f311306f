"""The box that takes files. Streamlit's own abandons a transfer when it leaves the screen.

The browser posts the files to `ui/server/receiving.py`, whatever page it is on by then, and the
lookout has that page run again. Both are in `static/upload/`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from explorer import locations
from explorer.text.formats.budget import MAX_FILES
from explorer.ui.drawing import words
from explorer.ui.server import cookie
from explorer.ui.server.routes import static_path
from explorer.ui.session import address, uploads
from explorer.ui.session.deliveries import Kind, most_bytes

IN_A_FRAME = "Inside another site's page, your browser does not let the app keep what you bring."


def draw(kind: Kind, label: str) -> None:
    if is_in_a_frame():
        offer_new_tab(kind)
        return
    limits = {"mostBytes": most_bytes(kind), "mostFiles": MAX_FILES}
    data = {"kind": kind, "key": uploads.own().upload_key, "label": label, **limits}
    _component("box", _style())(key=f"upload-box-{kind}", data=data)


def draw_refusal(kind: Kind) -> None:
    if (delivery := uploads.own().deliveries.get(kind)) and delivery.refusal:
        words.message(delivery.refusal, is_problem=True)


def is_in_a_frame() -> bool:
    """Whether it is one in which the browser withholds the cookie, so a reload would lose all."""
    return st.session_state.get("in_a_frame", False)


def offer_new_tab(kind: Kind) -> None:
    words.message(IN_A_FRAME)
    here = f"?{urlencode(address.current().values)}"
    st.link_button(f"Open a new tab to bring your {kind}", here, icon=":material/open_in_new:")


def draw_lookout() -> None:
    may_be_in_a_frame = cookie.token_in(st.context.cookies) is None and not is_in_a_frame()
    _component("lookout")(
        key="lookout",
        data={"key": uploads.own().upload_key, "asksAboutFrame": may_be_in_a_frame},
        on_news_change=lambda: None,  # The run itself takes in what has arrived.
        on_framed_change=lambda: st.session_state.update(in_a_frame=True),
    )


def _component(name: str, style: str | None = None) -> Callable[..., Any]:
    """Inline component code cannot import its siblings, so it only fetches the real module."""
    stub = f"""
    export default async function (component) {{
      const path = new URL("{static_path()}/upload/{name}.js", document.baseURI);
      return (await import(path)).mount(component);
    }}
    """
    return st.components.v2.component(f"attention_explorer_upload_{name}", js=stub, css=style)


@cache
def _style() -> str:
    sheets = (locations.STATIC / name for name in ("figure.css", "prose.css", "upload/box.css"))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
