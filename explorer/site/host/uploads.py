"""The files that a visitor has brought. They are read and kept in the browser alone.

Each set of files is stored in a folder of its own, named by when it was brought:

    uploads/KIND/TIME/about       JSON: format_version, the files' names, and the choices
    uploads/KIND/TIME/0, 1…       the files, as they came
    uploads/KIND/TIME/results/…   what was made of them, which is only a cache

Every tab uses the newest folder and removes the older ones. So no tab writes over a newer text.
"""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from explorer import cache
from explorer.jobs import Task
from explorer.site.host.jobs import Jobs, SlicedRequest
from explorer.site.host.storage import SHARED, Storage
from explorer.text.corpus import Corpus
from explorer.views.page import UploadedVectors

FORMAT_VERSION = 1
KINDS = ("text", "second text", "vectors")
FROM_A_LATER_RELEASE = (
    "A later release of this site stored your files. Reload, or choose them again."
)

Files = Sequence[tuple[str, bytes]]
Choices = dict[str, str | None]


@dataclass(frozen=True)
class Brought:
    """The files of one box, and the visitor's say on how to read them."""

    kind: str
    time: int  # In milliseconds.
    files: Files
    choices: Choices
    to_label: Files = ()  # Earlier vectors without words, whose metadata this may be.

    @property
    def folder(self) -> str:
        return folder_of(self.kind, self.time)

    @property
    def digest(self) -> str:
        files = [*self.to_label, *self.files]
        named = [(name, hashlib.sha256(content).hexdigest()) for name, content in files]
        return hashlib.sha256(repr((named, self.choices)).encode()).hexdigest()

    def reading(self) -> Task:
        from explorer.jobs import tasks
        from explorer.text import formats

        if self.kind == "vectors":
            return partial(tasks.read_vectors, self.files, self.to_label)
        return partial(tasks.read_text, self.files, formats.Choices(**self.choices))


def folder_of(kind: str, time: int) -> str:
    return f"{SHARED}{kind}/{time}/"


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
        self._found_at_the_start = set(storage.names(SHARED))
        self._refused_folders: set[str] = set()
        self._arrived: list[str] = []

    def is_new(self, kind: str) -> bool:
        """Whether what is in use came since this page was loaded, in this tab or another."""
        return f"{self.in_use[kind].folder}about" not in self._found_at_the_start

    def bring(self, kind: str, files: Files, choices: Choices) -> None:
        later = max(self._stored_times(kind), default=0) + 1  # A clock can be set back.
        self.refusals.pop(kind, None)
        needs_words = kind == "vectors" and self.vectors and self.vectors.file.needs_metadata
        to_label = self.in_use[kind].files if needs_words else ()
        self._read(Brought(kind, max(time.time_ns() // 10**6, later), files, choices, to_label))

    def collect(self) -> list[str]:
        """The kinds of file that have been read since the last call."""
        for kind in KINDS:
            self._collect(kind)
            self._take_up_stored(kind)
            self._collect(kind)  # What was read before is there at once.
            self._tidy(kind)
        arrived, self._arrived = self._arrived, []
        return arrived

    def _read(self, brought: Brought) -> None:
        slot, key = f"read {brought.kind}", (brought.kind, brought.digest)
        self._jobs.give_up(slot)
        request = self._jobs.ask(slot, key, brought.reading, brought.folder, is_urgent=True)
        self.coming[brought.kind] = brought, request

    def _collect(self, kind: str) -> None:
        if kind not in self.coming or self.coming[kind][1].check():
            return
        brought, request = self.coming[kind]
        if request.outcome:
            self._take_in(brought, request.outcome.result)
            self._keep(self.in_use[kind])
            self._jobs.drop_unfinished()  # A page that still wants one will ask again.
            self._arrived.append(kind)
        else:
            self.refusals[kind] = request.stopped
            self._refused_folders.add(brought.folder)
        del self.coming[kind]

    def _take_in(self, brought: Brought, result: Any) -> None:  # noqa: ANN401
        from explorer.views.common.word_training import encoded_key

        if brought.kind == "vectors":
            files = [*brought.to_label, *brought.files]
            name, _ = files[result.used[0]]
            self.vectors = UploadedVectors(name, brought.digest, result)
            if brought.to_label:
                brought = replace(brought, files=[files[at] for at in result.used], to_label=())
        else:
            self.texts[brought.kind], encoded = result
            cache.shared.put(encoded_key(self.texts[brought.kind]), encoded)
        self.in_use[brought.kind] = brought

    # The browser's storage.

    def _keep(self, brought: Brought) -> None:
        names = [name for name, _ in brought.files]
        about = {"format_version": FORMAT_VERSION, "names": names, "choices": brought.choices}
        self._storage.put_json(f"{brought.folder}about", about)
        for number, (_, content) in enumerate(brought.files):
            self._storage.put(f"{brought.folder}{number}", content)

    def _stored_times(self, kind: str) -> list[int]:
        names = self._storage.names(f"{SHARED}{kind}/")
        return [int(name.split("/")[2]) for name in names if name.endswith("/about")]

    def _take_up_stored(self, kind: str) -> None:
        """What an earlier visit or another tab left, if this tab has nothing as new."""
        newest = max(self._stored_times(kind), default=0)
        folder = folder_of(kind, newest)
        own = self.coming[kind][0] if kind in self.coming else self.in_use.get(kind)
        if newest <= (own.time if own else 0) or folder in self._refused_folders:
            return
        about = self._storage.get_json(f"{folder}about")
        if about["format_version"] > FORMAT_VERSION:
            self.refusals[kind] = FROM_A_LATER_RELEASE
            self._refused_folders.add(folder)
            return
        files = [
            (name, self._storage.get(f"{folder}{number}") or b"")
            for number, name in enumerate(about["names"])
        ]
        self._read(Brought(kind, newest, files, about["choices"]))

    def _tidy(self, kind: str) -> None:
        """Remove older folders, and results whose files another tab has removed meanwhile."""
        newest = folder_of(kind, max(self._stored_times(kind), default=0))
        for name in self._storage.names(f"{SHARED}{kind}/"):
            if not name.startswith(newest):
                self._storage.remove(name)
