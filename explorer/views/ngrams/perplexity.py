"""Perplexity at each order, on the training text and on held-out text."""

import math
from functools import partial

import numpy as np

from explorer.analysis.counting import ORDERS
from explorer.analysis.ngram_prediction import Perplexities, compare_orders
from explorer.counts.ngram_model import NgramModel
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.controls import choose_smoothing, counts_of
from explorer.views.page import Page


def perplexity(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    smoothing = choose_smoothing(page)

    ngrams = counts_of(page, corpus)
    if not ngrams.held_out:
        raise InputError(
            "This text has under ten sentences, so none is held out. Choose a longer one."
        )
    compare = partial(compare_orders, ngrams, corpus.sentences, smoothing)
    result = page.compute(("perplexity", corpus.digest, smoothing), compare)

    formula = Latex(
        r"\text{perplexity} = \exp\Big(-\tfrac1N \sum_i \ln P(w_i \mid h_i)\Big) \qquad "
        rf"V^5 = {result.vocabulary}^5"
    )
    return Figure(
        [Frame([perplexity_chart(result), sparsity_chart(result)], notice=describe(result))],
        maths=[formula],
        code=[compare_orders, NgramModel.perplexity],
    )


def perplexity_chart(result: Perplexities) -> Chart:
    from explorer.figures.charts.lines import curves

    texts = {"Training text": result.training, "Held-out text": result.held_out}
    rows = [
        (name, order, value)
        for name, values in texts.items()
        for order, value in enumerate(values, start=1)
        if math.isfinite(value)
    ]
    chart = curves(rows, "order, n", "perplexity (lower is better)", log_y=True, ordinal=True)
    return Chart.of(chart, "Perplexity by order", width=24)


def sparsity_chart(result: Perplexities) -> Chart:
    from explorer.figures.charts.lines import curves

    seen = [("Seen", order, float(result.seen[order - 1])) for order in ORDERS]
    possible = [("Possible: Vⁿ", order, float(result.vocabulary) ** order) for order in ORDERS]
    chart = curves(seen + possible, "order, n", "different n-grams", log_y=True, ordinal=True)
    return Chart.of(chart, "N-grams seen against those possible", width=24)


def describe(result: Perplexities) -> str:
    rarity = safe.number(result.vocabulary**5 / result.seen[-1], 0)
    return (
        "Perplexity is how many words the model is in effect choosing among. On its own training "
        f"text it goes from {result.training[0]:,.0f} to {result.training[-1]:,.1f}. "
        f"{describe_held_out(result.held_out)} Only 1 in {rarity} of the possible 5-grams occurs."
    )


def describe_held_out(values: list[float]) -> str:
    best = int(np.argmin(values))
    verdict = "On held-out text it is never finite."
    if math.isfinite(values[best]):
        verdict = f"On held-out text it is best at order {best + 1}, with {values[best]:,.0f}."
    return verdict if np.isfinite(values).all() else f"{verdict} Missing points are infinite."
