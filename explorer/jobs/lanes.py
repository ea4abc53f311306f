"""The server's lanes. A lane is a line of jobs of one kind, with workers of its own."""

from collections.abc import Callable, Generator, Hashable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np

from explorer.embeddings.cost import products
from explorer.embeddings.settings import ARCHITECTURES, choose_settings
from explorer.errors import InputError
from explorer.jobs import Task
from explorer.jobs.requests import Outcome
from explorer.jobs.runner import MACHINE_BYTES, Lane, Ticket
from explorer.jobs.tasks import lay_out, read_text, train
from explorer.text.formats import Choices
from explorer.text.vocabulary import encode

T = TypeVar("T")

LONG_TEXT = 100_000  # Bytes or characters. Anything shorter is read before a worker could start.
# Rough speeds on one core. They only decide who goes first.
BYTES_READ_A_SECOND = 1_500_000
PRODUCTS_A_SECOND = 3e9


def _seconds_to_train(task: partial[Any]) -> float:
    return products(*task.args) / PRODUCTS_A_SECOND


def _seconds_to_read(task: partial[Any]) -> float:
    return sum(len(data) for _, data in task.args[0]) / BYTES_READ_A_SECOND


def _seconds_expected(task: partial[Any]) -> float:
    return float(task.args[0].expected_seconds)


# In a lane of three workers, one is always free for a short job.
LANES = {
    "reading": Lane(workers=3, niceness=5, idle_seconds=60, estimate=_seconds_to_read),
    "training": Lane(workers=3, niceness=8, estimate=_seconds_to_train),
    "lab": Lane(workers=3, niceness=12, idle_seconds=300, estimate=_seconds_expected),
    "aside": Lane(workers=2, niceness=3, idle_seconds=60),
    # A new UMAP worker spends far longer compiling than it does on one map.
    "umap": Lane(niceness=15, idle_seconds=3600, grace_seconds=180),
    # Someone is looking at the map that this is for, while a new text's training may be unwanted.
    "tsne": Lane(niceness=4, idle_seconds=30),
    # One worker, as it holds a large model, which takes longer to load again than a reply takes.
    # The model's size is the lecturer's choice, and not a visitor's.
    "open models": Lane(
        niceness=10, idle_seconds=120, grace_seconds=10, most_bytes=MACHINE_BYTES * 3 // 4
    ),
    "download": Lane(idle_seconds=5),
    "compiling": Lane(niceness=19, idle_seconds=1),
}
_warm_ups: dict[str, list[Ticket]] = {}


def wait_for(lane: str, key: Hashable, task: Task) -> Outcome | None:
    """For the server's own work. There is no outcome if the job failed."""
    ticket = LANES[lane].submit(key, task)
    ticket.job.ended.wait()
    return Outcome.of(ticket.job) if ticket.job.state == "done" else None


def at_one_go(work: Callable[[], T]) -> Generator[None, None, T]:
    yield
    return work()


def read_aside(work: Callable[[], T], size: int) -> T:
    """Wait for `work` on a text of this size, which a worker does if the text is long.

    Going through a novel in Python holds the interpreter's lock, which every visitor needs.
    """
    if size < LONG_TEXT:
        return work()
    ticket = LANES["aside"].submit(object(), partial(at_one_go, work))
    ticket.job.ended.wait()
    if ticket.job.state != "done":
        raise InputError(ticket.job.error or "This work was cancelled.")
    return ticket.job.result


def load_trainer(_length: SimpleNamespace) -> Generator[None, None, None]:
    """torch takes seconds to import, and its first optimizer imports as much again."""
    import torch

    yield
    torch.optim.AdamW([torch.zeros(1, requires_grad=True)])


def warm_up(lane: str) -> None:
    """Have a lane's workers import and compile on a toy, before a visitor has to wait for it."""
    if LANES[lane].warm:
        return
    toys: list[Task]
    if lane == "training":
        text = encode([["a", "b"]])
        toys = [partial(train, text, choose_settings(2, name)) for name in ARCHITECTURES]
    elif lane == "lab":
        toys = [partial(load_trainer, SimpleNamespace(expected_seconds=4))]
    elif lane == "reading":
        files = [("toy.txt", b"A toy."), ("toy.csv", b"text,stars\nA toy; a table.,5")]
        toys = [partial(read_text, files, Choices())]
    else:
        toys = [_toy_layout(lane)]
    _warm_ups[lane] = [LANES[lane].submit(("warm-up", n), toy) for n, toy in enumerate(toys)]


def _toy_layout(method: str) -> Task:
    return partial(lay_out, np.random.default_rng(0).normal(size=(40, 4)), method)


def compile_umap_once() -> None:
    """After an installation UMAP compiles for a minute or more, and keeps the result on disk."""
    found = find_spec("umap")
    assert found
    mark = Path(str(found.origin)).with_name("__pycache__") / "compiled-by-attention-explorer"
    if mark.exists():
        return
    if wait_for("compiling", "umap", _toy_layout("umap")):
        with suppress(OSError):  # In a read-only installation, each start then tries it again.
            mark.touch()
