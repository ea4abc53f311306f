"""Two runs side by side, so that one change is an experiment."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Sentence
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.views.lab import findings, pictures, runs
from explorer.views.lab.analysis.puzzle_run import PuzzleSnapshot, snapshot_steps, train_puzzle
from explorer.views.lab.runs import PuzzleRun
from explorer.views.lab.settings import (
    OPENING,
    SettingsParam,
    choose_puzzle,
    choose_settings,
    differences,
)
from explorer.views.layout import Button, Changes
from explorer.views.page import Page

KEPT = SettingsParam("kept", "Run A's settings, such as `puzzle:sort,layers:2`", OPENING)
CLOSE = 0.15  # Two seeds can leave the accuracy of one run this far apart.


def two_runs(page: Page) -> Figure:
    settings = choose_settings(page, choose_puzzle(page))
    kept = page.read(replace(KEPT, default=usual_rival(settings)))
    is_asked_for = runs.is_asked_for(page, settings)
    was_kept = page.is_given(KEPT.name) and KEPT.name not in page.rejected
    a = runs.find_run(page, kept, train=is_asked_for or was_kept or kept == OPENING, slot="kept")
    b = runs.find_run(page, settings, train=is_asked_for)
    runs.offer_train(page, [a, b])
    if b.is_finished and kept != settings:
        page.add(Button("Keep B as A", keeping(settings)))
    runs.follow(page, [a, b])
    plays = runs.plays_from_start(page, [a, b])

    plots = pictures.plots_of({"A": a, "B": b})
    steps = max(kept.steps, settings.steps)
    frames = [
        Frame(
            [
                [replace(plot, until=step) for plot in plots],
                pictures.answer_and_heads(kept, a.at(step), title=title("A", a, b), width=20),
                pictures.answer_and_heads(settings, b.at(step), title=title("B", b, a), width=20),
            ],
            notice=describe(a, b, step),
            label=f"Step {step:,} of {steps:,}",
        )
        for step in steps_to_show(a, b)
    ]
    return Figure(
        frames,
        pace=runs.PACE,
        plays=plays,
        notes=[safe.in_app("The controls set up run B."), findings.HOW_TO_READ],
        maths=[
            "The latest loss of run A, and that of run B:",
            *(pictures.loss_formula(run.snapshots[-1]) for run in (a, b)),
        ],
        code=[train_puzzle, Solver.is_right] if a.request else [Solver.is_right],
    )


def keeping(settings: PuzzleSettings) -> Changes:
    return {KEPT.name: KEPT.format(settings), "step": None}


def usual_rival(settings: PuzzleSettings) -> PuzzleSettings:
    """Run A, until the visitor keeps one."""
    usual = PuzzleSettings.usual(settings.puzzle)
    return replace(usual, positions="none") if settings == usual else usual


def steps_to_show(a: PuzzleRun, b: PuzzleRun) -> list[int]:
    """The longer run's snapshots, as far as both have come. Until B is trained, only A's latest."""
    if not b.request:
        return [a.snapshots[-1].step]
    steps = snapshot_steps(max(a.settings.steps, b.settings.steps))
    reached = [run.snapshots[-1].step for run in (a, b) if not run.is_finished]
    return [step for step in steps if step <= min(reached, default=step)]


def title(name: str, run: PuzzleRun, other: PuzzleRun) -> str:
    own = differences(run.settings, other.settings)
    return f"{name}: {', '.join(own) or 'the same settings'}"


def describe(a: PuzzleRun, b: PuzzleRun, step: int) -> Sentence:
    first, second = a.at(step), b.at(step)
    if a.settings == b.settings:
        return safe.sentences(
            "The same settings and seed give exactly the same run.",
            safe.in_app("A is kept: change one setting of B, and press Train."),
        )
    if not b.request:
        state = "A and B both have their random starting weights."
        if first.step:
            share = safe.percent(first.accuracy)
            state = f"A gets {share} of fresh puzzles right, and B is not trained yet."
        return safe.sentences(state, safe.in_app("Press Train."))
    scores = (
        f"A gets {safe.percent(first.accuracy)} of fresh puzzles right, and B "
        f"{safe.percent(second.accuracy)}."
    )
    if first.done < 1 or second.done < 1:
        return f"After {safe.count(step, 'step')}, {scores}"
    return f"{scores} {conclude(a, b, first, second)}"


def conclude(a: PuzzleRun, b: PuzzleRun, first: PuzzleSnapshot, second: PuzzleSnapshot) -> str:
    if abs(first.accuracy - second.accuracy) >= CLOSE:
        name, run, last = ("A", a, first) if first.accuracy < second.accuracy else ("B", b, second)
        return f"{name} falls short. {findings.explain_failure(run.settings, last)}"
    if min(first.accuracy, second.accuracy) >= findings.LEARNED:
        return (
            f"Both learn it: A first reaches {findings.LEARNED:.0%} by step {learned_by(a):,}, "
            f"and B by step {learned_by(b):,}."
        )
    return "That is too close to call. Try another seed before you believe a difference."


def learned_by(run: PuzzleRun) -> int:
    return next(each.step for each in run.snapshots if each.accuracy >= findings.LEARNED)
