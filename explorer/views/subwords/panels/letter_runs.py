"""A word's letters, with runs of them lined up underneath."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class LetterRun:
    name: str
    start: int  # Among the letters.
    length: int
    line: int  # The line that it is drawn on.
    value: float
    is_named: bool = False  # Whether its name is drawn, in place of its letters.


@dataclass(frozen=True)
class LetterRuns(Panel):
    letters: Sequence[str]
    runs: Sequence[LetterRun]
    quantity: str
    has_bars: bool = False  # Whether each run's value is a share, drawn as a bar beside it.
    lines: int = 0  # The least that there is room for, so that two panels can match.

    def table(self) -> Numbers:
        return Numbers(["n-gram", self.quantity], *([run.name, run.value] for run in self.runs))


def letters_of(word: str) -> list[str]:
    """With the brackets that mark a word's ends."""
    return list(f"<{word}>")
