"""How many neighbours the models share, against how often a word occurs."""

import numpy as np

from explorer.embeddings.comparison import Band, frequency_bands, overlap
from explorer.figures import palette, safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.views.common.word_spaces import WordSpace, choose_space, find_word_or_warn
from explorer.views.compare.both_models import (
    HOW_THEY_DIFFER,
    Overlaps,
    choose_word,
    describe_chance,
    loss_of,
    measure_overlaps,
)
from explorer.views.page import Page

BETWEEN_MODELS = "both"
NAMES = {
    BETWEEN_MODELS: "CBOW with skip-gram",
    "cbow": "CBOW, two seeds",
    "skipgram": "Skip-gram, two seeds",
}
COLOURS = {BETWEEN_MODELS: "accent", **palette.MODELS}

Bands = dict[str, list[Band]]  # For each curve, from the rarest words to the commonest.


def frequency(page: Page) -> Figure:
    space = choose_space(page)
    typed = choose_word(page, space)
    word = find_word_or_warn(page, space.models["cbow"].vectors, typed, space.trained_on)

    overlaps = measure_overlaps(page, space)
    key = ("overlap bands", space.rows_key, bool(overlaps.between_seeds))
    bands = page.compute(key, lambda: measure_bands(space, overlaps))

    curves = [
        Curve.through(NAMES[name], [(band.typical, band.mean) for band in each], COLOURS[name])
        for name, each in bands.items()
    ]
    if word:
        curves.append(one_word(word, space, overlaps, bands[BETWEEN_MODELS]))
    panel = NamedCurves(
        curves,
        x_title="times the word occurs in the training text",
        y_title=f"Shared neighbours, of {overlaps.k}",
        log_x=True,
    )
    mean = float(overlaps.between_models[space.rows].mean())
    finding = describe(bands[BETWEEN_MODELS], mean, overlaps.k)
    return Figure(
        [Frame([panel], notice=safe.sentences(finding, describe_chance(overlaps, space.rows)))],
        notes=[describe_spread(bands[BETWEEN_MODELS])],
        maths=loss_of(space),
        code=[overlap, frequency_bands, *HOW_THEY_DIFFER],
    )


def counts_of(space: WordSpace) -> np.ndarray:
    counts = space.models["cbow"].vectors.counts
    assert counts is not None
    return counts


def measure_bands(space: WordSpace, overlaps: Overlaps) -> Bands:
    counts = counts_of(space)[space.rows]
    curves = {BETWEEN_MODELS: overlaps.between_models, **overlaps.between_seeds}
    return {name: frequency_bands(counts, shared[space.rows]) for name, shared in curves.items()}


def one_word(word: str, space: WordSpace, overlaps: Overlaps, bands: list[Band]) -> Curve:
    """A single dot, with its name on the side that has more room."""
    row = space.models["cbow"].vectors.row(word)
    count = int(counts_of(space)[row])
    point = [count, int(overlaps.between_models[row])]
    is_on_the_right = count**2 > bands[0].typical * bands[-1].typical
    return Curve(
        safe.shorten(word),
        np.array([point], dtype=float),
        colour="text",
        name_at=point,
        name_side="left" if is_on_the_right else "right",
    )


def describe(bands: list[Band], mean: float, k: int) -> str:
    overall = f"On average the models share {mean:.1f} of a word's {safe.count(k, 'neighbour')}"
    if len(bands) == 1:
        return f"{overall}. Too few words differ in frequency to compare rare with common."
    return (
        f"{overall}: {bands[0].mean:.1f} for the rarest words and {bands[-1].mean:.1f} for the "
        "commonest."
    )


def describe_spread(bands: list[Band]) -> str:
    largest = max(bands, key=lambda band: band.words)
    return (
        "A seed sets the random numbers that training starts from. A point on a curve is a mean "
        f"over words of like frequency. In the largest such group, of {largest.words:,}, the "
        f"models share between {largest.lower_quartile:g} and {largest.upper_quartile:g} "
        "neighbours for the middle half of the words."
    )
