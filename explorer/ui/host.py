"""Running the open view for a session. Visitors who open the same view share one run of it."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

import streamlit as st

from explorer import cache
from explorer.jobs import Task, lanes
from explorer.jobs.requests import Request
from explorer.ui.session import address, jobs, uploads
from explorer.ui.session.belongings import Belongings
from explorer.views.layout import Message, ProgressBar
from explorer.views.own_model import ComingModel
from explorer.views.page import Page, T
from explorer.views.spec import PageSpec
from explorer.visits import homework
from explorer.visits.answer import Answer, run_view
from explorer.visits.homework import OpenTask

SHARED_SECONDS = 120  # About as long as a class takes to follow its lecturer.


class StreamlitPage(Page):
    def __init__(self, values: Mapping[str, str], own: Belongings) -> None:
        super().__init__(
            values,
            upload=own.text,
            second_upload=own.second_text,
            uploaded_vectors=own.vectors,
            own_model=own.model,
        )
        self.coming_model = own.coming
        self._own = own
        self.jobs: dict[str, Hashable] = {}  # The key that is wanted in each slot, or None.

    def busy(self, doing: str) -> AbstractContextManager[object]:
        return st.spinner(doing)

    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        self.jobs[slot] = key
        return jobs.ask(slot, lane, key, make_task)

    def give_up(self, slot: str) -> None:
        self.jobs[slot] = None

    def read_aside(self, work: Callable[[], T], size: int) -> T:
        return lanes.read_aside(work, size)

    def expect_model(self, coming: ComingModel) -> None:
        super().expect_model(coming)
        self._own.expect_model(coming)
        self.own_model = self._own.model


@dataclass(frozen=True)
class _Run:
    """An answer, with what each session that shares it must also take note of."""

    answer: Answer
    jobs: dict[str, Hashable]
    coming_model: ComingModel | None


def answer(spec: PageSpec) -> Answer:
    """A visitor with an upload or a model has menus of their own, and shares only what
    `page.compute` does. A shared run is given nobody's belongings, so it cannot show any.
    """
    own = uploads.own()
    task = homework.open_task(address.visit())
    values = task.values(address.visit()) if task else address.current().for_view
    if own.has_any:
        with cache.on_behalf_of(uploads.owner_of_open_page()):
            found = _run(spec, values, task, own)
    else:
        # A run that holds a task's answer back is shared only with those who have that very task.
        key = ("view", address.open_path(), task and repr(task), *sorted(values.items()))
        found = cache.shared.compute(
            key, lambda: _run(spec, values, task, Belongings(token="")), _seconds_to_keep
        )
        if found.coming_model:
            own.expect_model(found.coming_model)
    for slot, wanted in found.jobs.items():
        jobs.give_up_unless(slot, wanted)
    return found.answer


def _seconds_to_keep(found: _Run) -> float:
    """A progress bar is one visitor's own, and a problem such as a failed download may pass."""
    for part in found.answer.layout.above:
        if isinstance(part, ProgressBar) or (isinstance(part, Message) and part.is_problem):
            return 0
    return SHARED_SECONDS


def _run(spec: PageSpec, values: Mapping[str, str], task: OpenTask | None, own: Belongings) -> _Run:
    page = StreamlitPage(values, own)
    found = run_view(spec, page, task)
    return _Run(found, page.jobs, page.coming_model)
