"""CBOW and skip-gram on one text, with two seeds of each as the measure of chance."""

from dataclasses import dataclass, replace

import numpy as np
from jaxtyping import Int

from explorer import bundled
from explorer.embeddings.comparison import NeighbourTable, overlap
from explorer.embeddings.step import cbow_examples, skipgram_examples
from explorer.figures.figure import plain_version
from explorer.views.common import formulas
from explorer.views.common.word_spaces import WordSpace
from explorer.views.common.word_training import settings_for, start_training
from explorer.views.page import Page

HOW_THEY_DIFFER = [plain_version(cbow_examples), plain_version(skipgram_examples)]

Shared = Int[np.ndarray, " word"]  # How many of each word's neighbours are in both lists.


@dataclass(frozen=True)
class Overlaps:
    between_models: Shared
    between_seeds: dict[str, Shared]  # By architecture. Empty while the second seeds train.


def choose_word(page: Page, space: WordSpace) -> str:
    example = space.example_word("coffee")
    return page.text("word", "Word", example).strip() or example


def second_seeds(page: Page, space: WordSpace) -> dict[str, NeighbourTable]:
    """Each model's neighbours when trained from another seed. Empty, with progress, until then."""
    corpus = space.trained_on
    if corpus is None:
        return bundled.second_seeds()
    requests = {
        name: start_training(
            page, f"second-{name}", corpus, replace(settings_for(corpus, name), seed=1)
        )
        for name in space.models
    }
    if not page.finished([*requests.values()], "Training a second seed of each, to measure chance"):
        return {}
    return {name: each.outcome.result.neighbours for name, each in requests.items() if each.outcome}


def measure_overlaps(page: Page, space: WordSpace) -> Overlaps:
    tables = {name: model.neighbours for name, model in space.models.items()}
    again = second_seeds(page, space)

    def measure() -> Overlaps:
        between_seeds = {name: overlap(tables[name], again[name]) for name in again}
        return Overlaps(overlap(tables["cbow"], tables["skipgram"]), between_seeds)

    return page.compute(("overlaps", space.key, bool(again)), measure)


def describe_chance(overlaps: Overlaps, rows: int | np.ndarray) -> str:
    if not overlaps.between_seeds:
        return ""
    means = {
        name: f"{np.mean(shared[rows]):.1f}".removesuffix(".0")
        for name, shared in overlaps.between_seeds.items()
    }
    return (
        f"For scale, two seeds of CBOW share {means['cbow']} of 10, and two of skip-gram "
        f"{means['skipgram']}."
    )


def loss_of(space: WordSpace) -> formulas.Maths:
    if space.trained_on is None:
        return formulas.word2vec_loss(bundled.card("cbow").config["negatives"])
    return formulas.word2vec_loss(settings_for(space.trained_on, "cbow").negatives)
