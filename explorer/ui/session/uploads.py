"""A session's view of its browser's uploads, and making a text the visitor's on every page."""

from contextvars import ContextVar

import streamlit as st

from explorer import cache
from explorer.jobs import lanes
from explorer.text.corpus import Corpus
from explorer.ui import internals
from explorer.ui.server import cookie
from explorer.ui.session import address, belongings
from explorer.ui.session.belongings import Belongings
from explorer.views import spec
from explorer.views.common.texts import PLACES_IN_A_TEXT, UPLOAD
from explorer.views.page import UploadedVectors
from explorer.visits.experiments import OWN_MODELS
from explorer.visits.visit import is_on_an_upload

HAD_TEXT = "explorer_had_text"  # A cookie that `static/address.js` keeps.

_own: ContextVar[Belongings] = ContextVar("own")  # For this thread, which serves one session.


def own() -> Belongings:
    """A browser that keeps no cookies has its uploads for the length of the session."""
    if _own.get(None) is None:
        if "browser" not in st.session_state:
            st.session_state["browser"] = cookie.token_in(st.context.cookies) or cookie.new_token()
            st.session_state["had_text"] = st.context.cookies.get(HAD_TEXT) == "1"
        cache.asker.set(st.session_state["browser"])
        _own.set(belongings.of(st.session_state["browser"], internals.session_id()))
    return _own.get()


def text() -> Corpus | None:
    return own().text


def second_text() -> Corpus | None:
    return own().second_text


def vectors() -> UploadedVectors | None:
    return own().vectors


def text_is_gone() -> bool:
    """Whether this browser had a text that the server no longer has."""
    return text() is None and st.session_state.get("had_text", False)


def owner_of_open_page() -> str | None:
    """The visitor, unless the page is on a text that is everyone's."""
    values = address.current().values
    is_own = "source" not in values or is_on_an_upload(values) or values.get("model") in OWN_MODELS
    return own().token if is_own else None


def catch_up() -> None:
    """Point the pages at whatever has arrived since the last run, in this tab or another."""
    mine, visit = own(), address.visit()
    mine.collect()
    mine.resume_reading()
    seen = st.session_state.get("arrivals")
    if seen is None:
        if mine.text:  # After a reload, a link says what its own page shows.
            visit.use_text(UPLOAD, but=visit.path if visit.here.for_view else None)
    elif mine.text and mine.arrivals["text"] != seen["text"]:
        # A first text may be the file that a link asked for, so that link keeps its places.
        visit.use_text(UPLOAD, keep_places=not st.session_state.get("has_text"))
        lanes.warm_up("umap")  # For the map, which is the likeliest next page.
    if seen and mine.vectors and mine.arrivals["vectors"] != seen["vectors"]:
        visit.use_vectors()
    if seen and mine.second_text and mine.arrivals["second text"] != seen["second text"]:
        visit.use_second_text(has_first=mine.text is not None)
    st.session_state["arrivals"] = dict(mine.arrivals)
    st.session_state["has_text"] = mine.text is not None
    if mine.text:
        st.session_state["had_text"] = True


def dismiss_missing_text() -> None:
    st.session_state["had_text"] = False
    for path in spec.paths():
        there = address.visit().of_page(path)
        there.left_in_tabs.clear()
        there.before_experiment = None
        if is_on_an_upload(there.values):
            there.change(dict.fromkeys([*PLACES_IN_A_TEXT, "source"]))
