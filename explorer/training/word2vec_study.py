"""The recipe for `word2vec-study`: `cbow` and `skipgram` once more, from the next seed.

It keeps each word's neighbours, which show how far two runs differ by chance alone, and both
seeds' analogy scores by word frequency.
"""

import time
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np
from safetensors.numpy import save_file

from explorer.cards import Card
from explorer.embeddings import store
from explorer.embeddings.comparison import MOST_NEIGHBOURS, neighbour_table
from explorer.embeddings.evaluation import accuracy_by_frequency
from explorer.embeddings.loading import load_vectors
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import Word2Vec
from explorer.training import datasets, word_vectors
from explorer.training.run import LICENCE, RecipeProgress, Run

NOTES = [
    "`bands` group the analogies by the count of their rarest word, for the shipped model and then "
    "this run. Intervals are 95% bootstraps over those words, which many questions share.",
    "`seconds` is processor time for training alone.",
]


def in_the_order_of(shipped: Vectors, vectors: Vectors) -> Vectors:
    """Neighbours are recorded by row, so each word must have the row that it has in `shipped`.

    A run on another text has other words, and keeps its own order.

    >>> shipped = Vectors(["a", "b"], np.zeros((2, 1)))
    >>> in_the_order_of(shipped, Vectors(["b", "a"], np.array([[2], [1]]))).matrix.tolist()
    [[1], [2]]
    """
    if set(vectors.words) != set(shipped.words):
        return vectors
    rows = [vectors.row(word) for word in shipped.words]
    return Vectors(shipped.words, vectors.matrix[rows], shipped.counts)


def train(run: Run, recipe: word_vectors.Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or word_vectors.Recipe()
    files = run.data.describe(*word_vectors.CORPUS, datasets.ANALOGIES, datasets.WORDSIM)
    yield RecipeProgress("Splitting the text into words")
    text = word_vectors.read_wikipedia(run.data, recipe)
    questions = word_vectors.analogies(run.data)
    scores: dict[str, float] = {}
    tables, bands, seconds = {}, {}, {}
    for name in ARCHITECTURES:
        model = Word2Vec(text, word_vectors.settings_of(name, text, recipe, run.seed + 1))
        began = time.process_time()
        for progress in model.train(run.threads):
            yield RecipeProgress(f"Training {name}", progress.done, progress.loss)
        seconds[name] = round(time.process_time() - began, 1)
        shipped = load_vectors(name)
        vectors = in_the_order_of(shipped, model.vectors())
        table = neighbour_table(vectors, MOST_NEIGHBOURS)
        tables[name] = table.astype(np.min_scalar_type(len(vectors)))
        seeds = [shipped, vectors] if shipped.words == vectors.words else [vectors]
        bands[name] = [list(map(asdict, accuracy_by_frequency(each, questions))) for each in seeds]
        scores |= {
            f"{name}_{key}": value
            for key, value in word_vectors.score_vectors(vectors, run.data).items()
        }

    run.out.mkdir(parents=True, exist_ok=True)
    save_file(tables, run.out / store.DERIVED)
    Card(
        name=run.name,
        kind="study",
        description="A second seed of both word2vec models.",
        config=asdict(recipe),
        training={"bands": bands, "seconds": seconds},
        seed=run.seed,
        command=run.command,
        data=files,
        licence=LICENCE,
        loss_curve=[],
        scores=scores,
        notes=NOTES,
    ).save(run.out)
