"""SVD squeezes each word's row of the PPMI matrix into a few numbers."""

import numpy as np

from explorer.analysis.counting import SVD_WINDOW
from explorer.counts.matrices import Svd, truncated_svd
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click
from explorer.text.words import word_form
from explorer.views.common.texts import Source, choose_source
from explorer.views.common.word_training import train_models
from explorer.views.counts.controls import (
    check_for_pairs,
    choose_rank,
    counts_of,
    describe_lacking,
    example_word,
)
from explorer.views.layout import Button, Link
from explorer.views.page import Page

LISTED = 9
NO_LENGTH = 1e-5  # Anything shorter is rounding error.
Neighbours = dict[str, float]  # Cosines by word, the nearest first.


def svd(page: Page) -> Figure:
    source = choose_source(page)
    matrices = counts_of(page, source)
    example = example_word(source, matrices)
    typed = page.text("word", "Word", example).strip() or example
    rank = choose_rank(page, "Rank: patterns kept", matrices)
    check_for_pairs(matrices)

    vectors = matrices.svd_vectors(rank)
    word = look_up(page, vectors, typed, source)
    by_svd = neighbours_of(word, vectors)
    by_word2vec = word2vec_neighbours(page, source, word)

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
    """The word as the vocabulary spells it, or "" if it has no vector: the charts need none."""
    word = word_form(typed)
    if len(word.split()) > 1:
        page.warn("Type one word, to see its neighbours.")
    elif word not in vectors:
        near = vectors.near_spellings(word)
        advice = "Did you mean" if near else "Try a commoner word."
        page.warn(
            safe.sentences(describe_lacking([word], source.corpus), advice),
            buttons=[Button(each, {"word": each}, quotes=True) for each in near],
        )
    elif np.linalg.norm(vectors[word]) < NO_LENGTH:
        template = "The patterns kept say nothing of {}: its vector is 0, and has no neighbours."
        page.warn(safe.fill(template, safe.word(word)))
    else:
        return word
    return ""


def word2vec_neighbours(page: Page, source: Source, word: str) -> Neighbours:
    """None while it trains. If there never will be any, the page says why."""
    try:
        request = train_models(page, source, ["skipgram"])["skipgram"]
    except InputError:
        page.remark("This text is too short to train word2vec on, so SVD has no rival here.")
        return {}
    page.finished([request], "Training word2vec on this text, to compare")
    if not request.outcome:
        return {}
    page.credit_model("word vectors trained on the text")
    vectors = request.outcome.result.vectors
    if word and word not in vectors:
        page.remark(safe.fill("{} is too rare for word2vec to train on.", safe.word(word)))
    return neighbours_of(word, vectors)


def neighbours_of(word: str, vectors: Vectors) -> Neighbours:
    return dict(vectors.neighbours(word, LISTED)) if word in vectors else {}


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
    opening = f"SVD finds the strongest patterns in the {size:,} × {size:,} PPMI matrix."
    if rank == size:
        return f"{opening} Keeping all {rank} loses nothing, and saves nothing. Lower the rank."
    return (
        f"{opening} Keeping {rank} leaves an error of {safe.percent(svd.errors[rank - 1])}, and "
        f"gives each word {safe.count(rank, 'number')} in place of {size:,}."
    )


def describe_overlap(by_svd: Neighbours, by_word2vec: Neighbours) -> str:
    if not (by_svd and by_word2vec):
        return ""
    shared = by_svd.keys() & by_word2vec.keys()
    return f"The two lists have {safe.count(len(shared), 'word')} in common."


def error_formula(svd: Svd, rank: int) -> Latex:
    return Latex(
        rf"M \approx U_{{{rank}}} \Sigma_{{{rank}}} V_{{{rank}}}^\top \qquad "
        rf"\frac{{\lVert M - M_{{{rank}}} \rVert}}{{\lVert M \rVert}} = "
        rf"{svd.errors[rank - 1]:.3f} \qquad \text{{window }} {SVD_WINDOW}, "
        r"\text{ weighed by distance}"
    )
