"""Where its position moves each word's vector, in one pair of columns."""

import numpy as np

from explorer import bundled
from explorer.attention.positions import Cell, sinusoidal
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Arrows, Dots, NumberRows, Plane
from explorer.figures.safe import Html
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.positions.analysis.position_vectors import PositionSum, add_positions
from explorer.views.positions.controls import LONGEST
from explorer.views.positions.experiments import SENTENCE
from explorer.views.positions.formulas import work_out

MODEL = "tiny-gpt"


def shift(page: Page) -> Figure:
    model = page.model(MODEL)
    d_model = bundled.card(MODEL).config["d_model"]
    text = choose_text(page, SENTENCE)
    pair = page.number("pair", "Pair of columns", 0, least=0, most=d_model // 2 - 1, width=9)
    ids = read_passage(page, model, text, limit=LONGEST).ids[1:]

    result = add_positions(model, ids, first=1)

    tokens = safe.visible_all(model.labels(ids))
    followed = result.twins[:2]
    cell = Cell(result.first + followed[-1], column=2 * pair, d_model=d_model)
    columns = [cell.column, cell.column + 1]
    panels = [sums(result, tokens, followed, columns), moves(result, tokens, followed, columns)]
    return Figure(
        [Frame(panels, notice=describe(result, tokens, columns))],
        notes=["Position 0 belongs to the start token, which the model reads before every text."],
        maths=work_out(cell),
        code=[add_positions, sinusoidal],
    )


def sums(
    result: PositionSum, tokens: list[str], followed: list[int], columns: list[int]
) -> NumberRows:
    """Three lines for each token that is followed: its vector, its position's, and their sum."""
    names = []
    lines = []
    for row in followed:
        names += [tokens[row], f"+ position {result.first + row}", "= input"]
        lines += [result.words[row], result.added[row], result.sums[row]]
    values = np.array(lines)[:, columns]
    return NumberRows(
        names,
        values,
        headings=[f"column {column}" for column in columns],
        limit=1.5 * float(np.abs(values).max()),
        colours=["accent", "", ""] * len(followed),
        ruled=list(range(2, len(names), 3)),
        spaced=list(range(3, len(names), 3)),
        title=f"Two of the {result.words.shape[1]} numbers, added up",
        width=24,
    )


def moves(result: PositionSum, tokens: list[str], followed: list[int], columns: list[int]) -> Plane:
    starts = result.words[:, columns]
    ends = result.sums[:, columns]
    others = [row for row in range(len(tokens)) if row not in followed]

    def names(rows: list[int]) -> list[str]:
        return [f"{tokens[row]} + {result.first + row}" for row in rows]

    word = followed[:1]
    return Plane(
        dots=[
            Dots(ends[followed], names(followed), colour="accent", strong=True),
            Dots(starts[word], [tokens[word[0]]], colour="accent", strong=True, hollow=True),
            Dots(ends[others], names(others), colour="muted"),
            Dots(starts[others], colour="muted", hollow=True),
        ],
        arrows=[
            Arrows.between(starts[followed], ends[followed], colour="accent"),
            Arrows.between(starts[others], ends[others], faint=True),
        ],
        title=f"The same as a map: column {columns[0]} across, column {columns[1]} up",
        width=34,
    )


def describe(result: PositionSum, tokens: list[str], columns: list[int]) -> Html:
    arrows = (
        "Each arrow is a position's vector. It moves a word from its own place, the hollow dot."
    )
    if len(result.twins) < 2:
        return safe.sentences(arrows, "Use one word twice, and see its two copies part.")
    first, second = result.twins[:2]
    ends = result.sums[:, columns]
    twins = safe.fill(
        "So {token} at positions {first} and {second} starts from one point, and enters the model "
        "as two points, {gap:.3g} apart.",
        token=safe.word(tokens[first]),
        first=result.first + first,
        second=result.first + second,
        gap=float(np.linalg.norm(ends[first] - ends[second])),
    )
    return safe.sentences(arrows, twins)
