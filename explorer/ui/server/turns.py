"""Visitors' pages run one at a time, in the order in which they asked.

Python runs one thread at a time anyway, and many that compete spend their time handing over. A page
that is slow, or waits for a worker, holds up the next only for a moment, and then runs beside it.
"""

import bisect
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# Whoever uploads, or watches a job, is waiting anyway. They queue as if they had come this many
# seconds later, so that a class that uploads does not hold up someone who only browses.
GIVING_WAY = 5.0


@dataclass(frozen=True, eq=False)
class _Turn:
    due: float
    called: threading.Condition


class Line:
    def __init__(self, patience: float) -> None:
        self._patience = patience  # Seconds that one turn may keep the next waiting.
        self._lock = threading.Lock()
        self._waiting: list[_Turn] = []
        self._running: _Turn | None = None
        self._this_thread = threading.local()
        self._free_at = 0.0
        self._last_used = 0.0
        self.has_served = threading.Event()

    @contextmanager
    def turn(self, *, delay: float = 0.0) -> Iterator[None]:
        """Those who come within `delay` seconds go first. In an empty line, nobody is delayed."""
        if getattr(self._this_thread, "has_turn", False):
            yield
            return
        own = _Turn(time.monotonic() + delay, threading.Condition(self._lock))
        self._wait(own)
        self._this_thread.has_turn = True
        try:
            yield
        finally:
            self._this_thread.has_turn = False
            self.has_served.set()
            with self._lock:
                self._last_used = time.monotonic()
                if self._running is own:
                    self._running, self._free_at = None, 0.0
                    self._call_first()

    def wait_for_lull(self, seconds: float, at_most: float = math.inf) -> None:
        """Return once nobody has had a turn for so many seconds."""
        deadline = time.monotonic() + at_most
        while (now := time.monotonic()) < deadline:
            if not self._running and now - self._last_used >= seconds:
                return
            time.sleep(seconds / 10)

    def _wait(self, own: _Turn) -> None:
        with self._lock:
            bisect.insort(self._waiting, own, key=lambda turn: turn.due)
            while self._waiting[0] is not own or time.monotonic() < self._free_at:
                is_first = self._waiting[0] is own
                own.called.wait(self._free_at - time.monotonic() if is_first else None)
            self._waiting.pop(0)
            self._running = own
            self._free_at = time.monotonic() + self._patience
            self._call_first()

    def _call_first(self) -> None:
        if self._waiting:
            self._waiting[0].called.notify()


pages = Line(patience=0.3)
