"""Zipf's law: a few words make most of a text."""

from functools import partial

import numpy as np

from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.views.common.texts import choose_source
from explorer.views.page import Page
from explorer.views.tokens.analysis.word_frequencies import (
    WordRanks,
    coverage_of_stories,
    rank_words,
)

MOST_KEPT = 5000
POINTS = 150  # On each curve.


def zipf(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    most = min(len(corpus.counts), MOST_KEPT)
    top = page.slider("top", "Keep the commonest", 100, least=1, most=most)

    result = page.compute(("word ranks", corpus.digest), partial(rank_words, corpus))

    return Figure(
        [Frame(rank_charts(result, top), notice=describe(result, top))],
        notes=[describe_stories()],
        maths=[zipf_formula(result, top)],
        code=[rank_words],
    )


def rank_charts(result: WordRanks, top: int) -> list[Chart]:
    from explorer.figures.charts.lines import curves

    ranks = np.unique(np.geomspace(1, len(result.words), POINTS).round().astype(int)).tolist()
    measured = [("This text", rank, float(result.counts[rank - 1])) for rank in ranks]
    law = [("Zipf's law: first count ÷ rank", rank, result.counts[0] / rank) for rank in ranks]
    covered = [("Covered", rank, result.covered[rank - 1]) for rank in ranks]

    by_rank = partial(curves, x_title="a word's rank, commonest first", log_x=True, rule=top)
    counts = by_rank(measured + law, y_title="times it occurs", log_y=True)
    coverage = by_rank(covered, y_title="share of the text covered", y_format=".0%")
    return [
        Chart.of(counts, "Count against rank", title="How often each word occurs"),
        Chart.of(coverage, "Coverage by rank", title="How much the commonest words cover"),
    ]


def describe(result: WordRanks, top: int) -> Html:
    first = safe.fill(
        "{word} alone is {share} of the text.",
        word=safe.word(result.words[0]),
        share=safe.percent(result.covered[0], digits=1),
    )
    kept = safe.fill(
        "The commonest {top:,} of its {total:,} different words, down to {last}, cover {share}.",
        top=top,
        total=len(result.words),
        last=safe.word(result.words[top - 1]),
        share=safe.percent(result.covered[top - 1]),
    )
    rare = "No word occurs only once."
    if result.seen_once:
        rare = f"Of the different words, {safe.percent(result.seen_once)} occur only once."
    return safe.sentences(first, kept if top > 1 else "", rare)


def describe_stories() -> str:
    coverage = coverage_of_stories()
    return (
        "In the children's stories that the next-word models learned from, a vocabulary of "
        f"{coverage.vocabulary:,} covers {safe.percent(coverage.share, digits=1)} of the tokens."
    )


def zipf_formula(result: WordRanks, top: int) -> Latex:
    first = result.counts[0]
    return Latex(
        r"\text{count}(r) \approx \frac{\text{count}(1)}{r} = "
        rf"\frac{{{first}}}{{{top}}} = {first / top:.2f} \qquad "
        rf"\text{{measured: }} {result.counts[top - 1]}"
    )
