"""What each token may see, and then one token's scores, scale, mask, softmax and weighted sum."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.attention.dot_product import replay
from explorer.attention.trace import Prediction
from explorer.figures import safe
from explorer.figures.attention import masked_weights, name_token
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Html
from explorer.shapes import Float
from explorer.views.masks.analysis.masking import FILLER
from explorer.views.masks.controls import (
    Setup,
    about_the_head,
    choose_setup,
    compare_with_causal,
    functions_behind,
    work_out,
)
from explorer.views.masks.panels.working import STAGES, WALKS, Working
from explorer.views.page import Page
from explorer.views.params import ChoiceParam


@dataclass(frozen=True)
class QueryWorking:
    """One query's part of the working."""

    tokens: list[str]
    query: int
    scores: Float[np.ndarray, " key"]
    weights: Float[np.ndarray, " key"]  # NaN where the mask hides the key.
    prediction: Prediction

    @property
    def asker(self) -> Html:
        return name_token(self.tokens, self.query)

    @property
    def hidden(self) -> int:
        return int(np.isnan(self.weights).sum())

    @property
    def has_answer(self) -> bool:
        return self.prediction.actual is not None

    @property
    def sees_answer(self) -> bool:
        return self.has_answer and not np.isnan(self.weights[self.query + 1])


def steps(page: Page) -> Figure:
    setup = choose_setup(page)
    stage = page.read(ChoiceParam("stage", "The stage of the arithmetic", "view", STAGES))
    page.read(ChoiceParam("walk", "What the stepper steps through", "stages", WALKS))

    panel = working_panel(setup)

    notice = panel.notices[setup.token][list(STAGES).index(stage)]
    advice = safe.in_app("Click a token to follow it.")
    return Figure(
        [Frame([panel], notice)],
        notes=[safe.sentences(advice, about_the_head(setup), compare_with_causal(setup))],
        maths=work_out(setup),
        code=functions_behind(setup),
    )


def working_panel(setup: Setup) -> Working:
    attention = setup.run.attention
    worked = replay(attention, *setup.head)
    tokens = safe.visible_all(attention.query_tokens)
    scores = worked.scores
    weights = masked_weights(attention, setup.head)
    rows = [
        QueryWorking(tokens, query, scores[query], weights[query], prediction)
        for query, prediction in enumerate(setup.run.predictions)
    ]
    return Working(
        tokens=tokens,
        mask=attention.mask,
        guessing=len(setup.run.losses),
        scores=scores,
        scaled=worked.scaled,
        masked=worked.masked,
        weights=worked.weights,
        output=worked.output,
        notices=[describe_stages(row, d_head=attention.keys.shape[-1]) for row in rows],
        stages=STAGES,
        walks=WALKS,
    )


def describe_stages(row: QueryWorking, d_head: int) -> list[Html]:
    """A sentence for each of `STAGES`."""
    return [
        describe_task(row),
        describe_scores(row),
        describe_scaling(row, d_head),
        describe_mask(row),
        describe_weights(row),
        describe_output(row),
    ]


def describe_task(row: QueryWorking) -> Html:
    if not row.has_answer:
        return safe.fill(
            "No word of the text follows {asker}, so it has no answer to guess. It may look at "
            "{seen} of the {keys} tokens.",
            asker=row.asker,
            seen=len(row.tokens) - row.hidden,
            keys=len(row.tokens),
        )
    outcome = "If it could look ahead it could just copy the answer, so the mask hides it."
    if row.sees_answer and row.tokens[-1] == FILLER:
        outcome = (
            f"This mask hides only {FILLER}, which fills a short text up to the length of others, "
            "so the answer is in sight."
        )
    elif row.sees_answer:
        outcome = "Here the answer is in sight, so training would teach it to copy, not to predict."
    return safe.fill(
        "Each token must guess the next: {asker} must guess {answer}. {outcome}",
        asker=row.asker,
        answer=name_token(row.tokens, row.query + 1),
        outcome=outcome,
    )


def describe_scores(row: QueryWorking) -> Html:
    best = int(row.scores.argmax())
    is_answer = row.has_answer and best == row.query + 1
    return safe.fill(
        "The <i>query</i> of {asker}, what it looks for, is matched with each token's <i>key</i>, "
        "what that token offers. {best} matches best, at {score}{remark}",
        asker=row.asker,
        best=name_token(row.tokens, best),
        score=safe.number(float(row.scores[best]), 1),
        remark=": the very answer." if is_answer else ". Nothing is hidden yet.",
    )


def describe_scaling(row: QueryWorking, d_head: int) -> Html:
    spread = float(np.ptp(row.scores))
    return safe.fill(
        "Dividing by √{d_head} keeps the best key from taking all of the attention so easily. "
        "The scores' range {change}.",
        d_head=d_head,
        change=safe.change(safe.number, spread, spread / math.sqrt(d_head), 1),
    )


def describe_mask(row: QueryWorking) -> Html:
    if not row.hidden:
        return safe.fill("This mask hides nothing from {}: it adds 0 to every score.", row.asker)
    return safe.fill(
        "The mask adds −∞ to {hidden} of the {keys} keys, hiding {them} from {asker} however well "
        "{match}. The other scores stay as they are.",
        hidden=row.hidden,
        keys=len(row.tokens),
        them="it" if row.hidden == 1 else "them",
        asker=row.asker,
        match="it matches" if row.hidden == 1 else "they match",
    )


def describe_weights(row: QueryWorking) -> Html:
    best = int(np.nanargmax(row.weights))
    zeros = "No key is masked."
    if row.hidden:
        zeros = f"−∞ becomes exactly 0, for {safe.count(row.hidden, 'hidden key')}."
    return safe.fill(
        "The <i>softmax</i> turns the scores into weights that add up to 100%. {best} gets most, "
        "{share}. {zeros}",
        best=name_token(row.tokens, best),
        share=safe.percent(float(row.weights[best])),
        zeros=zeros,
    )


def describe_output(row: QueryWorking) -> Html:
    guess, chance = row.prediction.guesses[0]
    return safe.fill(
        "Each token hands over its <i>value</i>, what it has to say, in proportion to its weight."
        "{hidden} In the end the model guesses {guess}, at {chance}.",
        hidden=" Hidden tokens add nothing." if row.hidden else "",
        guess=safe.word(safe.visible(guess)),
        chance=safe.percent(chance),
    )
