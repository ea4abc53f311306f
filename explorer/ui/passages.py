"""The sentence or passage that a language model reads: typed, or taken from a text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex
import streamlit as st

from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.ui import address, controls, parts, texts

if TYPE_CHECKING:
    from explorer.models.decoder import Decoder

TOKEN = address.text("token", "")
START = address.text("start", "")


@dataclass(frozen=True)
class Passage:
    ids: list[int]  # The start token, then the window.
    text: str  # All of it, inside the window or not.
    total: int  # Its tokens.
    limit: int

    def explain(self) -> None:
        """Say what the model was not shown, or cannot be expected to know."""
        if self.total > self.limit:
            start = _start(self.total, self.limit)
            shown = f"tokens {start.get() + 1:,} to {start.get() + self.limit:,} of {self.total:,}"
            controls.slider(f"Slide the window: this view reads {shown}", start, resets=[TOKEN])
        if len(address.text("text", "").get()) > address.LONGEST_TEXT:
            parts.caption("The typed text is too long to travel in this page's link.")
        letters = regex.findall(r"\p{L}", self.text[:2000])
        if sum(not letter.isascii() for letter in letters) > 0.3 * len(letters):
            parts.caption(
                "This model has read only English. It takes other scripts a byte at a time, so "
                "the arithmetic is real but its guesses mean little."
            )


def choose(
    model: "Decoder", example: str, limit: int, *, sentences: int = 1, menu: bool = True
) -> Passage:
    """Draw the controls in the current row. At most `limit` tokens are read at a time.

    With `sentences` above 1, a passage of a text starts that long and the visitor can resize it.
    """
    source = texts.choose(("typed", "A typed sentence")) if menu else None
    if source is None:
        typed = address.text("text", example)
        text = controls.text("Sentence", typed, resets=[TOKEN, START], live=True)
    else:
        text = _from_corpus(source.corpus, sentences)
    return read(model, text, limit)


def read(model: "Decoder", text: str, limit: int) -> Passage:
    if not text.strip():
        raise InputError("There is nothing to read yet. Type a sentence.")
    ids = model.tokenizer.encode(text)
    start = _start(len(ids), limit).get()
    return Passage([model.tokenizer.start_id, *ids[start : start + limit]], text, len(ids), limit)


def _start(total: int, limit: int) -> address.Whole:
    return address.whole("start", 0, 0, max(total - limit, 0))


def _from_corpus(corpus: Corpus, sentences: int) -> str:
    lines = corpus.lines
    # Books open with titles and credits, so begin at the first full sentence.
    full = (n for n, words in enumerate(corpus.sentences[:200], start=1) if len(words) >= 7)
    first = address.whole("sentence", next(full, 1), 1, len(lines))
    controls.number(f"Sentence, of {len(lines):,}", first, resets=[TOKEN, START])
    if sentences > 1:
        length = address.whole("sentences", sentences, 1, 50)
        sentences = controls.number("How many", length, resets=[START], width=8)

    def find() -> None:
        phrase = st.session_state["find"].strip().casefold()
        order = [*range(first.get(), len(lines)), *range(first.get())]
        found = next((n for n in order if phrase in lines[n].casefold()), None)
        if found is None:
            st.toast("No sentence of this text has those words.")
        elif phrase:
            first.set(found + 1)
            TOKEN.clear()
            START.clear()

    st.text_input("Go to a sentence with", key="find", on_change=find, placeholder="any words")
    return " ".join(lines[first.get() - 1 :][:sentences])
