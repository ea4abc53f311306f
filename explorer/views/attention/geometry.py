"""A head's queries and keys as points in one plane."""

import numpy as np

from explorer.analysis.key_plane import KeyPlane, place_in_plane
from explorer.attention.geometry import flatten
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Arrows, Bars, Dots, Plane, bounds_of
from explorer.figures.safe import Html
from explorer.views.attention.controls import (
    SHORT,
    Head,
    choose_head,
    choose_subject,
    read_attention,
    read_token,
)
from explorer.views.common.formulas import attention_row
from explorer.views.page import Page

LISTED = 7
ORIGIN = np.zeros(2)


def geometry(page: Page) -> Figure:
    subject = choose_subject(page)
    attention = read_attention(page, subject, limit=SHORT)
    head = choose_head(page, subject.picked, attention)
    token = read_token(page, subject.picked, attention)

    plane = place_in_plane(attention, head)

    return Figure(
        frames_of(plane, attention, head),
        stepper="token",
        needs=["layer", "head"],
        maths=attention_row(attention, head, token),
        code=[flatten],
    )


def frames_of(plane: KeyPlane, attention: AttentionMap, head: Head) -> list[Frame]:
    """One for each query."""
    flat = plane.flat
    keys = safe.visible_all(attention.key_tokens)
    bounds = bounds_of(flat.queries, flat.keys, ORIGIN)
    every_query = Dots(flat.queries, colour="query", hollow=True)
    frames = []
    for query, asker in enumerate(safe.visible_all(attention.query_tokens)):
        choice = plane.choices[query]
        seen = [keys[key] for key in choice.ranked]
        dots = [
            Dots(flat.queries[[query]], [asker], colour="query", strong=True),
            Dots(flat.keys[choice.ranked], seen, colour="key"),
            Dots(flat.keys[choice.hidden], colour="muted", hollow=True),
            every_query,
        ]
        arrow = Arrows.between(ORIGIN, flat.queries[query], colour="query")
        picture = Plane(dots, [arrow], bounds, axes=[""], width=40)
        weights = attention.weights[head][query, choice.ranked[:LISTED]]
        bars = Bars(seen[:LISTED], weights, most=1, title="Its true weights", colour="key")
        notice = describe(plane, attention, query)
        frames.append(Frame([picture, bars], notice, label=f"Token {query}: {asker}"))
    return frames


def describe(plane: KeyPlane, attention: AttentionMap, query: int) -> Html:
    choice = plane.choices[query]
    colours = "Orange are queries, and blue are keys."
    if choice.hidden:
        colours = "Orange are queries, blue are keys, and grey keys are masked."
    truly = f"in all {attention.keys.shape[-1]} dimensions"
    if attention.bias is not None:
        truly += ", with the bias for distance,"
    verdict = safe.fill("and it wins {} too", truly)
    if choice.furthest != choice.ranked[0]:
        winner = name_key(attention, choice.ranked[0])
        verdict = safe.fill("but {truly} the winner is {winner}", truly=truly, winner=winner)
    return safe.fill(
        "{colours} The visible key furthest along the arrow of {asker} is {furthest}, "
        "{verdict}. This plane keeps {kept} of the variation in the scores.",
        colours=colours,
        asker=safe.word(safe.visible(attention.query_tokens[query])),
        furthest=name_key(attention, choice.furthest),
        verdict=verdict,
        kept=safe.percent(round(plane.flat.kept, 6)),
    )


def name_key(attention: AttentionMap, key: int) -> Html:
    """With its position, if the text has that token more than once."""
    token = attention.key_tokens[key]
    place = f" (token {key})" if attention.key_tokens.count(token) > 1 else ""
    return safe.join([safe.word(safe.visible(token)), place])
