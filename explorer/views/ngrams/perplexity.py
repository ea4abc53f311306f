"""Perplexity at each order, on the training text and on held-out text."""

import math
from functools import partial

import numpy as np

from explorer.analysis.counting import ORDERS
from explorer.counts.ngram_model import NgramModel
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.analysis.ngram_prediction import (
    MOST_SCORED,
    Perplexities,
    compare_orders,
)
from explorer.views.ngrams.controls import choose_smoothing, counts_of
from explorer.views.page import Page


def perplexity(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    smoothing = choose_smoothing(page, in_sight=True)

    ngrams = counts_of(page, corpus)
    compare = partial(compare_orders, ngrams, corpus.sentences, smoothing)
    result = page.compute(("perplexity", corpus.digest, smoothing), compare)

    formula = Latex(
        r"\text{perplexity} = \exp\Big(-\tfrac1N \sum_i \ln P(w_i \mid h_i)\Big) \qquad "
        rf"V^5 = {result.vocabularies[-1]}^5"
    )
    return Figure(
        [Frame([perplexity_chart(result), sparsity_chart(result)], notice=describe(result))],
        notes=[describe_scoring(result)],
        maths=[formula],
        code=[compare_orders, NgramModel.perplexity],
    )


def perplexity_chart(result: Perplexities) -> Chart:
    from explorer.figures.charts.lines import curves

    texts = {"Text that it counted": result.training, "New text": result.held_out}
    rows = [
        (name, order, value)
        for name, values in texts.items()
        for order, value in enumerate(values, start=1)
        if math.isfinite(value)
    ]
    chart = curves(rows, "order, n", "perplexity (lower is better)", log_y=True, ordinal=True)
    return Chart.of(chart, "Perplexity by order", title="How well each order guesses", width=28)


def sparsity_chart(result: Perplexities) -> Chart:
    from explorer.figures.charts.lines import curves

    seen = [("Seen", order, float(result.seen[order - 1])) for order in ORDERS]
    sizes = enumerate(result.vocabularies, start=1)
    possible = [("Possible: Vⁿ", order, float(size) ** order) for order, size in sizes]
    chart = curves(seen + possible, "order, n", "different n-grams", log_y=True, ordinal=True)
    rarity = safe.number(result.vocabularies[-1] ** 5 / result.seen[-1], 0)
    title = f"1 in {rarity} of the possible 5-grams occurs"
    return Chart.of(chart, "N-grams seen against those possible", title=title, width=22)


def describe(result: Perplexities) -> str:
    return (
        "Perplexity is how many words the model is in effect choosing among. On the text that it "
        f"counted, it {safe.change(safe.number, result.training[0], result.training[-1], 1)}. "
        f"{describe_held_out(result.held_out)}"
    )


def describe_held_out(values: list[float]) -> str:
    if not values:
        return "With under ten sentences none is held out, so nothing can say which order is best."
    if not np.isfinite(values).any():
        return "On new text it is infinite at every order: some word has no probability."
    lowest = min(values)
    best = [str(order) for order, value in enumerate(values, 1) if math.isclose(value, lowest)]
    orders = f"order {best[0]}" if len(best) == 1 else f"orders {', '.join(best)} alike"
    verdict = f"On new text it is best at {orders}, with {safe.number(lowest, 1)}."
    return verdict if np.isfinite(values).all() else f"{verdict} Missing points are infinite."


def describe_scoring(result: Perplexities) -> str:
    ends = "Sentence ends are not scored, since order 1 has no mark for them."
    if result.is_sampled:
        return f"{ends} Each curve is measured on up to {MOST_SCORED} sentences, evenly spaced."
    return ends
