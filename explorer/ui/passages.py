"""The sentence or passage that a language model reads: typed, or taken from a text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex
import streamlit as st

from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.words import split_words
from explorer.ui import address, bundled, controls, parts, safe, sheet, texts

if TYPE_CHECKING:
    from explorer.models.interface import Model

TOKEN = address.text("token", "")
START = address.text("start", "")
PLACES = controls.named(["token", "key", "start", "step"])
BYTES = r" A token may be one byte of a character: (1/3) is the first of three, \xe0 a stray one."
LONGEST = 60_000  # Characters that are split into tokens on each rerun.


@dataclass(frozen=True)
class Passage:
    ids: list[int]  # The window, with the model's special tokens.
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
        if len(self.text) > LONGEST:
            parts.caption("Only the first {:,} characters of this passage are read.", LONGEST)
        explain_language(self.text)


def explain_language(text: str) -> None:
    words = [word for word in split_words(text[:2000]) if not word.isdecimal()]
    letters = regex.findall(r"\p{L}", text[:2000])
    other_script = sum(not letter.isascii() for letter in letters) > 0.3 * len(letters)
    english = sum(word.partition("'")[0] in bundled.english() for word in words)
    if other_script or (len(words) >= 5 and english < 0.7 * len(words)):
        with sheet.current().top or st.container():  # A long text's picture can fill the screen.
            parts.message(
                "This does not look like English, which is all that the model learned to read. "
                "The arithmetic is real, but its guesses mean little." + BYTES * other_script
            )


def choose(
    model: "Model",
    example: str,
    limit: int,
    *,
    sentences: int = 1,
    menu: bool = True,
    short: bool = False,
) -> Passage:
    """Draw the controls in the current row. At most `limit` tokens are read at a time.

    With `sentences` above 1, a passage of a text starts that long and the visitor can resize it.
    With `short`, a text opens on a sentence of few words.
    """
    return read(model, choose_text(example, sentences=sentences, menu=menu, short=short), limit)


def choose_text(
    example: str,
    *,
    sentences: int = 1,
    menu: bool = True,
    label: str = "Sentence",
    short: bool = False,
    unfinished: bool = False,
) -> str:
    """With `unfinished`, a text's sentence loses its last word, which leaves something to guess."""
    source = texts.choose(("typed", "A typed sentence")) if menu else None
    if source is None:
        typed = controls.text(label, address.text("text", example), resets=PLACES, live=True)
        sheet.current().text = f"“{safe.shorten(typed, 120)}”"
        return typed
    text = from_corpus(source.corpus, sentences, short=short)
    return (text.rpartition(" ")[0] or text) if unfinished else text


def read(
    model: "Model", text: str, limit: int, second: str = "", *, slides: bool = True
) -> Passage:
    """An encoder can read a `second` text beside the first."""
    ids, other = model.encode(text[:LONGEST]), model.encode(second[:LONGEST])
    if not (text.strip() and ids):
        raise InputError("There is nothing to read yet. Type a sentence.")
    if len(other) > model.window // 2:
        raise InputError(f"Shorten the second sentence to {model.window // 2} tokens.")
    limit = min(limit, model.window - len(other) - bool(other))
    start = _start(len(ids), limit).get() if slides else 0
    return Passage(model.frame(ids[start : start + limit], other), text, len(ids), limit)


def _start(total: int, limit: int) -> address.Whole:
    return address.whole("start", 0, 0, max(total - limit, 0))


def first_full(corpus: Corpus) -> int:
    """Books open with titles and contents, so examples begin where full sentences come thickly."""
    full = [
        len(words) >= 7 and not line.isupper()
        for words, line in zip(corpus.sentences[:2000], corpus.lines, strict=False)
    ]
    starts = [n for n, is_full in enumerate(full) if is_full]
    return next((n for n in starts if sum(full[n : n + 10]) >= 5), starts[0] if starts else 0)


def from_corpus(corpus: Corpus, sentences: int, *, short: bool = False) -> str:
    lines, usual = corpus.lines, first_full(corpus)
    if short:
        nearby = enumerate(corpus.sentences[usual : usual + 200], start=usual)
        usual = next((n for n, words in nearby if 5 <= len(words) <= 8), usual)
    first = address.whole("sentence", usual + 1, 1, len(lines))
    controls.number(f"Sentence, of {len(lines):,}", first, resets=PLACES)
    if sentences > 1:
        length = address.whole("sentences", sentences, 1, 500)
        sentences = controls.number("How many", length, resets=[START], width=8)

    def find() -> None:
        phrase = st.session_state["find"].strip().casefold()
        order = [*range(first.get(), len(lines)), *range(first.get())]
        found = next((n for n in order if phrase in lines[n].casefold()), None)
        if found is None:
            st.toast("No sentence of this text has those words.")
        elif phrase:
            first.set(found + 1)
            for param in PLACES:
                param.clear()

    st.text_input("Go to a sentence with", key="find", on_change=find, placeholder="any words")
    return " ".join(lines[first.get() - 1 :][:sentences])
