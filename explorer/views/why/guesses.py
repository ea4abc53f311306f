"""The model's guesses, as bars to click, and the formula of the difference between two."""

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.figures.panels import Bars, Click
from explorer.views.common.formulas import Maths
from explorer.views.why.controls import Asked
from explorer.views.why.rivals import likeliest


def guess_bars(asked: Asked) -> Bars:
    """The likeliest tokens, and then A and B if they are not among those."""
    question = asked.question
    roles = {question.target: "A"}
    if question.against is not None:
        roles[question.against] = "B"
    tokens = list(dict.fromkeys([*likeliest(asked.log_p), *roles]))
    labels = [asked.label(token) for token in tokens]
    return Bars(
        labels,
        np.exp(asked.log_p[tokens]),
        notes=[roles.get(token, "") for token in tokens],
        lit=[tokens.index(token) for token in roles],
        most=0.5,
        title="Guesses",
        hint="Click one",
        clicks=[Click("a", labels)],
        width=14,
    )


def define_difference(asked: Asked, difference: float) -> Maths:
    rival = r"\text{mean logit}" if asked.question.against is None else r"\text{logit}(B)"
    return [
        safe.fill(
            "A logit is a token's score before the softmax. The lead of {} is their difference. "
            "Between two tokens, a lead of 1 makes one 2.7 times as likely as the other.",
            asked.comparison,
        ),
        Latex(rf"\text{{lead}} = \text{{logit}}(A) - {rival} = {difference:.3f}"),
    ]
