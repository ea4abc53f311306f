"""The box that takes files. Streamlit's own abandons a transfer when it leaves the screen.

The browser posts the files to `ui/server/receiving.py`, whatever page it is on by then, and the
lookout has that page run again. Both are in `static/upload/`.
"""

from urllib.parse import urlencode

import streamlit as st

from explorer.text.formats.budget import MAX_FILES
from explorer.ui import component
from explorer.ui.drawing import words
from explorer.ui.server import cookie
from explorer.ui.session import address, uploads
from explorer.ui.session.deliveries import Kind, most_bytes

IN_A_FRAME = "Inside another site's page, your browser does not let the app keep what you bring."


def draw(kind: Kind, label: str) -> None:
    if is_in_a_frame():
        offer_new_tab(kind)
        return
    limits = {"mostBytes": most_bytes(kind), "mostFiles": MAX_FILES}
    data = {"kind": kind, "key": uploads.own().upload_key, "label": label, **limits}
    box = component.of("upload_box", "upload/box.js", "figure.css", "prose.css", "upload/box.css")
    box(key=f"upload-box-{kind}", data=data)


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
    component.of("lookout", "upload/lookout.js")(
        key="lookout",
        data={"key": uploads.own().upload_key, "asksAboutFrame": may_be_in_a_frame},
        on_news_change=lambda: None,  # The run itself takes in what has arrived.
        on_framed_change=lambda: st.session_state.update(in_a_frame=True),
    )
