"""One query as an arrow: the further along it a key lies, the more attention that key gets."""

import math

import numpy as np

from explorer.attention.dot_product import attend, replay
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.attention import masked_weights, name_token
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Click
from explorer.figures.safe import Html
from explorer.views.attention.controls import (
    SHORT,
    choose_head,
    choose_subject,
    read_token,
    usual_head,
)
from explorer.views.attention.panels.scores import KeyScores
from explorer.views.common.formulas import attention_row
from explorer.views.common.heads import Head, name_of
from explorer.views.common.subject import read_attention
from explorer.views.page import Page


def geometry(page: Page) -> Figure:
    subject = choose_subject(page)
    subject.picked.model.require("internals")
    attention = read_attention(page, subject, limit=SHORT)
    head = choose_head(page, attention, usual_head(subject.picked, len(attention.weights)))
    token = read_token(page, subject.picked, attention)

    frames = [
        Frame([panel], describe(panel), label=f"Token {query}: {panel.query}")
        for query, panel in enumerate(score_panels(attention, head))
    ]

    return Figure(
        frames,
        stepper="token",
        needs=["layer", "head"],
        notes=[safe.sentences(about_scores(attention, head), about_differences(attention))],
        maths=attention_row(attention, head, token),
        code=[attend],
    )


def score_panels(attention: AttentionMap, head: Head) -> list[KeyScores]:
    """One for each query."""
    scores = np.where(np.isinf(attention.mask), np.nan, replay(attention, *head).scores)
    weights = masked_weights(attention, head)
    keys = safe.visible_all(attention.key_tokens)
    is_one_text = attention.query_tokens is attention.key_tokens
    return [
        KeyScores(
            safe.visible(token),
            keys,
            scores[query],
            weights[query],
            own_row=query if is_one_text else None,
            clicks=[Click("token")] if is_one_text else [],
        )
        for query, token in enumerate(attention.query_tokens)
    ]


def describe(panel: KeyScores) -> Html:
    asker = safe.word(panel.query)
    heaviest = int(np.nanargmax(panel.weights))
    furthest = int(np.nanargmax(panel.scores))
    winner = name_token(panel.keys, heaviest)
    if np.isfinite(panel.scores).sum() == 1:
        return safe.fill("{} can see only one key, {}, which gets 100%.", asker, winner)
    outcome = safe.as_html("so it gets")
    if panel.weights[furthest] < panel.weights[heaviest]:
        outcome = safe.fill("but this model adds a bias for distance, and {} gets", winner)
    return safe.fill(
        "A query is what a token looks for, and a key is what it offers. The key of {furthest} "
        "lies furthest along the query of {asker}, {outcome} the most attention: {share}.{sink}",
        asker=asker,
        furthest=name_token(panel.keys, furthest),
        outcome=outcome,
        share=safe.percent(float(panel.weights[heaviest])),
        sink="" if heaviest else " The first token is a “sink” for spare weight.",
    )


def about_scores(attention: AttentionMap, head: Head) -> str:
    return (
        f"This is {name_of(head)}, whose queries and keys have {attention.keys.shape[-1]} numbers "
        "each. A score is their dot product: how far the key reaches in the query's direction, "
        "times the query's length."
    )


def about_differences(attention: AttentionMap) -> str:
    """Why the arrow need not start at 0. A bias or a cap changes the scores before the softmax."""
    if attention.bias is not None or attention.cap:
        return ""
    scale = math.sqrt(attention.keys.shape[-1]) if attention.scaled else 1
    lead = scale * math.log(2)
    return f"Only differences count: a key that scores {lead:.1f} more gets twice the weight."
