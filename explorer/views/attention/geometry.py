"""One query as an arrow, and the keys in a plane where their scores can be read off exactly."""

import numpy as np

from explorer.attention.geometry import along_query
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.attention import name_token
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Bars
from explorer.figures.safe import Html
from explorer.views.attention.analysis.key_plane import KeyPlane, place_in_plane
from explorer.views.attention.controls import (
    SHORT,
    choose_head,
    choose_subject,
    read_token,
    usual_head,
)
from explorer.views.attention.panels.query_plane import QueryPlane
from explorer.views.common.formulas import attention_row
from explorer.views.common.heads import Head, name_of
from explorer.views.common.subject import read_attention
from explorer.views.page import Page

LISTED = 7


def geometry(page: Page) -> Figure:
    subject = choose_subject(page)
    subject.picked.model.require("internals")
    attention = read_attention(page, subject, limit=SHORT)
    head = choose_head(page, attention, usual_head(subject.picked, len(attention.weights)))
    token = read_token(page, subject.picked, attention)

    frames = [frame_of(attention, head, query) for query in range(len(attention.query_tokens))]

    return Figure(
        frames,
        stepper="token",
        needs=["layer", "head"],
        notes=[about_the_plane(attention, head)],
        maths=attention_row(attention, head, token),
        code=[along_query],
    )


def frame_of(attention: AttentionMap, head: Head, query: int) -> Frame:
    plane = place_in_plane(attention, head, query)
    queries = safe.visible_all(attention.query_tokens)
    keys = safe.visible_all(attention.key_tokens)
    # Scattered tokens have no neighbours, so each must say which character it is a part of.
    asker = safe.visible(attention.query_tokens[query])
    seen = [safe.visible(attention.key_tokens[key]) for key in plane.seen]
    picture = QueryPlane(
        query=asker,
        keys=seen,
        scores=plane.scores,
        across=plane.points[:, 1],
        weights=plane.weights,
        width=48,
    )
    labels, weights = seen, plane.weights
    if len(seen) > LISTED + 1:
        labels = [*seen[:LISTED], f"{len(seen) - LISTED} others"]
        weights = np.append(weights[:LISTED], weights[LISTED:].sum())
    bars = Bars(labels, weights, most=1, title="Attention", colour="key")
    notice = describe(plane, name_token(queries, query), keys)
    return Frame([picture, bars], notice, label=f"Token {query}: {asker}")


def describe(plane: KeyPlane, asker: Html, keys: list[str]) -> Html:
    winner = name_token(keys, plane.seen[0])
    if len(plane.seen) == 1:
        return safe.fill("{} can see only one key, {}, which gets 100%.", asker, winner)
    outcome = safe.as_html("so it gets")
    if plane.furthest != plane.seen[0]:
        outcome = safe.fill("but this model adds a bias for distance, and {} gets", winner)
    return safe.fill(
        "The further a key lies along the query of {asker}, the higher its score. {furthest} lies "
        "furthest, at {score}, {outcome} the most attention: {share}.",
        asker=asker,
        furthest=name_token(keys, plane.furthest),
        score=safe.number(float(plane.scores.max()), 1),
        outcome=outcome,
        share=safe.percent(float(plane.weights[0])),
    )


def about_the_plane(attention: AttentionMap, head: Head) -> str:
    return (
        f"This is {name_of(head)}, whose keys have {attention.keys.shape[-1]} numbers each. Left "
        "to right is the query's own direction, so every score, query · key, is exact. Up and down "
        "is the other direction in which the keys differ most, and changes no score. Keys that a "
        "mask hides are left out."
    )
