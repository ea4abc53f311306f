"""SVD squeezes each word's row of the PPMI matrix into a few numbers."""

import numpy as np

from explorer.analysis.counting import SVD_WINDOW
from explorer.counts.matrices import Svd, truncated_svd
from explorer.embeddings.vectors import Vectors
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click
from explorer.views.common.texts import Source, choose_source
from explorer.views.common.word_spaces import find_word
from explorer.views.common.word_training import FEWEST_TO_TRAIN, train_models
from explorer.views.counts.controls import choose_rank, counts_of, example_word
from explorer.views.layout import Link, Refusal
from explorer.views.page import Page

LISTED = 9
Neighbours = dict[str, float]  # Cosines by word, the nearest first.


def svd(page: Page) -> Figure:
    source = choose_source(page)
    matrices = counts_of(page, source)
    example = example_word(source, matrices)
    typed = page.text("word", "Word", example).strip() or example
    rank = choose_rank(page, "Rank: patterns kept", matrices)

    vectors = matrices.svd_vectors(rank)
    word = look_up(page, vectors, typed, source)
    by_svd = neighbours_of(word, vectors)
    by_word2vec = neighbours_of(word, word2vec_if_ready(page, source))

    lists = {"Nearest by SVD": by_svd, "By word2vec": by_word2vec}
    bars = [neighbour_bars(near, title) for title, near in lists.items() if near]
    with page.below():
        on_map = {"model": "counts", "source": source.id, "rank": str(rank), "word": word}
        page.add(Link("See these vectors on the map", "map", on_map))
    notice = safe.sentences(describe(matrices.svd, rank), describe_overlap(by_svd, by_word2vec))
    return Figure(
        [Frame([*spectrum_charts(matrices.svd, rank), *bars], notice=notice)],
        maths=[error_formula(matrices.svd, rank)],
        code=[truncated_svd, Svd.vectors],
    )


def look_up(page: Page, vectors: Vectors, typed: str, source: Source) -> str:
    """The word as the vocabulary spells it. Without one, the charts are still drawn."""
    try:
        return find_word(vectors, typed, source.corpus)
    except Refusal as refusal:
        page.warn(refusal.message.sentence, refusal.message.buttons)
        return ""


def word2vec_if_ready(page: Page, source: Source) -> Vectors | None:
    if source.corpus.size < FEWEST_TO_TRAIN:
        return None
    request = train_models(page, source, ["skipgram"])["skipgram"]
    page.finished([request], "Training word2vec on this text, to compare")
    return request.outcome.result.vectors if request.outcome else None


def neighbours_of(word: str, vectors: Vectors | None) -> Neighbours:
    if vectors is None or word not in vectors:
        return {}
    return dict(vectors.neighbours(word, LISTED))


def spectrum_charts(svd: Svd, rank: int) -> list[Chart]:
    from explorer.figures.charts.lines import curves

    def by_rank(values: np.ndarray, name: str, y_format: str = "") -> Chart:
        rows = [(name, number, value) for number, value in enumerate(values.tolist(), start=1)]
        chart = curves(rows, x_title="rank", y_title=name, rule=rank, y_format=y_format)
        return Chart.of(chart, f"The {name} by rank", width=12)

    return [
        by_rank(svd.sizes, "singular value"),
        by_rank(svd.errors, "reconstruction error", y_format=".0%"),
    ]


def neighbour_bars(near: Neighbours, title: str) -> Bars:
    words = list(near)
    cosines = np.array(list(near.values()))
    clicks = [Click("word", words)]
    return Bars(words, cosines, digits=2, most=1, title=title, width=11, clicks=clicks)


def describe(svd: Svd, rank: int) -> str:
    size = len(svd.left)
    return (
        f"SVD finds the strongest patterns in the {size:,} × {size:,} PPMI matrix. Keeping {rank} "
        f"leaves an error of {safe.percent(svd.errors[rank - 1])}, and gives each word just "
        f"{safe.count(rank, 'number')}."
    )


def describe_overlap(by_svd: Neighbours, by_word2vec: Neighbours) -> str:
    if not (by_svd and by_word2vec):
        return ""
    shared = by_svd.keys() & by_word2vec.keys()
    return f"{len(shared)} of this word's neighbours are word2vec's too."


def error_formula(svd: Svd, rank: int) -> Latex:
    return Latex(
        rf"M \approx U_{{{rank}}} \Sigma_{{{rank}}} V_{{{rank}}}^\top \qquad "
        rf"\frac{{\lVert M - M_{{{rank}}} \rVert}}{{\lVert M \rVert}} = "
        rf"{svd.errors[rank - 1]:.3f} \qquad \text{{window }} {SVD_WINDOW}, "
        r"\text{ weighed by distance}"
    )
