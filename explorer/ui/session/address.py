"""A session's `Visit`, and hearing which address the browser asks for.

The session holds the values, as text. The browser hands it a whole address on each *arrival*: by a
link, a reload, Back or Forward. Between arrivals it mirrors the session (`static/history.js`).
"""

from contextvars import ContextVar

import streamlit as st

from explorer.visits.address import Address
from explorer.visits.visit import Visit

# A page asks fifty times a run, and the session's state is slow to read. A thread has one session.
_visit: ContextVar[Visit] = ContextVar("visit")


def visit() -> Visit:
    if _visit.get(None) is None:
        _visit.set(st.session_state.setdefault("visit", Visit()))
    return _visit.get()


def open_path() -> str:
    return visit().path


def current() -> Address:
    return visit().here


def last_arrival() -> str:
    return st.session_state.get("arrival") or ""


def enter(path: str) -> bool:
    """Hear which page the browser asks for. Returns whether it has arrived with a whole address.

    Streamlit repeats some earlier query with every message, so only a new `arrival` counts. The
    menu sends none. Any other message that names another page was sent before we left that page.
    """
    query = st.query_params.to_dict()
    is_from_menu = not query and path != st.session_state.get("asked_for")
    st.session_state["asked_for"] = path
    arrival = query.pop("arrival", last_arrival())
    if arrival != st.session_state.get("arrival"):
        st.session_state["arrival"] = arrival
        visit().arrive(path, query)
        return True
    if is_from_menu:
        visit().turn_to(path)
    return False


def is_presenting() -> bool:
    return visit().is_presenting(is_in_a_frame=bool(st.context.is_embedded))
