"""One story with a fact in it, and which of four models can answer a question about it later."""

import numpy as np

from explorer.analysis import recall_trials
from explorer.analysis.recall_trials import SURE, Trial, ask, chance_when_wiped, run_trial
from explorer.attention.reach import KINDS
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Bars, Heat, Text
from explorer.figures.safe import Html, Sentence
from explorer.text.recall import FACT, PLACES, QUESTION, SHORTEST, Example, example
from explorer.views.long_context.recall_models import about_the_models, reach_formula
from explorer.views.page import Page

MOSTLY = 0.5  # Of one head's weight.


def recall(page: Page) -> Figure:
    before = page.slider(
        "before", "Words before the fact", recall_trials.USUAL_BEFORE, least=0, most=60
    )
    distance = page.slider(
        "distance", "Distance to the question", 60, least=SHORTEST, most=recall_trials.LONGEST
    )
    places = {place: place for place in PLACES}
    place = page.menu("place", "The key is in the", places, recall_trials.USUAL_PLACE, width=9)
    seed = page.number("seed", "Seed", recall_trials.USUAL_SEED, least=0, most=9999)
    for name in recall_trials.MODELS.values():
        page.credit_model(name)

    trial = run_trial(distance, before=before, place=place, seed=seed)

    frame = Frame(
        [looks_map(trial), chance_bars(trial)],
        notice=describe(trial, distance),
        banner=shortened_story(trial.example),
    )
    return Figure(
        [frame],
        notes=[describe_relay(trial), about_the_models()],
        maths=[reach_formula()],
        code=[example, ask, chance_when_wiped],
    )


def shortened_story(story: Example) -> Text:
    """The fact and the question, each in its colour, with a few of the words around them."""
    length = len(story.words)
    fact = range(story.fact - FACT.split().index("{}"), story.fact + 1)
    question = range(length - len(QUESTION.split()), length)
    colours = dict.fromkeys(fact, "value") | dict.fromkeys(question, "query")
    near_fact = range(fact.start - 3, fact.stop + 8)
    shown = [at for at in range(length) if at in near_fact or at >= length - 12]
    words = ["…" if at + 1 < length and at + 1 not in shown else story.words[at] for at in shown]
    if shown[0] > 0:
        words[0] = "…"
    return Text(
        [f"·{word}" for word in words], colours=[colours.get(at, "") for at in shown], height=3
    )


def looks_map(trial: Trial) -> Heat:
    distances = [str(back) for back in reversed(range(len(trial.example.words)))]
    return Heat(
        np.array([*(answer.looks for answer in trial.answers.values()), trial.taken_in]),
        rows=Axis([*(KINDS[kind] for kind in trial.answers), "its state took in"]),
        columns=Axis(
            distances,
            "tokens before the question mark; the answer is in green",
            colour="value",
            chosen=trial.example.fact,
        ),
        digits=9,  # So many never fit, which keeps numbers out of the cells.
        blank="not attended to",
        title="Where the top layer looks from the question mark (the largest weight in any head)",
        width=42,
    )


def chance_bars(trial: Trial) -> Bars:
    answers = trial.answers.values()
    return Bars(
        [KINDS[kind] for kind in trial.answers],
        np.array([answer.chance for answer in answers]),
        notes=[f"“{each.word}”" if each.is_sure else f"guesses “{each.word}”" for each in answers],
        most=1,
        title=f"The chance given to “{trial.example.answer}”, and the answer",
        width=21,
    )


def describe(trial: Trial, distance: int) -> Html:
    sure = [KINDS[kind] for kind in trial.sure]
    who_knows = safe.fill(
        "From {distance} tokens away, {models} {are} sure of {place}.",
        distance=distance,
        models=listed(sure) or "no model",
        are="are" if len(sure) > 1 else "is",
        place=safe.word(trial.example.answer),
    )
    blind = [KINDS[kind] for kind, answer in trial.answers.items() if not answer.can_reach]
    who_guesses = ""
    if blind:
        who_guesses = (
            f"{listed(blind)} cannot reach it, and can only guess among {len(PLACES)} places."
        )
    return safe.sentences(who_knows, who_guesses, describe_state(trial))


def describe_state(trial: Trial) -> str:
    """Whether the block-recurrent model answers from its state or from its window."""
    answer = trial.answers["recurrent"]
    name = KINDS["recurrent"]
    wiped = safe.percent(trial.chance_when_wiped)
    on_the_fact = float(answer.looks[trial.example.fact])  # NaN if it is outside the window.
    if answer.is_sure and trial.chance_when_wiped <= SURE:
        return f"{name} needs its state: with that wiped, its chance falls to {wiped}."
    if answer.is_sure and on_the_fact > MOSTLY:
        return (
            f"{name} does not need its state here: its window puts {safe.percent(on_the_fact)} on "
            f"the answer, and with the state wiped its chance is still {wiped}."
        )
    return f"With its state wiped, {name} gives the answer a chance of {wiped}."


def describe_relay(trial: Trial) -> Sentence:
    """Why a model that is right may look past the answer. It names the clearest case, if any."""
    fact = trial.example.fact
    relays = {
        kind: answer
        for kind, answer in trial.answers.items()
        if answer.is_sure
        and answer.most_looked_at > fact
        and answer.looks_below[answer.most_looked_at] > MOSTLY
    }
    if not relays:
        return ""
    kind = max(relays, key=lambda each: np.nanmax(relays[each].looks))
    at = relays[kind].most_looked_at
    return safe.fill(
        "The top layer of {model} looks most at {word}, {gap} after the answer. From there, a head "
        "of the layer below gives {share} to the answer.",
        model=KINDS[kind],
        word=safe.word(trial.example.words[at]),
        gap=safe.count(at - fact, "token"),
        share=safe.percent(float(relays[kind].looks_below[at])),
    )


def listed(names: list[str]) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a"])
    ('a, b and c', 'a')
    """
    return ", ".join([*names[:-2], " and ".join(names[-2:])])
