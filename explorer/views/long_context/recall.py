"""One story with a fact in it, and which of four models can answer a question about it later."""

import numpy as np

from explorer.analysis import recall_trials
from explorer.analysis.recall_trials import Trial, ask, run_trial
from explorer.attention.reach import KINDS
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Bars, Heat, Text
from explorer.figures.safe import Html
from explorer.text.recall import FACT, PLACES, QUESTION, SHORTEST, Example, example
from explorer.views.long_context.recall_models import about_the_models, reach_formula
from explorer.views.page import Page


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
    copied = "The top layer may look just after the fact: the layer below has copied it there."
    return Figure(
        [frame],
        notes=[copied, about_the_models()],
        maths=[reach_formula()],
        code=[example, run_trial, ask],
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
            "tokens before the question; the answer is in green",
            colour="value",
            chosen=trial.example.fact,
        ),
        digits=9,  # So many never fit, which keeps numbers out of the cells.
        blank="not attended to",
        title="Where the top layer looks from the question mark (the strongest head)",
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
    return safe.fill(
        "From {distance} tokens away, {models} {are} sure of {place}. A model that cannot reach "
        "the fact can only guess among {places} places. The block-recurrent model never looks "
        "back: its state took the fact in as it passed.",
        distance=distance,
        models=listed(sure) or "no model",
        are="are" if len(sure) > 1 else "is",
        place=safe.word(trial.example.answer),
        places=len(PLACES),
    )


def listed(names: list[str]) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a"])
    ('a, b and c', 'a')
    """
    return ", ".join([*names[:-2], " and ".join(names[-2:])])
