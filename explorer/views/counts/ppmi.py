"""How often a few words are near one another: as counts, as probabilities and as PPMI."""

from functools import partial

import numpy as np

from explorer.counts import matrices as matrix_code
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat
from explorer.figures.safe import Html
from explorer.views.common.formulas import latex_number
from explorer.views.common.texts import choose_source
from explorer.views.counts.analysis.co_occurrence import (
    Company,
    CoOccurrence,
    company_of,
    count_within,
    telling_company,
)
from explorer.views.counts.controls import choose_rows, choose_window, counts_of, example_word
from explorer.views.page import Page

MEASURES = {"counts": "Counts", "probability": "Shares", "ppmi": "PPMI"}


def ppmi(page: Page) -> Figure:
    source = choose_source(page)
    matrices = counts_of(page, source)
    usual = telling_company(matrices, example_word(source, matrices))
    rows = choose_rows(page, source.corpus, matrices.matrix_words, usual)
    measure = page.buttons("measure", "Show", MEASURES)
    with page.popover():
        radius, by_distance = choose_window(page)
    row = page.index("row", "The chosen cell's row", count=len(rows), default=2)
    column = page.index("column", "The chosen cell's column", count=len(rows), default=3)

    count = partial(count_within, matrices, radius, by_distance=by_distance)
    whole = page.compute(("co-occurrence", source.corpus.digest, radius, by_distance), count)
    result = company_of(whole, matrices.matrix_words, rows)

    heat = heat_map(result, measure, row, column, by_distance)
    return Figure(
        [Frame([heat], notice=describe(result, row, column, by_distance))],
        notes=[describe_matrix(whole, len(matrices.text.words), radius)],
        maths=[work_out(result, row, column)],
        code=[matrix_code.pairs_at, matrix_code.co_occurrence, matrix_code.ppmi],
    )


def heat_map(result: Company, measure: str, row: int, column: int, by_distance: bool) -> Heat:
    count_digits = 1 if by_distance else 0
    values = {"counts": result.counts, "probability": result.shares, "ppmi": result.ppmi}[measure]
    return Heat(
        values,
        rows=Axis(result.words, title="this word…", colour="query", chosen=row),
        columns=Axis(result.words, title="…has this word near it", colour="key", chosen=column),
        quantity=MEASURES[measure],
        limit=float(values.max()) or 1,
        digits={"counts": count_digits, "probability": 3, "ppmi": 1}[measure],
        key=True,
        clicks=[Click("row"), Click("column", by="column")],
        hint="Click a cell",
    )


def describe(result: Company, row: int, column: int, by_distance: bool) -> Html:
    count = result.counts[row, column]
    if not count:
        template = "{near} is never near {centre}."
    elif by_distance:
        template = "Weighed by distance, {near} counts {weight} near {centre}: {share} of that row."
    else:
        template = "{near} is near {centre} {times}: {share} of that row."
    counted = safe.fill(
        template,
        near=safe.word(result.words[column]),
        centre=safe.word(result.words[row]),
        weight=amount(count),
        times=safe.times(round(count)),
        share=safe.percent(result.shares[row, column], digits=1),
    )
    return safe.sentences(counted, describe_ppmi(result, row, column))


def describe_ppmi(result: Company, row: int, column: int) -> str:
    value = result.ppmi[row, column]
    chance = amount(result.by_chance[row, column])
    if value > 0:
        verdict = f"Chance would give {chance}, which is less, so their PPMI is {amount(value)}."
    else:
        verdict = f"Chance would give {chance}. They do not beat that, so their PPMI is 0."
    return f"{verdict} PPMI counts the doublings by which a pair beats chance."


def amount(value: float) -> str:
    """A count that need not be whole, to about three figures.

    >>> amount(1453.2), amount(0.5), amount(0.00001234)
    ('1,453', '0.5', '0.0000123')
    """
    if value >= 100:
        return f"{value:,.0f}"
    return np.format_float_positional(float(value), precision=3, fractional=False, trim="-")


def describe_matrix(whole: CoOccurrence, different_words: int, radius: int) -> str:
    size = whole.counts.shape[0]
    covered = f"all {size:,} words" if size == different_words else f"the {size:,} commonest words"
    empty = safe.percent(1 - whole.counts.filled / size**2)
    return (
        f"Near means within {safe.count(radius, 'word')}, on either side, in one sentence. The "
        f"whole matrix covers {covered}, and {empty} of its cells are 0. PPMI stands for positive "
        "pointwise mutual information."
    )


def work_out(result: Company, row: int, column: int) -> Latex:
    rule = r"\text{PPMI} = \max\left(0, \log_2 \frac{P(a, b)}{P(a) P(b)}\right)"
    if not result.counts[row, column]:
        return Latex(rf"{rule} = 0 \quad \text{{since }} P(a, b) = 0")
    count = latex_number(result.counts[row, column], digits=6)
    chance = latex_number(result.by_chance[row, column])
    return Latex(
        rf"{rule} = \max\left(0, \log_2 \frac{{{count}}}{{{chance}}}\right) = "
        f"{result.ppmi[row, column]:.2f}"
    )
