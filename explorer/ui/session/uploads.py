"""The visitor's own text and vectors, and making a text theirs on every page."""

import streamlit as st

from explorer.text.corpus import Corpus
from explorer.ui.session import address
from explorer.views import spec
from explorer.views.common.texts import PLACES_IN_A_TEXT, UPLOAD
from explorer.views.page import UploadedVectors


def text() -> Corpus | None:
    return st.session_state.get("upload")


def vectors() -> UploadedVectors | None:
    return st.session_state.get("vector_file")


def keep_text(corpus: Corpus) -> None:
    """A first upload may be the file that a link asked for, so that link keeps its places."""
    awaited = text() is None
    st.session_state["upload"] = corpus
    use_text(UPLOAD, keep_places=awaited)


def keep_vectors(uploaded: UploadedVectors) -> None:
    st.session_state["vector_file"] = uploaded
    on_the_map = ("word", "words", "only", "camera", "cluster", "colour")
    address.current().change({**dict.fromkeys(on_the_map), "model": "file"})


def use_text(source: str, *, keep_places: bool = False) -> None:
    """With `keep_places`, a page that is already on `source` stays at its sentence and token."""
    for path in filter(None, spec.paths()):  # The home page keeps its example.
        there = address.of_page(path)
        if keep_places and there.values.get("source") == source:
            continue
        there.change({**dict.fromkeys(PLACES_IN_A_TEXT), "source": source})
        there.left_in_tabs.clear()
        there.before_experiment = None
        if there.values.get("model") == "file":  # A vector file would hide the new text.
            there.write("model", None)
