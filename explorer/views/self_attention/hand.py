"""Attention in two dimensions, with vectors that the visitor drags."""

from collections.abc import Sequence

from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.views.common.formulas import latex_number
from explorer.views.page import Page
from explorer.views.params import NumbersParam
from explorer.views.self_attention.analysis.by_hand import WorkedAttention, attend_in_the_plane
from explorer.views.self_attention.panels.hand import Hand

NAMES = ("A", "B", "C")
REACH = 5


def hand(page: Page) -> Figure:
    query = read_points(page, "query", "The query's x and y", [1, 0.5])
    keys = read_points(page, "keys", "Each key's x and y", [2, 0, 0, 2, -2, -1])
    values = read_points(page, "values", "Each value's x and y", [4, 1, -1, 4, -3, -3])

    worked = attend_in_the_plane(query, keys, values)

    panel = Hand(names=NAMES, reach=REACH, query=query, keys=keys, values=values, worked=worked)
    return Figure(
        [Frame([panel], notice=describe(worked))],
        notes=[
            "This is a toy: you set the vectors, and points snap to halves. A model learns them."
        ],
        maths=[first_weight(worked)],
        code=[attend],
    )


def read_points(page: Page, name: str, label: str, default: Sequence[float]) -> Sequence[float]:
    return page.read(NumbersParam(name, label, default, limit=REACH))


def describe(worked: WorkedAttention) -> str:
    """`views/self_attention/panels/hand.js` says the same while a point is dragged."""
    named = zip(NAMES, worked.weights, strict=True)
    shares = ", ".join(f"{share(weight)} to {name}" for name, weight in named)
    x, y = (coordinate(number) for number in worked.output)
    return (
        f"The query gives {shares}. The output, ({x}, {y}), is the values mixed in those shares, "
        "so it never leaves their triangle."
    )


def share(weight: float, digits: int = 0) -> str:
    """No weight of a softmax is quite 1, though a float may round to it."""
    return safe.percent(min(weight, 1 - 1e-9), digits)


def coordinate(number: float) -> str:
    is_on_the_grid = (2 * number).is_integer()
    return safe.number(number, digits=1 if is_on_the_grid else 2)


def first_weight(worked: WorkedAttention) -> Latex:
    powers = [rf"e^{{{latex_number(score + 0)}/\sqrt2}}" for score in worked.scores]
    return Latex(rf"w_A = \frac{{{powers[0]}}}{{{' + '.join(powers)}}} = {worked.weights[0]:.3f}")
