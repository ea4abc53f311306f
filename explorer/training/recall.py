"""The recipes for the four small recall models: the same examples, sizes and number of steps."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import cast

import numpy as np
import torch
from torch import Tensor

from explorer.cards import Card
from explorer.models import store
from explorer.models.long.config import Kind, LongConfig
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import build
from explorer.text import recall
from explorer.text.bpe import Tokenizer
from explorer.training import datasets, loop
from explorer.training.mixture import IGNORED
from explorer.training.run import Report, Run, loss_curve

DISTANCES = (6, 10, 15, 20, 25, 30, 31, 36, 42, 47, 48, 60, 80, 100, 120, 140, 160, 200, 250, 400)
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


def encode(tokenizer: Tokenizer, examples: Sequence[recall.Example]) -> Tensor:
    """One row an example, after a start token. Shorter rows are filled up at their end."""
    ids = {word: tokenizer.encode(f" {word}")[0] for word in recall.every_word()}
    rows = [torch.tensor([tokenizer.start_id, *map(ids.__getitem__, e.words)]) for e in examples]
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)


def train(run: Run, recipe: Recipe | None = None) -> Iterator[Report]:
    recipe = recipe or Recipe()
    tokenizer = Tokenizer.train([f" {word}" for word in recall.every_word()] * 2, 1000)
    torch.set_num_threads(run.threads)
    torch.manual_seed(run.seed)
    kind = cast(Kind, run.name.removeprefix("recall-"))
    network = build(replace(recipe.config, vocab=len(tokenizer), kind=kind))
    lengths = [length for steps, length in recipe.phases for _ in range(steps)]
    schedule = loop.Schedule(len(lengths), matrix_rate=5e-3, other_rate=5e-3, seed=run.seed)

    def batch_loss(step: int, rng: np.random.Generator) -> Tensor:
        room = lengths[step] - len(recall.FACT.split())
        examples = [
            recall.example(before, room - before, rng, asking=0.3 * rng.random() ** 2)
            for before in rng.integers(room // 2, size=recipe.rows).tolist()
        ]
        ids = encode(tokenizer, examples)
        targets = torch.full_like(ids, IGNORED)
        for row, each in enumerate(examples):
            targets[row, [1 + at for at in each.questions]] = ids[row, 1 + each.fact]
        output = network.read(ids.to(run.device)).output
        return loop.cross_entropy(network.logits, output, targets.to(run.device))

    losses = yield from loop.fit(run, network, batch_loss, schedule)
    model = LongDecoder(network, tokenizer)
    card = Card(
        name=run.name,
        kind="long-decoder",
        description="A tiny model trained only to recall one fact, in a synthetic task.",
        config=asdict(network.config),
        training={
            "parameters": sum(parameter.numel() for parameter in network.parameters()),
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


@torch.no_grad()
def score(model: LongDecoder, trials: int) -> dict[str, float]:
    rng, scores = np.random.default_rng(2**32), {}  # No run's seed is this large.
    for distance in DISTANCES:
        examples = [
            recall.example(n, distance, rng) for n in rng.integers(48, size=trials).tolist()
        ]
        ids, rows = encode(model.tokenizer, examples), torch.arange(trials)
        output = model.network.read(ids).output[rows, [len(each.words) for each in examples]]
        right = model.logits(output).argmax(dim=-1) == ids[rows, [1 + e.fact for e in examples]]
        scores[f"accuracy_at_{distance}"] = round(right.float().mean().item(), 4)
    return scores


def evaluate(folder: Path, _data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, LongDecoder)
    return score(model, Card.load(folder).training["trials"])
