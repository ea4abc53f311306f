"""The texts that a visitor can choose from: their own upload, and the samples."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from explorer.text.corpus import Corpus, read_files
from explorer.ui import address, bundled, cache, controls, safe, sheet

UPLOAD = "upload"
ABOUT_SAMPLES = {
    "stories": "tiny-gpt generated these stories. No person wrote them, and they often wander.",
    "topics": "Twelve short documents on distinct topics, written for this project.",
}
# Parameters that point into one text, and mean nothing in the next.
PLACES = (
    "sentence", "start", "token", "edit", "word", "words", "camera", "cluster", "space", "step", "key",
    "only", "x", "y", "a", "b", "c", "row", "column", "context", "query", "first", "block",
)  # fmt: skip


@dataclass(frozen=True)
class Source:
    id: str
    corpus: Corpus


def upload() -> Corpus | None:
    return st.session_state.get("upload")


def read(files: Sequence[tuple[str, bytes]]) -> Corpus:
    key = tuple((name, hashlib.sha256(data).digest()) for name, data in files)
    return cache.shared.compute(("corpus", key), lambda: read_files(files))


def use(corpus: Corpus) -> None:
    """Make this the visitor's text on every page."""
    st.session_state["upload"] = corpus
    for page in filter(None, st.session_state["pages"]):  # The home page keeps its example.
        address.of_page(page).write("source", UPLOAD)
        for name in PLACES:
            address.of_page(page).write(name, None)


def choose(default: tuple[str, str] | None = None, sample: str | None = None) -> Source | None:
    """The menu of texts, after the page's own (id, label) choice, for which it returns None."""
    own = upload()
    labels = dict([default] if default else [])
    labels |= ({UPLOAD: "Your text"} if own else {}) | bundled.SAMPLES
    chosen = controls.menu("Text", address.choice("source", labels, None if own else sample), resets=controls.named(PLACES))
    corpus = (
        bundled.sample(chosen) if chosen in bundled.SAMPLES else own if chosen == UPLOAD else None
    )
    names = ", ".join(origin.name for origin in corpus.origins) if corpus else ""
    sheet.current().text = safe.shorten(names, 80) if chosen == UPLOAD else labels[chosen]
    return Source(chosen, corpus) if corpus else None


def require(sample: str = "stories") -> Source:
    """The same, for a page that has no example of its own."""
    source = choose(sample=sample)
    assert source
    return source
