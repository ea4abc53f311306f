"""Whole sentences, each beside its name. Unlike a `Table`'s cells, they wrap."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class Sentences(Panel):
    headings: tuple[str, str]
    rows: Sequence[tuple[str, str]]

    def table(self) -> Numbers:
        return Numbers(self.headings, *self.rows)
