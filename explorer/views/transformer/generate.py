"""Continuing a text, one drawn token at a time."""

from functools import partial

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Text
from explorer.figures.safe import Html
from explorer.models.generation import Generating
from explorer.models.interface import Model
from explorer.models.sampling import Sampling
from explorer.views.common.formulas import latex_number
from explorer.views.common.model_picker import pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.transformer.analysis.generation_steps import (
    Generation,
    GenerationStep,
    generate_steps,
)

NEW_TOKENS = 30
MOST_SHOWN = 60  # Tokens of the prompt. The model reads more than there is room to draw.


def generate(page: Page) -> Figure:
    picked = pick_model(page, ["decoder"])
    text = choose_text(page, picked.example_or("Once upon a time, a little"))
    sampling, seed = choose_sampling(page)
    model = picked.model
    model.require("predictions")
    prompt = read_prompt(page, model, text)

    result = page.compute(
        ("generated", picked.name, tuple(prompt), sampling, seed),
        partial(generate_steps, model, prompt, sampling, seed, most=NEW_TOKENS),
        doing="Generating",
    )
    if not result.steps:
        raise InputError(
            "The model ends the text right here. Change the sentence, or the seed under More. To "
            "ask a chat model a question, open the tab Chat."
        )

    page.step(len(result.steps))
    frames = [
        Frame(
            [text_so_far(result, number), chance_bars(step)],
            notice=describe(result, number, sampling),
            label=f"New token {number + 1} of {len(result.steps)}",
        )
        for number, step in enumerate(result.steps)
    ]
    return Figure(
        frames,
        pace=700,
        maths=[formula(sampling)],
        code=[Sampling.chances, Generating.continuation],
    )


def choose_sampling(page: Page) -> tuple[Sampling, int]:
    """How to draw each token, and the seed of the draws."""
    temperature = page.float_slider(
        "temperature", "Temperature", 0.8, least=0, most=2, step=0.1, resets=["step"], width=11
    )
    with page.popover():
        top_k = page.slider("top_k", "Top-k: how many may be drawn", 40, least=1, most=100)
        top_p = page.float_slider(
            "top_p", "Top-p: the share of probability kept", 1, least=0.05, most=1, step=0.05
        )
        seed = page.seed()
    return Sampling(temperature, top_k, top_p), seed


def read_prompt(page: Page, model: Model, text: str) -> list[int]:
    """All of the text, or as much of its end as leaves the model room for what it writes."""
    room = max(model.window - NEW_TOKENS, model.window // 2)
    framed = read_passage(page, model, text, limit=room, from_end=True).ids
    specials = len(model.frame([]))
    opening = model.frame([-1]).index(-1)
    return framed[opening : opening + len(framed) - specials]


def text_so_far(result: Generation, number: int) -> Text:
    prompt = result.prompt[-MOST_SHOWN:]
    written = result.written[: number + 1]
    title = "The text so far"
    if hidden := len(result.prompt) - len(prompt):
        title += f", after {safe.count(hidden, 'token')} that the model also read"
    return Text(
        safe.visible_all([*prompt, *written]),
        colours=["" for _ in prompt] + ["accent" for _ in written],
        chosen=len(prompt) + number,
        title=title,
        width=30,
    )


def chance_bars(step: GenerationStep) -> Bars:
    return Bars(
        safe.visible_all(step.candidates),
        step.chances,
        outlines=step.probabilities,
        lit=[step.drawn],
        most=0.5,
        title="The chance of being drawn",
        caption="Outlines: the model's own probabilities",
        width=20,
    )


def describe(result: Generation, number: int, sampling: Sampling) -> Html:
    step = result.steps[number]
    opening = safe.fill(
        "The model gave {token} {probability}.",
        token=safe.word(safe.visible(result.written[number])),
        probability=safe.percent(step.probabilities[step.drawn], digits=1),
    )
    is_last = number + 1 == len(result.steps)
    ending = "The model then ends the text." if is_last and number + 1 < NEW_TOKENS else ""
    return safe.sentences(opening, describe_draw(step, sampling), ending)


def describe_draw(step: GenerationStep, sampling: Sampling) -> str:
    if sampling.temperature == 0:
        return (
            "At temperature 0 nothing is left to chance: the likeliest token is taken, and is now "
            "part of the input."
        )
    chance = safe.percent(step.chances[step.drawn], digits=1)
    return (
        f"Top-k and top-p left {safe.count(step.in_the_draw, 'token')} in the draw, and at this "
        f"temperature its chance was {chance}. It was drawn, and is now part of the input."
    )


def formula(sampling: Sampling) -> Latex:
    if sampling.temperature == 0:
        return Latex(r"w = \arg\max_w\, \text{logit}_w \quad \text{at temperature 0}")
    return Latex(
        rf"P(w) \propto \exp(\text{{logit}}_w / {latex_number(sampling.temperature)}) \quad "
        rf"\text{{among the top {sampling.top_k}, up to a sum of {sampling.top_p:g}}}"
    )
