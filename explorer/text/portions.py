"""The ways to divide a corpus: by file, by a column of its table, by place, or at random."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.shapes import Bool, Int
from explorer.text.cell_values import Scale, as_labels, as_scale
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText

MOST_VALUES = 30  # Of one column.

Kept = Bool[np.ndarray, " sentence"]


@dataclass(frozen=True, eq=False)
class Portion:
    """Some of a corpus's sentences. Nothing is copied, so each still knows its file."""

    corpus: Corpus
    kept: Kept

    @classmethod
    def whole(cls, corpus: Corpus) -> "Portion":
        return cls(corpus, np.ones(len(corpus.lines), dtype=bool))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.corpus.digest.encode() + self.kept.tobytes()).hexdigest()

    def encode(self) -> EncodedText:
        """With every word, however rare. Ties keep the order of first appearance."""
        packed = self.corpus.packed
        lengths = np.diff(packed.sentence_bounds).astype(np.int64)
        ids = np.asarray(packed.ids)[np.repeat(self.kept, lengths)]
        counts = np.bincount(ids, minlength=len(packed.vocabulary))
        ranked = np.argsort(-counts, kind="stable")
        used = ranked[: np.count_nonzero(counts)]
        return EncodedText(
            words=[packed.vocabulary[old] for old in used.tolist()],
            counts=counts[used],
            ids=np.argsort(ranked).astype(np.int32)[ids],
            bounds=np.append(0, np.cumsum(lengths[self.kept])),
        )

    def sentences_with(self, word: str) -> Int[np.ndarray, " line"]:
        """Their numbers in the corpus, in order."""
        packed = self.corpus.packed
        if word not in self.corpus.counts:
            return np.zeros(0, dtype=int)
        places = np.flatnonzero(np.asarray(packed.ids) == packed.vocabulary.index(word))
        sentences = np.unique(np.searchsorted(packed.sentence_bounds, places, side="right") - 1)
        return sentences[self.kept[sentences]]


@dataclass(frozen=True)
class Division:
    """A corpus's sentences, sorted into named groups."""

    id: str  # It holds nothing of the text, so it can go into a link.
    names: Sequence[str]
    groups: Int[np.ndarray, " sentence"]  # −1 for a sentence that is in none.
    left_out: str = ""  # A sentence about the groups that are not offered.


def divisions_of(corpus: Corpus, seed: int = 0) -> list[Division]:
    """The likeliest to be wanted comes first."""
    files = [by_file(corpus)] if len(corpus.origins) > 1 else []
    return [*files, *by_columns(corpus), by_place(corpus), at_random(corpus, seed)]


def by_file(corpus: Corpus) -> Division:
    sizes = [len(origin.documents) for origin in corpus.origins]
    files = np.repeat(np.arange(len(sizes)), sizes)
    return Division("file", [each.name for each in corpus.origins], _per_sentence(corpus, files))


def by_place(corpus: Corpus) -> Division:
    is_late = np.asarray(corpus.packed.sentence_bounds)[:-1] >= corpus.size / 2
    return Division("half", ["first half", "second half"], is_late.astype(np.int8))


def at_random(corpus: Corpus, seed: int) -> Division:
    """Its paragraphs, or a table's rows, are shuffled and dealt into two heaps."""
    firsts = corpus.packed.paragraph_firsts()
    heaps = np.random.default_rng(seed).permutation(len(firsts)) % 2
    groups = np.repeat(heaps.astype(np.int8), np.diff(firsts, append=len(corpus.lines)))
    return Division("random", ["a random half", "the other random half"], groups)


def by_columns(corpus: Corpus) -> Iterator[Division]:
    """Columns with few values come first, and columns of measurements or dates last."""
    of_numbers = []
    of_values = []
    for number, heading in enumerate(corpus.column_names, start=1):
        cells = as_labels(corpus.column(heading))
        rows = Counter(filter(None, cells))
        id_ = f"column{number}"
        if len(rows) > MOST_VALUES and (scale := as_scale(cells)):
            of_numbers.append(_at_the_median(corpus, id_, heading, scale))
        elif division := _by_value(corpus, id_, heading, cells):
            of_values.append(division)
    yield from sorted(of_values, key=lambda each: (len(each.names) < 2, len(each.names)))
    yield from of_numbers


def _by_value(corpus: Corpus, id_: str, heading: str, cells: list[str]) -> Division | None:
    """None if it divides nothing, or if it has a different value for each of many rows."""
    rows = Counter(cells)
    if len(rows) < 2 or (len(rows) > MOST_VALUES and max(rows.values()) == 1):
        return None
    del rows[""]
    places = {value: place for place, (value, _) in enumerate(rows.most_common(MOST_VALUES))}
    groups = _per_sentence(corpus, np.array([places.get(cell, -1) for cell in cells]))
    left_out = ""
    if len(rows) > MOST_VALUES:
        left_out = (
            f"Of the {len(rows):,} values of “{heading}”, the commonest {MOST_VALUES} are here."
        )
    return Division(id_, [f"{heading} = {value}" for value in places], groups, left_out)


def _at_the_median(corpus: Corpus, id_: str, heading: str, scale: Scale) -> Division:
    numbers = scale.values
    known = np.sort(numbers[np.isfinite(numbers)])
    cut = known[(len(known) - 1) // 2]
    if cut == known[-1]:  # Then nothing would be above it.
        cut = known[known < cut].max(initial=known[0])
    groups = np.select([numbers <= cut, numbers > cut], [0, 1], default=-1)
    names = [f"{heading} up to {scale.written[cut]}", f"{heading} above {scale.written[cut]}"]
    return Division(id_, names, _per_sentence(corpus, groups))


def _per_sentence(corpus: Corpus, groups: Int[np.ndarray, " document"]) -> np.ndarray:
    sentences = np.diff(corpus.packed.firsts, append=len(corpus.lines))
    return np.repeat(groups.astype(np.int16), sentences)
