"""A visitor's files as documents, sentences and words, with a note of all that was assumed."""

import hashlib
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from explorer.errors import InputError
from explorer.text.columns import Column
from explorer.text.packed import ListView, PackedText


@dataclass(frozen=True)
class Origin:
    """One file that was read."""

    name: str
    encoding: str
    words: int
    columns: list[str]  # Of a table, the one that was read first.
    documents: range = range(0)  # Their numbers in the corpus.
    # Of a table, the other columns that hold anything, each with a cell for each document.
    beside: dict[str, Column] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Its long members are read-only views, made from the packed text item by item."""

    packed: PackedText = field(default_factory=PackedText)
    notes: list[str] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # The notes that are about unread files.

    def __repr__(self) -> str:
        return f"Corpus({len(self.packed.firsts):,} documents, {self.size:,} words)"

    @property
    def documents(self) -> Sequence[str]:
        return ListView(len(self.packed.firsts), self.packed.document)

    @property
    def titles(self) -> Sequence[str]:
        return ListView(len(self.packed.firsts), self.packed.title)

    @property
    def firsts(self) -> Sequence[int]:
        """Each document's first sentence."""
        return ListView(len(self.packed.firsts), self.packed.firsts.__getitem__)

    @property
    def sentences(self) -> Sequence[list[str]]:
        """Lower-cased, without punctuation."""
        return ListView(len(self.packed.line_starts), self.packed.sentence)

    @property
    def lines(self) -> Sequence[str]:
        """Each sentence as it was written."""
        return ListView(len(self.packed.line_starts), self.packed.line)

    @property
    def size(self) -> int:
        return len(self.packed.ids)

    @cached_property
    def counts(self) -> Counter[str]:
        totals = np.bincount(np.asarray(self.packed.ids)).tolist()
        return Counter(dict(zip(self.packed.vocabulary, totals, strict=True)))

    @cached_property
    def digest(self) -> str:
        """The same for the same text, whatever its files were called."""
        return hashlib.sha256(memoryview(self.packed.text)[:-1]).hexdigest()

    @cached_property
    def nbytes(self) -> int:
        """The memory that it holds, `counts` included."""
        cells = sum(column.nbytes for origin in self.origins for column in origin.beside.values())
        return self.packed.nbytes + cells + sys.getsizeof(self.counts)

    @property
    def files(self) -> Sequence[str]:
        """The name of each document's file."""
        return ListView(len(self.packed.firsts), self._file_of_document)

    def _file_of_document(self, number: int) -> str:
        after = bisect_right(self.origins, number, key=lambda origin: origin.documents.start)
        return self.origins[after - 1].name

    def document_of(self, sentence: int) -> int:
        """The number of the document that holds this sentence."""
        return bisect_right(self.packed.firsts, sentence) - 1

    @property
    def column_names(self) -> list[str]:
        """The headings of the tables' columns, besides those that the text was taken from."""
        return list(dict.fromkeys(name for origin in self.origins for name in origin.beside))

    def column(self, name: str) -> list[str]:
        """Each document's cell in that column. It is blank where a file has no such column."""
        if name not in self.column_names:
            raise InputError(f"The text has no other column called “{name}”.")
        cells: list[str] = []
        for origin in self.origins:
            has_it = name in origin.beside
            cells += origin.beside[name].cells() if has_it else [""] * len(origin.documents)
        return cells

    def part(self, documents: Sequence[int] | np.ndarray) -> "Corpus":
        """A corpus of these documents alone, in their present order, with their files and cells."""
        if not len(documents):
            raise InputError("A part of a text needs at least one document.")
        kept = np.zeros(len(self.packed.firsts), dtype=bool)
        kept[np.asarray(documents)] = True
        first_words = np.asarray(self.packed.sentence_bounds)[np.asarray(self.packed.firsts)]
        words = np.diff(first_words, append=self.size)
        origins: list[Origin] = []
        for origin in self.origins:
            places = np.flatnonzero(kept[origin.documents.start : origin.documents.stop])
            if len(places):
                first = origins[-1].documents.stop if origins else 0
                smaller = replace(
                    origin,
                    words=int(words[origin.documents.start + places].sum()),
                    documents=range(first, first + len(places)),
                    beside={name: column.part(places) for name, column in origin.beside.items()},
                )
                origins.append(smaller)
        return Corpus(self.packed.part(kept), origins=origins)

    def opening(self, most: int) -> str:
        """The first characters of the documents, one below another, without unpacking the rest."""
        start = self.packed.text[: 4 * most].decode(errors="ignore")  # At most 4 bytes each.
        return start.removesuffix("\0").replace("\0", "\n")[:most]
