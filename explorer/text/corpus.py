"""A visitor's files as documents, sentences and words, with a note of all that was assumed."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from explorer.errors import InputError
from explorer.text.cleaning import normalise, strip_gutenberg, unwrap
from explorer.text.formats import Choices, Extracted
from explorer.text.formats.unpacking import MAX_BYTES, MAX_FILES, Budget, open_file
from explorer.text.words import split_all, split_sentences


@dataclass(frozen=True)
class Origin:
    """One file that was read."""

    name: str
    encoding: str
    words: int
    columns: list[str]  # Of a table, the one that was read first.


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    documents: list[str] = field(default_factory=list)
    sentences: list[list[str]] = field(default_factory=list)  # Lower-cased, without punctuation.
    notes: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # Each sentence as it was written.
    origins: list[Origin] = field(default_factory=list)
    firsts: list[int] = field(default_factory=list)  # Each document's first sentence.
    titles: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # The notes that are about unread files.

    def __repr__(self) -> str:
        return f"Corpus({len(self.documents):,} documents, {self.size:,} words)"

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.sentences))

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.sentences))

    @cached_property
    def digest(self) -> str:
        """The same for the same text, whatever its files were called."""
        return hashlib.sha256("\0".join(self.documents).encode()).hexdigest()

    def lines_with(self, word: str, limit: int) -> list[str]:
        pairs = zip(self.lines, self.sentences, strict=True)
        return list(islice((line for line, words in pairs if word in words), limit))


def read_corpus(
    path: str | Path,
    *more_paths: str | Path,
    encoding: str | None = None,
    column: str | None = None,
) -> Corpus:
    """Read files of any kind in docs/inputs.md. A folder stands for the files in it.

    A file that cannot be read is skipped with a note, unless none can. `encoding`, and a table's
    text `column`, are guessed unless they are given.
    """
    paths: list[Path] = []
    for given in map(Path, (path, *more_paths)):
        inside = sorted(given.rglob("[!.]*")) if given.is_dir() else None
        paths += (
            [given]
            if inside is None
            else [
                p
                for p in inside
                if p.is_file() and not any(part[0] == "." for part in p.relative_to(given).parts)
            ]
        )
    try:
        return read_files(_Files(paths), Choices(encoding, column))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error


@dataclass(frozen=True)
class _Files:
    """Read one at a time, and no further than shows that one is too large."""

    paths: list[Path]

    def __len__(self) -> int:
        return len(self.paths)

    def __iter__(self) -> Iterator[tuple[str, bytes]]:
        for path in self.paths:
            with path.open("rb") as file:
                yield path.name, file.read(min(path.stat().st_size, MAX_BYTES) + 1)


def read_files(
    files: Sequence[tuple[str, bytes]] | _Files, choices: Choices | None = None
) -> Corpus:
    """The same for (name, content) pairs that are already in memory."""
    if len(files) > MAX_FILES:
        raise InputError(f"That is {len(files):,} files; the limit is {MAX_FILES:,}. Choose fewer.")
    corpus, budget = Corpus(), Budget(MAX_BYTES, MAX_FILES - len(files))
    for file in files:
        for name, found in open_file(*file, choices or Choices(), budget):
            try:
                if isinstance(found, InputError):
                    raise found
                _add(corpus, name, found)
            except InputError as error:
                corpus.skipped.append(f"{name} was not read: {error}")
                corpus.notes.append(corpus.skipped[-1])
    if not corpus.documents:
        raise InputError(" ".join(corpus.skipped[:5]) or "There are no files. Choose a text file.")
    return corpus


def _add(corpus: Corpus, name: str, found: Extracted) -> None:
    wholes = list(filter(None, map(normalise, found.documents)))
    if not wholes:
        raise InputError("it is empty. Choose a file with some text in it, or paste a passage.")
    books = list(map(strip_gutenberg, wholes))
    texts = [unwrap(book) if found.wrapped or found.columns else book for book in books]
    # One split for all the documents is far quicker. A NUL, which no text has, parts them.
    lines = split_sentences("\n\0\n".join(texts))
    start, number, taken = len(corpus.lines), 0, -1
    for line, words in zip(lines, split_all(lines), strict=True):
        number += line == "\0"
        if words and number > taken:
            corpus.documents.append(texts[taken := number])
            corpus.firsts.append(len(corpus.lines))
            corpus.titles.append(
                f"row {number + 1}"
                if texts[1:]
                else name.rpartition("/")[2].partition(".")[0] or name
            )
        if words:
            corpus.lines.append(line)
            corpus.sentences.append(words)
    if taken < 0:
        raise InputError("it holds no words. Give a text with letters in it.")

    corpus.origins.append(
        Origin(name, found.encoding, sum(map(len, corpus.sentences[start:])), found.columns)
    )
    assumptions = [
        *found.notes,
        books != wholes and "Project Gutenberg's header and licence were left out.",
        texts != books and "Lines broken at the margin were joined.",
    ]
    corpus.notes.extend(f"{name}: {note}" for note in assumptions if note)
