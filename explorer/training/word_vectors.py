"""The recipes for `cbow`, `skipgram` and `fasttext`: the same text, words and width."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from explorer.cards import Card
from explorer.embeddings import store
from explorer.embeddings.comparison import neighbour_table
from explorer.embeddings.evaluation import analogy_accuracy, similarity_correlation
from explorer.embeddings.loading import load_vectors
from explorer.embeddings.settings import TRAINABLE, Settings, choose_settings
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import Word2Vec
from explorer.errors import InputError
from explorer.projection.methods import project
from explorer.projection.ready_made import lay_out_common
from explorer.text.vocabulary import EncodedText, encode
from explorer.text.words import split_all
from explorer.training import datasets
from explorer.training.run import LICENCE, RecipeProgress, Run, loss_curve

CORPUS = (datasets.SIMPLE_WIKIPEDIA, datasets.ENGLISH_WIKIPEDIA)
RATES = {"cbow": 0.075, "skipgram": 0.035, "fasttext": 0.05}
NOTES = [
    "A window stays inside its paragraph, and paragraphs are shuffled for each epoch.",
    "Scores leave out the items that hold a word outside the vocabulary. The two test sets have "
    "no validation part, and the rate, epochs and negatives were chosen with their scores in view.",
]


@dataclass(frozen=True)
class Recipe:
    words: int = 30_000
    dim: int = 100
    epochs: int = 12
    negatives: int = 10
    layouts: tuple[str, ...] = ("umap", "tsne")  # PCA is quick enough to do on request.


def recipe_of(name: str) -> Recipe:
    return Recipe(epochs=6, negatives=5, layouts=("umap",)) if name == "fasttext" else Recipe()


def read_wikipedia(data: datasets.DataFolder, recipe: Recipe) -> EncodedText:
    articles = (article for name in CORPUS for article in data.documents(name))
    paragraphs = (paragraph for article in articles for paragraph in article.split("\n"))
    return encode(list(split_all(paragraphs)), min_count=5, max_words=recipe.words)


def settings_of(name: str, text: EncodedText, recipe: Recipe, seed: int) -> Settings:
    return choose_settings(
        len(text.ids), name, dim=recipe.dim, min_count=5, subsample=1e-4,
        epochs=recipe.epochs, negatives=recipe.negatives, rate=RATES[name], seed=seed,
    )  # fmt: skip


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or recipe_of(run.name)
    files = run.data.describe(*CORPUS, datasets.ANALOGIES, datasets.WORDSIM)
    yield RecipeProgress("Splitting the text into words")
    text = read_wikipedia(run.data, recipe)
    settings = settings_of(run.name, text, recipe, run.seed)

    model, losses = Word2Vec(text, settings), []
    for progress in model.train(run.threads):
        losses.append(progress.loss)
        yield RecipeProgress("Training", progress.done, progress.loss)

    # Everything below describes the vectors as they are saved, in float16.
    model.inputs[:] = model.inputs.astype(np.float16)
    vectors = model.vectors()
    card = Card(
        name=run.name,
        kind=store.KIND,
        description=f"{TRAINABLE[run.name]} word vectors from Wikipedia.",
        config=asdict(settings),
        training={"words": len(vectors), "tokens": len(text.ids)},
        seed=run.seed,
        command=run.command,
        data=files,
        licence=LICENCE,
        loss_curve=loss_curve(losses),
        scores=score_vectors(vectors, run.data),
        notes=NOTES,
    )
    neighbours, layouts = neighbour_table(vectors), {}
    store.save_embedding(store.Embedding(vectors, neighbours), model.outputs, card, run.out)
    for method in recipe.layouts:
        yield RecipeProgress(f"Laying out the map by {method}")
        with threadpool_limits(run.threads):
            layouts[method] = project(vectors.matrix, method)
            layouts |= lay_out_common(vectors.matrix, method)
    store.save_embedding(
        store.Embedding(vectors, neighbours, layouts), model.outputs, card, run.out
    )


def analogies(data: datasets.DataFolder) -> list[list[str]]:
    return [line.split() for line in data.lines(datasets.ANALOGIES) if line[0] != ":"]


def score_vectors(vectors: Vectors, data: datasets.DataFolder) -> dict[str, float]:
    rated = [line.split("\t") for line in data.lines(datasets.WORDSIM) if line[0] != "#"]
    try:
        questions = [[a, b, c, d] for a, b, c, d in analogies(data)]
        pairs = [(a, b, float(rating)) for a, b, rating in rated]
    except ValueError as error:
        raise InputError(
            f"Each line of {datasets.ANALOGIES} must hold four words, and each line of "
            f"{datasets.WORDSIM} two words and a rating, between tabs ({error})."
        ) from error
    solved, wordsim = (
        analogy_accuracy(vectors, questions),
        similarity_correlation(vectors, pairs),
    )
    return {
        "analogy_accuracy": round(solved.value, 4),
        "analogies_covered": solved.covered,
        "analogies_total": solved.total,
        "wordsim_spearman": round(wordsim.value, 4),
        "wordsim_covered": wordsim.covered,
        "wordsim_total": wordsim.total,
    }


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    return score_vectors(load_vectors(folder), data)
