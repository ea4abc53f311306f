"""The controls that most views of this page have: a model, a text, a head and a token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer import bundled
from explorer.analysis.decoding_steps import tokens_written
from explorer.analysis.head_readings import most_telling_query
from explorer.attention.trace import AttentionMap
from explorer.views.attention.experiments import HEADS_SENTENCES, STUDIED_MODEL
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page

MAPS = {"cross": "Cross", "encoder": "Encoder", "decoder": "Decoder"}
PLACES_AMONG_TOKENS = ("token", "key")
# The most tokens that a view reads at a time.
LONG = 512
SHORT = 32

Head = tuple[int, int]


@dataclass(frozen=True)
class Subject:
    """A model, what it is to read, and which of its kinds of attention is wanted."""

    picked: PickedModel
    text: str
    second: str  # An encoder reads it beside the first.
    map: str


def choose_subject(page: Page, *, passage: bool = False) -> Subject:
    """With `passage`, a chosen text gives several sentences, and not one short one."""
    picked = pick_model(page)
    example = HEADS_SENTENCES[picked.model.family]
    text = choose_text(page, example, sentences=2 if passage else 1, short=not passage)
    return Subject(picked, text, choose_second(page, picked), choose_map(page, picked))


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


def usual_head(picked: PickedModel, layers: int) -> Head:
    """One that has something to show."""
    if picked.name == STUDIED_MODEL:
        return bundled.known_head(STUDIED_MODEL, "induction")
    if picked.is_bundled and picked.model.family == "translator":
        return layers - 1, 1
    return min(4, layers // 2), 0


def read_head(page: Page, shape: tuple[int, ...], usual: Head) -> Head:
    """The head that a click has chosen. `shape` begins with the numbers of layers and heads."""
    layer = page.index("layer", "Layer", count=shape[0], default=usual[0])
    head = page.index("head", "Head", count=shape[1], default=usual[1])
    return layer, head


def choose_head(page: Page, attention: AttentionMap, usual: Head) -> Head:
    """The same, with a box for each number."""
    layers, heads = attention.weights.shape[:2]
    with page.popover():
        layer = page.number("layer", "Layer", usual[0], least=0, most=layers - 1)
        head = page.number("head", "Head", usual[1], least=0, most=heads - 1)
    return layer, head


def usual_token(picked: PickedModel, attention: AttentionMap) -> int:
    """It does not depend on the chosen head, so that choosing a head does not move it."""
    return most_telling_query(attention, usual_head(picked, len(attention.weights)))


def read_token(page: Page, picked: PickedModel, attention: AttentionMap) -> int:
    count = len(attention.query_tokens)
    usual = usual_token(picked, attention)
    return page.index("token", "The pinned token", count=count, default=usual)


def name_of(head: Head) -> str:
    return f"layer {head[0]}, head {head[1]}"
