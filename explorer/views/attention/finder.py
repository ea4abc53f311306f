"""Every head scored for five habits, and the best for one of them."""

from functools import partial

import numpy as np

from explorer.analysis.head_finder import HeadRanking, rank_heads
from explorer.attention import head_scores
from explorer.attention.head_scores import KINDS, THRESHOLDS
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click
from explorer.models import probes
from explorer.views.attention.controls import CHOOSING_A_HEAD
from explorer.views.attention.score_formulas import ABOUT_WEIGHTS, SCORE_FORMULAS
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import head_grid
from explorer.views.common.model_picker import pick_model
from explorer.views.page import Page

LISTED = 8
HABITS = {
    "previous": "looks at the token just before",
    "first": "rests on the first token, a “sink” for weight that it has no use for",
    "duplicate": "looks at an earlier copy of the same token",
    "induction": "looks at what followed the same token last time",
    "diffuse": "spreads its attention over many tokens",
}


def finder(page: Page) -> Figure:
    kind = page.buttons("sort", "Habit", {id: name.capitalize() for id, name in KINDS.items()})
    picked = pick_model(page)
    page.credit_text("a fixed paragraph, and shuffled words said twice")
    is_translator = picked.model.family == "translator"

    measure = partial(probes.profile, picked.model)
    profile = page.compute(("profile", picked.name), measure, doing="Scoring every head")
    ranking = rank_heads(profile, kind)

    opening = [Click("tab", ["heads"])]
    if is_translator:
        opening.append(Click("map", ["encoder"]))
    title = f"Score for “{KINDS[kind]}”"
    grid = head_grid(
        profile[kind], "score", title=title, clicks=CHOOSING_A_HEAD + opening, width=32
    )
    return Figure(
        [Frame([grid, ranking_bars(ranking, opening)], describe(ranking))],
        notes=[about_the_scores(is_translator)],
        maths=work_out(ranking),
        code=[probes.profile, head_scores.induction, head_scores.diffuseness, head_scores.label],
    )


def ranking_bars(ranking: HeadRanking, opening: list[Click]) -> Bars:
    best = ranking.heads[:LISTED]
    choosing = [
        Click("layer", [each.layer for each in best]),
        Click("head", [each.head for each in best]),
    ]
    return Bars(
        [f"Layer {each.layer}, head {each.head}" for each in best],
        np.array([each.scores[ranking.kind] for each in best]),
        notes=[each.label for each in best],
        lit=[0],
        digits=2,
        most=1,
        title="The highest, with each one's main habit",
        hint="Click to open it",
        width=36,
        clicks=choosing + opening,
    )


def describe(ranking: HeadRanking) -> str:
    best = ranking.heads[0]
    return (
        f"A head with this habit {HABITS[ranking.kind]}. Layer {best.layer}, head {best.head} "
        f"scores highest, at {best.scores[ranking.kind]:.2f}; the threshold of "
        f"{THRESHOLDS[ranking.kind]} is reached by {ranking.passing or 'none'} of the "
        f"{len(ranking.heads)} heads."
    )


def work_out(ranking: HeadRanking) -> Maths:
    best = ranking.heads[0]
    return [
        f"{ABOUT_WEIGHTS} For layer {best.layer}, head {best.head}:",
        Latex(f"{SCORE_FORMULAS[ranking.kind]} = {best.scores[ranking.kind]:.2f}"),
    ]


def about_the_scores(is_translator: bool) -> str:
    note = (
        "Scores are mean weights on a fixed paragraph, and for duplicate and induction on "
        "shuffled words said twice. Diffuse is the share of the visible tokens that the weight is "
        "spread over. A head that passes on the repeated words is labelled by that, whatever it "
        "does on the paragraph. A label says where a head looks, not what it is for."
    )
    return f"{note} These are the encoder's heads." if is_translator else note
