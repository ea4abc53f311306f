"""Visitors' pages run one at a time, in the order in which they asked.

Python runs one thread at a time anyway, and many that compete spend their time handing over. A page
that is slow, or waits for a worker, holds up the next only for a moment, and then runs beside it.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class _Turn:
    began: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)
    deadline: float = 0.0


class Line:
    def __init__(self, patience: float) -> None:
        self._patience = patience  # Seconds that one turn may keep the next waiting.
        self._joining = threading.Lock()
        self._last: _Turn | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        own = _Turn()
        with self._joining:
            ahead, self._last = self._last, own
        if ahead:
            ahead.began.wait()
            ahead.ended.wait(max(ahead.deadline - time.monotonic(), 0))
        own.deadline = time.monotonic() + self._patience
        own.began.set()
        try:
            yield
        finally:
            own.ended.set()


pages = Line(patience=0.3)
