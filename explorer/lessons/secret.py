"""A task's answer, and knowing it again wherever a figure repeats it."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

import numpy as np

from explorer.figures.safe import Html
from explorer.lessons.judging import word_key
from explorer.text.typed_numbers import readings

NUMBER = re.compile(r"[-−]?\d+(?:,\d{3})*(?:\.(?P<decimals>\d+))?(?P<percent>%)?")
MOST_PRINTED = 4  # A number with no more decimals than this may be a rounded one.
FLOAT32 = 2e-6  # How far apart two copies of one number can be, as a share of it.


def cell_number(cell: object) -> float:
    """NaN if the cell is a word, or empty."""
    if isinstance(cell, str):
        return next(iter(readings(cell.lstrip("#"))), math.nan)
    return float(cell) if isinstance(cell, int | float) else math.nan


def numbers_in(texts: Iterable[str]) -> frozenset[float]:
    """
    >>> sorted(numbers_in(["1,-0.5;3", "causal"]))
    [-0.5, 1.0, 3.0]
    """
    return frozenset(map(float, re.findall(r"-?\d*\.?\d+", " ".join(texts))))


def margin_of(number: float) -> float:
    """How far from this one the number may be that it stands for.

    >>> margin_of(0.25), margin_of(1 / 3) < 1e-6
    (0.005, True)
    """
    exact = FLOAT32 * abs(number)
    for decimals in range(1, MOST_PRINTED + 1):
        if not float(number).is_integer() and round(number, decimals) == number:
            return max(0.5 / 10**decimals, exact)
    return exact


@dataclass(frozen=True)
class Secret:
    word: str = ""
    number: float = math.nan
    givens: frozenset[float] = frozenset()  # The task's inputs, which are never taken for it.

    @classmethod
    def of(cls, cell: float | str, givens: frozenset[float]) -> "Secret":
        number = cell_number(cell)
        return cls(word_key(str(cell)) if math.isnan(number) else "", number, givens)

    @property
    def is_distinctive(self) -> bool:
        """A 2 or a 0.5 is found among the inputs by chance. To blank those would tell it."""
        if self.word or math.isnan(self.number):
            return bool(self.word)
        is_round = math.isclose(20 * self.number, round(20 * self.number), rel_tol=1e-12)
        return self.number not in self.givens and (abs(self.number) >= 100 or not is_round)

    def is_cell(self, cell: object, *, is_printed: bool = False) -> bool:
        """A cell that `is_printed` has been rounded."""
        if not self.is_distinctive:
            return False
        if isinstance(cell, str):
            return self.is_in_text(cell)
        number = cell_number(cell)
        if number in self.givens or not math.isfinite(number):
            return False
        margin = max(margin_of(self.number), margin_of(number) if is_printed else 0)
        return abs(number - self.number) <= margin

    def is_in_text(self, text: str) -> bool:
        return self.scrubbed(text) != text

    def scrubbed(self, text: str) -> str:
        """
        >>> Secret(number=0.5761).scrubbed("Head 1 gives 58%, or 0.576")
        'Head 1 gives ?, or ?'
        >>> Secret(number=2).scrubbed("Head 2: sum = 2"), Secret("cold").scrubbed("·Cold, colder")
        ('Head 2: sum = ?', '·?, colder')
        """
        if self.word:
            return re.sub(rf"(?<!\w){re.escape(self.word)}(?!\w)", "?", text, flags=re.IGNORECASE)
        return NUMBER.sub(lambda found: "?" if self._is_written(found) else found[0], text)

    def _is_written(self, found: re.Match[str]) -> bool:
        is_result = found.string[: found.start()].rstrip().endswith(("=", "≈"))
        written = float(found[0].rstrip("%").replace(",", "").replace("−", "-"))
        decimals = len(found["decimals"] or "")
        is_exact_enough = decimals or found["percent"] or abs(written) >= 100
        if not (is_result or (self.is_distinctive and is_exact_enough)):
            return False
        scale = 100 if found["percent"] else 1
        return abs(written - scale * self.number) <= 0.5 / 10**decimals + 1e-9

    def scrubbed_within(self, value: Any) -> Any:  # noqa: ANN401
        """The same for every text in a panel's fields."""
        if isinstance(value, str):
            return self.scrubbed(value)
        if isinstance(value, dict):
            return {name: self.scrubbed_within(each) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.scrubbed_within(each) for each in value]
        if is_dataclass(value) and not isinstance(value, type):
            inside = {each.name: getattr(value, each.name) for each in fields(value)}
            return replace(value, **self.scrubbed_within(inside))
        return value

    def is_within(self, value: object) -> bool:
        """Anywhere in a panel's fields, whether or not it is drawn."""
        if isinstance(value, np.ndarray):
            if self.word or not self.is_distinctive:
                return False
            return bool((abs(value.astype(float) - self.number) <= margin_of(self.number)).any())
        if isinstance(value, Html):
            return self.is_in_text(value.text)
        if isinstance(value, dict):
            return self.is_within(list(value.values()))
        if isinstance(value, list | tuple):
            return any(map(self.is_within, value))
        return self.is_within(vars(value)) if is_dataclass(value) else self.is_cell(value)
