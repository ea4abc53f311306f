"""The parameters of a page's address: how each kind is read from text, and written back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")

# These follow the visitor between pages.
EVERYWHERE = ("presenter", "lesson", "stop", "sheet", "task", "paused", "room")
LONGEST_TEXT = 4_000  # Servers and proxies refuse much longer addresses.


@dataclass(frozen=True)
class Param(ABC, Generic[T]):
    name: str
    label: str  # For its widget, and for the manual.
    default: T

    @abstractmethod
    def parse(self, text: str) -> T:
        """Raises ValueError for a value that it does not accept."""

    def format(self, value: T) -> str:
        return str(value)


@dataclass(frozen=True)
class TextParam(Param[str]):
    def parse(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class FlagParam(Param[bool]):
    def parse(self, text: str) -> bool:
        if self.default and text not in ("0", "1"):  # Nonsense must not turn it off.
            raise ValueError(text)
        return text == "1"

    def format(self, value: bool) -> str:
        return "1" if value else "0"


@dataclass(frozen=True)
class IntParam(Param[int]):
    least: int
    most: int

    def __post_init__(self) -> None:
        """The bounds may come from the visitor's text, and leave the usual default outside."""
        object.__setattr__(self, "default", int(min(max(self.default, self.least), self.most)))

    def parse(self, text: str) -> int:
        if not self.least <= int(text) <= self.most:
            raise ValueError(text)
        return int(text)


@dataclass(frozen=True)
class FloatParam(Param[float]):
    least: float
    most: float
    step: float

    def parse(self, text: str) -> float:
        if not self.least <= float(text) <= self.most:
            raise ValueError(text)
        return float(text)

    def format(self, value: float) -> str:
        return f"{value:g}"


@dataclass(frozen=True)
class ChoiceParam(Param[str]):
    options: Mapping[str, str]  # Labels, by the ids that addresses hold.
    aliases: Mapping[str, str] = field(default_factory=dict)  # Other ids for those options.

    def parse(self, text: str) -> str:
        text = self.aliases.get(text, text)
        if text not in self.options:
            raise ValueError(text)
        return text


@dataclass(frozen=True)
class NumbersParam(Param[Sequence[float]]):
    """Numbers between commas. With a default, there must be as many as it has."""

    limit: float = 1e6

    def parse(self, text: str) -> Sequence[float]:
        numbers = [float(part) for part in text.split(",") if part]
        if not all(abs(number) <= self.limit for number in numbers):
            raise ValueError(text)
        if self.default and len(numbers) != len(self.default):
            raise ValueError(text)
        return numbers

    def format(self, value: Sequence[float]) -> str:
        return ",".join(f"{number:g}" for number in value)
