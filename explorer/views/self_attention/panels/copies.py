"""Buttons that copy the whole working, and the tables that its frame does not draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class Copies(Panel):
    latex: Sequence[str]  # Lines.
    numpy: Sequence[str]
    others: Sequence[Panel]  # With their tables, a CSV file of any frame holds every step.
    width: float = field(default=200, kw_only=True)  # So that it has a row to itself.

    def table(self) -> Numbers:
        return self.others[0].tables()[0]

    def further_tables(self) -> list[Numbers]:
        return [panel.tables()[0] for panel in self.others[1:]]
