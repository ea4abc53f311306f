"""The texts that a visitor can choose from: their own upload, the class's, and the samples."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from explorer.text.corpus import Corpus, read_files
from explorer.text.formats import Choices
from explorer.ui import address, bundled, cache, classroom, controls, safe, sheet
from explorer.ui.jobs.tasks import read_aside

UPLOAD = "upload"
ABOUT_SAMPLES = {
    "stories": "tiny-gpt generated these stories. No person wrote them, and they often wander.",
    "topics": "Twelve short documents on distinct topics, written for this project.",
}
# Parameters that point into one text, and mean nothing in the next.
PLACES = (
    "sentence", "start", "token", "edit", "word", "words", "camera", "cluster", "space", "step",
    "key", "only", "x", "y", "a", "b", "c", "row", "column", "context", "query", "first", "block",
)  # fmt: skip


@dataclass(frozen=True)
class Source:
    id: str
    corpus: Corpus


def upload() -> Corpus | None:
    return st.session_state.get("upload")


def read(files: Sequence[tuple[str, bytes]], choices: Choices) -> Corpus:
    key = tuple((name, hashlib.sha256(data).digest()) for name, data in files)
    work, size = partial(read_files, files, choices), sum(len(data) for _, data in files)
    return cache.shared.compute(("corpus", key, choices), partial(read_aside, work, size))


def use(source: str) -> None:
    """Make this the visitor's text on every page."""
    for page in filter(None, st.session_state["pages"]):  # The home page keeps its example.
        address.of_page(page).write("source", source)
        for name in PLACES:
            address.of_page(page).write(name, None)


def offer_class_texts() -> bool:
    """A button for each of the lecturer's texts. Returns whether one was pressed."""
    if not classroom.texts():
        return False
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Texts for this class**", width="content")
        pressed = [
            st.button(safe.label(label), f"use-{name}", on_click=use, args=[name])
            for name, (label, _) in classroom.texts().items()
        ]
    return any(pressed)


def choose(default: tuple[str, str] | None = None, sample: str | None = None) -> Source | None:
    """The menu of texts, after the page's own (id, label) choice, for which it returns None."""
    own = upload()
    labels = dict([default] if default else [])
    labels |= {UPLOAD: "Your text"} if own else {}
    labels |= {name: f"Class: {label}" for name, (label, _) in classroom.texts().items()}
    labels |= bundled.SAMPLES
    param = address.choice("source", labels, None if own else sample)
    chosen = controls.menu("Text", param, resets=controls.named(PLACES))
    sheet.current().text = labels[chosen]
    if own and chosen == UPLOAD:
        sheet.current().text = safe.shorten(", ".join(each.name for each in own.origins), 80)
        return Source(chosen, own)
    if chosen in classroom.texts():
        return Source(chosen, classroom.texts()[chosen][1])
    return Source(chosen, bundled.sample(chosen)) if chosen in bundled.SAMPLES else None


def require(sample: str = "stories") -> Source:
    """The same, for a page that has no example of its own."""
    source = choose(sample=sample)
    assert source
    return source
