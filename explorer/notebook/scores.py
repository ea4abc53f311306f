"""Numbers that are no shares, such as scores from before the softmax, drawn as plain numbers."""

import numpy as np

from explorer.figures import safe
from explorer.figures.attention import KEY_TITLE, QUERY_TITLE, name_token
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Html
from explorer.notebook.labelling import Labelled
from explorer.notebook.shares import HIDING

MOST_SCORES = 5_000_000  # Scores cannot be stored as compactly as weights.


def draw_scores(labelled: Labelled, names: list[str], opened: int, token: int) -> Figure:
    """A heat map for each head, all on one scale. Heads are numbered in one run."""
    scores = np.where(labelled.weights > HIDING, labelled.weights, np.nan)
    scores = scores.reshape(-1, *labelled.mask.shape)
    queries, keys = safe.visible_all(labelled.queries), safe.visible_all(labelled.keys)
    is_signed = bool((scores < 0).any())
    quantity = "score" if is_signed or np.isnan(scores).any() else "value"
    limit = float(np.nan_to_num(abs(scores)).max()) or 1.0
    remarks = [*labelled.remarks, _why_no_shares(scores)]
    drawn = list(range(len(scores)))
    if scores.size > MOST_SCORES and len(drawn) > 1:
        drawn = [opened]
        remarks.append("They are so many that one head is drawn. Choose with layer= and head=.")

    def frame(head: int) -> Frame:
        heat = Heat(
            scores[head],
            rows=Axis(queries, QUERY_TITLE, colour="query", chosen=token),
            columns=Axis(keys, KEY_TITLE, colour="key"),
            quantity=quantity,
            signed=is_signed,
            limit=limit,
            square=len(keys) > 24,
            key=True,
        )
        row = _describe(queries, keys, token, scores[head, token], quantity)
        return Frame([heat], safe.sentences(names[head] and f"{names[head]}:", row), names[head])

    return Figure(
        [frame(head) for head in drawn],
        settings={"step": str(drawn.index(opened))},
        messages=[safe.sentences(*remarks)],
    )


def _why_no_shares(scores: np.ndarray) -> str:
    plainly = "They are no shares of attention, so they are drawn as plain numbers."
    if not (scores >= 0).all():
        return (
            "Some of these numbers are negative, so they may be scores from before the softmax, or "
            f"hidden states. {plainly} A softmax along the last axis turns scores into weights."
        )
    sums = scores.sum(axis=-1)
    least, most = safe.number(float(sums.min()), 2), safe.number(float(sums.max()), 2)
    return (
        f"The rows sum to between {least} and {most}, and not to 1. Scores from before the softmax "
        "do that, and so do a sum of heads, dropout (call model.eval() first) and a softmax along "
        f"the wrong axis. {plainly}"
    )


def _describe(
    queries: list[str], keys: list[str], query: int, row: np.ndarray, quantity: str
) -> Html:
    asker = name_token(queries, query)
    if np.isnan(row).all():
        return safe.fill("Every key is hidden from {}.", asker)
    best = int(np.nanargmax(row))
    return safe.fill(
        "The highest {quantity} in the row of {asker} is {score}, for {target}.",
        quantity=quantity,
        asker=asker,
        score=safe.number(float(row[best]), 2),
        target=name_token(keys, best),
    )
