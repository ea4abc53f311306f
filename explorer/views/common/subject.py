"""Whose attention a view shows: a model, a text, and one of the model's kinds of attention."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.analysis.decoding_steps import tokens_written
from explorer.attention.trace import AttentionMap
from explorer.views.common.model_picker import PickedModel
from explorer.views.common.passages import read_passage
from explorer.views.page import Page

MAPS = {"cross": "Cross", "encoder": "Encoder", "decoder": "Decoder"}
PLACES_AMONG_TOKENS = ("token", "key")


@dataclass(frozen=True)
class Subject:
    """A model, what it is to read, and which of its kinds of attention is wanted."""

    picked: PickedModel
    text: str
    second: str  # An encoder reads it beside the first.
    map: str


def choose_second(page: Page, picked: PickedModel) -> str:
    if picked.model.family != "encoder":
        return ""
    with page.popover():
        return page.text("second", "A second sentence")


def choose_map(page: Page, picked: PickedModel) -> str:
    if picked.model.family != "translator":
        return "self"
    with page.popover():
        return page.buttons("map", "Attention", MAPS, resets=PLACES_AMONG_TOKENS)


def read_attention(page: Page, subject: Subject, *, limit: int) -> AttentionMap:
    model = subject.picked.model
    passage = read_passage(page, model, subject.text, limit=limit, second=subject.second)
    if subject.map == "cross":
        page.note("Each row is named by the token that the translator writes at that step.")
    return map_of(subject, passage.ids)


def map_of(subject: Subject, ids: Sequence[int]) -> AttentionMap:
    """A translator looks at the source to choose its next token, so a row is named by that one."""
    trace = subject.picked.trace(ids)
    attention = trace.maps[subject.map]
    if subject.map != "cross":
        return attention
    return replace(attention, query_tokens=tokens_written(subject.picked.model, trace))
