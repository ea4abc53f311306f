"""One pass makes a prediction at every position, and the mask keeps each of them fair."""

import math

import numpy as np

from explorer.analysis.masking import MaskedRun
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Html
from explorer.views.masks.controls import (
    choose_setup,
    compare_with_causal,
    functions_behind,
    work_out,
)
from explorer.views.page import Page


def loss(page: Page) -> Figure:
    setup = choose_setup(page)

    about = f"This is {setup.model_name}, which was trained under the causal mask."
    return Figure(
        [Frame([loss_chart(setup.run)], describe(setup.run))],
        notes=[
            safe.sentences(about, compare_with_causal(setup), "A dot before a token is a space.")
        ],
        maths=work_out(setup),
        code=functions_behind(setup),
    )


def loss_chart(run: MaskedRun) -> Chart:
    from explorer.figures.charts.training import position_losses

    tokens = safe.visible_all(run.attention.query_tokens)
    chart = position_losses(tokens, run.predictions[: run.length])
    return Chart.of(chart, "The loss at every position")


def describe(run: MaskedRun) -> Html:
    hardest = int(np.argmax(run.losses))
    chance = math.exp(-run.losses[hardest])
    return safe.fill(
        "One pass made {count}. {fairness} The mean loss (surprise) is {mean:.2f}; "
        "the hardest token was {hardest}, given a chance of {chance}.",
        count=safe.count(len(run.losses), "prediction"),
        fairness=describe_fairness(run),
        mean=run.mean_loss,
        hardest=safe.word(safe.visible(run.attention.query_tokens[hardest + 1])),
        chance=safe.percent(chance, digits=2 if chance < 0.01 else 0),
    )


def describe_fairness(run: MaskedRun) -> str:
    if run.leaks:
        peeking = "1 can see its" if run.leaks == 1 else f"{run.leaks} of them can see their"
        return (
            f"But under this mask {peeking} own answer, so training would teach the model to "
            "peek, not to predict."
        )
    return (
        "The mask hides each answer from the token that must guess it, so every one is a fair "
        "test. Without it, that would take a separate pass for each."
    )
