"""One cache for all that is derived from visitors' texts, within one budget of bytes.

Keys are made from a hash of the content, so a visitor can only reach what their own text made.
"""

import dataclasses
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np

T = TypeVar("T")

BUDGET = 400_000_000


class ByteCache:
    """Forgets whatever has gone longest unused."""

    def __init__(self, budget: int) -> None:
        self.budget, self.used = budget, 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()
        self._pinned: dict[Hashable, object] = {}
        self._turns: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable) -> object:
        with self._lock:
            if key not in self._entries:
                return self._pinned.get(key)
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def pin(self, key: Hashable, value: object) -> None:
        """Keep it for good, outside the budget. Only for what the lecturer has chosen."""
        self._pinned[key] = value

    def put(self, key: Hashable, value: object) -> None:
        size = weigh(value) + weigh(key)
        with self._lock:
            if key in self._entries or size > self.budget:
                return
            self._entries[key] = (value, size)
            self.used += size
            while self.used > self.budget:
                self.used -= self._entries.popitem(last=False)[1][1]

    def compute(self, key: Hashable, make: Callable[[], T]) -> T:
        """When a class asks for one thing all at once, one visitor makes it and the rest wait."""
        with self._lock:
            turn = self._turns.setdefault(key, threading.Lock())
        try:
            with turn:
                if (value := self.get(key)) is None:
                    value = make()
                    self.put(key, value)
                return cast(T, value)
        finally:
            with self._lock:
                self._turns.pop(key, None)


def weigh(value: object) -> int:
    """About how many bytes `value` holds. A long list is judged by a sample of its items."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if dataclasses.is_dataclass(value) or hasattr(value, "indptr"):  # Or a sparse matrix.
        return weigh(vars(value))
    if isinstance(value, dict):
        return weigh(list(value.values()))
    if isinstance(value, list | tuple) and value:
        sample = value[:: len(value) // 50 + 1]
        return sys.getsizeof(value) + sum(map(weigh, sample)) * len(value) // len(sample)
    return sys.getsizeof(value)


shared = ByteCache(BUDGET)
