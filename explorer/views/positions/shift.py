"""Where its position moves each word's vector, in one pair of columns."""

import numpy as np

from explorer import bundled
from explorer.analysis.position_vectors import PositionSum, add_positions
from explorer.attention.positions import Cell, sinusoidal
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Html
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.positions.controls import LONGEST
from explorer.views.positions.experiments import SENTENCE
from explorer.views.positions.formulas import work_out

MODEL = "tiny-gpt"
COLUMNS_SHOWN = 12


def shift(page: Page) -> Figure:
    model = page.model(MODEL)
    d_model = bundled.card(MODEL).config["d_model"]
    text = choose_text(page, SENTENCE)
    pair = page.number("pair", "Pair of columns", 0, least=0, most=d_model // 2 - 1, width=9)
    ids = read_passage(page, model, text, limit=LONGEST).ids[1:]

    result = add_positions(model, ids, first=1)

    tokens = safe.visible_all(model.labels(ids))
    cell = Cell(result.first + result.twins[-1], column=2 * pair, d_model=d_model)
    panels = [shift_chart(result, tokens, cell.column), *sum_maps(result, tokens, cell.column)]
    return Figure(
        [Frame(panels, notice=describe(result, tokens, cell))],
        notes=["Position 0 belongs to the start token, which the model reads before every text."],
        maths=work_out(cell),
        code=[add_positions, sinusoidal],
    )


def shift_chart(result: PositionSum, tokens: list[str], column: int) -> Chart:
    from explorer.figures.charts.positions import shifts

    pair = slice(column, column + 2)
    chart = shifts(
        tokens,
        words=result.words[:, pair],
        moved=result.sums[:, pair],
        titles=(f"column {column} (gets the sine)", f"column {column + 1} (gets the cosine)"),
        lit=result.twins,
        first_position=result.first,
    )
    description = "Each word's vector, and where its position moves it"
    return Chart.of(chart, description, square=True, width=19)


def sum_maps(result: PositionSum, tokens: list[str], column: int) -> list[Heat]:
    first = min(column, result.words.shape[1] - COLUMNS_SHOWN)
    shown = range(first, first + COLUMNS_SHOWN)
    tables = {
        "Word vector": result.words,
        "+ position vector": result.added,
        "= the model's input": result.sums,
    }
    return [
        Heat(
            values[:, shown],
            rows=Axis(tokens),
            columns=Axis([str(each) for each in shown], "column"),
            quantity="value",
            signed=True,
            limit=2.0,
            title=title,
            width=13,
        )
        for title, values in tables.items()
    ]


def describe(result: PositionSum, tokens: list[str], cell: Cell) -> Html:
    dots = (
        f"Hollow dots are two of the {cell.d_model} numbers in {MODEL}'s word vectors; filled dots "
        f"have the position added. Each shift has length 1, and turns by {1 / cell.divisor:.3g} "
        "rad for each position."
    )
    if len(result.twins) < 2:
        return safe.as_html(dots)
    first, second = result.twins[:2]
    ends = result.sums[:, cell.column : cell.column + 2]
    twins = safe.fill(
        "{token} at positions {first} and {second} starts from one point and ends {gap:.3g} apart.",
        token=safe.word(tokens[first]),
        first=result.first + first,
        second=result.first + second,
        gap=float(np.linalg.norm(ends[first] - ends[second])),
    )
    return safe.sentences(dots, twins)
