"""The recipe for `softmax-study`: one network under each output layer, for the same processor time.

It keeps measurements, not weights. It has its own loop, since the shared one would visit every
output row at every step, which is the very cost that these objectives avoid.
"""

import math
import statistics
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor

from explorer.cards import Card
from explorer.counts.ngram_counts import count_ngrams
from explorer.counts.ngram_model import NgramModel
from explorer.models.feedforward import Body, FeedforwardConfig
from explorer.models.output_layers import OBJECTIVES, FullSoftmax, output_layer
from explorer.models.word_models import tokenize
from explorer.training import datasets
from explorer.training.next_word import read_stories, windows
from explorer.training.run import Report, Run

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


def train(run: Run, recipe: Recipe | None = None) -> Iterator[Report]:
    recipe = recipe or Recipe()
    files = run.data.describe(datasets.STORIES, datasets.STORIES_VALID)
    torch.set_num_threads(1)
    yield Report("Splitting the stories into words")
    stories, words = read_stories(run.data, recipe.config.vocab)
    config = replace(recipe.config, vocab=len(words))
    rows = windows(stories, words, config.context)
    valid = windows(
        list(map(tokenize, run.data.documents(datasets.STORIES_VALID))), words, config.context
    )
    held = torch.from_numpy(valid[:: len(valid) // recipe.held_out + 1]).long()
    trigrams = NgramModel(count_ngrams(stories, 3, words))
    every = np.arange(len(words))
    counted = torch.from_numpy(
        np.array(
            [trigrams.probabilities(row[None, -3:-1], every) for row in held.numpy()],
            dtype=np.float32,
        )
    )
    counts = np.bincount(rows[:, -1], minlength=len(words))

    curves, costs = {}, {}
    for name in OBJECTIVES:
        yield Report(f"Training and timing: {OBJECTIVES[name]}")
        torch.manual_seed(run.seed)
        body, layer = Body(config, sparse=True), output_layer(name, counts, config.d_hidden)
        curves[name] = [
            (round(seconds, 2), examples, _perplexity(body, layer, held, counted))
            for seconds, examples in _race(body, layer, rows, recipe, run.seed)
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
    body: Body, layer: FullSoftmax, rows: np.ndarray, recipe: Recipe, seed: int
) -> Iterator[tuple[float, int]]:
    rng, generator = np.random.default_rng(seed), torch.Generator().manual_seed(seed)
    rates = [(body.token_table, 0.1), (body.to_hidden, 0.01), (layer, 0.03)]
    optimizer = torch.optim.Adagrad(
        [{"params": part.parameters(), "lr": rate} for part, rate in rates],
        initial_accumulator_value=1e-4,
    )
    spent, examples = 0.0, 0
    for until in recipe.seconds:
        while spent < until:
            began = time.thread_time()
            batch = torch.from_numpy(rows[rng.integers(len(rows), size=recipe.batch)]).long()
            optimizer.zero_grad()
            layer.loss(body(batch[:, :-1]).hidden, batch[:, -1], generator).backward()
            with torch.sparse.check_sparse_tensor_invariants(enable=False):
                optimizer.step()
            spent, examples = spent + time.thread_time() - began, examples + recipe.batch
        yield spent, examples


@torch.no_grad()
def _perplexity(body: Body, layer: FullSoftmax, held: Tensor, counted: Tensor) -> float:
    nats = 0.0
    for batch, ngram in zip(held.split(250), counted.split(250), strict=True):
        log_p = layer.log_probabilities(body(batch[:, :-1]).hidden, partial(Tensor.clone, ngram))
        nats -= log_p.gather(1, batch[:, -1:]).sum().item()
    return round(math.exp(nats / len(held)), 2)


def _cost(name: str, size: int, recipe: Recipe) -> tuple[int, float, float]:
    counts, generator = 10**7 // np.arange(1, size + 1), torch.Generator().manual_seed(0)
    layer = output_layer(name, counts, recipe.config.d_hidden)
    targets = torch.multinomial(
        torch.from_numpy(counts).double(), recipe.batch, True, generator=generator
    )
    hidden = torch.randn(
        recipe.batch, recipe.config.d_hidden, generator=generator, requires_grad=True
    )
    seconds = []
    for _ in range(5):
        layer.zero_grad()
        began = time.thread_time()
        layer.loss(hidden, targets, generator).backward()
        seconds.append(time.thread_time() - began)
    touched = statistics.mean(len(layer.touched(target, generator)) for target in targets.tolist())
    return size, round(touched, 1), round(1000 * statistics.median(seconds), 3)
