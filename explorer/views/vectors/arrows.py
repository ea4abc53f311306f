"""Two arrows that the visitor drags, with their dot product, lengths and cosine."""

from collections.abc import Sequence

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex, plain_version
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.page import Page
from explorer.views.params import NumbersParam
from explorer.views.vectors.analysis.vector_basics import WorkedCosine, work_out_cosine
from explorer.views.vectors.panels.vector_panels import TwoArrows

REACH = 5
ARROWS = NumbersParam("arrows", "The two numbers of a, and then of b", [4, 1, 2, 4], limit=REACH)
ROUNDING = 1e-9

_ONLY_THE_ANGLE = "Dividing by the lengths leaves the cosine, {cosine}, which tells only the angle."
SENTENCES = {
    "none": "An arrow of length 0 points nowhere, so the dot product is 0 and there is no cosine.",
    "same": (
        "The arrows point the same way, so the cosine is 1, the most that it can be. A longer "
        "arrow would change the dot product, {dot}, but not the cosine."
    ),
    "toward": "The arrows lean the same way, so their dot product, {dot}, is positive. "
    + _ONLY_THE_ANGLE,
    "square": (
        "The arrows are at right angles, so the two products cancel or are both 0. The dot "
        "product and the cosine are 0: neither arrow goes any way along the other."
    ),
    "away": "The arrows lean away from each other, so their dot product, {dot}, is negative. "
    + _ONLY_THE_ANGLE,
    "opposite": (
        "The arrows point opposite ways, so the dot product, {dot}, is negative, and the cosine "
        "is −1, the least that it can be."
    ),
}


def arrows(page: Page) -> Figure:
    numbers = page.read(ARROWS)

    worked = work_out_cosine(numbers[:2], numbers[2:])

    panel = TwoArrows(
        numbers, reach=REACH, sentences=SENTENCES, title="Two arrows", hint="Drag a tip"
    )
    return Figure(
        [Frame([panel], notice=describe(worked))],
        notes=["You set these numbers. With a keyboard, Tab to a tip and press the arrow keys."],
        maths=work_out(numbers, worked),
        code=[plain_version(work_out_cosine)],
    )


def how_they_lie(worked: WorkedCosine) -> str:
    """`panels/two_arrows.js` makes the same choice while an arrow is dragged."""
    if worked.cosine is None:
        return "none"
    if abs(worked.cosine) < ROUNDING:
        return "square"
    if abs(worked.cosine) > 1 - ROUNDING:
        return "same" if worked.cosine > 0 else "opposite"
    return "toward" if worked.cosine > 0 else "away"


def describe(worked: WorkedCosine) -> str:
    dot = safe.number(worked.dot, 4).rstrip("0").rstrip(".")
    cosine = safe.number(worked.cosine or 0, 2)
    return SENTENCES[how_they_lie(worked)].format(dot=dot, cosine=cosine)


def work_out(numbers: Sequence[float], worked: WorkedCosine) -> Maths:
    a1, a2, b1, b2 = map(latex_number, numbers)
    return [
        Latex(
            rf"a \cdot b = a_1 b_1 + a_2 b_2 = ({a1})({b1}) + ({a2})({b2}) = "
            + latex_number(worked.dot + 0)
        ),
        Latex(
            r"\lVert a \rVert = \sqrt{a_1^2 + a_2^2} \qquad "
            r"\cos\theta = \frac{a \cdot b}{\lVert a \rVert\, \lVert b \rVert}"
        ),
        "The length is Pythagoras' theorem. With more numbers, each sum just has more terms.",
    ]
