"""What each session has asked for, and giving it up when the visitor has gone."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from explorer import cache
from explorer.errors import InputError
from explorer.jobs import Task
from explorer.steps import finish

if TYPE_CHECKING:
    from explorer.jobs.runner import Job, Lane, Ticket

ABSENT_SECONDS = 8  # Long enough for a browser to get over a hiccup in the network.
CANCELLED = "You cancelled this."


@dataclass(frozen=True)
class Outcome:
    result: Any
    progress: list[Any]
    seconds: float

    @classmethod
    def of(cls, job: "Job") -> "Outcome":
        return cls(job.result, job.progress, job.seconds)

    @classmethod
    def on_the_spot(cls, task: Task) -> "Outcome":
        """Do the work in this process, for a program that has nobody else to serve."""
        began = time.monotonic()
        progress: list[Any] = []
        result = finish(task(), progress.append)
        return cls(result, progress, time.monotonic() - began)


@dataclass
class Request:
    """It lives in the session, so the job goes on through reruns and visits to other pages."""

    slot: str
    key: Hashable
    ticket: "Ticket | None" = None
    outcome: Outcome | None = None
    stopped: str = ""  # Why there will be no outcome.
    asked: float = field(default_factory=time.monotonic)
    owner: str | None = field(default_factory=cache.owner.get)
    asker: str | None = field(default_factory=cache.asker.get)

    @property
    def progress(self) -> list[Any]:
        if ticket := self.ticket:
            return list(ticket.job.progress)
        return self.outcome.progress if self.outcome else []

    @property
    def place(self) -> int:
        ticket = self.ticket
        return ticket.place if ticket else 0

    def submit(self, lane: "Lane", task: Task, visitor: Hashable) -> None:
        try:
            self.ticket = lane.submit(self.key, task, visitor)
        except InputError as error:  # The line is full.
            self.stopped = str(error)

    def check(self) -> bool:
        """Collect the job if it has ended. Returns whether it is still going."""
        ticket = self.ticket  # Another thread may be collecting it too.
        if ticket and ticket.job.ended.is_set():
            job = ticket.job
            if job.state == "done":
                self.outcome = Outcome.of(job)
                with cache.on_behalf_of(self.owner), cache.asked_by(self.asker):
                    cache.shared.put(self.key, self.outcome)
            else:
                self.stopped = job.error or "This work was cancelled."
            self.ticket = None
        return self.ticket is not None

    def cancel(self) -> None:
        if self.check() and (ticket := self.ticket):
            self.stopped, self.ticket = CANCELLED, None
            ticket.give_up()


class Requests(dict[str, Request]):
    """One session's, by slot."""

    absent_since: float | None = None


_by_session: WeakValueDictionary[str, Requests] = WeakValueDictionary()
_listing = threading.Lock()


def enrol(session: str, requests: Requests) -> None:
    with _listing:
        _by_session[session] = requests


def abandon(session: str) -> None:
    """Give up a session's unfinished jobs. If it comes back, its page will ask for them anew."""
    with _listing:
        requests = _by_session.pop(session, Requests())
    requests.absent_since = None
    for slot, request in list(requests.items()):
        if request.check():
            requests.pop(slot, None)
            request.cancel()


def abandon_absent(is_connected: Callable[[str], bool], now: float) -> None:
    """A tab that crashes, or closes while it is loading, says no goodbye."""
    with _listing:
        sessions = list(_by_session.items())
    for session, requests in sessions:
        if is_connected(session):
            requests.absent_since = None
        elif requests.absent_since is None:
            requests.absent_since = now
        elif now - requests.absent_since >= ABSENT_SECONDS:
            abandon(session)
