"""A text held in a few flat arrays, and read as if it were lists.

As Python lists, a table of short rows takes ten times the room of its text: every sentence is a
list, and every line a string, each with some 60 bytes of overhead. Here the text is stored once,
as UTF-8. A sentence is two positions in it, and a word is a number.
"""

import sys
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, overload

import numpy as np

Item = TypeVar("Item")


class ListView(Sequence[Item]):
    """A read-only list whose items are made when they are asked for. A slice is a real list.

    >>> squares = ListView(4, lambda n: n * n)
    >>> squares, squares[-1], squares[1:3], squares == [0, 1, 4, 9]
    ([0, 1, 4, 9], 9, [1, 4], True)
    """

    def __init__(self, length: int, item: Callable[[int], Item]) -> None:
        self._numbers = range(length)
        self._item = item

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return list(map(self._item, self._numbers[index]))
        return self._item(self._numbers[index])

    def __iter__(self) -> Iterator[Item]:
        return map(self._item, self._numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | ListView):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __add__(self, other: Iterable[Item]) -> list[Item]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Item]) -> list[Item]:
        return [*other, *self]

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[type, tuple[list[Item]]]:
        return list, (list(self),)


def _numbers(*first: int) -> "array[int]":
    return array("I", first)  # Four bytes each.


def _pack(numbers: np.ndarray) -> "array[int]":
    return array("I", numbers.astype(np.uint32).tobytes())


def _bounds(sizes: np.ndarray) -> "array[int]":
    return _numbers(0) + _pack(np.cumsum(sizes))


@dataclass(eq=False, repr=False)
class PackedText:
    text: bytearray = field(default_factory=bytearray)  # The documents, each ended by a NUL.
    document_bounds: "array[int]" = field(default_factory=lambda: _numbers(0))  # In `text`.
    firsts: "array[int]" = field(default_factory=_numbers)  # Each document's first sentence.
    rows: "array[int]" = field(default_factory=_numbers)  # Each document's row in its file.
    names: dict[int, str] = field(default_factory=dict)  # Of the documents that are whole files.
    line_starts: "array[int]" = field(default_factory=_numbers)  # In `text`.
    line_ends: "array[int]" = field(default_factory=_numbers)
    vocabulary: list[str] = field(default_factory=list)  # In the order of first appearance.
    ids: "array[int]" = field(default_factory=_numbers)  # Every word, as its place in `vocabulary`.
    sentence_bounds: "array[int]" = field(default_factory=lambda: _numbers(0))  # In `ids`.

    def document(self, number: int) -> str:
        start = self.document_bounds[number]
        end = self.document_bounds[number + 1] - 1
        return str(memoryview(self.text)[start:end], "utf-8")

    def title(self, number: int) -> str:
        return self.names.get(number) or f"row {self.rows[number]}"

    def line(self, number: int) -> str:
        return self.text[self.line_starts[number] : self.line_ends[number]].decode()

    def sentence(self, number: int) -> list[str]:
        ids = self.ids[self.sentence_bounds[number] : self.sentence_bounds[number + 1]]
        vocabulary = self.vocabulary
        return [vocabulary[each] for each in ids]

    def sentences_with(self, word: str) -> Iterator[int]:
        """The numbers of the sentences that hold `word`, in order."""
        if word not in self.vocabulary:
            return
        places = np.flatnonzero(np.asarray(self.ids) == self.vocabulary.index(word))
        bounds = np.asarray(self.sentence_bounds)
        at = 0
        while at < len(places):
            number = int(bounds.searchsorted(bounds.dtype.type(places[at]), side="right")) - 1
            yield number
            at = int(places.searchsorted(bounds[number + 1]))

    def paragraph_firsts(self) -> np.ndarray:
        """Each paragraph's first sentence. A line break or a new document begins a paragraph."""
        text = np.frombuffer(self.text, dtype=np.uint8)
        breaks = np.flatnonzero((text == ord("\n")) | (text == 0))
        breaks_before = breaks.searchsorted(np.asarray(self.line_starts))
        return np.flatnonzero(np.diff(breaks_before, prepend=-1))

    def part(self, kept: np.ndarray) -> "PackedText":
        """A copy with only the documents for which `kept` is true, as if they were read alone."""
        sizes = np.diff(self.document_bounds)
        lines = np.diff(self.firsts, append=len(self.line_starts))
        words = np.diff(self.sentence_bounds)
        kept_lines = np.repeat(kept, lines)
        # Each line moves up by the bytes of the documents before it that are left out.
        moves = np.repeat(np.cumsum(np.where(kept, 0, sizes)), lines)[kept_lines]

        ids = np.asarray(self.ids)[np.repeat(kept_lines, words)]
        present, first_places = np.unique(ids, return_index=True)
        old_ids = present[first_places.argsort()]
        new_ids = np.zeros(len(self.vocabulary), dtype=np.uint32)
        new_ids[old_ids] = np.arange(len(old_ids))

        new_numbers = np.cumsum(kept) - 1
        return PackedText(
            text=bytearray(np.frombuffer(self.text, dtype=np.uint8)[np.repeat(kept, sizes)]),
            document_bounds=_bounds(sizes[kept]),
            firsts=_bounds(lines[kept])[:-1],
            rows=_pack(np.asarray(self.rows)[kept]),
            names={int(new_numbers[old]): name for old, name in self.names.items() if kept[old]},
            line_starts=_pack(np.asarray(self.line_starts)[kept_lines] - moves),
            line_ends=_pack(np.asarray(self.line_ends)[kept_lines] - moves),
            vocabulary=[self.vocabulary[old] for old in old_ids.tolist()],
            ids=_pack(new_ids[ids]),
            sentence_bounds=_bounds(words[kept_lines]),
        )

    @property
    def nbytes(self) -> int:
        parts = [*vars(self).values(), *self.vocabulary, *self.names.values()]
        return sum(map(sys.getsizeof, parts))
