"""The recipe for `softmax-study`: one network under each output layer, for the same processor time.

It keeps measurements, not weights. It has its own loop, since the shared one would visit every
output row at every step, which is the very cost that these objectives avoid.
"""

import math
import statistics
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

import numpy as np
import torch

from explorer.cards import Card
from explorer.counts.ngram_counts import count_ngrams
from explorer.counts.ngram_model import NgramModel
from explorer.models.feedforward import FeedforwardConfig, feedforward_blueprint, read_context
from explorer.models.output_layers import OBJECTIVES, FullSoftmax, output_layer
from explorer.models.weights import Weights, by_name, random_weights
from explorer.models.word_models import tokenize, windows
from explorer.training import datasets, loop
from explorer.training.next_word import read_stories
from explorer.training.run import RecipeProgress, Run

NOTES = [
    "`curves` holds (processor seconds, examples, perplexity) on one thread, with Adagrad. "
    "Perplexity is over the whole vocabulary, on validation positions, and its time is not "
    "counted.",
    "`costs` holds (vocabulary, rows scored for each word, milliseconds) for the output layer's "
    "forward and backward pass on one batch, with Zipfian counts: the median of five.",
]


@dataclass(frozen=True)
class Recipe:
    config: FeedforwardConfig = FeedforwardConfig(vocab=8000)  # noqa: RUF009  # It is frozen.
    seconds: tuple[float, ...] = (2, 4, 8, 16, 28, 45)
    batch: int = 256
    held_out: int = 3000
    sizes: tuple[int, ...] = (1000, 3000, 10_000, 30_000, 100_000)


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.STORIES, datasets.STORIES_VALID)
    torch.set_num_threads(1)
    yield RecipeProgress("Splitting the stories into words")
    stories, words = read_stories(run.data, recipe.config.vocab)
    config = replace(recipe.config, vocab=len(words))
    rows = windows(stories, words, config.context)
    valid = windows(
        list(map(tokenize, run.data.documents(datasets.STORIES_VALID))), words, config.context
    )
    held = valid[:: len(valid) // recipe.held_out + 1]
    trigrams = NgramModel(count_ngrams(stories, 3, words))
    every = np.arange(len(words))
    counted = np.array(
        [trigrams.probabilities(row[None, -3:-1], every) for row in held], np.float32
    )
    counts = np.bincount(rows[:, -1], minlength=len(words))

    curves, costs = {}, {}
    for name in OBJECTIVES:
        yield RecipeProgress(f"Training and timing: {OBJECTIVES[name]}")
        layer = output_layer(name, counts)
        body = random_weights(feedforward_blueprint(config).body, run.seed)
        weights = Weights(body=body, table=layer.first_table(config.d_hidden))
        curves[name] = [
            (round(seconds, 2), examples, _perplexity(weights, layer, held, counted))
            for seconds, examples in _race(weights, layer, rows, recipe, run.seed)
        ]
        costs[name] = [_cost(name, size, recipe) for size in recipe.sizes]

    run.out.mkdir(parents=True, exist_ok=True)
    training = {"curves": curves, "costs": costs, "batch": recipe.batch, "held_out": len(held)}
    scores = {f"{name}_perplexity": curve[-1][2] for name, curve in curves.items()}
    about = "Measurements of the feed-forward network under seven output layers."
    Card(
        run.name,
        "study",
        about,
        asdict(config),
        training,
        run.seed,
        run.command,
        files,
        "MIT",
        [],
        scores,
        NOTES,
    ).save(run.out)


def _race(
    weights: Weights, layer: FullSoftmax, rows: np.ndarray, recipe: Recipe, seed: int
) -> Iterator[tuple[float, int]]:
    """Train `weights` in place. At each of the recipe's times, yield that and the examples seen."""
    rng = np.random.default_rng(seed)
    tensors = loop.as_tensors(weights)
    optimizer = torch.optim.Adagrad(
        [
            {"params": [tensors.body.token_table.weight], "lr": 0.1},
            {"params": by_name(tensors.body.to_hidden).values(), "lr": 0.01},
            {"params": [tensors.table], "lr": 0.03},
        ],
        initial_accumulator_value=1e-4,
    )
    spent, examples = 0.0, 0
    for until in recipe.seconds:
        while spent < until:
            began = time.thread_time()
            batch = rows[rng.integers(len(rows), size=recipe.batch)].astype(np.int64)
            optimizer.zero_grad()
            hidden = read_context(tensors.body, batch[:, :-1], sparse=True).hidden
            layer.loss(tensors.table, hidden, batch[:, -1], rng).backward()
            with torch.sparse.check_sparse_tensor_invariants(enable=False):
                optimizer.step()
            spent, examples = spent + time.thread_time() - began, examples + recipe.batch
        yield spent, examples


def _perplexity(
    weights: Weights, layer: FullSoftmax, held: np.ndarray, counted: np.ndarray
) -> float:
    nats = 0.0
    for first in range(0, len(held), 250):
        batch = held[first : first + 250]
        hidden = read_context(weights.body, batch[:, :-1]).hidden
        log_p = layer.log_probabilities(weights.table, hidden, counted[first : first + 250])
        nats -= float(log_p[range(len(batch)), batch[:, -1]].sum())
    return round(math.exp(nats / len(held)), 2)


def _cost(name: str, size: int, recipe: Recipe) -> tuple[int, float, float]:
    rng = np.random.default_rng(0)
    counts = 10**7 // np.arange(1, size + 1)
    layer = output_layer(name, counts)
    targets = rng.choice(size, recipe.batch, p=counts / counts.sum())
    d_hidden = recipe.config.d_hidden
    hidden = rng.standard_normal((recipe.batch, d_hidden), dtype=np.float32)
    tensors = loop.as_tensors(Weights(table=layer.first_table(d_hidden), hidden=hidden))
    seconds = []
    for _ in range(5):
        tensors.table.grad = None
        began = time.thread_time()
        layer.loss(tensors.table, tensors.hidden, targets, rng).backward()
        seconds.append(time.thread_time() - began)
    touched = statistics.mean(len(layer.touched(target, rng)) for target in targets.tolist())
    return size, round(touched, 1), round(1000 * statistics.median(seconds), 3)
