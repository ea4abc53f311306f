"""The panels that set two texts side by side. The first text is always on the left."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel
from explorer.figures.safe import Html
from explorer.figures.tables import Numbers

COLOURS = ("#0f9b96", "#d9730d")  # Each can be read on the light background and on the dark.


@dataclass(frozen=True)
class Quote:
    line: Html  # With the word marked in it.
    place: str


@dataclass(frozen=True)
class Quotes(Panel):
    """A word's lines in one text, under a bar for how often that text uses it."""

    quotes: Sequence[Quote]
    colour: str
    rate: float  # In 10,000 words.
    highest_rate: float  # It fills the bar.

    def table(self) -> Numbers:
        return Numbers(["line", "file"], *([quote.line.text, quote.place] for quote in self.quotes))

    def further_tables(self) -> list[Numbers]:
        return [Numbers(["text", "uses in 10,000 words"], [self.title, self.rate], name="Rate")]


@dataclass(frozen=True)
class MarkingWord:
    text: int
    word: str
    score: float  # Its size alone.
    counts: Sequence[int]  # In each text.
    rates: Sequence[float]  # In 10,000 words.
    is_clear: bool  # Whether it is beyond the noise.


@dataclass(frozen=True)
class MarkingBars(Panel):
    """Bars that grow outward from a band, whose half width is the noise."""

    names: Sequence[str]
    words: Sequence[MarkingWord]
    noise: float
    most: float  # The score that fills the width.
    colours: Sequence[str] = COLOURS

    def table(self) -> Numbers:
        body = (
            [self.names[each.text], each.word, each.score, self.noise, *each.counts]
            for each in self.words
        )
        return Numbers(["text", "word", "score", "noise", "uses in A", "uses in B"], *body)


@dataclass(frozen=True)
class ShiftRow:
    word: str
    neighbours: Sequence[Sequence[str]]  # The nearest few in each text.
    baseline: float
    between: float
    is_clear: bool


@dataclass(frozen=True)
class ShiftRows(Panel):
    """Each word between its two lists of neighbours, and how many of them it keeps."""

    names: Sequence[str]
    rows: Sequence[ShiftRow]
    most: int  # The length of the lists that were compared.
    colours: Sequence[str] = COLOURS

    def table(self) -> Numbers:
        body = (
            [row.word, *map(", ".join, row.neighbours), row.baseline, row.between]
            for row in self.rows
        )
        return Numbers(["word", "near in A", "near in B", "kept within", "kept between"], *body)
