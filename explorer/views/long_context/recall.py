"""One story with a fact in it, and which of four models can answer a question about it later."""

import numpy as np

from explorer import bundled
from explorer.analysis import recall_trials
from explorer.analysis.recall_trials import (
    SURE,
    Recalled,
    RecallTrial,
    ask,
    chance_when_wiped,
    run_trial,
)
from explorer.attention.reach import KINDS
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Text
from explorer.figures.safe import Html, Sentence
from explorer.text.recall import FACT, PLACES, QUESTION, SHORTEST, Example, example
from explorer.views.long_context.kinds import CARRIERS, in_a_few_words
from explorer.views.long_context.panels.long_context import ReachTracks, Track
from explorer.views.long_context.recall_models import about_the_models, reach_formula
from explorer.views.page import Page

MOSTLY = 0.5  # Of one head's weight.
WORDS_IN_A_LINE = 20


def recall(page: Page) -> Figure:
    distance = page.slider("distance", "Distance", 60, least=SHORTEST, most=recall_trials.LONGEST)
    places = {place: place for place in PLACES}
    place = page.menu("place", "The key is in the", places, recall_trials.USUAL_PLACE, width=9)
    with page.popover():
        before = page.slider(
            "before", "Words before the fact", recall_trials.USUAL_BEFORE, least=0, most=60
        )
        seed = page.number("seed", "Seed", recall_trials.USUAL_SEED, least=0, most=9999)
    for name in recall_trials.MODELS.values():
        page.credit_model(name)

    trial = run_trial(distance, before=before, place=place, seed=seed)

    frame = Frame(
        [reach_tracks(trial)],
        notice=describe(trial, distance),
        banner=shortened_story(trial.example),
    )
    return Figure(
        [frame],
        notes=[describe_state(trial), describe_relay(trial), about_the_models()],
        maths=[reach_formula()],
        code=[example, ask, chance_when_wiped],
    )


def shortened_story(story: Example) -> Text:
    """The fact and the question, each in its colour, with a few of the words around them."""
    length = len(story.words)
    fact = range(story.fact - FACT.split().index("{}"), story.fact + 1)
    question = range(length - len(QUESTION.split()), length)
    colours = dict.fromkeys(fact, "value") | dict.fromkeys(question, "query")
    near_fact = range(fact.start - 1, fact.stop + 6)
    shown = [at for at in range(length) if at in near_fact or at >= length - 7]
    if length <= WORDS_IN_A_LINE:
        shown = list(range(length))
    words = ["…" if at + 1 < length and at + 1 not in shown else story.words[at] for at in shown]
    if shown[0] > 0:
        words[0] = "…"
    return Text(
        [f"·{word}" for word in words], colours=[colours.get(at, "") for at in shown], height=3
    )


def reach_tracks(trial: RecallTrial) -> ReachTracks:
    story = trial.example
    return ReachTracks(
        [track(trial, kind) for kind in trial.answers],
        tokens=story.words,
        asking=len(story.words) - 1,
        asking_name="the question",
        wanted=story.fact,
        wanted_name="the fact",
    )


def track(trial: RecallTrial, kind: str) -> Track:
    config = bundled.card(recall_trials.MODELS[kind]).config
    answer = trial.answers[kind]
    return Track(
        KINDS[kind],
        about=in_a_few_words(kind, config["window"], config["memory"]),
        hops=answer.routes.hops[1:],  # Without the start token.
        carried=answer.routes.carried[1:],
        carrier=CARRIERS.get(kind, ""),
        result=verdict(answer),
        detail=f"{safe.percent(answer.chance)} for “{trial.example.answer}”",
        is_success=answer.is_sure,
        weights=answer.looks,
    )


def verdict(answer: Recalled) -> str:
    """Out of reach, the likeliest place is one of many alike, and is the right one only by luck."""
    if answer.is_sure:
        return f"✓ “{answer.word}”"
    return f"guesses “{answer.word}”" if answer.can_reach else "cannot know"


def describe(trial: RecallTrial, distance: int) -> Html:
    sure = [KINDS[kind] for kind in trial.sure]
    who_knows = safe.fill(
        "From {distance} tokens away, {models} {are} sure of {place}.",
        distance=distance,
        models=listed(sure) or "no model",
        are="are" if len(sure) > 1 else "is",
        place=safe.word(trial.example.answer),
    )
    blind = [KINDS[kind] for kind, answer in trial.answers.items() if not answer.can_reach]
    who_guesses = f"{listed(blind)} cannot reach the fact, and can only guess." if blind else ""
    return safe.sentences(who_knows, who_guesses)


def describe_state(trial: RecallTrial) -> str:
    """Whether the block-recurrent model answers from its state or from its window."""
    answer = trial.answers["recurrent"]
    name = KINDS["recurrent"]
    wiped = safe.percent(trial.chance_when_wiped)
    on_the_fact = float(answer.looks[trial.example.fact])  # NaN if it is outside the window.
    if answer.is_sure and trial.chance_when_wiped <= SURE:
        needs = f"{name} needs its state: with that wiped, its chance falls to {wiped}."
        taken_in = float(trial.taken_in[trial.example.fact])  # NaN in the question's own block.
        if taken_in > MOSTLY:
            needs += f" In passing, a state vector gave the fact {safe.percent(taken_in)}."
        return needs
    if answer.is_sure and on_the_fact > MOSTLY:
        return (
            f"{name} does not need its state here: its window puts {safe.percent(on_the_fact)} on "
            f"the answer, and with the state wiped its chance is still {wiped}."
        )
    return f"With its state wiped, {name} gives the answer a chance of {wiped}."


def describe_relay(trial: RecallTrial) -> Sentence:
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
