"""Slow work is a generator: it yields its progress, and returns its result.

Whoever runs it can then show a bar, and cancels it by asking for no further step.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeVar

Report = TypeVar("Report")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    """The plainest report of progress."""

    done: float  # From 0 to 1.


def finish(
    steps: Generator[Report, None, Result], watch: Callable[[Report], object] = lambda _: None
) -> Result:
    """Take all the steps here and now. `watch` is given each report."""
    while True:
        try:
            report = next(steps)
        except StopIteration as finished:
            return finished.value
        watch(report)
