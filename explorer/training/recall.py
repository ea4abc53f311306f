"""The recipes for the four small recall models: the same examples, sizes and number of steps."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np

from explorer.cards import Card
from explorer.models import store
from explorer.models.long.config import Kind, LongConfig
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import long_blueprint, read_segment
from explorer.models.transformer import score_tokens
from explorer.models.weights import Weights, count_weights
from explorer.operations import Array
from explorer.text import recall
from explorer.text.bpe import Tokenizer
from explorer.training import datasets, loop
from explorer.training.mixture import IGNORED
from explorer.training.recall_scores import encode, score
from explorer.training.run import RecipeProgress, Run, loss_curve

NOTES = [
    "A synthetic task, and no language model: only the answer to one question is trained.",
    "`accuracy_at_D` is on fresh examples whose question mark comes D tokens after the answer. "
    "Chance is 1 in 16.",
]


@dataclass(frozen=True)
class Recipe:
    config: LongConfig = LongConfig(  # noqa: RUF009  # It is frozen.
        0, layers=2, d_model=64, d_mlp=128, window=16, special_layer=1, states=8, gate="lstm"
    )
    # Steps and row length. Short rows come first, where the link is easiest to find.
    phases: tuple[tuple[int, int], ...] = ((500, 32), (400, 64), (400, 128), (500, 256))
    rows: int = 48
    trials: int = 400


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    tokenizer = Tokenizer.train([f" {word}" for word in recall.every_word()] * 2, 1000)
    kind = cast(Kind, run.name.removeprefix("recall-"))
    config = replace(recipe.config, vocab=len(tokenizer), kind=kind)
    lengths = [length for steps, length in recipe.phases for _ in range(steps)]
    schedule = loop.Schedule(len(lengths), matrix_rate=5e-3, other_rate=5e-3, seed=run.seed)

    def batch_loss(weights: Weights, step: int, rng: np.random.Generator) -> Array:
        room = lengths[step] - len(recall.FACT.split())
        examples = [
            recall.example(before, room - before, rng, asking=0.3 * rng.random() ** 2)
            for before in rng.integers(room // 2, size=recipe.rows).tolist()
        ]
        ids = encode(tokenizer, examples)
        targets = np.full_like(ids, IGNORED)
        for row, each in enumerate(examples):
            targets[row, [1 + at for at in each.questions]] = ids[row, 1 + each.fact]
        output = read_segment(weights, config, ids).output
        return loop.mean_loss(partial(score_tokens, weights), output, targets)

    weights, losses = yield from loop.fit(run, long_blueprint(config), batch_loss, schedule)
    model = LongDecoder(config, weights, tokenizer)
    card = Card(
        name=run.name,
        kind="long-decoder",
        description="A tiny model trained only to recall one fact, in a synthetic task.",
        config=asdict(config),
        training={
            "parameters": count_weights(weights),
            "schedule": asdict(schedule),
            "phases": recipe.phases,
            "trials": recipe.trials,
        },
        seed=run.seed,
        command=run.command,
        data=[],
        licence="MIT",
        loss_curve=loss_curve(losses),
        scores=score(model, recipe.trials),
        notes=NOTES,
    )
    store.save_model(model, card, run.out)


def evaluate(folder: Path, _data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, LongDecoder)
    return score(model, Card.load(folder).training["trials"])
