"""The recipe for the toy of /self-attention. It reads no data, and trains in a few seconds."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np
from torch import Tensor

from explorer.cards import Card
from explorer.models import store, word_models
from explorer.models.config import TransformerConfig
from explorer.models.toy_attention import ToyAttention, toy_blueprint, toy_network
from explorer.models.weight_files import as_saved
from explorer.models.weights import Weights, by_name, count_weights, map_weights
from explorer.operations import Array, linear, softmax
from explorer.shapes import Float
from explorer.text import agreement
from explorer.training import datasets, loop
from explorer.training.run import RecipeProgress, Run, loss_curve

CONFIG = TransformerConfig(
    vocab=len(agreement.WORDS), context=8, layers=1, heads=2, d_model=4, d_mlp=0, positions="none"
)
STEADINESS = 20  # How much more `spread` minds a head that wanders than one that looks widely.
NOTES = [
    "A toy language, and no model of English. It is trained and scored on all of its sentences.",
    "The weights are rounded to tenths, so that a reader can multiply the drawn numbers on paper.",
    "Nothing tells a head where to look, but the loss rewards looking at one place, whichever that "
    "is. Without that term the verbs are just as right, and the heads share the two jobs.",
    "`head_H_on_WORD` is the least weight that the last word before the verb gives to that word.",
]


@dataclass(frozen=True)
class Recipe:
    steps: int = 600
    rows: int = 64
    rate: float = 0.03
    penalty: float = 3e-4  # On the squares of the weights. It keeps the drawn numbers small.
    focus: float = 0.01  # On each head's `spread`. It gives a head one job that can be named.


def whole_language() -> np.ndarray:
    rows = [[agreement.WORDS.index(word) for word in words] for words in agreement.sentences()]
    return np.array(rows)


def spread(weights: Float[Tensor, "batch head key"]) -> Tensor:
    """0 if each head keeps to one place in every sentence, whichever place that is.

    It is the entropy of a head's average weights, and how much they vary from sentence to sentence.

    >>> import torch
    >>> float(spread(torch.tensor([[[1.0, 0.0], [0.0, 1.0]]]))) < 1e-5
    True
    """
    usual = weights.mean(dim=0)
    entropy = -(usual * (usual + 1e-9).log()).sum()
    return entropy + STEADINESS * (weights - usual).square().mean(dim=0).sum()


def train(run: Run, recipe: Recipe | None = None) -> Iterator[RecipeProgress]:
    recipe = recipe or Recipe()
    language = whole_language()
    schedule = loop.Schedule(recipe.steps, recipe.rate, recipe.rate, seed=run.seed)

    def batch_loss(weights: Weights, step: int, rng: np.random.Generator) -> Array:
        ids = language[rng.integers(len(language), size=recipe.rows)]
        output, attention = toy_network(weights, CONFIG, ids[:, :-1])
        wrong = loop.mean_loss(partial(linear, weights.guess_table), output, ids[:, 1:])
        size = sum(each.square().sum() for each in by_name(weights).values())
        # At full strength from the start, a head would settle on a word before learning its use.
        focus = recipe.focus * min(step / recipe.steps * 2, 1) ** 3
        return wrong + recipe.penalty * size + focus * spread(attention.weights[:, :, -1])

    trained, losses = yield from loop.fit(run, toy_blueprint(CONFIG), batch_loss, schedule)
    weights = as_saved(map_weights(lambda _name, array: array.round(1), trained))
    card = Card(
        name=run.name,
        kind="toy-attention",
        description="One layer of attention, small enough to draw, that makes a verb agree.",
        config=asdict(CONFIG),
        training={
            "parameters": count_weights(weights),
            "sentences": len(language),
            "schedule": asdict(schedule),
            "penalty": recipe.penalty,
            "focus": recipe.focus,
        },
        seed=run.seed,
        command=run.command,
        data=[],
        licence="MIT",
        loss_curve=loss_curve(losses),
        scores=score(weights),
        notes=NOTES,
    )
    run.out.mkdir(parents=True, exist_ok=True)
    store.save_weights(weights, run.out / store.WEIGHTS)
    (run.out / word_models.VOCABULARY).write_text("\n".join(agreement.WORDS) + "\n", "utf-8")
    card.save(run.out)


def score(weights: Weights) -> dict[str, float]:
    ids = whole_language()
    output, attention = toy_network(weights, CONFIG, ids[:, :-1])
    guesses = softmax(linear(weights.guess_table, output[:, -1]))
    verbs = ids[:, -1]
    scores = {
        "verb_accuracy": (guesses.argmax(axis=-1) == verbs).mean(),
        "least_verb_probability": guesses[range(len(verbs)), verbs].min(),
    }
    for head in range(CONFIG.heads):
        looks = attention.weights[:, head, -1]
        scores[f"head_{head}_on_subject"] = looks[:, agreement.SUBJECT].min()
        scores[f"head_{head}_on_time"] = looks[:, agreement.TIME].min()
    return {name: round(value.item(), 4) for name, value in scores.items()}


def evaluate(folder: Path, _data: datasets.DataFolder) -> dict[str, float]:
    model = store.load_model(folder)
    assert isinstance(model, ToyAttention)
    return score(model.weights)
