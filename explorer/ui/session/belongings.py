"""What the server holds for one browser: its uploads, its model, and the jobs that work on them.

They outlast a session, so a reload or a second tab finds them. They are only ever in memory, and
all browsers' together stay within one budget.
"""

import secrets
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import get_args

from explorer import cache
from explorer.embeddings.files import VectorFile
from explorer.errors import InputError
from explorer.figures import safe
from explorer.jobs.lanes import LANES
from explorer.jobs.requests import ABSENT_SECONDS, CANCELLED, Request
from explorer.jobs.tasks import Files
from explorer.text.corpus import Corpus
from explorer.text.formats import Choices
from explorer.text.vocabulary import EncodedText
from explorer.ui.session.deliveries import Delivery, Kind
from explorer.views.common.word_training import encoded_key
from explorer.views.own_model import ComingModel, OwnModel
from explorer.views.page import UploadedVectors

BUDGET = cache.WHOLE_BUDGET - cache.BUDGET
KEPT_SECONDS = 90 * 60  # After the browser was last here.
MOST_RESULTS = 12  # Finished jobs that one browser keeps.
GROWTH = 5  # Until files are read, room is held for this many times their size.

_lock = threading.RLock()
_everyone: dict[str, "Belongings"] = {}


@dataclass
class Belongings:
    token: str
    text: Corpus | None = None
    second_text: Corpus | None = None  # Only for setting beside the first.
    vectors: UploadedVectors | None = None
    model: OwnModel | None = None
    coming: ComingModel | None = None  # A run that is still training.
    deliveries: dict[Kind, Delivery] = field(default_factory=dict)  # The latest, however it ended.
    in_use: dict[Kind, Delivery] = field(default_factory=dict)  # What the above were read from.
    upload_key: str = field(default_factory=secrets.token_hex)  # See `ui/server/receiving.py`.
    arrivals: dict[Kind, int] = field(default_factory=lambda: dict.fromkeys(get_args(Kind), 0))
    jobs: dict[Hashable, Request] = field(default_factory=dict)  # By key, oldest first.
    sessions: set[str] = field(default_factory=set)
    forgotten_in: set[str] = field(default_factory=set)  # Sessions that may still hold words.
    last_seen: float = field(default_factory=time.monotonic)
    held: int = 0  # Bytes.
    _weights: dict[Hashable, int] = field(default_factory=dict)  # Of the jobs' results.
    _runs_seen: set[str] = field(default_factory=set)  # Each has had its chance to be `model`.

    @property
    def has_any(self) -> bool:
        return any([self.text, self.second_text, self.vectors, self.model])

    def deliver(
        self, kind: Kind, files: Files, choices: Choices | None = None, *, upload_key: str = ""
    ) -> None:
        """Start reading files. What was loaded before stays until they have been read."""
        with _lock:
            if upload_key and upload_key != self.upload_key:  # Forgotten while they travelled.
                return
            self.collect()
            earlier = self.deliveries.pop(kind, Delivery([]))
            if earlier.request:
                earlier.request.cancel()
            delivery = Delivery(files, choices or Choices())
            if kind == "vectors":  # They may be the other half of a pair.
                delivery.files = [*earlier.files[-2:], *files]
                delivery.to_label = self.in_use.get(kind, Delivery([])).files
            self._weigh()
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
            if not (self.has_any or self.deliveries or self.jobs or self.coming):
                return  # Most bring nothing, and each is looked at every second.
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
            self.coming = coming
            self._collect_model()

    def keep_model(self, model: OwnModel) -> None:
        with _lock:
            self.model = model
            self._weigh()

    def _collect_model(self) -> None:
        """A run replaces the model when it is first seen to end, and not at each later look."""
        if self.coming is None or self.coming.request.check():
            return
        model = self.coming.model
        self.coming = None
        if model and model.key not in self._runs_seen:
            self._runs_seen.add(model.key)
            if model.may_replace(self.model):
                self.keep_model(model)

    def drop_job(self, key: Hashable) -> None:
        with _lock:
            self._weights.pop(key, None)
            if request := self.jobs.pop(key, None):
                request.cancel()
            self._weigh()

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
            self.in_use.clear()
            self.forgotten_in = set(self.sessions)
            self.upload_key = secrets.token_hex()
            self._forget_what_was_made()
            self._weigh()

    def _forget_what_was_made(self) -> None:
        """The model stays when another text comes, since it may have taken minutes to train."""
        self.coming = None
        self._runs_seen.clear()
        for key in list(self.jobs):
            self.drop_job(key)
        cache.shared.forget(self.token)

    def _take_in(self, kind: Kind, delivery: Delivery, request: Request) -> None:
        delivery.request = None
        delivery.is_unread = False
        if request.stopped == CANCELLED:
            delivery.files = []  # Nothing may bring them back.
        self._weigh()
        try:
            if request.outcome is None:
                raise InputError(request.stopped)
            check_room(cache.weigh(request.outcome.result))  # An archive may have grown much more.
            if kind == "vectors":
                _check_new_is_used(delivery, request.outcome.result)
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
            self.in_use[kind] = delivery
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
        used = [delivery.all_files[at] for at in file.used]
        self.vectors = UploadedVectors(used[0][0], Delivery(used).digest, file)
        has_own_words = len(used) == 1 and not file.needs_metadata
        self.in_use["vectors"] = Delivery([] if has_own_words else used[:1], is_unread=False)
        delivery.files = []
        delivery.to_label = []

    def _refusal(self, kind: Kind, reason: str) -> str:
        if (kind == "text" and self.text) or (kind == "second text" and self.second_text):
            return f"{reason} The text that you loaded before is still in use."
        if kind == "vectors" and self.vectors:
            return f"{reason} The file that you loaded before stays."
        if kind == "model" and self.model:
            return f"{reason} The model that you had before stays."
        return reason

    def _weigh(self) -> None:
        # By identity, since a text that is read again has the same files.
        sizes = {
            id(each.files): each.size * (GROWTH if each.is_unread else 1)
            for each in [*self.in_use.values(), *self.deliveries.values()]
        }
        read = cache.weigh([self.text, self.second_text, self.vectors, self.model])
        self.held = sum(sizes.values()) + read + sum(self._weights.values())


def _check_new_is_used(delivery: Delivery, file: VectorFile) -> None:
    """Labels that do not fit must not cost the vectors in use the labels that they have."""
    if max(file.used) < len(delivery.to_label):
        raise InputError(" ".join(file.notes[-len(delivery.files) :]))  # Why each was not used.


def of(token: str, session: str) -> Belongings:
    with _lock:
        own = _everyone.get(token) or _everyone.setdefault(token, Belongings(token))
        own.sessions.add(session)
        own.last_seen = time.monotonic()
        return own


def with_upload_key(key: str) -> Belongings | None:
    everyone = list(_everyone.values())  # Without the lock, for which the server must not wait.
    given = key.encode()
    return next((o for o in everyone if secrets.compare_digest(o.upload_key.encode(), given)), None)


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

    Returns the sessions to end: the latter's, and any that is not there to clear itself when
    its visitor has had everything forgotten.
    """
    ended: list[str] = []
    for own in list(_everyone.values()):
        with _lock:
            own.collect()
            ended += [each for each in own.forgotten_in if not is_connected(each)]
            own.forgotten_in = set()
            if any(map(is_connected, own.sessions)):
                own.last_seen = now
            elif now - own.last_seen >= KEPT_SECONDS:
                own.forget()
                ended += own.sessions
                del _everyone[own.token]
            elif now - own.last_seen >= ABSENT_SECONDS:
                own.pause()
    return ended
