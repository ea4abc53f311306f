"""Cutting many passes through a model into batches."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

TOKENS_A_BATCH = 512  # A larger batch is no quicker on a CPU, and takes more memory.


def in_batches(items: Sequence[T], *, tokens_each: int) -> list[list[T]]:
    """
    >>> in_batches("abcde", tokens_each=200)
    [['a', 'b'], ['c', 'd'], ['e']]
    """
    size = max(TOKENS_A_BATCH // tokens_each, 1)
    return [list(items[first : first + size]) for first in range(0, len(items), size)]
