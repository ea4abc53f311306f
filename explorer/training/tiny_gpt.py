"""The recipe for `tiny-gpt`.

Rows start short and full of copying practice, where previous-token and induction heads form
within minutes, and then grow to the whole context and turn to prose.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from explorer.attention import masks
from explorer.cards import Card
from explorer.models import store
from explorer.models.config import TransformerConfig
from explorer.models.decoder import Decoder
from explorer.models.transformer import score_tokens, transformer, transformer_blueprint
from explorer.models.weight_files import unpack_weights
from explorer.models.weights import Weights, count_weights, random_weights
from explorer.operations import Array
from explorer.training import datasets, loop, prose
from explorer.training.decoder_scores import score_decoder
from explorer.training.run import LICENCE, RecipeProgress, Run, loss_curve
from explorer.training.timelapse import save_timelapse


@dataclass(frozen=True)
class Phase:
    steps: int
    rows: int
    length: int
    repeats: float  # The share of rows that are copying practice.


@dataclass(frozen=True)
class Recipe:
    config: TransformerConfig = TransformerConfig(vocab=4096)  # noqa: RUF009  # It is frozen.
    phases: tuple[Phase, ...] = (
        Phase(steps=900, rows=48, length=32, repeats=0.7),
        Phase(steps=1400, rows=48, length=64, repeats=0.25),
        Phase(steps=1200, rows=32, length=128, repeats=0.15),
        Phase(steps=2000, rows=16, length=256, repeats=0.12),
    )
    snapshots: tuple[int, ...] = (0, 50, 100, 200, 300, 400, 500, 700, 900, 1500, 2300, 3500)


SHARES = {"stories": 0.38, "renamed stories": 0.32, "simple wikipedia": 0.19, "sentences": 0.11}
NOTES = [
    "Some training rows were spans of random or real tokens with parts repeated, so that an "
    "induction head forms at this size. training.phases gives their share as `repeats`.",
    "In the renamed stories, characters' names were swapped for other names from the stories and "
    "for capitalised words from Wikipedia, so that the model learns to copy names.",
    "The training loss is not comparable between phases, whose rows differ.",
    "Scores are on the first window of each validation story; the induction score is on 10 to 100 "
    "random tokens repeated once. Layers and heads are numbered from 0.",
]


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    files = run.data.describe(*prose.FILES)
    yield RecipeProgress("Learning the tokenizer and encoding the text")
    tokenizer, mixture = prose.prepare(run, recipe.config.vocab, SHARES)

    torch.set_num_threads(run.threads)
    config = replace(recipe.config, vocab=len(tokenizer))
    blueprint = transformer_blueprint(config)
    weights = random_weights(blueprint, run.seed)
    phases = [phase for phase in recipe.phases for _ in range(phase.steps)]
    schedule = loop.Schedule(steps=len(phases), seed=run.seed)

    def batch_loss(weights: Weights, step: int, rng: np.random.Generator) -> Array:
        phase = phases[step]
        inputs, targets = mixture.batch(phase.rows, phase.length, phase.repeats, rng)
        output = transformer(weights, config, inputs, masks.causal(phase.length), fused=True).output
        return loop.mean_loss(partial(score_tokens, weights), output, targets)

    snapshots = {
        step: run.checkpoints / f"step-{step}.safetensors"
        for step in (*recipe.snapshots, schedule.steps)
    }
    checkpoint = run.checkpoints / loop.LATEST
    for losses in loop.train(weights, batch_loss, schedule, checkpoint, run.device):
        if len(losses) in snapshots:
            store.save_weights(weights, snapshots[len(losses)])
        if losses:
            yield RecipeProgress(
                "Training", len(losses) / schedule.steps, float(np.mean(losses[-50:]))
            )

    yield RecipeProgress("Scoring")
    models = {
        step: Decoder(config, unpack_weights(path.read_bytes(), blueprint), tokenizer)
        for step, path in snapshots.items()
    }
    final = models[schedule.steps]  # Rounded to float16, so that the scores are the saved model's.
    card = Card(
        name=run.name,
        kind="decoder",
        description="A small decoder that continues children's stories and simple prose.",
        config=asdict(config),
        training={
            "parameters": count_weights(weights),
            "tokens": sum(phase.rows * phase.length for phase in phases),
            "schedule": asdict(schedule),
            "phases": [asdict(phase) for phase in recipe.phases],
            "shares": SHARES,
        },
        seed=run.seed,
        command=run.command,
        data=files,
        licence=LICENCE,
        loss_curve=loss_curve(losses),
        scores=score_decoder(final, run.data.documents(datasets.STORIES_VALID)),
        notes=NOTES,
    )
    store.save_model(final, card, run.out)
    save_timelapse(models, run.out)


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, Decoder)
    return score_decoder(model, data.documents(datasets.STORIES_VALID))
