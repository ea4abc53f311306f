"""Training a small decoder on a visitor's text, the class's or a sample, in the workers."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from explorer import cache, classroom
from explorer.errors import InputError
from explorer.jobs import Task
from explorer.jobs.requests import Request
from explorer.text.corpus import Corpus
from explorer.training.own_plan import Plan, TextSettings
from explorer.views.page import Page

if TYPE_CHECKING:
    from explorer.training.own_run import TextRun

USUAL = TextSettings()


def start_round(
    page: Page,
    slot: str,
    corpus: Corpus,
    settings: TextSettings,
    number: int = 1,
    earlier: "TextRun | None" = None,
) -> Request:
    """The outcome's result is a `TextRun`. Round 0 only prepares, and round 1 can do without it."""
    make_task = partial(_task, corpus, settings, number, earlier)
    return page.start(slot, "lab", _key(corpus, settings, number), make_task)


def train_class_models() -> None:
    """Once, as the server starts, one after another. A visitor who asks joins the same job."""
    from explorer.jobs.lanes import wait_for  # Only the server has workers.

    for _, corpus in classroom.texts().values():
        key = _key(corpus, USUAL, 1)
        with suppress(InputError):  # The pages will say that it is too short.
            task = _task(corpus, USUAL, 1, None)
            if outcome := cache.shared.get(key) or wait_for("lab", key, task):
                cache.shared.pin(key, outcome)


def _task(corpus: Corpus, settings: TextSettings, number: int, earlier: "TextRun | None") -> Task:
    from explorer.training.own_run import train_round  # It imports torch.

    return partial(train_round, Plan.of(corpus, settings, trains=number > 0), earlier)


def _key(corpus: Corpus, settings: TextSettings, number: int) -> Hashable:
    return "text run", corpus.digest, settings, number
