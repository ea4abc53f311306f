"""The recipes for `ngram` and `feedforward`: the same stories, words and scored positions."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from explorer.cards import Card
from explorer.counts.ngram_counts import SPECIALS, count_ngrams
from explorer.counts.ngram_model import NgramModel
from explorer.models import store, word_models
from explorer.models.feedforward import FeedforwardConfig, feedforward, feedforward_blueprint
from explorer.models.weights import Weights, count_weights
from explorer.models.word_models import CountedWords, NeuralWords, WordModel, tokenize, windows
from explorer.operations import Array, cross_entropy
from explorer.training import datasets, loop
from explorer.training.run import RecipeProgress, Run, loss_curve
from explorer.training.word_accuracy import piecewise_accuracy, word_accuracy

NOTES = [
    "Perplexity is on every token of the validation stories and on each story's end, with rarer "
    "words as <UNK>. It cannot be compared with a model that has other tokens.",
    "`word_accuracy` can: it is the share of words, in the first 600 characters of each story, "
    "that the model's best guess spells in full, whatever the case. <UNK> is always wrong.",
]


@dataclass(frozen=True)
class Recipe:
    config: FeedforwardConfig = FeedforwardConfig()  # noqa: RUF009  # It is frozen.
    steps: int = 4000
    batch: int = 2048
    fewest: int = 2  # Rarer trigrams are pruned.


def read_stories(data: datasets.DataFolder, vocab: int) -> tuple[list[list[str]], list[str]]:
    """The training stories as tokens, and a vocabulary of that size, marks included."""
    stories = list(map(tokenize, data.documents(datasets.STORIES)))
    ranked = Counter(chain.from_iterable(stories)).most_common(vocab - len(SPECIALS))
    return stories, [*SPECIALS, *dict(ranked)]


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.STORIES, datasets.STORIES_VALID)
    yield RecipeProgress("Splitting the stories into words")
    stories, words = read_stories(run.data, recipe.config.vocab)
    run.out.mkdir(parents=True, exist_ok=True)
    word_models.save_words(words, run.out)
    card = Card(run.name, run.name, "", {}, {}, run.seed, run.command, files, "MIT", [], {}, NOTES)
    model: WordModel
    if run.name == "ngram":
        counts = count_ngrams(stories, 3, words).pruned(recipe.fewest)
        model = CountedWords(NgramModel(counts))
        word_models.save_counts(counts, run.out)
        card = replace(
            card,
            description="A pruned Kneser-Ney trigram model of children's stories.",
            config={"order": 3, "discount": model.ngrams.discount, "fewest": recipe.fewest},
            training={"ngrams": [len(level.keys) for level in counts.levels]},
            licence=datasets.CREDITS[datasets.STORIES][1],
        )
    else:
        config = replace(recipe.config, vocab=len(words))
        rows = windows(stories, words, recipe.config.context)
        schedule = loop.Schedule(recipe.steps, 4e-3, 4e-3, weight_decay=0.1, seed=run.seed)

        def batch_loss(weights: Weights, _step: int, rng: np.random.Generator) -> Array:
            return row_losses(weights, rows[rng.integers(len(rows), size=recipe.batch)]).mean()

        weights, losses = yield from loop.fit(
            run, feedforward_blueprint(config), batch_loss, schedule
        )
        model = NeuralWords(config, weights, words)
        store.save_weights(weights, run.out / store.WEIGHTS)
        card = replace(
            card,
            description="A feed-forward network that predicts the next word of a story.",
            config=asdict(config),
            training={
                "parameters": count_weights(weights),
                "schedule": asdict(schedule),
                "batch": recipe.batch,
            },
            loss_curve=loss_curve(losses),
        )
    replace(card, scores=score(model, run.data)).save(run.out)


def row_losses(weights: Weights, rows: np.ndarray) -> Array:
    """Each row is a context, and then its target."""
    return cross_entropy(feedforward(weights, rows[:, :-1]), rows[:, -1])


def score(model: WordModel, data: datasets.DataFolder) -> dict[str, float]:
    texts = data.documents(datasets.STORIES_VALID)
    valid = list(map(tokenize, texts))
    scores = {"word_accuracy": word_accuracy(model, texts)}
    if isinstance(model, NeuralWords):
        rows = windows(valid, model.words, model.context)
        batches = np.array_split(rows, len(rows) // 4096 + 1)
        nats = sum(float(row_losses(model.weights, batch).sum()) for batch in batches)
        scores["perplexity"] = math.exp(nats / len(rows))
        scores["tiny_gpt_word_accuracy"] = piecewise_accuracy(store.load_model("tiny-gpt"), texts)
    elif isinstance(model, CountedWords):
        stories, words = read_stories(data, len(model.words))
        scores["perplexity"] = model.ngrams.perplexity(valid)
        scores["unpruned_perplexity"] = NgramModel(count_ngrams(stories, 3, words)).perplexity(
            valid
        )
    return {name: round(value, 4) for name, value in scores.items()}


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, WordModel)
    return score(model, data)
