"""Cleaning a file's documents a little at a time, with a note of each kind of change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from explorer.text.cleaning import mend, normalise, strip_gutenberg
from explorer.text.formats import Extracted
from explorer.text.formats.budget import check_runs
from explorer.text.wrapping import unwrap

STEP = 200_000  # Characters.
PASSAGE = re.compile(rf"(?s).{{1,{STEP}}}[^\n ]{{0,1000}}")  # It ends with a word, if it can.
MENDED = "Garbled letters such as “Ã©”, or entities such as “&amp;”, were mended."
GUTENBERG = "Project Gutenberg's header and licence were left out."
UNWRAPPED = "Lines broken at the margin were joined."


@dataclass(frozen=True)
class Tidied:
    """What one step finished."""

    documents: list[str]
    places: list[int]  # Of those documents, among all that were found.
    notes: list[str]
    done: float


def tidy(found: Extracted) -> Iterator[Tidied]:
    """Documents that turn out to be empty are left out."""
    total = sum(map(len, found.documents))
    documents: list[str] = []
    places: list[int] = []
    notes: list[str] = []
    characters = reported = 0
    for place, written in enumerate(found.documents):
        check_runs(written)
        passages = []
        for passage in PASSAGE.finditer(written):
            passages.append(mend(passage[0]))
            characters += len(passage[0])
            if characters - reported >= STEP:
                yield Tidied(documents, places, notes, done=characters / total)
                documents, places, notes = [], [], []
                reported = characters
        mended = "".join(passages)
        whole = normalise(mended)
        book = strip_gutenberg(whole)
        may_be_wrapped = found.wrapped or bool(found.columns)
        text = unwrap(book, typeset=found.typeset) if may_be_wrapped else book
        changes = {MENDED: mended != written, GUTENBERG: book != whole, UNWRAPPED: text != book}
        notes += [note for note, happened in changes.items() if happened]
        if whole:
            documents.append(text)
            places.append(place)
    yield Tidied(documents, places, notes, done=1.0)
