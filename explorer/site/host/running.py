"""The page that a view is handed in the browser."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from explorer.jobs import Task
from explorer.jobs.requests import Request
from explorer.site.host.jobs import Jobs
from explorer.site.host.uploads import Uploads
from explorer.views.page import Page

T = TypeVar("T")

# The slots of the two models of a visitor's text, which take too long to train at every reload.
KEPT_SLOTS = ("upload-cbow", "upload-skipgram")


class BrowserPage(Page):
    def __init__(self, address: Mapping[str, str], uploads: Uploads, jobs: Jobs) -> None:
        super().__init__(
            address,
            upload=uploads.texts.get("text"),
            second_upload=uploads.texts.get("second text"),
            uploaded_vectors=uploads.vectors,
        )
        self._jobs = jobs

    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        return self._jobs.ask(slot, key, make_task, keep=slot in KEPT_SLOTS)

    def compute_for_any_host(self, key: Hashable, make: Callable[[], T], doing: str = "") -> T:
        outcome = self._jobs.ready_made(key)
        return outcome.result if outcome else self.compute(key, make)

    def give_up(self, slot: str) -> None:
        self._jobs.give_up(slot)
