"""Every head in small, and one of them as a heat map, as lines or as shaded text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.head_readings import HeadReading, read_heads
from explorer.attention import head_scores, readings
from explorer.attention.dot_product import attend
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function
from explorer.figures.heads import VIEWS, WALKS, Heads, heads_panel, usual_view
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.models.multi_head import multi_head_attention
from explorer.views.attention.controls import LONG, choose_subject, usual_head, usual_token
from explorer.views.attention.heads_maths import work_out
from explorer.views.common.heads import read_head
from explorer.views.common.subject import PLACES_AMONG_TOKENS, read_attention
from explorer.views.page import Page
from explorer.views.params import ChoiceParam, NumbersParam

COMBINATIONS = {"heads": "Each head", "mean": "Mean", "rollout": "Rollout"}
GIVERS = {"heads": "this head", "mean": "a head of this layer", "rollout": "the rollout"}


@dataclass(frozen=True)
class Options:
    combine: str
    merge: bool
    hide: bool


def heads(page: Page) -> Figure:
    subject = choose_subject(page, passage=True)
    options = choose_options(page)
    picked = subject.picked

    attention = read_attention(page, subject, limit=LONG)
    reading = read_heads(
        attention,
        picked.model.specials,
        combine=options.combine,
        merge=options.merge,
        hide=options.hide,
    )

    head = read_head(page, attention.weights.shape, usual_head(picked, len(attention.weights)))
    usual = reading.row_of(usual_token(picked, attention))
    row = page.index("token", "The pinned token", count=len(reading.queries), default=usual)
    panel = heads_panel(
        reading,
        opened=reading.place_of(head),
        overlay=read_display(page, reading),
        names=names_of(reading),
        habits=describe_habits(reading, options),
    )
    if not picked.model.can("internals"):
        panel = replace(panel, workable=False)
    return Figure(
        [Frame([panel], panel.describe(row))],
        notes=[
            about_rollout(options, reading),
            about_hiding(options, reading, attention),
            how_to_read(panel),
        ],
        maths=work_out(attention, reading, head, row),
        code=functions_behind(reading, picked.model),
    )


def choose_options(page: Page) -> Options:
    with page.popover():
        combine = page.buttons("combine", "Show", COMBINATIONS, resets=["overlay"])
        merge = page.switch("merge", "Merge pieces into words", resets=PLACES_AMONG_TOKENS)
        hide = page.switch(
            "hide", "Hide special tokens, and renormalise", resets=PLACES_AMONG_TOKENS
        )
    return Options(combine, merge, hide)


def read_display(page: Page, reading: HeadReading) -> Sequence[float]:
    """Declare the parameters that the panel's own buttons set, and return the overlaid heads."""
    usual = usual_view(reading.queries, reading.keys)
    page.index("key", "The chosen key", count=len(reading.keys))
    page.read(ChoiceParam("view", "How the head is drawn", usual, VIEWS))
    page.read(ChoiceParam("walk", "What the stepper steps through", "tokens", WALKS))
    return page.read(NumbersParam("overlay", "Overlaid heads, counted layer by layer", ()))


def names_of(reading: HeadReading) -> list[str]:
    template = {
        "heads": "Layer {layer}, head {head}",
        "mean": "Layer {layer}, mean of its heads",
        "rollout": "Rollout up to layer {layer}",
    }[reading.combine]
    places = np.ndindex(*reading.weights.shape[:2])
    return [template.format(layer=layer, head=head) for layer, head in places]


def describe_habits(reading: HeadReading, options: Options) -> list[str]:
    """For each head, the fixed place to which it gives most."""
    places = list(np.ndindex(*reading.weights.shape[:2]))
    if len(reading.queries) < 3 or not reading.is_self_attention:
        return ["" for _ in places]
    giver = GIVERS[reading.combine]
    shares = head_scores.habits(reading.weights)
    sentences = []
    for place in places:
        share, target = max((float(each[place]), name) for name, each in shares.items())
        if target == "the first token" and not reading.has_first_token:
            target = "the first token that is shown"
        if options.merge:
            target = target.replace("token", "word")
        sentences.append(f"On average, {giver} gives {safe.percent(share)} to {target}.")
    return sentences


def about_rollout(options: Options, reading: HeadReading) -> str:
    if reading.combine == "rollout":
        return (
            "Rollout multiplies the layers' mean weights, with half kept in place for the residual "
            "connection: a rough guess at where a token's information came from."
        )
    if options.combine == "rollout":
        return "Rollout needs a text that attends to itself, so this is the mean of the heads."
    return ""


def about_hiding(options: Options, reading: HeadReading, attention: AttentionMap) -> str:
    keys_shown = sum(len(group) for group in reading.key_groups)
    if options.hide and keys_shown == len(attention.key_tokens):
        return "No key is hidden: either none is a special token, or all of them are."
    return ""


def how_to_read(panel: Heads) -> Html:
    return safe.sentences(
        "A dot before a token is a space, and hatching marks what the mask hides.",
        safe.in_app("Click a cell or a key for its arithmetic.") if panel.workable else "",
        "Keys: ← → step, Space plays, Shift-click overlays a head.",
    )


def functions_behind(reading: HeadReading, model: Model) -> list[Function]:
    functions: list[Function] = []
    if reading.combine == "mean":
        functions.append(readings.mean_of_heads)
    if reading.combine == "rollout":
        functions.append(readings.rollout)
    if reading.is_regrouped:
        functions.append(readings.regroup)
    if not model.can("internals"):
        return [*functions, type(model).trace_ids]
    return [*functions, attend, multi_head_attention]
