"""A visitor's files as documents, sentences and words, with a note of all that was assumed."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from explorer.errors import InputError
from explorer.text.cleaning import normalise, strip_gutenberg, unwrap
from explorer.text.decoding import decode
from explorer.text.words import split_all, split_sentences

MAX_BYTES = 50_000_000
MAX_FILES = 1_000


@dataclass(frozen=True)
class Origin:
    """Where one document came from."""

    name: str
    encoding: str
    words: int
    first: int  # The number of its first sentence in the corpus.


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    documents: list[str] = field(default_factory=list)
    sentences: list[list[str]] = field(default_factory=list)  # Lower-cased, without punctuation.
    notes: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # Each sentence as it was written.
    origins: list[Origin] = field(default_factory=list)  # One for each document.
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

    @property
    def names(self) -> list[str]:
        return [origin.name for origin in self.origins]

    def lines_with(self, word: str, limit: int) -> list[str]:
        pairs = zip(self.lines, self.sentences, strict=True)
        return list(islice((line for line, words in pairs if word in words), limit))


def read_corpus(path: str | Path, *more_paths: str | Path) -> Corpus:
    """Read plain text files, one document each. A folder stands for the files in it.

    A file that cannot be read is skipped with a note, unless none can.
    """
    paths: list[Path] = []
    for given in map(Path, (path, *more_paths)):
        inside = sorted(given.glob("[!.]*")) if given.is_dir() else None
        paths += [given] if inside is None else filter(Path.is_file, inside)
    try:
        _check_limits([each.stat().st_size for each in paths])
        return read_files([(each.name, each.read_bytes()) for each in paths])
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error


def read_files(files: Sequence[tuple[str, bytes]]) -> Corpus:
    """The same for (name, content) pairs that are already in memory."""
    _check_limits([len(data) for _, data in files])
    corpus = Corpus()
    for name, data in files:
        try:
            _add(corpus, name, data)
        except InputError as error:
            corpus.skipped.append(f"{name} was not read: {error}")
            corpus.notes.append(corpus.skipped[-1])
    if not corpus.documents:
        raise InputError(" ".join(corpus.skipped[:5]) or "There are no files. Choose a text file.")
    return corpus


def _add(corpus: Corpus, name: str, data: bytes) -> None:
    decoded = decode(data)
    whole = normalise(decoded.text)
    if not whole:
        raise InputError("it is empty. Choose a file with some text in it, or paste a passage.")
    book = strip_gutenberg(whole)
    text = unwrap(book)
    lines = split_sentences(text)
    kept = [(line, words) for line, words in zip(lines, split_all(lines), strict=True) if words]
    if not kept:
        raise InputError("it holds no words. Give a text with letters in it.")

    corpus.documents.append(text)
    corpus.origins.append(Origin(name, decoded.encoding, sum(len(words) for _, words in kept), len(corpus.lines)))
    corpus.lines.extend(line for line, _ in kept)
    corpus.sentences.extend(words for _, words in kept)
    assumptions = [
        decoded.assumption,
        book != whole and "Project Gutenberg's header and licence were left out.",
        text != book and "Lines broken at the margin were joined.",
    ]
    corpus.notes.extend(f"{name}: {note}" for note in assumptions if note)


def _check_limits(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES:
        raise InputError(f"That is {len(sizes):,} files; the limit is {MAX_FILES:,}. Choose fewer.")
    if sum(sizes) > MAX_BYTES:
        raise InputError(
            f"That is {sum(sizes) / 1e6:,.1f} MB of text; the limit is {MAX_BYTES // 10**6} MB. "
            "Choose a part of it."
        )
