"""The heads of a decoder that is learning a text, as they form."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.attention import head_scores, masks
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.safe import Sentence
from explorer.training import own_run
from explorer.training.own_run import TextSnapshot
from explorer.views.common.formulas import Maths
from explorer.views.lab.own_text import PACE
from explorer.views.lab.own_text_runs import watch_run
from explorer.views.lab.panels.head_grid import HeadGrid
from explorer.views.page import Page

PREVIOUS = "the previous token"
CURVES = {PREVIOUS: ("previous", "accent"), "the token itself": ("itself", "1")}
FORMED = head_scores.THRESHOLDS["previous"]
HOW_TO_READ = (
    "The squares show every head on the opening of one sentence. The curves follow whichever head "
    "gives most weight to the previous token, and to the token itself, on held-out text."
)


def own_text_heads(page: Page) -> Figure:
    run = watch_run(page)
    tokens = safe.visible_all(run.ended.model.labels(run.ended.probe))
    plot = habits_plot(run.snapshots, run.steps)
    frames = [
        Frame(
            [
                replace(plot, until=snapshot.step),
                every_head(snapshot, tokens),
            ],
            notice=describe(snapshot, run.snapshots[0], run.rounds > 0),
            label=f"Step {snapshot.step:,} of {run.steps:,}",
        )
        for snapshot in run.snapshots
    ]
    return Figure(
        frames,
        pace=PACE,
        notes=[HOW_TO_READ, which_are_kept(run.snapshots)],
        maths=work_out(run.snapshots[run.shown]),
        code=[own_run.take_snapshot, head_scores.habits, head_scores.previous_token],
    )


def which_are_kept(snapshots: Sequence[TextSnapshot]) -> str:
    best = own_run.best_of(snapshots)
    if best is snapshots[-1]:
        return ""
    return f"The model that is kept has the heads of step {best.step:,}, its best on held-out text."


def habits_plot(snapshots: Sequence[TextSnapshot], steps: int) -> NamedCurves:
    curves = [
        Curve.through(name, [(each.step, each.habits[habit].max()) for each in snapshots], colour)
        for habit, (name, colour) in CURVES.items()
    ]
    return NamedCurves(
        curves, "Training step", "Attention to", percent=True, x_most=steps, y_most=1, width=14
    )


def every_head(snapshot: TextSnapshot, tokens: list[str]) -> HeadGrid:
    is_masked = np.isinf(masks.causal(len(tokens)))
    lit = head_scores.best_head(snapshot.habits[PREVIOUS]) if snapshot.step else None
    weights = np.where(is_masked, np.nan, snapshot.weights)
    return HeadGrid(weights, tokens, layers=len(weights), lit=lit, width=38)


def describe(snapshot: TextSnapshot, first: TextSnapshot, is_asked_for: bool) -> Sentence:
    scores = snapshot.habits[PREVIOUS]
    share = safe.percent(scores.max())
    if snapshot.step == 0:
        return safe.sentences(
            f"With random weights, no head gives more than {share} of its attention to the "
            "previous token. Watch for a stripe just below the diagonal.",
            "" if is_asked_for else safe.in_app("Press Train."),
        )
    layer, head = head_scores.best_head(scores)
    finding = (
        f"After {safe.count(snapshot.step, 'step')}, layer {layer}, head {head} gives {share} of "
        f"its attention to the previous token. Before training the most was "
        f"{safe.percent(first.habits[PREVIOUS].max())}."
    )
    if round(float(scores.max()), 2) >= FORMED:
        return f"{finding} A previous-token head has formed: the stripe just below the diagonal."
    return f"{finding} A head that reaches {FORMED:.0%} is called a previous-token head."


def work_out(snapshot: TextSnapshot) -> Maths:
    scores = snapshot.habits[PREVIOUS]
    layer, head = head_scores.best_head(scores)
    return [
        f"Here w is the weight of query i on a key, in layer {layer}, head {head}, at step "
        f"{snapshot.step:,}:",
        Latex(rf"\operatorname{{mean}}_{{i \ge 2}}\; w_{{i,\,i-1}} = {scores.max():.2f}"),
    ]
