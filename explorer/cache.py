"""What the app remembers between requests, on `cachetools`.

All visitors share it. A key that concerns an upload is made from a hash of its content, so a
visitor can only reach what their own text made.
"""

import math
import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, is_dataclass
from functools import partial
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

import cachetools
import cachetools.keys
import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

MEMORY = "ATTENTION_EXPLORER_MEMORY"  # Megabytes for all that visitors add to the server.
USUAL_MEMORY = 600 if sys.platform == "emscripten" else 2000  # A browser's tab has less.
WHOLE_BUDGET = int(os.environ.get(MEMORY) or USUAL_MEMORY) * 10**6
BUDGET = WHOLE_BUDGET // 5  # The rest is for uploads, and what is trained on them.
SAMPLE = 50  # A longer list is weighed by this many of its items.


# The visitor whose upload is being worked on, so that what is made of it can be forgotten with it.
owner: ContextVar[str | None] = ContextVar("owner", default=None)
# The visitor whose page is running. What they had made may hold a sentence that they typed.
asker: ContextVar[str | None] = ContextVar("asker", default=None)


@contextmanager
def _naming(variable: ContextVar[str | None], visitor: str | None) -> Iterator[None]:
    before = variable.set(visitor)
    try:
        yield
    finally:
        variable.reset(before)


on_behalf_of = partial(_naming, owner)
asked_by = partial(_naming, asker)


def weigh(value: object) -> int:
    """About how many bytes `value` keeps alive. What it holds twice counts once.

    >>> weigh([np.zeros(1_000_000, dtype=np.float32)] * 2) // 1000
    4000
    """
    seen: dict[int, object] = {}

    def size_of(part: Any) -> int:  # noqa: ANN401
        if id(part) in seen or isinstance(part, type | ModuleType | FunctionType):
            return 0
        seen[id(part)] = part
        if isinstance(part, np.ndarray):
            is_view = isinstance(part.base, np.ndarray) or hasattr(part.base, "untyped_storage")
            return size_of(part.base) if is_view else part.nbytes
        if isinstance(known := getattr(part, "nbytes", None), int) and is_dataclass(part):
            return known  # It has weighed itself, as a corpus does.
        if hasattr(part, "untyped_storage"):  # A tensor, known without importing torch.
            return part.untyped_storage().nbytes()
        own = sys.getsizeof(part)
        if isinstance(part, dict):
            return own + size_of_all(list(part)) + size_of_all(list(part.values()))
        if isinstance(part, list | tuple | set | frozenset):
            return own + size_of_all(list(part))
        return own + size_of(vars(part)) if hasattr(part, "__dict__") else own

    def size_of_all(items: Sequence[object]) -> int:
        sample = items[:: len(items) // SAMPLE + 1]
        return sum(map(size_of, sample)) * len(items) // max(len(sample), 1)

    return size_of(value)


@dataclass(frozen=True)
class _Entry:
    value: Any
    size: int
    seconds: float  # How long it may stay.
    owner: str | None
    asker: str | None


class Cache:
    """Holds values up to a budget, and forgets first whatever has gone longest unused."""

    def __init__(self, budget: int, size_of: Callable[[object], int] = weigh) -> None:
        self._size_of = size_of
        self._guard = threading.Condition()
        self._pinned: dict[Hashable, Any] = {}
        self._entries: cachetools.TLRUCache[Hashable, _Entry] = cachetools.TLRUCache(
            budget,
            ttu=lambda _key, entry, now: now + entry.seconds,
            getsizeof=lambda entry: entry.size,
        )

        @cachetools.cached(self._entries, key=lambda key, _make: key, condition=self._guard)
        def entry_for(_key: Hashable, make: Callable[[], _Entry]) -> _Entry:
            return make()

        self._entry_for = entry_for

    def __contains__(self, key: Hashable) -> bool:
        return self.get(key) is not None

    @property
    def used(self) -> float:
        with self._guard:
            return self._entries.currsize

    def get(self, key: Hashable) -> object:
        with self._guard:
            entry = self._entries.get(key)
        return entry.value if entry else self._pinned.get(key)

    def compute(
        self,
        key: Hashable,
        make: Callable[[], T],
        seconds: Callable[[T], float] = lambda _value: math.inf,
    ) -> T:
        """When a class asks for one thing all at once, one visitor makes it and the rest wait.

        `seconds` is given the new value, and says how long it may be kept.
        """

        def make_entry() -> _Entry:
            value = make()
            lifetime = seconds(value)
            size = self._size_of((key, value)) if lifetime else 0
            return _Entry(value, size, lifetime, owner.get(), asker.get())

        return self._entry_for(key, make_entry).value

    def put(self, key: Hashable, value: object) -> None:
        self.compute(key, lambda: value)

    def pin(self, key: Hashable, value: object) -> None:
        """Keep it for good, outside the budget. Only for what the lecturer has chosen."""
        self._pinned[key] = value

    def forever(self, load: Callable[P, T]) -> Callable[P, T]:
        """A decorator that pins a function's results. It is for what ships with the app."""
        key = partial(cachetools.keys.hashkey, load)
        return cachetools.cached(self._pinned, key=key, condition=self._guard)(load)

    def pin_result(self, loader: Any, value: object) -> None:  # noqa: ANN401
        """Have a function that is marked `forever` give this, and never run."""
        self.pin(loader.cache_key(), value)

    def make_room(self, size: int) -> None:
        """Forget things now, so that old and new are never in memory together."""
        with self._guard:
            while self._entries and self._entries.currsize + size > self._entries.maxsize:
                self._entries.popitem()

    def forget(self, visitor: str) -> None:
        """Drop all that was made of this visitor's uploads."""
        self._drop(lambda entry: entry.owner == visitor)

    def forget_asked_by(self, visitor: str) -> None:
        """Drop all that they were the first to ask for. Whoever else wants it makes it anew."""
        self._drop(lambda entry: entry.asker == visitor)

    def _drop(self, is_unwanted: Callable[[_Entry], bool]) -> None:
        with self._guard:
            for key in list(self._entries):
                # Read through the base class, which leaves the order of use as it is.
                if is_unwanted(cachetools.Cache.__getitem__(self._entries, key)):
                    self._entries.pop(key, None)

    def clear(self) -> None:
        """Forget all that is not pinned."""
        with self._guard:
            self._entries.clear()


shared = Cache(BUDGET)
