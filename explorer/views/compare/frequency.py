"""How many neighbours the models share, against how often a word occurs."""

from explorer.embeddings.comparison import Band, frequency_bands, overlap
from explorer.embeddings.settings import ARCHITECTURES
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame
from explorer.views.common.word_spaces import choose_space, find_word_or_warn
from explorer.views.compare.both_models import (
    HOW_THEY_DIFFER,
    choose_word,
    describe_chance,
    loss_of,
    measure_overlaps,
)
from explorer.views.page import Page

BETWEEN_MODELS = "CBOW with skip-gram"


def frequency(page: Page) -> Figure:
    from explorer.figures.charts.comparison import overlap_by_frequency

    space = choose_space(page)
    typed = choose_word(page, space)
    vectors = space.models["cbow"].vectors
    word = find_word_or_warn(page, vectors, typed, space.trained_on)

    overlaps = measure_overlaps(page, space)
    counts = vectors.counts
    assert counts is not None
    rows = space.rows
    curves = {BETWEEN_MODELS: overlaps.between_models}
    for name, shared in overlaps.between_seeds.items():
        curves[f"{ARCHITECTURES[name]}, two seeds"] = shared
    bands = {name: frequency_bands(counts[rows], shared[rows]) for name, shared in curves.items()}

    marked = None
    if word:
        row = vectors.row(word)
        marked = safe.shorten(word), int(counts[row]), int(overlaps.between_models[row])
    chart = overlap_by_frequency(bands, overlaps.k, marked)
    mean = float(overlaps.between_models[rows].mean())
    finding = describe(bands[BETWEEN_MODELS], mean, overlaps.k)
    frame = Frame(
        [Chart.of(chart, "Shared neighbours against word frequency")],
        notice=safe.sentences(finding, describe_chance(overlaps, rows)),
    )
    return Figure([frame], maths=loss_of(space), code=[overlap, frequency_bands, *HOW_THEY_DIFFER])


def describe(bands: list[Band], mean: float, k: int) -> str:
    overall = f"On average the models share {mean:.1f} of a word's {safe.count(k, 'neighbour')}"
    if len(bands) == 1:
        return f"{overall}. Too few words differ in frequency to compare rare with common."
    return (
        f"{overall}: {bands[0].mean:.1f} for the rarest words and {bands[-1].mean:.1f} for the "
        "commonest (at each frequency, the shading holds the middle half of the words)."
    )
