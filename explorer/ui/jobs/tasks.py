"""The work that workers do, and the lanes that it goes down."""

from collections.abc import Generator
from functools import partial
from typing import Any

import numpy as np

from explorer.embeddings.comparison import neighbour_table
from explorer.embeddings.settings import ARCHITECTURES, Settings, choose_settings
from explorer.embeddings.store import Embedding
from explorer.embeddings.word2vec import Progress, Word2Vec
from explorer.projection.methods import Layout, Points, project
from explorer.text.vocabulary import EncodedText, encode
from explorer.ui.jobs.runner import Lane, Ticket
from explorer.ui.jobs.worker import Task

LANES = {
    "training": Lane(workers=len(ARCHITECTURES)),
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
    return project(matrix, method, **options)


def warm_up(lane: str) -> None:
    """Have a lane's workers import and compile on a toy, before a visitor has to wait for it."""
    if LANES[lane].warm:
        return
    toys: list[Task]
    if lane == "training":
        text = encode([["a", "b"]])
        toys = [partial(train, text, choose_settings(2, name)) for name in ARCHITECTURES]
    else:
        toys = [partial(lay_out, np.random.default_rng(0).normal(size=(40, 4)), lane)]
    _warm_ups[lane] = [LANES[lane].submit(("warm-up", n), toy) for n, toy in enumerate(toys)]
