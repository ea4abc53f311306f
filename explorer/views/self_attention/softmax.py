"""A softmax to play with: drag five scores, and see their shares."""

import math
from collections.abc import Sequence

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.views.common.formulas import latex_number
from explorer.views.page import Page
from explorer.views.params import NumbersParam
from explorer.views.self_attention.analysis.softmax_steps import WorkedSoftmax, work_out_softmax
from explorer.views.self_attention.controls import TOY_SENTENCE
from explorer.views.self_attention.panels.softmax_play import SoftmaxPlay

WORDS = TOY_SENTENCE.split()
REACH = 5


def softmax(page: Page) -> Figure:
    scores = page.read(NumbersParam("scores", "Each word's score", [1, -1, 3, 0, 2], limit=REACH))
    divisor = page.float_slider(
        "divisor", "Divide the scores by", 1, least=0.5, most=8, step=0.5, width=28
    )
    is_masked = page.switch("mask", "Mask the last word")

    seen = len(WORDS) - 1 if is_masked else len(WORDS)
    masked = [score if at < seen else -math.inf for at, score in enumerate(scores)]
    worked = work_out_softmax(masked, divisor)

    panel = SoftmaxPlay(WORDS, scores, reach=REACH, divisor=divisor, seen=seen, worked=worked)
    return Figure(
        [Frame([panel], notice=describe(scores[:seen], divisor, worked))],
        notes=["This is a toy: you set the scores. In attention, queries and keys make them."],
        maths=[largest_share(worked)],
        code=[work_out_softmax],
    )


def describe(scores: Sequence[float], divisor: float, worked: WorkedSoftmax) -> Html:
    """`scores` are those of the words that are not masked."""
    first, second, *_ = sorted(range(len(scores)), key=lambda at: -scores[at])
    fields = {
        "first": safe.word(WORDS[first]),
        "second": safe.word(WORDS[second]),
        "share": safe.percent(worked.shares[first]),
        "lead": f"{scores[first] - scores[second]:.3g}",
        "divided": f"{(scores[first] - scores[second]) / divisor:.3g}",
        "ratio": safe.number(worked.shares[first] / worked.shares[second], digits=1),
    }
    if scores[first] == scores[second]:
        lead = "{first} and {second} have the same score, so each gets the same share: {share}."
    elif divisor == 1:
        lead = "{first} leads {second} by {lead}, so it gets {ratio} times as much: {share}."
    else:
        lead = (
            "{first} leads {second} by {lead}, or {divided} once divided, so it gets {ratio} times "
            "as much: {share}."
        )
    if len(scores) < len(WORDS):
        rule = "A masked word gets exactly nothing, and the others still add up to 100%."
    elif divisor > 1:
        rule = "Dividing shrinks the differences, so the shares are more even."
    else:
        rule = "Only the differences between scores matter, and the shares always add up to 100%."
    return safe.sentences(safe.fill(lead, **fields), rule)


def largest_share(worked: WorkedSoftmax) -> Latex:
    powers = " + ".join(latex_number(power, digits=3) for power in worked.powers)
    return Latex(
        r"w_i = \frac{e^{s_i / d}}{\sum_j e^{s_j / d}} \qquad "
        rf"\frac{{{latex_number(max(worked.powers), digits=3)}}}{{{powers}}}"
        f" = {max(worked.shares):.2f}"
    )
