"""What the server remembers of whoever sits at a browser, so that a reload or a new tab has it."""

import threading
from dataclasses import dataclass, field

from cachetools import LRUCache

from explorer.ui.session import uploads

MOST_BROWSERS = 10_000


@dataclass
class Student:
    # Whether each first try was right, by lesson and then by step.
    marks: dict[str, dict[int, bool]] = field(default_factory=dict)
    forgotten_at: float = 0  # When they last asked for everything to be forgotten.


_lock = threading.Lock()
_everyone: LRUCache[str, Student] = LRUCache(MOST_BROWSERS)


def current() -> Student:
    token = uploads.own().token
    with _lock:
        return _everyone.setdefault(token, Student())
