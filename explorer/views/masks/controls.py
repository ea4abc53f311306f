"""The controls that all views of this page have, and what they all say and work out."""

import math
from dataclasses import dataclass

from explorer import bundled
from explorer.analysis.masking import MAKERS, MaskChoice, MaskedRun, run_masked
from explorer.attention.dot_product import attend
from explorer.figures.figure import Function, Latex
from explorer.models.interface import Model
from explorer.views.common.formulas import Maths, attention_row
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.masks.experiments import SENTENCE
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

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


def choose_setup(page: Page) -> Setup:
    name = choose_decoder(page)
    text = choose_text(page, SENTENCE, short=True)
    mask = choose_mask(page)
    head = choose_head(page, name)

    model = page.model(name)
    ids = read_passage(page, model, text, limit=MOST_TOKENS).ids
    run = run_masked(model, ids, mask)
    count = len(run.predictions)
    token = page.index("token", "The chosen token", count=count, default=2 * len(ids) // 3)
    return Setup(name, model, ids, mask, head, token, run)


def choose_decoder(page: Page) -> str:
    names = [name for name, family in bundled.transformers().items() if family == "decoder"]
    return page.read(ChoiceParam("model", "Model", names[0], {name: name for name in names}))


def choose_mask(page: Page) -> MaskChoice:
    kind = page.menu("mask", "Mask", MASKS, width=11)
    if kind not in SIZES:
        return MaskChoice(kind)
    return MaskChoice(kind, page.number("size", SIZES[kind], 3, least=1, most=8))


def choose_head(page: Page, model_name: str) -> tuple[int, int]:
    config = bundled.card(model_name).config
    with page.popover():
        layer = page.slider("layer", "Layer", 2, least=0, most=config["layers"] - 1)
        head = page.slider("head", "Head", 1, least=0, most=config["heads"] - 1)
    return layer, head


def about_the_run(setup: Setup) -> str:
    layer, head = setup.head
    return (
        f"This is layer {layer}, head {head} of {setup.model_name}, run with the chosen mask in "
        "every layer. It was trained under the causal mask, so under the others its arithmetic "
        "is real but its guesses suffer. A dot before a token is a space."
    )


def work_out(setup: Setup) -> Maths:
    """The chosen token's largest weight, and its loss if it has one."""
    maths = attention_row(setup.run.attention, setup.head, setup.token)
    loss = setup.run.predictions[setup.token].loss
    if loss is not None:
        maths.append(
            Latex(
                rf"\text{{loss}}_{{{setup.token}}} = -\ln P(\text{{next token}})"
                rf" = -\ln {math.exp(-loss):.6f} = {loss:.2f}"
            )
        )
    return maths


def functions_behind(setup: Setup) -> list[Function]:
    return [MAKERS[setup.mask.kind], attend]
