"""A session's view of its browser's uploads, and making a text the visitor's on every page."""

from collections.abc import Mapping

import streamlit as st

from explorer import cache
from explorer.jobs import lanes
from explorer.text.corpus import Corpus
from explorer.ui import internals
from explorer.ui.server import cookie
from explorer.ui.session import address, belongings
from explorer.ui.session.belongings import Belongings
from explorer.views import spec
from explorer.views.common.texts import PLACES_IN_A_TEXT, SECOND_UPLOAD, UPLOAD, sources_named
from explorer.views.common.trained_models import OF_UPLOAD, OWN
from explorer.views.page import UploadedVectors

HAD_TEXT = "explorer_had_text"  # A cookie that `static/address.js` keeps.
OWN_MODELS = ("file", OWN, OF_UPLOAD)  # The values of `model` that mean one of the visitor's.
PLACES_ON_THE_MAP = ("word", "words", "only", "camera", "cluster", "colour")


def own() -> Belongings:
    """A browser that keeps no cookies has its uploads for the length of the session."""
    if "browser" not in st.session_state:
        st.session_state["browser"] = cookie.token_in(st.context.cookies) or cookie.new_token()
        st.session_state["had_text"] = st.context.cookies.get(HAD_TEXT) == "1"
    cache.asker.set(st.session_state["browser"])  # For this thread, which serves one session.
    return belongings.of(st.session_state["browser"], internals.session_id())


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


def is_on_an_upload(values: Mapping[str, str]) -> bool:
    return bool(sources_named(values) & {UPLOAD, SECOND_UPLOAD})


def catch_up() -> None:
    """Point the pages at whatever has arrived since the last run, in this tab or another."""
    mine = own()
    mine.collect()
    mine.resume_reading()
    seen = st.session_state.get("arrivals")
    if seen is None:
        if mine.text:  # After a reload, a link says what its own page shows.
            use_text(UPLOAD, but=address.open_path() if address.current().for_view else None)
    elif mine.text and mine.arrivals["text"] != seen["text"]:
        # A first text may be the file that a link asked for, so that link keeps its places.
        use_text(UPLOAD, keep_places=not st.session_state.get("has_text"))
        lanes.warm_up("umap")  # For the map, which is the likeliest next page.
    if seen and mine.vectors and mine.arrivals["vectors"] != seen["vectors"]:
        address.of_page("map").change({**dict.fromkeys(PLACES_ON_THE_MAP), "model": "file"})
    if seen and mine.second_text and mine.arrivals["second text"] != seen["second text"]:
        first = {"source": UPLOAD} if mine.text else {}
        places = dict.fromkeys(PLACES_IN_A_TEXT)
        address.of_page("two-texts").change({**places, **first, "source_b": SECOND_UPLOAD})
    st.session_state["arrivals"] = dict(mine.arrivals)
    st.session_state["has_text"] = mine.text is not None
    if mine.text:
        st.session_state["had_text"] = True


def use_text(source: str, *, keep_places: bool = False, but: str | None = None) -> None:
    """With `keep_places`, a page that is already on `source` stays at its sentence and token."""
    for path in filter(None, spec.paths()):  # The home page keeps its example.
        there = address.of_page(path)
        if path == but or (keep_places and there.values.get("source") == source):
            continue
        there.change({**dict.fromkeys(PLACES_IN_A_TEXT), "source": source})
        there.left_in_tabs.clear()
        there.before_experiment = None
        if there.values.get("model") == "file":  # A vector file would hide the new text.
            there.write("model", None)


def dismiss_missing_text() -> None:
    st.session_state["had_text"] = False
    for path in spec.paths():
        there = address.of_page(path)
        there.left_in_tabs.clear()
        there.before_experiment = None
        if is_on_an_upload(there.values):
            there.change(dict.fromkeys([*PLACES_IN_A_TEXT, "source"]))
