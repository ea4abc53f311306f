"""The job runner: a bounded line of jobs before a few worker processes.

Identical requests share one job. Each visitor who waits for it holds a ticket, and the job is
cancelled when the last ticket is given up, or is collected along with its session.

The line is fair. The next job is the one that has waited longest for its length, so short ones
overtake and long ones still get their turn. No visitor may have every worker, and neither may the
long jobs together.
"""

import threading
import time
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

import psutil

from explorer import cache
from explorer.errors import InputError
from explorer.jobs import Task
from explorer.jobs.worker import Worker

LONG_SECONDS = 8
MACHINE_BYTES = psutil.virtual_memory().total
# For one worker: its libraries, and as much again as all visitors together may keep.
WORKER_BYTES = min(10**9 + cache.WHOLE_BUDGET, MACHINE_BYTES // 2)


@dataclass(eq=False)
class Job:
    key: Hashable
    task: Task | None  # Dropped at the end, since it holds the visitor's text.
    visitor: Hashable  # Who asked first.
    expected_seconds: float
    asked: float = field(default_factory=time.monotonic)
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    progress: list[Any] = field(default_factory=list)
    result: Any = None
    error: str = ""
    started: float = 0.0
    seconds: float = 0.0
    tickets: int = 0
    worker: Worker | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def is_long(self) -> bool:
        return self.expected_seconds > LONG_SECONDS

    def claim(self, now: float) -> float:
        """Its wait, as a multiple of its length. The extra second favours a short newcomer."""
        return (now - self.asked + 1) / self.expected_seconds


class Ticket:
    def __init__(self, lane: "Lane", job: Job) -> None:
        self.job, self._lane = job, lane
        self.give_up = weakref.finalize(self, lane.release, job)

    @property
    def place(self) -> int:
        """1 for the next in line, and 0 once the job has left the line."""
        return self._lane.place(self.job)


class Lane:
    """One kind of work has one lane, so that a slow kind never holds up a quick one."""

    def __init__(
        self,
        *,
        workers: int = 1,
        capacity: int = 1000,
        niceness: int = 5,
        idle_seconds: float = 600,
        grace_seconds: float = 0,
        most_bytes: int = WORKER_BYTES,
        estimate: Callable[[Any], float] = lambda _task: 1.0,
    ) -> None:
        """A worker starts when needed and retires when idle. A cancelled job may run on for the
        grace period, for work that takes less time to finish than its worker takes to restart.
        `estimate` says about how many seconds a task will take. A worker that holds more than
        `most_bytes` is stopped.
        """
        self._size, self._capacity, self._niceness = workers, capacity, niceness
        self._idle_seconds, self._grace_seconds = idle_seconds, grace_seconds
        self._estimate = estimate
        self._most_bytes = most_bytes
        self._changed = threading.Condition()
        self._line: list[Job] = []
        self._running: list[Job] = []
        self._threads = 0
        self._closed = False

    @property
    def warm(self) -> bool:
        return self._threads > 0

    def submit(self, key: Hashable, task: Task, visitor: Hashable = None) -> Ticket:
        with self._changed:
            live = (job for job in self._running + self._line if job.state != "cancelled")
            job = next((job for job in live if job.key == key), None)
            if job is None:
                if len(self._line) >= self._capacity:
                    raise InputError("The server is busy with others' work. Try again in a minute.")
                job = Job(key, task, visitor or object(), max(self._estimate(task), 0.01))
                self._line.append(job)
                if self._threads < min(self._size, len(self._line) + len(self._running)):
                    self._threads += 1
                    threading.Thread(target=self._work, daemon=True).start()
                self._changed.notify()
            job.tickets += 1
            return Ticket(self, job)

    def place(self, job: Job) -> int:
        with self._changed:
            if job.state != "waiting":
                return 0
            now = time.monotonic()
            return sum(other.claim(now) >= job.claim(now) for other in self._line)

    def release(self, job: Job) -> None:
        with self._changed:
            job.tickets -= 1
            if job.tickets == 0 and not job.ended.is_set():
                self._cancel(job)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for job in self._line + self._running:
                self._cancel(job)
                self._interrupt(job)
            self._changed.notify_all()

    def _cancel(self, job: Job) -> None:
        job.state = "cancelled"
        if job in self._line:
            self._line.remove(job)
            job.task = None
            job.ended.set()
        else:
            timer = threading.Timer(self._grace_seconds, self._interrupt, [job])
            timer.daemon = True
            timer.start()

    def _interrupt(self, job: Job) -> None:
        with self._changed:
            if job.worker:
                job.worker.kill()

    def _work(self) -> None:
        worker = None
        while job := self._take():
            try:
                if worker and not worker.alive:
                    worker.close()
                    worker = None
                worker = worker or Worker(self._niceness, self._most_bytes)
            except OSError:
                self._finish(job, "error", "The server could not start this work. Try again.")
                continue
            with self._changed:
                task, job.worker = job.task, worker
            if task is None or job.state == "cancelled":
                self._finish(job, "error", "")
                continue
            for kind, value in worker.run(task):
                if kind == "progress":
                    job.progress.append(value)
            self._finish(job, kind, value)
            del job, task, value  # Or they would be held for as long as this thread is idle.
        if worker:
            worker.close()

    def _take(self) -> Job | None:
        with self._changed:
            while not (ready := [job for job in self._line if self._may_start(job)]):
                woken = not self._closed and self._changed.wait(self._idle_seconds)
                if not (woken or self._line):
                    self._threads -= 1
                    return None
            now = time.monotonic()
            job = max(ready, key=lambda each: each.claim(now))
            self._line.remove(job)
            job.state, job.started = "running", time.monotonic()
            self._running.append(job)
            return job

    def _may_start(self, job: Job) -> bool:
        share = max(self._size - 1, 1)
        same_visitor = sum(other.visitor == job.visitor for other in self._running)
        long_ones = sum(other.is_long for other in self._running)
        return same_visitor < share and not (job.is_long and long_ones >= share)

    def _finish(self, job: Job, kind: str, value: object) -> None:
        with self._changed:
            self._running.remove(job)
            job.task = job.worker = None
            job.seconds = time.monotonic() - job.started
            if job.state != "cancelled" and kind == "result":
                job.result, job.state = value, "done"
            elif job.state != "cancelled":
                job.error, job.state = str(value), "failed"
            job.ended.set()
            self._changed.notify_all()  # A job that had to stand back may now start.
