"""The recipe for `long-study`: how long each kind of layer takes. It reads no data.

The networks are untrained, which changes no timing. They have the size of `block-recurrent`.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from timeit import timeit
from typing import Any, cast

import numpy as np
import torch

from explorer.attention import masks, reach
from explorer.cards import Card
from explorer.models.config import TransformerConfig
from explorer.models.long.config import Kind, LongConfig
from explorer.models.long.gates import GATES, UPDATES
from explorer.models.long.network import long_blueprint, read_segment
from explorer.models.transformer import transformer, transformer_blueprint
from explorer.models.weights import Weights, by_name, count_weights, random_weights
from explorer.training import loop
from explorer.training.run import RecipeProgress, Run

NOTES = [
    "`reading` holds (tokens, milliseconds) for one forward pass that keeps its weights. "
    "`variants` holds the milliseconds for a forward and backward pass on `rows` × `length` "
    "tokens.",
    "Times are processor time on one thread, the median of `repeats`.",
]


@dataclass(frozen=True)
class Recipe:
    config: LongConfig = LongConfig(vocab=4096)  # noqa: RUF009  # It is frozen.
    lengths: tuple[int, ...] = (256, 512, 1024, 2048, 4096)
    rows: int = 4
    length: int = 512
    repeats: int = 7


def reader(kind: str, config: LongConfig, length: int) -> Callable[[], object]:
    """One forward pass over `length` tokens, ready to be run."""
    ids = np.random.default_rng(0).integers(config.vocab, size=(1, length))
    if kind != "full":
        long = replace(config, kind=cast(Kind, kind))
        return torch.no_grad()(partial(read_segment, _tensors(long_blueprint(long)), long, ids))
    plain = TransformerConfig(
        config.vocab, length, config.layers, config.heads, config.d_model, config.d_mlp
    )
    weights = _tensors(transformer_blueprint(plain))
    return torch.no_grad()(partial(transformer, weights, plain, ids, masks.causal(length)))


def _tensors(blueprint: Weights) -> Weights:
    return loop.as_tensors(random_weights(blueprint, seed=0))


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    torch.set_num_threads(1)
    yield RecipeProgress("Timing each kind of attention")
    reading: dict[str, list[tuple[int, float]]] = {kind: [] for kind in reach.KINDS}
    for length in recipe.lengths:
        readers = [reader(kind, recipe.config, length) for kind in reading]
        for kind, milliseconds in zip(reading, _time(readers, recipe.repeats), strict=True):
            reading[kind].append((length, milliseconds))

    yield RecipeProgress("Timing the cell's variants")
    ids = np.random.default_rng(run.seed).integers(
        recipe.config.vocab, size=(recipe.rows, recipe.length)
    )
    variants: list[dict[str, Any]] = [
        {"feedback": feedback, "gate": gate, "update": update}
        for feedback, gate, update in product((False, True), GATES, UPDATES)
    ]
    configs = [replace(recipe.config, kind="recurrent", **each) for each in variants]
    steps = [partial(_step, _tensors(long_blueprint(config)), config, ids) for config in configs]
    times = _time(steps, recipe.repeats)
    for variant, config, milliseconds in zip(variants, configs, times, strict=True):
        variant["parameters"] = count_weights(long_blueprint(config))
        variant["milliseconds"] = milliseconds

    run.out.mkdir(parents=True, exist_ok=True)
    Card(
        name=run.name,
        kind="study",
        description="Timings of the long-context layers.",
        config=asdict(recipe),
        training={"reading": reading, "variants": variants},
        seed=run.seed,
        command=run.command,
        data=[],
        licence="MIT",
        loss_curve=[],
        scores={},
        notes=NOTES,
    ).save(run.out)


def _step(weights: Weights, config: LongConfig, ids: np.ndarray) -> None:
    for tensor in by_name(weights).values():
        tensor.grad = None
    read_segment(weights, config, ids).output.square().mean().backward()


def _time(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """Milliseconds for each. They take turns, so that a slow spell of the machine falls on all."""
    rounds = [
        [timeit(work, number=1, timer=time.thread_time) for work in works]
        for _ in range(1 + repeats)
    ]
    return (1000 * np.median(rounds[1:], axis=0)).round(1).tolist()  # The first round warms up.
