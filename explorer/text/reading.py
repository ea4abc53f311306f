"""From a visitor's files to a corpus, a step at a time, with a note of all that was assumed."""

import warnings
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from explorer.errors import InputError
from explorer.steps import Progress, finish
from explorer.text.columns import Column
from explorer.text.corpus import Corpus, Origin
from explorer.text.formats import Choices, Extracted
from explorer.text.formats.budget import Budget
from explorer.text.formats.unpacking import open_file
from explorer.text.packing import LONGEST_WORD, Packer
from explorer.text.tidying import tidy

# How far a file's reading has come after each stage. Splitting it into words takes the rest.
OPENED = 0.1
TIDIED = 0.35
PAGES = 0.5  # Of a file that is read page by page, the share that this takes.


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
    return finish(read_in_steps(files, choices))


def read_in_steps(
    files: Sequence[tuple[str, bytes]] | _Files, choices: Choices | None = None
) -> Generator[Progress, None, Corpus]:
    """`read_files` as a generator that yields its progress, and returns the corpus.

    To cancel it, stop asking for the next step.
    """
    packer = Packer()
    corpus = Corpus(packer.packed)
    shared = None if isinstance(files, _Files) else Budget.of_visitor(len(files))
    done = 0.0
    yield Progress(done)
    for (name, data), file_share in zip(files, _shares(files), strict=True):
        budget = shared or Budget.of_program(len(data), already_read=len(packer.packed.text))
        for found in open_file(name, data, choices or Choices(), budget):
            share = file_share * found.share
            try:
                if isinstance(found.content, InputError):
                    raise found.content
                for part in _read_one(corpus, packer, found.name, found.content):
                    yield Progress(min(done + share * part, 1.0))
            except InputError as error:
                corpus.skipped.append(f"{found.name} was not read: {error}")
                corpus.notes.append(corpus.skipped[-1])
            done += share
    if not corpus.size:
        raise InputError(" ".join(corpus.skipped[:5]) or "There are no files. Choose a text file.")
    yield Progress(1.0)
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
