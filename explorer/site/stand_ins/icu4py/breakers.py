"""Words and sentences from the browser's own ICU, `Intl.Segmenter`. The locale is always English.

The app only iterates over a breaker, so here each is a function that returns the pieces.
"""

import json
from functools import cache
from pathlib import Path

import js

HERE = Path(__file__).parent
_splitter = js.eval((HERE / "splitter.js").read_text(encoding="utf-8"))
_words, _sentences = _splitter("word"), _splitter("sentence")


def WordBreaker(text: str, locale: str) -> list[str]:
    return _words(text).to_py()


def SentenceBreaker(text: str, locale: str) -> list[str]:
    """A browser ends a sentence after "Mr.", so such a piece is joined to the next."""
    sentences: list[list[str]] = []
    goes_on = False
    for piece in _sentences(text).to_py():
        if not goes_on:
            sentences.append([])
        sentences[-1].append(piece)
        # As in ICU, at most one space may follow, and the abbreviation may be the end of a word.
        goes_on = piece.removesuffix(" ").endswith(_abbreviations())
    return ["".join(pieces) for pieces in sentences]


@cache
def _abbreviations() -> tuple[str, ...]:
    return tuple(json.loads((HERE / "abbreviations.json").read_bytes()))
