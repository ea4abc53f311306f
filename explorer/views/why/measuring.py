"""Measurements of many passes: a small one is made on the spot, and a large one by a worker."""

from collections.abc import Callable, Generator, Hashable
from functools import partial
from typing import TypeVar

from explorer.analysis.word_effects import WordEffects, leave_each_out
from explorer.models.hub import files
from explorer.steps import Progress, finish
from explorer.views.page import Page
from explorer.views.why.controls import Asked

T = TypeVar("T")
Work = Callable[..., Generator[Progress, None, T]]  # Of a model, a question, and perhaps more.

SLOT = "why"
FEW_PASSES = 16  # So many take an open model about as long as a worker takes to start.


def measure(page: Page, asked: Asked, work: Work[T], *more: Hashable, passes: int, doing: str) -> T:
    picked = asked.picked
    key = (work.__name__, picked.key, asked.question, *more)
    if not picked.is_open or passes <= FEW_PASSES:
        return page.compute(key, lambda: finish(work(asked.model, asked.question, *more)), doing)
    task = partial(in_worker, files.offered()[picked.name], work, asked.question, *more)
    (outcome,) = page.wait_for([page.start(SLOT, "open models", key, lambda: task)], doing)
    return outcome.result


def in_worker(source: str, work: Work[T], *arguments: object) -> Generator[Progress, None, T]:
    from explorer.models.hub.adapter import load_for_jobs  # It needs the extra.

    folder = files.find(source)
    assert folder  # The page has opened this model already.
    return (yield from work(load_for_jobs(folder), *arguments))


def measure_words(page: Page, asked: Asked) -> WordEffects:
    passes = len(asked.question.ids)
    return measure(page, asked, leave_each_out, passes=passes, doing="Leaving out each word")
