"""One head, token by token, through scores, scale, mask, softmax and the weighted sum."""

import math

import numpy as np

from explorer.attention.dot_product import replay
from explorer.figures import safe
from explorer.figures.attention import Guesses, describe_row, masked_weights
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Html
from explorer.figures.working import STAGES, Working
from explorer.views.masks.controls import (
    Setup,
    about_the_head,
    choose_setup,
    compare_with_causal,
    functions_behind,
    work_out,
)
from explorer.views.page import Page
from explorer.views.params import ChoiceParam


def steps(page: Page) -> Figure:
    setup = choose_setup(page)
    stages = {stage: stage for stage in STAGES}
    stage = page.read(ChoiceParam("stage", "The stage of the arithmetic", "sum", stages))

    panel = working_panel(setup)

    notice = panel.notices[setup.token][STAGES.index(stage)]
    return Figure(
        [Frame([panel], notice)],
        notes=[safe.sentences(about_the_head(setup), compare_with_causal(setup))],
        maths=work_out(setup),
        code=functions_behind(setup),
    )


def working_panel(setup: Setup) -> Working:
    attention = setup.run.attention
    worked = replay(attention, *setup.head)
    tokens = safe.visible_all(attention.query_tokens)
    scores = worked.scores.numpy()
    weights = masked_weights(attention, setup.head)
    d_head = attention.keys.shape[-1]
    return Working(
        tokens=tokens,
        scores=scores,
        scaled=worked.scaled.numpy(),
        mask=attention.mask,
        masked=worked.masked.numpy(),
        weights=worked.weights.numpy(),
        values=attention.values[setup.head],
        output=worked.output.numpy(),
        predictions=[Guesses.of(each) for each in setup.run.predictions],
        notices=[
            describe_stages(tokens, query, scores[query], weights[query], d_head)
            for query in range(len(tokens))
        ],
    )


def describe_stages(
    tokens: list[str], query: int, scores: np.ndarray, weights: np.ndarray, d_head: int
) -> list[Html]:
    """A sentence for each of `STAGES`, in one row. A hidden key's weight is NaN."""
    hidden = int(np.isnan(weights).sum())
    zeros = "No key is masked."
    if hidden:
        zeros = f"The mask leaves {hidden} of the {len(tokens)} keys with exactly 0."
    softmax = safe.sentences(describe_row(tokens, tokens, query, weights), zeros)
    return [
        describe_scores(tokens, query, scores),
        describe_scaling(scores, d_head),
        describe_mask(tokens, query, hidden),
        softmax,
        safe.sentences(softmax, "The output is the values, mixed in those shares."),
    ]


def describe_scores(tokens: list[str], query: int, scores: np.ndarray) -> Html:
    return safe.fill(
        "The query of {asker} is multiplied with every token's key. {best} matches best, at "
        "{score}. Nothing is hidden yet.",
        asker=safe.word(tokens[query]),
        best=safe.word(tokens[scores.argmax()]),
        score=safe.number(float(scores.max()), 1),
    )


def describe_scaling(scores: np.ndarray, d_head: int) -> Html:
    spread = float(np.ptp(scores))
    return safe.fill(
        "Dividing by √{d_head} narrows the scores' range from {before} to {after}, so that the "
        "softmax is less abrupt.",
        d_head=d_head,
        before=safe.number(spread, 1),
        after=safe.number(spread / math.sqrt(d_head), 1),
    )


def describe_mask(tokens: list[str], query: int, hidden: int) -> Html:
    asker = safe.word(tokens[query])
    if not hidden:
        return safe.fill("This mask hides nothing from {}: it adds 0 to every score.", asker)
    return safe.fill(
        "The mask adds −∞ to {hidden} of the {keys} keys, hiding {them} from {asker}, and 0 to "
        "the rest.",
        hidden=hidden,
        keys=len(tokens),
        them="it" if hidden == 1 else "them",
        asker=asker,
    )
