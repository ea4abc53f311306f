"""Every control's value, as a parameter of its page's address.

The session holds the values, as text. They are read from the address when a page is entered, and
the browser writes them back without adding to its history (`static/link.js`). A value that is
missing or does not parse gives the default.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import streamlit as st

from explorer.ui import sheet

T = TypeVar("T")

EVERYWHERE = ("presenter", "lesson", "stop")  # These follow the visitor from page to page.
LONGEST_TEXT = 4_000  # Servers and proxies refuse much longer addresses.


@dataclass
class Address:
    """One page's parameters in one session."""

    values: dict[str, str] = field(default_factory=dict)
    # Figures step without telling Python. A changed stamp tells them that Python has since set
    # the parameter, and that its value wins.
    stamps: dict[str, int] = field(default_factory=dict)
    resets: int = 0

    def write(self, name: str, text: str | None, *, stamp: bool = True) -> None:
        if text is None:
            self.values.pop(name, None)
        else:
            self.values[name] = text
        if stamp:
            self.stamps[name] = self.stamps.get(name, 0) + 1

    def replace(self, values: Mapping[str, str]) -> None:
        kept = {name: self.values[name] for name in EVERYWHERE if name in self.values}
        self.values = {**kept, **values}
        self.resets += 1


def of_page(page: str) -> Address:
    return st.session_state.setdefault("addresses", {}).setdefault(page, Address())


def current() -> Address:
    return of_page(st.session_state.get("page", ""))


def enter(page: str) -> None:
    """On arrival, take the link's parameters; with none, the page is as the visitor left it."""
    if st.session_state.get("page") == page:
        return
    carried = {name: current().values.get(name) for name in EVERYWHERE}
    st.session_state["page"] = page
    for name, text in carried.items():
        current().write(name, text)
    if st.query_params:
        current().replace(st.query_params.to_dict())


@dataclass(frozen=True)
class Param(Generic[T]):
    name: str
    default: T
    parse: Callable[[str], T]  # Raises ValueError for a value that it does not accept.
    format: Callable[[T], str] = str

    def get(self) -> T:
        try:
            value = self.parse(current().values[self.name])
        except (KeyError, ValueError):
            value = self.default
        sheet.current().settings[self.name] = self.format(value)
        return value

    def set(self, value: T) -> None:
        current().write(self.name, self.format(value))

    def clear(self) -> None:
        current().write(self.name, None)

    @property
    def given(self) -> bool:
        return self.name in current().values


@dataclass(frozen=True)
class Whole(Param[int]):
    least: int = 0
    most: int = 0


@dataclass(frozen=True)
class Real(Param[float]):
    least: float = 0.0
    most: float = 1.0
    step: float = 0.1


@dataclass(frozen=True)
class Choice(Param[str]):
    labels: Mapping[str, str] = field(default_factory=dict)  # By stable id.


def text(name: str, default: str) -> Param[str]:
    return Param(name, default, str)


def flag(name: str) -> Param[bool]:
    return Param(name, False, lambda value: value == "1", lambda on: str(int(on)))


def whole(name: str, default: int, least: int, most: int) -> Whole:
    def parse(value: str) -> int:
        if not least <= int(value) <= most:
            raise ValueError(value)
        return int(value)

    return Whole(name, min(max(default, least), most), parse, least=least, most=most)


def step(count: int, default: int = 0, name: str = "step") -> Whole:
    """The stepper's place among `count` frames."""
    return whole(name, default, 0, count - 1)


def choice(name: str, labels: Mapping[str, str], default: str | None = None) -> Choice:
    def parse(value: str) -> str:
        if value not in labels:
            raise ValueError(value)
        return value

    return Choice(name, default or next(iter(labels)), parse, labels=labels)


def real(name: str, default: float, least: float, most: float, step: float) -> Real:
    def parse(value: str) -> float:
        if not least <= float(value) <= most:
            raise ValueError(value)
        return float(value)

    return Real(name, float(default), parse, "{:g}".format, float(least), float(most), step)


def numbers(name: str, default: Sequence[float] = (), limit: float = 1e6) -> Param[list[float]]:
    """Numbers between commas. With a default, there must be as many as it has."""

    def parse(value: str) -> list[float]:
        parsed = [float(part) for part in value.split(",") if part]
        if not all(abs(each) <= limit for each in parsed) or len(default) not in (0, len(parsed)):
            raise ValueError(value)
        return parsed

    return Param(name, list(default), parse, lambda values: ",".join(f"{v:g}" for v in values))


PRESENTER = flag("presenter")
