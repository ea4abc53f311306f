"""The files that a visitor has brought. They are read and kept in the browser alone."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from explorer import cache
from explorer.jobs import Task
from explorer.site.host.jobs import Jobs, SlicedRequest
from explorer.site.host.storage import Storage
from explorer.text.corpus import Corpus
from explorer.views.page import UploadedVectors

FORMAT_VERSION = 1
KINDS = ("text", "second text", "vectors")

Files = Sequence[tuple[str, bytes]]


@dataclass(frozen=True)
class Brought:
    """The files of one box, and the visitor's say on how to read them."""

    files: Files
    choices: dict[str, str | None] = field(default_factory=dict)
    is_new: bool = True  # Or else an earlier visit left it.

    @property
    def digest(self) -> str:
        named = [(name, hashlib.sha256(content).hexdigest()) for name, content in self.files]
        return hashlib.sha256(repr((named, self.choices)).encode()).hexdigest()

    def reading(self, kind: str) -> Task:
        from explorer.jobs import tasks
        from explorer.text.formats import Choices

        if kind == "vectors":
            return partial(tasks.read_vectors, self.files)
        return partial(tasks.read_text, self.files, Choices(**self.choices))


class Uploads:
    """What is in use stays so until something new has been read, whole."""

    def __init__(self, jobs: Jobs, storage: Storage) -> None:
        self._jobs = jobs
        self._storage = storage
        self.in_use: dict[str, Brought] = {}
        self.texts: dict[str, Corpus] = {}
        self.vectors: UploadedVectors | None = None
        self.coming: dict[str, tuple[Brought, SlicedRequest]] = {}
        self.refusals: dict[str, str] = {}

    def restore(self) -> None:
        """Take up what an earlier visit left."""
        for kind in KINDS:
            about = self._storage.get_json(f"uploads/{kind}/about")
            if about and about["format_version"] <= FORMAT_VERSION:
                files = [
                    (name, self._storage.get(f"uploads/{kind}/{number}") or b"")
                    for number, name in enumerate(about["names"])
                ]
                self.bring(kind, Brought(files, about["choices"], is_new=False))

    def bring(self, kind: str, brought: Brought) -> None:
        self.refusals.pop(kind, None)
        self._jobs.give_up(f"read {kind}")
        make_task = partial(brought.reading, kind)
        request = self._jobs.ask(f"read {kind}", (kind, brought.digest), make_task, keep=True)
        self.coming[kind] = brought, request

    def collect(self) -> list[str]:
        """The kinds of file that have been read since the last call."""
        arrived = []
        for kind, (brought, request) in list(self.coming.items()):
            if request.outcome:
                self.in_use[kind] = brought
                self._take_in(kind, brought, request.outcome.result)
                if brought.is_new:
                    self._keep(kind, brought)
                arrived.append(kind)
            elif request.stopped:
                self.refusals[kind] = request.stopped
            if not request.check():
                del self.coming[kind]
        return arrived

    def _take_in(self, kind: str, brought: Brought, result: Any) -> None:  # noqa: ANN401
        from explorer.views.common.word_training import encoded_key

        if kind == "vectors":
            name, _ = brought.files[result.used[0]]
            self.vectors = UploadedVectors(name, brought.digest, result)
        else:
            self.texts[kind], encoded = result
            cache.shared.put(encoded_key(self.texts[kind]), encoded)

    def _keep(self, kind: str, brought: Brought) -> None:
        names = [name for name, _ in brought.files]
        about = {"format_version": FORMAT_VERSION, "names": names, "choices": brought.choices}
        self._storage.remove(f"uploads/{kind}/")
        self._storage.put_json(f"uploads/{kind}/about", about)
        for number, (_, content) in enumerate(brought.files):
            self._storage.put(f"uploads/{kind}/{number}", content)
