"""The columns of a table that stand beside its text, such as a rating or an author."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Column:
    """Its cells are seldom read and often repeat, so they are held compressed.

    >>> Column.of(["good", "bad", "so\\nso"], places=[0, 2]).cells()
    ['good', 'so so']
    """

    packed: bytes  # A cell on each line.
    is_blank: bool

    @classmethod
    def of(cls, cells: Sequence[str], places: Iterable[int]) -> "Column":
        """The cells at these places, each on one line."""
        text = "\n".join([" ".join(cells[place].split()) for place in places])
        packed = zlib.compress(text.encode(errors="replace"), level=1)
        return cls(packed, is_blank=not text.strip())

    def cells(self) -> list[str]:
        return zlib.decompress(self.packed).decode().split("\n")

    def part(self, places: Iterable[int]) -> "Column":
        return Column.of(self.cells(), places)

    @property
    def nbytes(self) -> int:
        return len(self.packed)
