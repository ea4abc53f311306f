"""From a file of any kind that people have to its plain text. Nothing is written to disk."""

from dataclasses import dataclass, field

Text = tuple[str, list[str]]  # With notes on what was left out.


@dataclass(frozen=True)
class Choices:
    """What the visitor has said, in place of our guesses."""

    encoding: str | None = None
    column: str | None = None


@dataclass(frozen=True)
class Extracted:
    documents: list[str]  # One, or one for each row of a table.
    encoding: str  # Or the format, where that settles it.
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # A table's, the chosen one first.
    wrapped: bool = False  # Whether a line break may be only where the margin was.
    typeset: bool = False  # Whether there is certainly a margin, as on a printed page.
    # A table's other columns, by their headings. Each has a cell for each of `documents`.
    beside: dict[str, list[str]] = field(default_factory=dict)
    blank_rows: int = 0  # Of a table, those that are not among `documents`.


def too_deep(limit: int) -> str:
    return (
        f"it is nested too deep: the limit is {limit:,} levels. Flatten it, or save its text as "
        "a .txt file."
    )
