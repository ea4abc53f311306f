"""A visitor's files as documents, sentences and words, with a note of all that was assumed."""

import hashlib
import sys
import warnings
from bisect import bisect_right
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from explorer.errors import InputError
from explorer.text.columns import Column
from explorer.text.formats import Choices, Extracted
from explorer.text.formats.budget import Budget
from explorer.text.formats.unpacking import open_file
from explorer.text.packed import ListView, PackedText
from explorer.text.packing import LONGEST_WORD, Packer
from explorer.text.tidying import tidy

# How far a file's reading has come after each stage. Splitting it into words takes the rest.
OPENED = 0.1
TIDIED = 0.35
PAGES = 0.5  # Of a file that is read page by page, the share that this takes.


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


@dataclass(frozen=True)
class Reading:
    """How far the reading of some files has come."""

    done: float  # From 0 to 1.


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

    def lines_with(self, word: str, limit: int) -> list[str]:
        return list(map(self.packed.line, islice(self.packed.sentences_with(word), limit)))


class ListCorpus(Corpus):
    """For programs, which may shuffle the sentences or dump them as JSON: these are real lists.

    Each is made when it is first used.
    """

    @cached_property
    def documents(self) -> list[str]:
        return list(super().documents)

    @cached_property
    def sentences(self) -> list[list[str]]:
        return list(super().sentences)


def read_corpus(
    path: str | Path,
    *more_paths: str | Path,
    encoding: str | None = None,
    column: str | None = None,
) -> Corpus:
    """Read files of any kind in docs/inputs.md. A folder stands for the files in it.

    All are read, however many or large. One that cannot be read raises a warning, and if none can,
    an InputError. `encoding`, and a table's text `column`, are guessed unless they are given.
    """
    paths = [file for given in (path, *more_paths) for file in _files_in(Path(given))]
    try:
        corpus = read_files(_Files(paths), Choices(encoding, column))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error
    for note in corpus.skipped:
        warnings.warn(note, stacklevel=2)
    return ListCorpus(corpus.packed, corpus.notes, corpus.origins, corpus.skipped)


def _files_in(path: Path) -> list[Path]:
    def is_hidden(file: Path) -> bool:
        return any(part.startswith(".") for part in file.relative_to(path).parts)

    if not path.is_dir():
        return [path]
    return [file for file in sorted(path.rglob("*")) if file.is_file() and not is_hidden(file)]


@dataclass(frozen=True)
class _Files:
    """A program's files on disk, read one at a time. The limits on uploads do not hold for them."""

    paths: list[Path]

    def __len__(self) -> int:
        return len(self.paths)

    def __iter__(self) -> Iterator[tuple[str, bytes]]:
        for path in self.paths:
            yield path.name, path.read_bytes()


def read_files(
    files: Sequence[tuple[str, bytes]] | _Files, choices: Choices | None = None
) -> Corpus:
    """The same for (name, content) pairs that are already in memory, within a visitor's limits."""
    steps = read_in_steps(files, choices)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def read_in_steps(
    files: Sequence[tuple[str, bytes]] | _Files, choices: Choices | None = None
) -> Generator[Reading, None, Corpus]:
    """`read_files` as a generator that yields its progress, and returns the corpus.

    To cancel it, stop asking for the next step.
    """
    packer = Packer()
    corpus = Corpus(packer.packed)
    shared = None if isinstance(files, _Files) else Budget.of_visitor(len(files))
    done = 0.0
    yield Reading(done)
    for (name, data), file_share in zip(files, _shares(files), strict=True):
        budget = shared or Budget.of_program(len(data), already_read=len(packer.packed.text))
        for found in open_file(name, data, choices or Choices(), budget):
            share = file_share * found.share
            try:
                if isinstance(found.content, InputError):
                    raise found.content
                for part in _read_one(corpus, packer, found.name, found.content):
                    yield Reading(min(done + share * part, 1.0))
            except InputError as error:
                corpus.skipped.append(f"{found.name} was not read: {error}")
                corpus.notes.append(corpus.skipped[-1])
            done += share
    if not corpus.size:
        raise InputError(" ".join(corpus.skipped[:5]) or "There are no files. Choose a text file.")
    yield Reading(1.0)
    return corpus


def _shares(files: Sequence[tuple[str, bytes]] | _Files) -> list[float]:
    """Each file's part of the work, going by its size."""
    if isinstance(files, _Files):
        sizes = [path.stat().st_size for path in files.paths]
    else:
        sizes = [len(data) for _, data in files]
    total = max(sum(sizes), 1)
    return [size / total for size in sizes]


def _read_one(
    corpus: Corpus, packer: Packer, name: str, extracting: Generator[float, None, Extracted]
) -> Iterator[float]:
    done = 0.0
    while True:
        try:
            done = PAGES * next(extracting)
        except StopIteration as end:
            found = end.value
            break
        yield done
    for part in _add(corpus, packer, name, found):
        yield done + (1 - done) * part


def _add(corpus: Corpus, packer: Packer, name: str, found: Extracted) -> Iterator[float]:
    """Add one file, and yield the share of it that is done."""
    yield OPENED
    documents: list[str] = []
    places: list[int] = []
    changes: dict[str, None] = {}  # As a set that keeps its order.
    for step in tidy(found):
        documents += step.documents
        places += step.places
        changes |= dict.fromkeys(step.notes)
        yield OPENED + (TIDIED - OPENED) * step.done
    if not documents:
        raise InputError("it is empty. Choose a file with some text in it, or paste a passage.")

    size_before = corpus.size
    first = len(corpus.firsts)
    title = name.rpartition("/")[2].partition(".")[0] or name
    for part in packer.add(documents, title, places):
        yield TIDIED + (1 - TIDIED) * part
    if corpus.size == size_before and packer.long_words:
        raise InputError(
            f"it has no word within the limit of {LONGEST_WORD} characters. Give a text with "
            "spaces between its words."
        )
    if corpus.size == size_before:
        raise InputError("it holds no words. Give a text with letters in it.")
    read = [row - 1 for row in corpus.packed.rows[first:]]
    beside = {heading: Column.of(cells, read) for heading, cells in found.beside.items()}
    origin = Origin(
        name,
        found.encoding,
        words=corpus.size - size_before,
        columns=found.columns,
        documents=range(first, len(corpus.firsts)),
        beside={heading: column for heading, column in beside.items() if not column.is_blank},
    )
    corpus.origins.append(origin)
    notes = [*found.notes, *changes, *packer.notes]
    rows = len(found.documents) + found.blank_rows
    if rows > len(read):
        notes.append(
            f"Rows that are blank or have no words were left out: {rows - len(read):,} of {rows:,}."
        )
    corpus.notes.extend(f"{name}: {note}" for note in notes)
