"""One pass makes a prediction at every position, and the mask keeps each of them fair."""

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Html
from explorer.views.masks.analysis.masking import MaskedRun
from explorer.views.masks.controls import (
    choose_setup,
    compare_with_causal,
    functions_behind,
    work_out,
)
from explorer.views.masks.panels.working import GuessTable
from explorer.views.page import Page


def loss(page: Page) -> Figure:
    setup = choose_setup(page)

    about = f"This is {setup.model_name}, which was trained under the causal mask."
    meaning = "The loss is −ln of the chance given to the answer, and training makes it small."
    return Figure(
        [Frame([guess_table(setup.run)], describe(setup.run))],
        notes=[safe.sentences(meaning, about, compare_with_causal(setup))],
        maths=work_out(setup),
        code=functions_behind(setup),
    )


def guess_table(run: MaskedRun) -> GuessTable:
    tokens = safe.visible_all(run.attention.query_tokens)
    return GuessTable(tokens, run.attention.mask, np.array(run.losses))


def describe(run: MaskedRun) -> Html:
    return safe.fill(
        "One pass made {count}. {fairness} The mean loss is {mean:.2f}.",
        count=safe.count(len(run.losses), "prediction"),
        fairness=describe_fairness(run),
        mean=run.mean_loss,
    )


def describe_fairness(run: MaskedRun) -> str:
    if run.leaks:
        peeking = "1 can see its" if run.leaks == 1 else f"{run.leaks} of them can see their"
        return (
            f"But under this mask {peeking} own answer, so training would teach the model to "
            "peek, not to predict."
        )
    return "The mask hides each answer from its guesser, so every one is a fair test."
