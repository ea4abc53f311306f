"""Slow work in the browser, where there is one thread: a little at a time, between the clicks."""

import hashlib
import pickle
import time
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from explorer import cache
from explorer.errors import NEEDS_THE_APP, InputError
from explorer.jobs import Task
from explorer.jobs.requests import CANCELLED, Outcome, Request
from explorer.site.host.fetching import NeedsPack
from explorer.site.host.storage import Storage

OUT_OF_MEMORY = "The browser ran out of memory for this. Try a shorter text, or the full app."


def file_name(key: Hashable) -> str:
    """A job's key is made of numbers, text and dataclasses, so it reads the same in any Python."""
    return hashlib.sha256(repr(key).encode()).hexdigest()[:20]


@dataclass
class SlicedRequest(Request):
    """A request that does its own job, whenever it is given a slice of time."""

    task: Task | None = None  # Until it has ended.
    steps: Generator[Any, None, Any] | None = None
    reports: list[Any] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def progress(self) -> list[Any]:
        return self.outcome.progress if self.outcome else list(self.reports)

    def check(self) -> bool:
        return self.task is not None

    def cancel(self) -> None:
        if self.check():
            self._end(CANCELLED)

    def work(self, seconds: float) -> None:
        assert self.task
        began = time.monotonic()
        try:
            self.steps = self.steps or self.task()
            while time.monotonic() - began < seconds:
                self.reports.append(next(self.steps))
        except StopIteration as finished:
            whole = self.seconds + time.monotonic() - began
            self.outcome = Outcome(finished.value, self.reports, whole)
            self._end()
        except NeedsPack:  # That ends a generator, so it will begin again.
            self.steps, self.reports = None, []
            raise
        except InputError as error:
            self._end(str(error))
        except ModuleNotFoundError:
            self._end(NEEDS_THE_APP)
        except MemoryError:
            self._end(OUT_OF_MEMORY)
        self.seconds += time.monotonic() - began

    def _end(self, problem: str = "") -> None:
        self.task = self.steps = None
        self.stopped = problem


class Jobs:
    """A job is not done again if the site came with its result, or if the browser has kept it."""

    def __init__(self, ready_made: Path, storage: Storage, edition: str) -> None:
        self._ready_made = ready_made
        self._storage = storage
        self._edition = edition  # A result that other code made is of no use.
        self._by_slot: dict[str, SlicedRequest] = {}
        self._kept_slots: set[str] = set()

    def ask(
        self, slot: str, key: Hashable, make_task: Callable[[], Task], *, keep: bool
    ) -> SlicedRequest:
        """With `keep`, its result outlasts a reload."""
        request = self._by_slot.get(slot)
        if request is None or request.key != key:
            outcome = self._find(slot, key)
            task = None if outcome else make_task()
            request = SlicedRequest(slot, key, outcome=outcome, task=task)
        self._by_slot.pop(slot, None)
        self._by_slot[slot] = request  # What was asked for last is worked on first.
        if keep:
            self._kept_slots.add(slot)
        return request

    def give_up(self, slot: str) -> None:
        self._by_slot.pop(slot, None)

    def cancel(self, slot: str) -> None:
        if slot in self._by_slot:
            self._by_slot[slot].cancel()

    @property
    def is_busy(self) -> bool:
        return any(request.check() for request in self._by_slot.values())

    def work(self, seconds: float) -> bool:
        """Returns whether a job has ended."""
        request = next(each for each in reversed(self._by_slot.values()) if each.check())
        request.work(seconds)
        if request.outcome:
            cache.shared.put(request.key, request.outcome)
            if request.slot in self._kept_slots:
                content = self._mark(request.key) + pickle.dumps(request.outcome)
                self._storage.put(f"results/{request.slot}", content)
        return not request.check()

    def ready_made(self, key: Hashable) -> Outcome | None:
        file = self._ready_made / file_name(key)
        return pickle.loads(file.read_bytes()) if file.exists() else None

    def _find(self, slot: str, key: Hashable) -> Outcome | None:
        outcome = cache.shared.get(key)
        if isinstance(outcome, Outcome):
            return outcome
        if outcome := self.ready_made(key):
            return outcome
        kept = self._storage.get(f"results/{slot}")
        if kept and kept.startswith(self._mark(key)):
            return pickle.loads(kept.removeprefix(self._mark(key)))
        return None

    def _mark(self, key: Hashable) -> bytes:
        return f"{self._edition} {file_name(key)} ".encode()
