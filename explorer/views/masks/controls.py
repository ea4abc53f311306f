"""The controls that all views of this page have, and what they all say and work out."""

import math
from contextlib import nullcontext
from dataclasses import dataclass

from explorer import bundled
from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Function, Latex
from explorer.models.interface import Model
from explorer.views.common.formulas import Maths, attention_row, latex_number
from explorer.views.common.model_picker import PickedModel, pick_small_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.masks.analysis.masking import MAKERS, MaskChoice, MaskedRun, run_masked
from explorer.views.masks.experiments import SENTENCE
from explorer.views.page import Page

MASKS = {
    "causal": "Causal",
    "bidirectional": "Bidirectional",
    "padding": "Padding",
    "prefix": "Prefix",
    "window": "Sliding window",
}
SIZES = {"padding": "Fillers", "prefix": "Prefix length", "window": "Window"}
MOST_TOKENS = 16


@dataclass(frozen=True)
class Setup:
    """What the visitor has chosen, and the pass that came of it."""

    model_name: str
    model: Model
    ids: list[int]
    mask: MaskChoice
    head: tuple[int, int]
    token: int
    run: MaskedRun


def choose_setup(page: Page, *, mask_in_front: bool = True) -> Setup:
    picked = choose_decoder(page)
    text = choose_text(page, picked.example_or(SENTENCE), short=True)
    with nullcontext() if mask_in_front else page.popover():
        mask = choose_mask(page)
    head = choose_head(page, picked)

    model = picked.model
    ids = read_passage(page, model, text, limit=MOST_TOKENS).ids
    run = run_masked(model, ids, mask)
    count = len(run.predictions)
    usual = min(len(ids) // 2 + 1, len(ids) - 2)  # Past the middle, with an answer to guess.
    token = page.index("token", "The chosen token", count=count, default=usual)
    return Setup(picked.name, model, ids, mask, head, token, run)


def choose_decoder(page: Page) -> PickedModel:
    names = [name for name, family in bundled.transformers().items() if family == "decoder"]
    return pick_small_model(page, {name: name for name in names}, width=12)


def choose_mask(page: Page) -> MaskChoice:
    kind = page.menu("mask", "Mask", MASKS, width=11)
    if kind not in SIZES:
        return MaskChoice(kind)
    return MaskChoice(kind, page.number("size", SIZES[kind], 3, least=1, most=8))


def choose_head(page: Page, picked: PickedModel) -> tuple[int, int]:
    config = picked.config
    with page.popover():
        layer = page.slider("layer", "Layer", 3, least=0, most=config["layers"] - 1)
        head = page.slider("head", "Head", 1, least=0, most=config["heads"] - 1)
    return layer, head


def about_the_head(setup: Setup) -> str:
    layer, head = setup.head
    return (
        f"This is layer {layer}, head {head} of {setup.model_name}, run with the mask in every "
        "layer. It was trained under the causal mask. A dot before a token is a space."
    )


def compare_with_causal(setup: Setup) -> str:
    """What another mask than the one it was trained under does to the model's guesses."""
    if setup.mask.kind == "causal":
        return ""
    causal = run_masked(setup.model, setup.ids, MaskChoice("causal"))
    usual = f"{causal.mean_loss:.2f}"
    now = f"{setup.run.mean_loss:.2f}"
    if now == usual:
        return f"On this text its mean loss is {now}, as it is under the causal mask."
    if setup.run.mean_loss > causal.mean_loss:
        return f"Under this mask its guesses suffer: the mean loss rises from {usual} to {now}."
    fall = f"Under this mask its mean loss falls from {usual} to {now}"
    if setup.run.leaks:
        peeking = safe.count(setup.run.leaks, "guess", "guesses")
        return f"{fall}, which is no fair test: {peeking} can see the answer."
    return f"{fall}, on this text."


def work_out(setup: Setup) -> Maths:
    """The chosen token's largest weight, and its loss if it has one."""
    maths = attention_row(setup.run.attention, setup.head, setup.token)
    loss = setup.run.predictions[setup.token].loss
    if loss is not None:
        maths.append(
            Latex(
                rf"\text{{loss}}_{{{setup.token}}} = -\ln P(\text{{next token}})"
                rf" = -\ln({latex_number(math.exp(-loss), digits=4)}) = {abs(loss):.2f}"
            )
        )
    return maths


def functions_behind(setup: Setup) -> list[Function]:
    return [MAKERS[setup.mask.kind], attend]
