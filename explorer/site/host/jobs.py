"""Slow work in the browser, where there is one thread: a little at a time, between the clicks."""

import hashlib
import pickle
import sys
import time
from collections.abc import Callable, Generator, Hashable
from contextlib import suppress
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
FAILED = "Something went wrong in this computation. Try again, or try another text."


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
    folder: str | None = None  # In the browser's storage, if its result is to outlast a reload.
    is_urgent: bool = False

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
                report = next(self.steps)
                if not self.reports or report is not self.reports[-1]:  # Or it only paused.
                    self.reports.append(report)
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
        except Exception as error:
            print(f"The job in {self.slot} failed: {error!r}", file=sys.stderr)
            self._end(FAILED)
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

    def ask(
        self,
        slot: str,
        key: Hashable,
        make_task: Callable[[], Task],
        folder: str | None = None,
        *,
        is_urgent: bool = False,
    ) -> SlicedRequest:
        """With a `folder` of the storage, its result is kept there, for a reload or another tab."""
        request = self._by_slot.get(slot)
        if request is None or (request.key, request.folder) != (key, folder):
            request = SlicedRequest(slot, key, folder=folder, is_urgent=is_urgent)
            request.outcome = self._find(request)
            request.task = None if request.outcome else make_task()
        elif not request.outcome and (outcome := self._kept(request)):  # Another tab was quicker.
            request = SlicedRequest(slot, key, outcome=outcome, folder=folder)
        self._by_slot.pop(slot, None)
        self._by_slot[slot] = request
        return request

    def give_up(self, slot: str) -> None:
        self._by_slot.pop(slot, None)

    def drop_unfinished(self) -> None:
        """All but the urgent ones."""
        for slot, request in list(self._by_slot.items()):
            if request.check() and not request.is_urgent:
                self.give_up(slot)

    def cancel(self, slot: str) -> None:
        if slot in self._by_slot:
            self._by_slot[slot].cancel()

    @property
    def is_busy(self) -> bool:
        return any(request.check() for request in self._by_slot.values())

    def work(self, seconds: float) -> bool:
        """On an urgent job, or else the one that was asked for last. Returns whether it ended."""
        going = [each for each in reversed(self._by_slot.values()) if each.check()]
        request = max(going, key=lambda each: each.is_urgent)
        request.work(seconds)
        if request.outcome:
            cache.shared.put(request.key, request.outcome)
            self._keep(request, request.outcome)
        return not request.check()

    def ready_made(self, key: Hashable) -> Outcome | None:
        file = self._ready_made / file_name(key)
        return pickle.loads(file.read_bytes()) if file.exists() else None

    def _find(self, request: SlicedRequest) -> Outcome | None:
        if kept := self._kept(request):
            return kept
        outcome = cache.shared.get(request.key)
        if not isinstance(outcome, Outcome):
            return self.ready_made(request.key)
        self._keep(request, outcome)  # The same files may have been brought again.
        return outcome

    def _keep(self, request: SlicedRequest, outcome: Outcome) -> None:
        if request.folder:
            self._storage.put(_name_of(request), self._mark(request.key) + pickle.dumps(outcome))

    def _kept(self, request: SlicedRequest) -> Outcome | None:
        kept = request.folder and self._storage.get(_name_of(request))
        if kept and kept.startswith(mark := self._mark(request.key)):
            with suppress(Exception):  # A damaged pickle can raise anything. The job is done again.
                return pickle.loads(kept.removeprefix(mark))
        return None

    def _mark(self, key: Hashable) -> bytes:
        return f"{self._edition} {file_name(key)} ".encode()


def _name_of(request: SlicedRequest) -> str:
    return f"{request.folder}results/{request.slot}"
