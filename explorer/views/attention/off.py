"""Switch heads off, and measure what that does to one guess."""

from collections.abc import Sequence
from functools import partial

from explorer.analysis.head_switching import (
    GuessChange,
    compare_guesses,
    find_contrast,
    largest_weights,
    measure_effects,
)
from explorer.attention.head_scores import Scores
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Heat
from explorer.figures.safe import Html
from explorer.models import probes
from explorer.views.attention.controls import choose_second, name_of, usual_head
from explorer.views.attention.experiments import OFF_SENTENCES
from explorer.views.attention.head_grid import head_grid
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.layout import Button
from explorer.views.page import Page
from explorer.views.params import NumbersParam

MOST_TOKENS = 48
MEASURED_AT_ONCE = 16  # Each head takes a pass of its own.


def switch_off(page: Page) -> Figure:
    picked = pick_model(page)
    model = picked.model
    text = choose_text(page, OFF_SENTENCES[model.family], short=True, unfinished=True)
    second = choose_second(page, picked)
    ids = read_passage(page, model, text, limit=MOST_TOKENS, second=second).ids

    trace = picked.trace(ids)
    position = probes.asking_position(model, trace)
    weights = largest_weights(trace, position)
    off = choose_heads_off(page, weights.size)
    layers = choose_layers(page, picked, weights)
    effects = page.compute(
        ("effects", picked.name, tuple(ids), tuple(layers)),
        partial(measure_effects, model, ids, position, shape=weights.shape, layers=layers),
        doing="Switching off each head in turn",
    )
    heads_off = [divmod(index, weights.shape[1]) for index in off]
    guesses = compare_guesses(model, ids, trace, position, heads_off)

    where = "at" if model.family == "encoder" else "after"
    bars = guess_bars(guesses, title=f"Guesses {where} {safe.visible(trace.tokens[position])}")
    notice = safe.sentences(describe_guesses(guesses, off), describe_effects(weights, effects))
    return Figure(
        [Frame([*switch_grids(weights, effects, off), bars], notice)],
        needs=["layer"] if len(layers) < len(weights) else [],
        maths=[effect_formula(guesses)],
        code=[probes.effects, probes.prediction_without],
    )


def choose_heads_off(page: Page, count: int) -> list[int]:
    given = page.read(NumbersParam("off", "Heads that are off, counted layer by layer", ()))
    off = sorted({int(index) for index in given if index in range(count)})
    if off:
        with page.below():
            page.add(Button("Switch all on", {"off": None}))
    return off


def choose_layers(page: Page, picked: PickedModel, weights: Scores) -> list[int]:
    """A large model is measured one layer at a time."""
    count = len(weights)
    if weights.size <= MEASURED_AT_ONCE:
        return list(range(count))
    usual, _ = usual_head(picked, count)
    return [page.number("layer", "Measure layer", usual, least=0, most=count - 1)]


def switch_grids(weights: Scores, effects: Scores, off: Sequence[int]) -> list[Heat]:
    toggled = [sorted({*off} ^ {index}) for index in range(weights.size)]
    clicks = [Click("off", [",".join(map(str, each)) for each in toggled], by="cell")]
    grid = partial(head_grid, clicks=clicks, crossed=off)
    return [
        grid(weights, "weight", title="Largest weight, the first token aside"),
        grid(effects, "effect", title="Measured effect of switching it off", blank="not measured"),
    ]


def guess_bars(guesses: GuessChange, title: str) -> Bars:
    return Bars(
        safe.visible_all(guesses.tokens),
        guesses.after,
        outlines=guesses.before,
        title=title,
        caption="Outlines: with every head on",
    )


def describe_guesses(guesses: GuessChange, off: Sequence[int]) -> Html:
    if not off:
        return Html("<b>Click heads to switch them off.</b>")
    return safe.fill(
        "With {heads} off, {guess} goes from {before:.0%} to {after:.0%}.",
        heads=safe.count(len(off), "head"),
        guess=safe.word(safe.visible(guesses.tokens[0])),
        before=float(guesses.before[0]),
        after=float(guesses.after[0]),
    )


def describe_effects(weights: Scores, effects: Scores) -> str:
    contrast = find_contrast(weights, effects)
    idle, busy = contrast.idle, contrast.busy
    return (
        f"Weight is not effect: {name_of(idle)} puts {weights[idle]:.0%} on one token, and moves "
        f"{effects[idle]:.0%} of the probability when it is off. {name_of(busy).capitalize()} "
        f"puts at most {weights[busy]:.0%}, and moves {effects[busy]:.0%}."
    )


def effect_formula(guesses: GuessChange) -> Latex:
    return Latex(
        r"\text{effect} = \tfrac12 \sum_w \left| P(w) - P_\text{off}(w) \right| = "
        f"{guesses.moved:.3f}"
    )
