"""Slow work, as generators that yield their progress. A worker runs them, or any other host."""

import os
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer import steps
from explorer.compiling import make_cache_optional
from explorer.embeddings.comparison import neighbour_blocks
from explorer.embeddings.settings import Settings, choose_settings
from explorer.embeddings.store import Embedding
from explorer.embeddings.word2vec import TrainingProgress, Word2Vec
from explorer.errors import InputError
from explorer.jobs import IN_WORKER
from explorer.models.decoder_files import read_upload
from explorer.projection.methods import Layout, Points, project_in_steps
from explorer.text.corpus import Corpus
from explorer.text.formats import Choices
from explorer.text.vocabulary import EncodedText, renumber

if TYPE_CHECKING:  # The readers are imported when there is something to read.
    from explorer.embeddings.files import VectorFile

Files = Sequence[tuple[str, bytes]]

MOST_WORDS = 30_000
SECONDS_A_REPORT = 0.07
MOST_COUNTS = 8  # Columns of numbers beside a label. A table with more holds vectors of its own.


def encode_for_training(corpus: Corpus) -> EncodedText:
    min_count = choose_settings(corpus.size, "cbow").min_count
    text = corpus.packed
    return renumber(text.vocabulary, text.ids, text.sentence_bounds, min_count, MOST_WORDS)


def read_text(
    files: Files, choices: Choices
) -> Generator[steps.Progress, None, tuple[Corpus, EncodedText]]:
    """The text is numbered here too, since in the server that would slow every visitor."""
    from explorer.text.reading import read_in_steps

    corpus = yield from read_in_steps(files, choices)
    return corpus, encode_for_training(corpus)


def read_vectors(files: Files, to_label: Files = ()) -> Generator[None, None, "VectorFile"]:
    """`to_label` are earlier vectors without words. They count as the first of the files."""
    from explorer.embeddings.files import read_vector_files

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


def train(text: EncodedText, settings: Settings) -> Generator[TrainingProgress, None, Embedding]:
    model = Word2Vec(text, settings)
    report = None
    for report in model.train():
        yield report
    vectors = model.vectors()

    # In a browser this takes seconds for a long book, so the last report is given again and again.
    blocks, reported = [], time.monotonic()
    for block in neighbour_blocks(vectors, size=32):
        blocks.append(block)
        if report and time.monotonic() - reported > SECONDS_A_REPORT:
            yield report
            reported = time.monotonic()
    return Embedding(vectors, np.concatenate(blocks))


def lay_out(matrix: Points, method: str, **options: Any) -> Generator[None, None, Layout]:
    yield
    if method == "umap" and IN_WORKER in os.environ:
        spare_umap_its_search()
    return (yield from project_in_steps(matrix, method, **options))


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
