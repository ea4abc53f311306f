"""The page that a view is handed in the browser."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from explorer.jobs import Task
from explorer.jobs.requests import Request
from explorer.site.host.jobs import Jobs
from explorer.site.host.uploads import Uploads
from explorer.views.page import Page

T = TypeVar("T")

# The usual models of a visitor's text, and their second seeds, are too slow to train twice.
KEPT_SLOTS = ("upload-cbow", "upload-skipgram", "second-cbow", "second-skipgram")


class BrowserPage(Page):
    def __init__(self, address: Mapping[str, str], uploads: Uploads, jobs: Jobs) -> None:
        super().__init__(
            address,
            upload=uploads.texts.get("text"),
            second_upload=uploads.texts.get("second text"),
            uploaded_vectors=uploads.vectors,
        )
        self._jobs = jobs
        self._text = uploads.in_use.get("text")

    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        is_kept = slot in KEPT_SLOTS and self.upload and self.upload.digest in repr(key)
        folder = self._text.folder if self._text and is_kept else None
        return self._jobs.ask(slot, key, make_task, folder)

    def compute_for_any_host(self, key: Hashable, make: Callable[[], T], doing: str = "") -> T:
        outcome = self._jobs.ready_made(key)
        return outcome.result if outcome else self.compute(key, make)

    def give_up(self, slot: str) -> None:
        self._jobs.give_up(slot)
