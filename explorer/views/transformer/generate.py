"""Continuing a text, one drawn token at a time, while the key-value cache grows."""

from functools import partial

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.notation import scientific
from explorer.figures.panels import Bars, Text
from explorer.figures.safe import Html
from explorer.models.generation import Generating
from explorer.models.interface import Model
from explorer.models.sampling import Sampling
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.model_picker import pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.transformer.analysis.cache_growth import CacheGrowth, look_into
from explorer.views.transformer.analysis.generation_steps import (
    Generation,
    GenerationStep,
    generate_steps,
)
from explorer.views.transformer.cache import ABOUT_THE_CACHE, size_of_a_column, work_saved
from explorer.views.transformer.panels.chat import GrowingCache

NEW_TOKENS = 30
MOST_SHOWN = 60  # Tokens of the prompt. The model reads more than there is room to draw.
ROUNDING = 1e-4  # Of the largest number. Float32 sums in another order differ by less.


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
    page.note(safe.sentences(ABOUT_THE_CACHE, describe_check(result.cache)))
    caches = cache_pictures(result.cache)
    frames = [
        Frame(
            [chance_bars(step), [caches[number], work_bars(result.cache, number)]],
            banner=text_so_far(result, number),
            notice=describe(result, number, sampling),
            label=f"New token {number + 1} of {len(result.steps)}",
        )
        for number, step in enumerate(result.steps)
    ]
    return Figure(
        frames,
        pace=700,
        maths=[formula(sampling), *work_out_cache(result.cache)],
        code=[Sampling.chances, Generating.continuation, look_into],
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
        largest=1.6,
        height=8,
    )


def chance_bars(step: GenerationStep) -> Bars:
    return Bars(
        list(map(safe.visible, step.candidates)),
        step.chances,
        outlines=step.probabilities,
        lit=[step.drawn],
        most=0.5,
        title="The chance of being drawn",
        caption="Outlines: the model's own probabilities",
        width=20,
    )


def cache_pictures(cache: CacheGrowth) -> list[GrowingCache]:
    """One for each step. Those of one filling share their tokens, which are then sent once."""
    tokens = {id(each): safe.visible_all(each.tokens) for each in cache.fillings}
    return [
        GrowingCache(
            tokens[id(each)],
            each.key_lengths,
            each.value_lengths,
            each.first_pass,
            width=34,
            height=2,
        ).filled_to(count)
        for each, count in zip(cache.fillings, cache.in_view.tolist(), strict=True)
    ]


def work_bars(cache: CacheGrowth, number: int) -> Bars:
    so_far = slice(number + 1)
    return Bars(
        ["with the cache", "without it"],
        np.array([cache.newly_read[so_far].sum(), cache.in_view[so_far].sum()]),
        lit=[0],
        digits=0,
        most=float(cache.in_view.sum()),
        title="Tokens sent through the layers so far",
        width=34,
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
    return safe.sentences(
        opening, describe_draw(step, sampling), describe_reading(result.cache, number), ending
    )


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


def describe_reading(cache: CacheGrowth, number: int) -> str:
    read, in_view = int(cache.newly_read[number]), int(cache.in_view[number])
    if read < in_view:
        return f"This step read 1 token, and found {in_view - read:,} in the cache."
    if number == 0:
        return f"This first step read {safe.count(read, 'token')} into the cache."
    return (
        f"The context was full, so the cache was emptied, and filled again with only "
        f"{safe.count(read, 'token')}."
    )


def describe_check(cache: CacheGrowth) -> str:
    worst = max(cache.fillings, key=lambda each: each.drift)
    if worst.drift == 0:
        return "Reading the text afresh gave exactly the same keys and values."
    gap = scientific(f"{worst.drift:.0e}")
    if worst.drift <= ROUNDING * worst.largest:
        return f"Reading the text afresh gave the same keys and values, but for rounding ({gap})."
    return f"Yet in this model, reading the text afresh gave numbers that differ by up to {gap}."


def work_out_cache(cache: CacheGrowth) -> Maths:
    first = cache.fillings[0]
    return [
        *size_of_a_column(len(first.key_lengths), first.heads, first.d_head),
        *work_saved(cache.newly_read.tolist(), cache.in_view.tolist()),
    ]


def formula(sampling: Sampling) -> Latex:
    if sampling.temperature == 0:
        return Latex(r"w = \arg\max_w\, \text{logit}_w \quad \text{at temperature 0}")
    return Latex(
        rf"P(w) \propto \exp(\text{{logit}}_w / {latex_number(sampling.temperature)}) \quad "
        rf"\text{{among the top {sampling.top_k}, up to a sum of {sampling.top_p:g}}}"
    )
