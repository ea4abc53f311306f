"""A text cut into passages: its sentences, its paragraphs, its rows, or runs of so many words."""

from dataclasses import dataclass

import numpy as np

from explorer.shapes import Int
from explorer.sparse import Sparse
from explorer.text.corpus import Corpus

Numbers = Int[np.ndarray, " passage"]
MOST_BYTES = 4  # Of one character.


@dataclass(frozen=True, eq=False)
class Passages:
    """Each is a run of whole sentences, within one document."""

    corpus: Corpus
    firsts: Numbers  # Each passage's first sentence.
    stops: Numbers  # The sentence after its last.

    def __len__(self) -> int:
        return len(self.firsts)

    @property
    def word_starts(self) -> Numbers:
        """How many words of the text come before each."""
        return np.asarray(self.corpus.packed.sentence_bounds)[self.firsts].astype(int)

    @property
    def sizes(self) -> Numbers:
        """In words."""
        return np.asarray(self.corpus.packed.sentence_bounds)[self.stops] - self.word_starts

    @property
    def documents(self) -> Numbers:
        return np.asarray(self.corpus.packed.firsts).searchsorted(self.firsts, side="right") - 1

    def text(self, number: int, most: int | None = None, *, first: int | None = None) -> str:
        """As it was written: at most so many characters, from its `first` sentence on."""
        packed = self.corpus.packed
        start = packed.line_starts[self.firsts[number] if first is None else first]
        end = packed.line_ends[self.stops[number] - 1]
        if most is not None:
            end = min(end, start + MOST_BYTES * most)
        return packed.text[start:end].decode(errors="ignore")[:most]

    def word_ids(self, number: int) -> Int[np.ndarray, " word"]:
        """Its words, as places in the corpus's vocabulary."""
        bounds = self.corpus.packed.sentence_bounds
        ids = np.asarray(self.corpus.packed.ids)
        return ids[bounds[self.firsts[number]] : bounds[self.stops[number]]]

    def source(self, number: int) -> str:
        """Its file, and its row if that is a table."""
        document = self.corpus.document_of(self.firsts[number])
        file = self.corpus.files[document]
        if document in self.corpus.packed.names:
            return file
        return f"{file}, {self.corpus.titles[document]}"

    def word_counts(self) -> Sparse:
        """How often each passage holds each word: (passage, vocab)."""
        sizes = self.sizes
        bounds = np.concatenate([[0], np.cumsum(sizes)])
        places = np.arange(bounds[-1]) + np.repeat(self.word_starts - bounds[:-1], sizes)
        ids = np.asarray(self.corpus.packed.ids)[places]
        passages = np.repeat(np.arange(len(self)), sizes)
        return Sparse.count(passages, ids, shape=(len(self), len(self.corpus.packed.vocabulary)))

    def thinned(self, most: int) -> "Passages":
        """At most so many, evenly spread from the first to the last."""
        if len(self) <= most:
            return self
        return self.some(np.linspace(0, len(self) - 1, most).round().astype(int))

    def some(self, numbers: Int[np.ndarray, " kept"]) -> "Passages":
        return Passages(self.corpus, self.firsts[numbers], self.stops[numbers])


def cut(corpus: Corpus, unit: str | int) -> Passages:
    """Into each "sentence", "paragraph" or "document", or into passages of about so many words.

    >>> from explorer.text.reading import read_files
    >>> corpus = read_files([("a.txt", b"It rained. We ran. We got wet.")])
    >>> passages = cut(corpus, 4)
    >>> passages.text(0), passages.text(1)
    ('It rained. We ran.', 'We got wet.')
    """
    sentences = len(corpus.lines)
    if isinstance(unit, int):
        firsts = _firsts_by_size(corpus, unit)
    elif unit == "sentence":
        firsts = np.arange(sentences)
    elif unit == "paragraph":
        firsts = corpus.packed.paragraph_firsts()
    else:
        firsts = np.array(corpus.packed.firsts, dtype=int)
    return Passages(corpus, firsts, np.append(firsts[1:], sentences))


def _firsts_by_size(corpus: Corpus, size: int) -> Numbers:
    """Each document is ruled off every `size` words, and a sentence goes where its middle lies."""
    bounds = np.asarray(corpus.packed.sentence_bounds).astype(int)
    document_firsts = np.asarray(corpus.packed.firsts)
    lines = np.diff(document_firsts, append=len(corpus.lines))
    middles = (bounds[:-1] + bounds[1:]) // 2 - np.repeat(bounds[document_firsts], lines)
    is_first = np.diff(middles // size, prepend=-1) != 0
    is_first[document_firsts] = True
    return np.flatnonzero(is_first)
