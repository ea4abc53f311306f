"""CBOW and skip-gram on one text, with two seeds of each as the measure of chance."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from explorer import bundled
from explorer.embeddings.comparison import overlap
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.step import cbow_examples, skipgram_examples
from explorer.embeddings.store import Embedding
from explorer.figures.figure import plain_version
from explorer.shapes import Int
from explorer.text.corpus import Corpus
from explorer.views.common import formulas
from explorer.views.common.word_spaces import WordSpace
from explorer.views.common.word_training import settings_for, start_training
from explorer.views.page import Page

HOW_THEY_DIFFER = [plain_version(cbow_examples), plain_version(skipgram_examples)]

Shared = Int[np.ndarray, " word"]  # How many of each word's neighbours are in both lists.


@dataclass(frozen=True)
class Overlaps:
    k: int  # The length of the lists.
    between_models: Shared
    between_seeds: dict[str, Shared]  # By architecture. Empty while the second seeds train.


def choose_word(page: Page, space: WordSpace) -> str:
    example = space.example_word("coffee")
    return page.text("word", "Word", example).strip() or example


def train_second_seeds(page: Page, corpus: Corpus) -> dict[str, Embedding]:
    """Each model once more, from another seed. Empty, with progress, until both are trained."""
    requests = {
        name: start_training(
            page, f"second-{name}", corpus, replace(settings_for(corpus, name), seed=1)
        )
        for name in ARCHITECTURES
    }
    if not page.finished([*requests.values()], "Training a second seed of each, to measure chance"):
        return {}
    return {name: each.outcome.result for name, each in requests.items() if each.outcome}


def measure_overlaps(page: Page, space: WordSpace) -> Overlaps:
    tables = {name: model.neighbours for name, model in space.models.items()}
    k = tables["cbow"].shape[1]
    if space.trained_on is None:
        again = {name: table[:, :k] for name, table in bundled.second_seeds().items()}
    else:
        models = train_second_seeds(page, space.trained_on)
        again = {name: model.neighbours for name, model in models.items()}

    def measure() -> Overlaps:
        return Overlaps(
            k=k,
            between_models=overlap(tables["cbow"], tables["skipgram"]),
            between_seeds={name: overlap(tables[name], again[name]) for name in again},
        )

    return page.compute(("overlaps", space.key, bool(again)), measure)


def describe_chance(overlaps: Overlaps, rows: np.ndarray) -> str:
    means = {name: float(shared[rows].mean()) for name, shared in overlaps.between_seeds.items()}
    return for_scale(means, overlaps.k)


def for_scale(shared: Mapping[str, float], k: int) -> str:
    """`shared` is between two seeds, by architecture. It is empty while they train."""
    if not shared:
        return ""
    cbow = f"{shared['cbow']:.1f}".removesuffix(".0")
    skipgram = f"{shared['skipgram']:.1f}".removesuffix(".0")
    return f"For scale, two seeds of CBOW share {cbow} of {k}, and two of skip-gram {skipgram}."


def loss_of(space: WordSpace) -> formulas.Maths:
    if space.trained_on is None:
        return formulas.word2vec_loss(bundled.card("cbow").config["negatives"])
    return formulas.word2vec_loss(settings_for(space.trained_on, "cbow").negatives)
