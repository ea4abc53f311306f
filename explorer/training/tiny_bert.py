"""The recipe for `tiny-bert`: hide some tokens, and have the model restore them.

It reads the same text as `tiny-gpt`, with the same merges. A quarter of the tokens are hidden, not
BERT's 15%, so that each row teaches more. There is no next-sentence task.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from explorer.cards import Card
from explorer.models import store
from explorer.models.config import TransformerConfig
from explorer.models.encoder import SPECIALS, Encoder
from explorer.models.transformer import score_tokens, transformer, transformer_blueprint
from explorer.models.weights import Weights, count_weights
from explorer.operations import Array
from explorer.shapes import Int
from explorer.text.bpe import Tokenizer
from explorer.training import datasets, loop, prose
from explorer.training.mixture import IGNORED
from explorer.training.run import LICENCE, RecipeProgress, Run, loss_curve

HIDDEN = 0.25
SHARES = {"stories": 0.6, "renamed stories": 0.05, "simple wikipedia": 0.22, "sentences": 0.13}
NOTES = ["Scores are on the first window of each validation story, with 15% of its tokens masked."]

Batch = Int[np.ndarray, "batch position"]


@dataclass(frozen=True)
class Phase:
    steps: int
    tokens: int  # In each batch.
    longest: int  # Each batch has its own length, since an encoder sees where its text ends.


@dataclass(frozen=True)
class Recipe:
    config: TransformerConfig = TransformerConfig(vocab=4096)  # noqa: RUF009  # It is frozen.
    phases: tuple[Phase, ...] = (
        Phase(1500, 3072, 32),
        Phase(2500, 4096, 64),
        Phase(2500, 4096, 256),
    )


def hide(rows: Batch, start_id: int, rng: np.random.Generator) -> tuple[Batch, Batch]:
    """Inputs and targets. Of the chosen tokens, 80% are masked, 10% swapped and 10% left."""
    mask_id, separator_id = start_id + 1, start_id + 2
    # Half of the line breaks become separators, so that the model knows a pair of texts.
    rows = np.where((rows == ord("\n")) & (rng.random(rows.shape) < 0.5), separator_id, rows)
    chosen = (rng.random(rows.shape) < HIDDEN) & (rows < start_id)
    fate = rng.random(rows.shape)
    swapped = np.where(fate < 0.9, rng.integers(start_id, size=rows.shape), rows)
    inputs = np.where(chosen, np.where(fate < 0.8, mask_id, swapped), rows)
    return inputs, np.where(chosen, rows, IGNORED)


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    files = run.data.describe(*prose.FILES)
    yield RecipeProgress("Learning the tokenizer and encoding the text")
    plain, mixture = prose.prepare(run, recipe.config.vocab, SHARES)
    tokenizer = Tokenizer(list(plain.merges), SPECIALS)

    config = replace(recipe.config, vocab=len(tokenizer))
    phases = [phase for phase in recipe.phases for _ in range(phase.steps)]
    schedule = loop.Schedule(steps=len(phases), seed=run.seed)

    def batch_loss(weights: Weights, step: int, rng: np.random.Generator) -> Array:
        phase = phases[step]
        length = round(8 * (phase.longest / 8) ** (rng.random() ** 0.5))
        rows, _ = mixture.batch(phase.tokens // length, length, 0.0, rng)
        inputs, targets = hide(rows, tokenizer.start_id, rng)
        output = transformer(weights, config, inputs, fused=True).output
        return loop.mean_loss(partial(score_tokens, weights), output, targets)

    weights, losses = yield from loop.fit(run, transformer_blueprint(config), batch_loss, schedule)
    model = Encoder(config, weights, tokenizer)
    card = Card(
        name=run.name,
        kind="encoder",
        description="A small encoder that fills blanks in children's stories and simple prose.",
        config=asdict(config),
        training={
            "parameters": count_weights(weights),
            "schedule": asdict(schedule),
            "phases": [asdict(phase) for phase in recipe.phases],
            "shares": SHARES,
        },
        seed=run.seed,
        command=run.command,
        data=files,
        licence=LICENCE,
        loss_curve=loss_curve(losses),
        scores=score_encoder(model, run.data.documents(datasets.STORIES_VALID)),
        notes=NOTES,
    )
    store.save_model(model, card, run.out)


def score_encoder(model: Encoder, texts: Sequence[str]) -> dict[str, float]:
    rng, right = np.random.default_rng(0), []
    for text in texts:
        ids = np.array(model.frame(model.tokenizer.encode(text)[: model.window]))
        hidden = (rng.random(len(ids)) < 0.15) & (ids != model.tokenizer.start_id)
        trace = model.trace_ids(np.where(hidden, model.tokenizer.start_id + 1, ids).tolist())
        guessed = model.log_probabilities(trace, slice(None)).argmax(axis=-1)
        right += (guessed == ids)[hidden].tolist()
    return {"masked_accuracy": round(float(np.mean(right)), 4), "masked_tokens": len(right)}


def evaluate(folder: Path, data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, Encoder)
    return score_encoder(model, data.documents(datasets.STORIES_VALID))
