"""A softmax to play with: drag or type some scores, and see their shares."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.text.typed_cells import number_in
from explorer.text.typed_matrices import read_matrix
from explorer.views.common.formulas import latex_number
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.params import FloatParam
from explorer.views.self_attention.analysis.softmax_steps import WorkedSoftmax, work_out_softmax
from explorer.views.self_attention.controls import TOY_SENTENCE
from explorer.views.self_attention.panels.softmax_play import SoftmaxPlay

WORDS = f"{TOY_SENTENCE} was late for school once again today".split()
USUAL = "1, -1, 3, 0, 2"
FEWEST = 2
REACH = 5  # Of the sliders, unless a score lies further out.
LARGEST = 1000


def softmax(page: Page) -> Figure:
    typed = page.text("scores", f"{FEWEST} to {len(WORDS)} scores", USUAL)
    divisor = page.read(FloatParam("divisor", "The temperature, by its other name", 1, 0.5, 8, 0.5))
    temperature = page.float_slider(
        "temperature", "Temperature", divisor, least=0.1, most=10, step=0.1, width=22
    )
    is_masked = page.switch("mask", "Mask the last word")

    scores = read_scores(typed)
    words = WORDS[: len(scores)]
    seen = len(words) - 1 if is_masked else len(words)
    masked = [score if at < seen else -math.inf for at, score in enumerate(scores)]
    worked = work_out_softmax(masked, temperature)

    reach = REACH * math.ceil(max(*map(abs, scores), 1) / REACH)
    panel = SoftmaxPlay(words, scores, reach, temperature, seen, worked)
    return Figure(
        [Frame([panel], notice=describe(scores[:seen], temperature, worked))],
        notes=[
            "This is a toy: you set the scores. In attention, queries and keys make them, and √d "
            "plays the part of the temperature."
        ],
        maths=[largest_share(worked)],
        code=[work_out_softmax],
    )


def read_scores(typed: str) -> list[float]:
    back = [Button("Back to the example", {"scores": None})]
    try:
        cells = [cell for row in read_matrix(typed).cells for cell in row if cell]
    except InputError as error:
        raise Refusal(str(error), back) from error
    scores = []
    for cell in cells:
        score = number_in(cell)
        if cell.lower() in ("-inf", "-∞"):
            raise Refusal("For a score of −∞, put any number last, and mask the last word.", back)
        if score is None or abs(score) > LARGEST:
            sentence = safe.fill("{} is no number within ±{:,}.", safe.word(cell), LARGEST)
            raise Refusal(sentence, back)
        scores.append(score)
    if not FEWEST <= len(scores) <= len(WORDS):
        sentence = safe.fill("Give {} to {} scores, not {}.", FEWEST, len(WORDS), len(scores))
        raise Refusal(sentence, back)
    return scores


def describe(scores: Sequence[float], temperature: float, worked: WorkedSoftmax) -> Html:
    """`scores` are those of the words that are not masked."""
    if len(scores) == 1:
        return safe.fill(
            "Only {} is left, so it gets 100%, whatever its score.", safe.word(WORDS[0])
        )
    first, second, *_ = sorted(range(len(scores)), key=lambda at: -scores[at])
    divided = (scores[first] - scores[second]) / temperature
    is_vast = divided > math.log(1e6)
    ratio, _ = safe.apart(safe.number, 1e6 if is_vast else math.exp(divided), 1, digits=1)
    fields = {
        "first": safe.word(WORDS[first]),
        "second": safe.word(WORDS[second]),
        "share": safe.percent(min(worked.shares[first], 1 - 1e-9)),  # A float may round it to 1.
        "lead": plainly(scores[first] - scores[second]),
        "divided": plainly(divided),
        "ratio": "over a million" if is_vast else ratio,
    }
    if scores[first] == scores[second]:
        lead = "{first} and {second} have the same score, so each gets the same share: {share}."
    elif temperature == 1:
        lead = "{first} leads {second} by {lead}, so it gets {ratio} times as much: {share}."
    else:
        lead = (
            "{first} leads {second} by {lead}, or {divided} once divided, so it gets {ratio} times "
            "as much: {share}."
        )
    if len(scores) < len(worked.shares):
        rule = "A masked word gets exactly nothing, and the others still add up to 100%."
    elif temperature > 1:
        rule = "A high temperature shrinks the differences, so the shares are more even."
    elif temperature < 1:
        rule = "A low temperature stretches the differences, in favour of the highest score."
    else:
        rule = "Only the differences between scores matter, and the shares always add up to 100%."
    return safe.sentences(safe.fill(lead, **fields), rule)


def plainly(number: float) -> str:
    return np.format_float_positional(number, precision=3, fractional=False, trim="-")


def largest_share(worked: WorkedSoftmax) -> Latex:
    powers = " + ".join(latex_number(power, digits=3) for power in worked.powers)
    less = r" - s_\text{max}" if worked.is_shifted else ""
    return Latex(
        rf"w_i = \frac{{e^{{(s_i{less}) / T}}}}{{\sum_j e^{{(s_j{less}) / T}}}} \qquad "
        rf"\frac{{{latex_number(max(worked.powers), digits=3)}}}{{{powers}}}"
        f" = {max(worked.shares):.2f}"
    )
