"""What the server holds for one browser: its uploads, its model, and the jobs that work on them.

They outlast a session, so a reload or a second tab finds them. They are only ever in memory, and
all browsers' together stay within one budget.
"""

import hashlib
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, get_args

from explorer import cache
from explorer.embeddings.files import VectorFile
from explorer.errors import InputError
from explorer.figures import safe
from explorer.jobs import tasks
from explorer.jobs.requests import ABSENT_SECONDS, Request
from explorer.jobs.tasks import LANES, Files
from explorer.jobs.worker import Task
from explorer.text.corpus import Corpus
from explorer.text.formats import Choices
from explorer.text.vocabulary import EncodedText
from explorer.views.common.word_training import encoded_key
from explorer.views.own_model import ComingModel, OwnModel
from explorer.views.page import UploadedVectors

Kind = Literal["text", "second text", "vectors", "model"]

BUDGET = cache.WHOLE_BUDGET - cache.BUDGET
KEPT_SECONDS = 90 * 60  # After the browser was last here.
MOST_RESULTS = 12  # Finished jobs that one browser keeps.
GROWTH = 5  # Until files are read, room is held for this many times their size.

_lock = threading.RLock()
_everyone: dict[str, "Belongings"] = {}


@dataclass
class Delivery:
    """Files as they were given. They are kept, so that they can be read again in another way."""

    files: Files
    choices: Choices = field(default_factory=Choices)
    request: Request | None = None  # None while its visitor is away.
    is_unread: bool = True
    refusal: str = ""
    was_told: bool = False  # Whether the visitor has been shown the refusal.

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self.files)

    @property
    def digest(self) -> str:
        parts = [
            name.encode(errors="replace") + hashlib.sha256(data).digest()
            for name, data in self.files
        ]
        return hashlib.sha256(b"".join(parts)).hexdigest()

    def task(self, kind: Kind) -> Task:
        if kind == "vectors":
            return partial(tasks.read_vectors, self.files)
        if kind == "model":
            return partial(tasks.read_model, self.files)
        return partial(tasks.read_text, self.files, self.choices)


@dataclass
class Belongings:
    token: str
    text: Corpus | None = None
    second_text: Corpus | None = None  # Only for setting beside the first.
    vectors: UploadedVectors | None = None
    model: OwnModel | None = None
    deliveries: dict[Kind, Delivery] = field(default_factory=dict)
    arrivals: dict[Kind, int] = field(default_factory=lambda: dict.fromkeys(get_args(Kind), 0))
    jobs: dict[Hashable, Request] = field(default_factory=dict)  # By key, oldest first.
    sessions: set[str] = field(default_factory=set)
    last_seen: float = field(default_factory=time.monotonic)
    held: int = 0  # Bytes.
    _weights: dict[Hashable, int] = field(default_factory=dict)  # Of the jobs' results.
    _coming: ComingModel | None = None
    _runs_seen: set[str] = field(default_factory=set)  # Each has had its chance to be `model`.

    @property
    def has_any(self) -> bool:
        return any([self.text, self.second_text, self.vectors, self.model])

    def deliver(self, kind: Kind, files: Files, choices: Choices | None = None) -> None:
        """Start reading files. What was loaded before stays until they have been read."""
        with _lock:
            earlier = self.deliveries.pop(kind, Delivery([]))
            if earlier.request:
                earlier.request.cancel()
            if kind == "vectors":  # They may be the other half of a pair.
                files = [*earlier.files[-2:], *files]
            self._weigh()
            delivery = Delivery(files, choices or Choices())
            try:
                check_room(GROWTH * delivery.size)
            except InputError as error:
                delivery = Delivery([], is_unread=False, refusal=self._refusal(kind, str(error)))
            self.deliveries[kind] = delivery
            self._weigh()
        self.resume_reading()

    def resume_reading(self) -> None:
        for kind, delivery in list(self.deliveries.items()):
            if delivery.is_unread and delivery.request is None:
                key = (kind, delivery.digest, delivery.choices)
                request = Request(f"reading-{kind}", key, owner=self.token)
                request.submit(LANES["reading"], delivery.task(kind), visitor=self.token)
                delivery.request = request

    def collect(self) -> None:
        """Take in whatever has been read or worked out since the last look."""
        with _lock:
            for kind, delivery in self.deliveries.items():
                if delivery.request and not delivery.request.check():
                    self._take_in(kind, delivery, delivery.request)
            for key, request in list(self.jobs.items()):
                if not request.check() and key not in self._weights:
                    self._weights[key] = cache.weigh(request.outcome)
            for key in [key for key in self.jobs if key in self._weights][:-MOST_RESULTS]:
                self.drop_job(key)
            self._collect_model()
            self._weigh()

    def expect_model(self, coming: ComingModel) -> None:
        with _lock:
            self._coming = coming
            self._collect_model()

    def keep_model(self, model: OwnModel) -> None:
        with _lock:
            self.model = model
            self._weigh()

    def _collect_model(self) -> None:
        """A run replaces the model when it is first seen to end, and not at each later look."""
        if self._coming is None or self._coming.request.check():
            return
        model = self._coming.model
        self._coming = None
        if model and model.key not in self._runs_seen:
            self._runs_seen.add(model.key)
            if model.may_replace(self.model):
                self.keep_model(model)

    def drop_job(self, key: Hashable) -> None:
        with _lock:
            self._weights.pop(key, None)
            if request := self.jobs.pop(key, None):
                request.cancel()

    def pause(self) -> None:
        """The visitor has left. Unfinished work stops, and starts anew if they come back."""
        with _lock:
            for delivery in self.deliveries.values():
                if delivery.request:
                    delivery.request.cancel()
                    delivery.request = None
            for key in [key for key, request in self.jobs.items() if request.ticket]:
                self.drop_job(key)

    def forget(self) -> None:
        with _lock:
            self.pause()
            self.text = None
            self.second_text = None
            self.vectors = None
            self.model = None
            self.deliveries.clear()
            self._forget_what_was_made()
            self._weigh()

    def _forget_what_was_made(self) -> None:
        """The model stays when another text comes, since it may have taken minutes to train."""
        self._coming = None
        self._runs_seen.clear()
        for key in list(self.jobs):
            self.drop_job(key)
        cache.shared.forget(self.token)

    def _take_in(self, kind: Kind, delivery: Delivery, request: Request) -> None:
        delivery.request = None
        delivery.is_unread = False
        self._weigh()
        try:
            if request.outcome is None:
                raise InputError(request.stopped)
            check_room(cache.weigh(request.outcome.result))  # An archive may have grown much more.
        except InputError as error:
            delivery.refusal = self._refusal(kind, str(error))
            return
        if kind == "vectors":
            self._keep_vectors(delivery, request.outcome.result)
        elif kind == "model":
            about = f"from {safe.shorten(delivery.files[0][0], 60)}"
            self.model = OwnModel(delivery.digest, request.outcome.result, "file", about)
            delivery.files = []
        else:
            self._keep_text(kind, *request.outcome.result)
        self.arrivals[kind] += 1

    def _keep_text(self, kind: Kind, corpus: Corpus, encoded: EncodedText) -> None:
        if kind == "second text":
            self.second_text = corpus
        else:
            if self.text and self.text.digest != corpus.digest:
                self._forget_what_was_made()
            self.text = corpus
        with cache.on_behalf_of(self.token):
            cache.shared.put(encoded_key(corpus), encoded)

    def _keep_vectors(self, delivery: Delivery, file: VectorFile) -> None:
        used = [delivery.files[at] for at in file.used]
        self.vectors = UploadedVectors(used[0][0], Delivery(used).digest, file)
        delivery.files = used if file.needs_metadata else []

    def _refusal(self, kind: Kind, reason: str) -> str:
        if (kind == "text" and self.text) or (kind == "second text" and self.second_text):
            return f"{reason} The text that you loaded before is still in use."
        if kind == "vectors" and self.vectors:
            return f"{reason} The file that you loaded before stays."
        if kind == "model" and self.model:
            return f"{reason} The model that you had before stays."
        return reason

    def _weigh(self) -> None:
        files = sum(
            each.size * (GROWTH if each.is_unread else 1) for each in self.deliveries.values()
        )
        read = cache.weigh([self.text, self.second_text, self.vectors, self.model])
        self.held = files + read + sum(self._weights.values())


def of(token: str, session: str) -> Belongings:
    with _lock:
        own = _everyone.get(token) or _everyone.setdefault(token, Belongings(token))
        own.sessions.add(session)
        own.last_seen = time.monotonic()
        return own


def held() -> int:
    """Bytes, for all browsers."""
    with _lock:
        return sum(each.held for each in _everyone.values())


def check_room(size: int) -> None:
    free = max(BUDGET - held(), 0)
    if size > free:
        raise InputError(
            f"The server has no room for this now: it needs about {size / 1e6:,.0f} MB, and "
            f"{free / 1e6:,.0f} MB of the memory for uploads is free. Try something smaller, or "
            "ask whoever runs the server to raise its --memory."
        )


def tend(is_connected: Callable[[str], bool], now: float) -> list[str]:
    """Stop the work of browsers that have left, and free those that have long gone.

    Returns the sessions of the latter.
    """
    ended: list[str] = []
    for own in list(_everyone.values()):
        with _lock:
            own.collect()
            if any(map(is_connected, own.sessions)):
                own.last_seen = now
            elif now - own.last_seen >= KEPT_SECONDS:
                own.forget()
                ended += own.sessions
                del _everyone[own.token]
            elif now - own.last_seen >= ABSENT_SECONDS:
                own.pause()
    return ended
