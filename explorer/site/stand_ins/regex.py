r"""Stands in for the `regex` package in a browser, with only what the app uses of it.

The standard library's `re` has no `\p{…}`, and has its own idea of `\s`, `\w` and `\d`. So each of
them is spelled out as ranges of characters, from a table that the real package wrote.
"""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path

VERBOSE = re.VERBOSE
Match = re.Match
escape = re.escape

TABLE = Path(__file__).with_name("regex_ranges.json")
LAST_ASCII, LAST_UNICODE = 0x7F, 0x10FFFF
ESCAPE = re.compile(r"\\p\{[^}]+\}|\\.")
SET_OR_ESCAPE = re.compile(rf"\[\^?\]?(?:\\.|[^\]\\])*\]|{ESCAPE.pattern}")
OPPOSITES = {
    r"\S": r"[^\s]",
    r"\W": r"[^\w]",
    r"\D": r"[^\d]",
    r"\b": r"(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))",
}
NOT_OFFERED = (r"\X", r"\P", r"\B", *OPPOSITES)  # The opposites work only outside a set.


class Pattern:
    """Compiled when it is first used. Large sets take long, so ASCII text gets small ones."""

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self.flags = flags

    @cached_property
    def _for_ascii(self) -> re.Pattern[str]:
        return re.compile(_spell_out(self.pattern, LAST_ASCII), self.flags)

    @cached_property
    def _for_unicode(self) -> re.Pattern[str]:
        return re.compile(_spell_out(self.pattern, LAST_UNICODE), self.flags)

    def _for(self, text: str) -> re.Pattern[str]:
        return self._for_ascii if text.isascii() else self._for_unicode

    def search(self, text: str, *bounds: int) -> re.Match[str] | None:
        return self._for(text).search(text, *bounds)

    def match(self, text: str, *bounds: int) -> re.Match[str] | None:
        return self._for(text).match(text, *bounds)

    def fullmatch(self, text: str, *bounds: int) -> re.Match[str] | None:
        return self._for(text).fullmatch(text, *bounds)

    def findall(self, text: str, *bounds: int) -> list[str]:
        return self._for(text).findall(text, *bounds)

    def finditer(self, text: str, *bounds: int) -> Iterator[re.Match[str]]:
        return self._for(text).finditer(text, *bounds)

    def sub(self, new: str | Callable[[re.Match[str]], str], text: str) -> str:
        return self._for(text).sub(new, text)


@cache
def compile(pattern: str, flags: int = 0) -> Pattern:
    return Pattern(pattern, flags)


def search(pattern: str, text: str) -> re.Match[str] | None:
    return compile(pattern).search(text)


def match(pattern: str, text: str) -> re.Match[str] | None:
    return compile(pattern).match(text)


def fullmatch(pattern: str, text: str) -> re.Match[str] | None:
    return compile(pattern).fullmatch(text)


def findall(pattern: str, text: str) -> list[str]:
    return compile(pattern).findall(text)


def finditer(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return compile(pattern).finditer(text)


def sub(pattern: str, new: str, text: str) -> str:
    return compile(pattern).sub(new, text)


def _spell_out(pattern: str, last: int) -> str:
    """The pattern as `re` must be given it, for texts with no character beyond `last`."""

    def in_set(found: re.Match[str]) -> str:
        return _members(found[0], last)

    def on_its_own(found: re.Match[str]) -> str:
        part = found[0]
        if part in OPPOSITES:
            return _spell_out(OPPOSITES[part], last)
        if part.startswith("["):
            return ESCAPE.sub(in_set, part)
        members = _members(part, last)
        return part if members == part else f"[{members}]"

    return SET_OR_ESCAPE.sub(on_its_own, pattern)


@cache
def _members(name: str, last: int) -> str:
    """What stands for an escape between square brackets."""
    if name in NOT_OFFERED:
        raise ModuleNotFoundError(f"{name} needs the real regex package", name="regex")
    if name not in _table():
        return name
    ranges = [(low, min(high, last)) for low, high in _table()[name] if low <= last]
    members = "".join(f"{re.escape(chr(low))}-{re.escape(chr(high))}" for low, high in ranges)
    return members or chr(last + 1)  # A set cannot be empty, and the text does not hold this.


@cache
def _table() -> dict[str, list[list[int]]]:
    return json.loads(TABLE.read_bytes())
