"""The work that workers do, and the lanes that it goes down."""

import os
from collections.abc import Callable, Generator
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

import numpy as np

from explorer.embeddings.comparison import neighbour_table
from explorer.embeddings.settings import ARCHITECTURES, Settings, choose_settings
from explorer.embeddings.store import Embedding
from explorer.embeddings.word2vec import Progress, Word2Vec
from explorer.errors import InputError
from explorer.jobs.runner import Lane, Ticket
from explorer.jobs.worker import IN_WORKER, Task
from explorer.projection.methods import Layout, Points, project
from explorer.text.corpus import read_files
from explorer.text.vocabulary import EncodedText, encode

T = TypeVar("T")

LONG_TEXT = 100_000  # Bytes or characters. Anything shorter is read before a worker could start.
LANES = {
    "reading": Lane(workers=2, capacity=200, niceness=3, idle_seconds=60),
    "training": Lane(workers=len(ARCHITECTURES), niceness=8),
    # A new UMAP worker spends far longer compiling than it does on one map.
    "umap": Lane(niceness=15, idle_seconds=3600, grace_seconds=180),
    "tsne": Lane(niceness=10, idle_seconds=30),
    "download": Lane(idle_seconds=5, grace_seconds=600),
}
_warm_ups: dict[str, list[Ticket]] = {}


def train(text: EncodedText, settings: Settings) -> Generator[Progress, None, Embedding]:
    model = Word2Vec(text, settings)
    yield from model.train()
    vectors = model.vectors()
    return Embedding(vectors, neighbour_table(vectors))


def lay_out(matrix: Points, method: str, **options: Any) -> Generator[None, None, Layout]:
    yield
    if method == "umap" and IN_WORKER in os.environ:
        spare_umap_its_search()
    return project(matrix, method, **options)


def spare_umap_its_search() -> None:
    """UMAP imports a neighbour search that compiles for minutes, and `project` never calls it.

    This leaves that search uncompiled for good, so it is only for a process of our own.
    """
    config: Any = import_module("numba.core.config")
    before, config.DISABLE_JIT = config.DISABLE_JIT, True
    try:
        import_module("pynndescent")
    finally:
        config.DISABLE_JIT = before


def at_one_go(work: Callable[[], T]) -> Generator[None, None, T]:
    yield
    return work()


def read_aside(work: Callable[[], T], size: int) -> T:
    """Wait for `work` on a text of this size, which a worker does if the text is long.

    Going through a novel in Python holds the interpreter's lock, which every visitor needs.
    """
    if size < LONG_TEXT:
        return work()
    ticket = LANES["reading"].submit(object(), partial(at_one_go, work))
    ticket.job.ended.wait()
    if ticket.job.state != "done":
        raise InputError(ticket.job.error or "This work was cancelled.")
    return ticket.job.result


def warm_up(lane: str) -> None:
    """Have a lane's workers import and compile on a toy, before a visitor has to wait for it."""
    if LANES[lane].warm:
        return
    toys: list[Task]
    if lane == "training":
        text = encode([["a", "b"]])
        toys = [partial(train, text, choose_settings(2, name)) for name in ARCHITECTURES]
    elif lane == "reading":
        toys = [partial(at_one_go, partial(read_files, [("toy.txt", b"A toy.")]))]
    else:
        toys = [partial(lay_out, np.random.default_rng(0).normal(size=(40, 4)), lane)]
    _warm_ups[lane] = [LANES[lane].submit(("warm-up", n), toy) for n, toy in enumerate(toys)]
