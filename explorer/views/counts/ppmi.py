"""How often a few words are near one another: as counts, as probabilities and as PPMI."""

from functools import partial

import numpy as np

from explorer.analysis.co_occurrence import (
    Company,
    CoOccurrence,
    company_of,
    count_within,
    telling_company,
)
from explorer.counts import matrices as matrix_code
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat
from explorer.figures.safe import Html
from explorer.views.common.texts import choose_source
from explorer.views.counts.controls import choose_rows, choose_window, counts_of, example_word
from explorer.views.page import Page

MEASURES = {"counts": "Counts", "probability": "Probabilities", "ppmi": "PPMI"}


def ppmi(page: Page) -> Figure:
    source = choose_source(page)
    matrices = counts_of(page, source)
    usual = telling_company(matrices, example_word(source, matrices))
    rows = choose_rows(page, matrices.matrix_words, usual)
    measure = page.buttons("measure", "Show", MEASURES)
    with page.popover():
        radius, by_distance = choose_window(page)
    row = page.index("row", "The chosen cell's row", count=len(rows), default=2)
    column = page.index("column", "The chosen cell's column", count=len(rows), default=3)

    count = partial(count_within, matrices, radius, by_distance=by_distance)
    whole = page.compute(("co-occurrence", source.corpus.digest, radius, by_distance), count)
    result = company_of(whole, matrices.matrix_words, rows)

    heat = heat_map(result, measure, row, column)
    return Figure(
        [Frame([heat], notice=describe(result, row, column))],
        notes=[describe_matrix(whole)],
        maths=[work_out(result, row, column)],
        code=[matrix_code.pairs_at, matrix_code.co_occurrence, matrix_code.ppmi],
    )


def heat_map(result: Company, measure: str, row: int, column: int) -> Heat:
    values = {"counts": result.counts, "probability": result.shares, "ppmi": result.ppmi}[measure]
    return Heat(
        values,
        rows=Axis(result.words, title="centre", colour="query", chosen=row),
        columns=Axis(result.words, title="in its window", colour="key", chosen=column),
        quantity=MEASURES[measure],
        limit=float(values.max()) or 1,
        digits={"counts": 0, "probability": 3, "ppmi": 1}[measure],
        key=True,
        clicks=[Click("row"), Click("column", by="column")],
    )


def describe(result: Company, row: int, column: int) -> Html:
    return safe.fill(
        "{near} is near {centre} {count} times, {share} of its company. Chance would give "
        "{chance}, so their PPMI (positive pointwise mutual information) is {ppmi:.1f}. "
        "Counts favour common words; PPMI favours telling ones.",
        near=safe.word(result.words[column]),
        centre=safe.word(result.words[row]),
        count=amount(result.counts[row, column]),
        share=safe.percent(result.shares[row, column], digits=1),
        chance=amount(result.by_chance[row, column]),
        ppmi=float(result.ppmi[row, column]),
    )


def amount(value: float) -> str:
    """A count that need not be whole, to about three figures.

    >>> amount(1453.2), amount(0.5), amount(0.00001234)
    ('1,453', '0.5', '0.0000123')
    """
    if value >= 100:
        return f"{value:,.0f}"
    return np.format_float_positional(float(value), precision=3, fractional=False, trim="-")


def describe_matrix(whole: CoOccurrence) -> str:
    size = whole.counts.shape[0]
    empty = safe.percent(1 - whole.counts.nnz / size**2)
    return f"The whole matrix covers the {size:,} commonest words, and {empty} of its cells are 0."


def work_out(result: Company, row: int, column: int) -> Latex:
    ratio = rf"\frac{{{result.counts[row, column]:g}}}{{{result.by_chance[row, column]:.3f}}}"
    return Latex(
        r"\text{PPMI} = \max\left(0, \log_2 \frac{P(a, b)}{P(a) P(b)}\right) = "
        rf"\max\left(0, \log_2 {ratio}\right) = {result.ppmi[row, column]:.2f}"
    )
