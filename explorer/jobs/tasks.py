"""The work that workers do, and the lanes that it goes down."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np

from explorer.compiling import make_cache_optional
from explorer.embeddings.comparison import neighbour_table
from explorer.embeddings.cost import products
from explorer.embeddings.files import VectorFile, read_vector_files
from explorer.embeddings.settings import ARCHITECTURES, Settings, choose_settings
from explorer.embeddings.store import Embedding
from explorer.embeddings.word2vec import Progress, Word2Vec
from explorer.errors import InputError
from explorer.jobs.runner import MACHINE_BYTES, Lane, Ticket
from explorer.jobs.worker import IN_WORKER, Task
from explorer.models.decoder_files import read_upload
from explorer.projection.methods import Layout, Points, project
from explorer.text.corpus import Corpus, Reading, read_in_steps
from explorer.text.formats import Choices
from explorer.text.vocabulary import EncodedText, encode

T = TypeVar("T")

Files = Sequence[tuple[str, bytes]]

LONG_TEXT = 100_000  # Bytes or characters. Anything shorter is read before a worker could start.
MOST_WORDS = 30_000
MOST_COUNTS = 8  # Columns of numbers beside a label. A table with more holds vectors of its own.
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
    "tsne": Lane(niceness=10, idle_seconds=30),
    # One worker, as it holds a large model, which takes longer to load again than a reply takes.
    # The model's size is the lecturer's choice, and not a visitor's.
    "open models": Lane(
        niceness=10, idle_seconds=120, grace_seconds=10, most_bytes=MACHINE_BYTES * 3 // 4
    ),
    "download": Lane(idle_seconds=5),
    "compiling": Lane(niceness=19, idle_seconds=1),
}
_warm_ups: dict[str, list[Ticket]] = {}


def encode_for_training(corpus: Corpus) -> EncodedText:
    min_count = choose_settings(corpus.size, "cbow").min_count
    return encode(corpus.sentences, min_count, MOST_WORDS)


def read_text(
    files: Files, choices: Choices
) -> Generator[Reading, None, tuple[Corpus, EncodedText]]:
    """The text is numbered here too, since in the server that would slow every visitor."""
    corpus = yield from read_in_steps(files, choices)
    return corpus, encode_for_training(corpus)


def read_vectors(files: Files, to_label: Files = ()) -> Generator[None, None, VectorFile]:
    """`to_label` are earlier vectors without words. They count as the first of the files."""
    yield
    if to_label:
        with suppress(InputError):
            alone = read_vector_files(files)
            if alone.vectors.matrix.shape[1] > MOST_COUNTS:
                return replace(alone, used=[len(to_label) + at for at in alone.used])
    return read_vector_files([*to_label, *files])


def read_model(files: Files) -> Generator[None, None, object]:
    yield
    return read_upload(files)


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
    make_cache_optional()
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
        toys = [partial(read_text, [("toy.txt", b"A toy.")], Choices())]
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
    ticket = LANES["compiling"].submit("umap", _toy_layout("umap"))
    ticket.job.ended.wait()
    if ticket.job.state == "done":
        with suppress(OSError):  # In a read-only installation, each start then tries it again.
            mark.touch()
