"""Measurements that take many passes. They yield their progress, so that a worker can run them."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

TOKENS_A_BATCH = 512  # A larger batch is no quicker on a CPU, and takes more memory.


@dataclass(frozen=True)
class Progress:
    done: float  # From 0 to 1.


def in_batches(items: Sequence[T], *, tokens_each: int) -> list[list[T]]:
    """
    >>> in_batches("abcde", tokens_each=200)
    [['a', 'b'], ['c', 'd'], ['e']]
    """
    size = max(TOKENS_A_BATCH // tokens_each, 1)
    return [list(items[first : first + size]) for first in range(0, len(items), size)]


def finish(steps: Generator[object, None, T]) -> T:
    """Take all the steps here and now."""
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            return finished.value
