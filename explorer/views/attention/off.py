"""Switch heads off, and measure what that does to one guess."""

from collections.abc import Sequence
from functools import partial

from explorer.attention.head_scores import Scores
from explorer.attention.trace import Trace
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Heat
from explorer.figures.safe import Html, Sentence
from explorer.models import probes
from explorer.models.interface import Model
from explorer.views.attention.analysis.head_switching import (
    CLEAR_GAP,
    GuessChange,
    compare_guesses,
    find_contrast,
    largest_weights,
    measure_effects,
    most_effective,
)
from explorer.views.attention.controls import usual_head
from explorer.views.attention.experiments import OFF_SENTENCES
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import Head, head_grid, name_of
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.common.subject import choose_second
from explorer.views.layout import Button
from explorer.views.page import Page
from explorer.views.params import NumbersParam

MOST_TOKENS = 48
MEASURED_AT_ONCE = 16  # Each head takes a pass of its own.
ABOUT_THE_GRIDS = (
    "A head's weight is the most that it gives to one token, the first token aside. Its effect is "
    "the share of the probability that moves to other guesses when it alone is off."
)


def switch_off(page: Page) -> Figure:
    picked = pick_model(page)
    model = picked.model
    text = choose_text(
        page, picked.example_or(OFF_SENTENCES[model.family]), short=True, unfinished=True
    )
    second = choose_second(page, picked)
    model.require("predictions")
    ids = read_passage(page, model, text, limit=MOST_TOKENS, second=second).ids

    trace = picked.trace(ids)
    position = probes.asking_position(model, trace, earliest=1)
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
        notes=[ABOUT_THE_GRIDS, about_the_question(model, trace)],
        maths=work_out(guesses, off),
        code=[probes.effects, probes.prediction_without],
    )


def choose_heads_off(page: Page, count: int) -> list[int]:
    given = page.read(NumbersParam("off", "Heads that are off, counted layer by layer", ()))
    off = sorted({int(index) for index in given if index in range(count)})
    if any(index not in range(count) for index in given):
        page.warn(f"This model's heads are numbered 0 to {count - 1}, so any other is ignored.")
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
    return [page.number("layer", "Layer", usual, least=0, most=count - 1)]


def switch_grids(weights: Scores, effects: Scores, off: Sequence[int]) -> list[Heat]:
    clicks = [Click("off", by="cell", toggles=True)]
    grid = partial(head_grid, clicks=clicks, crossed=off, width=24)
    return [
        grid(weights, "weight", title="Weight: how hard each head looks"),
        grid(
            effects,
            "effect",
            title="Effect: how far the guess moves without it",
            blank="not measured",
        ),
    ]


def guess_bars(guesses: GuessChange, title: str) -> Bars:
    return Bars(
        safe.visible_all(guesses.tokens),
        guesses.after,
        outlines=guesses.before,
        title=title,
        caption="Outlines: with every head on",
        width=20,
    )


def describe_guesses(guesses: GuessChange, off: Sequence[int]) -> Html:
    if not off:
        return safe.in_app(Html("<b>Click heads to switch them off.</b>"))
    return safe.fill(
        "With {heads} off, {guess} {change}.",
        heads=safe.count(len(off), "head"),
        guess=safe.word(safe.visible(guesses.tokens[0])),
        change=safe.change(safe.percent, float(guesses.before[0]), float(guesses.after[0])),
    )


def describe_effects(weights: Scores, effects: Scores) -> str:
    def weight_of(head: Head) -> str:
        return safe.percent(float(weights[head]))

    def effect_of(head: Head) -> str:
        return safe.percent(float(effects[head]))

    if contrast := find_contrast(weights, effects):
        idle, busy = contrast.idle, contrast.busy
        return (
            f"Weight is not effect: {name_of(idle)} has a weight of {weight_of(idle)} and an "
            f"effect of {effect_of(idle)}; {name_of(busy)} has {weight_of(busy)} and "
            f"{effect_of(busy)}."
        )
    most = most_effective(effects)
    if effects[most] < CLEAR_GAP:
        return (
            "None of the measured heads matters much to this guess on its own: the largest effect "
            f"is {effect_of(most)}."
        )
    return (
        f"Of the measured heads, {name_of(most)} matters most, with an effect of {effect_of(most)}."
    )


def about_the_question(model: Model, trace: Trace) -> Sentence:
    """Which guess is measured, where that is not simply the next token."""
    if model.family == "translator":
        return (
            "These are the heads with which the decoder looks back at its own output; those that "
            "read the input stay on. The guess is its least certain one, leaving out the "
            "first, which has no output before it."
        )
    blanks = len(probes.blanks_in(trace))
    if model.family != "encoder" or blanks == 1:
        return ""
    if blanks:
        return f"This text has {blanks} blanks, and the guess is at the first."
    return safe.sentences(
        "This text has no blank, so the guess is at the last token, which the model can see.",
        safe.in_app("Type ___ for a word to be filled in."),
    )


def work_out(guesses: GuessChange, off: Sequence[int]) -> Maths:
    formula = r"\text{effect} = \tfrac12 \sum_w \left| P(w) - P_\text{off}(w) \right|"
    meaning = "Each cell of the second grid is the effect of that head alone, with the others on."
    if not off:
        return [Latex(formula), meaning]
    return [
        f"{meaning} For the {safe.count(len(off), 'head')} that you have switched off:",
        Latex(f"{formula} = {guesses.moved:.3f}"),
    ]
