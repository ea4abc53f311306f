"""Training on a puzzle, live: the loss falls, and a head finds where to look."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Sentence
from explorer.training import loop
from explorer.training.puzzle_solver import Solver
from explorer.training.puzzles import PUZZLES
from explorer.views.lab import findings, pictures, runs
from explorer.views.lab.analysis.puzzle_run import PuzzleSnapshot, take_snapshot, train_puzzle
from explorer.views.lab.runs import PuzzleRun
from explorer.views.lab.settings import choose_puzzle, choose_settings
from explorer.views.lab.two_runs import keeping
from explorer.views.layout import Button
from explorer.views.page import Page


def train(page: Page) -> Figure:
    settings = choose_settings(page, choose_puzzle(page))
    run = runs.find_run(page, settings, train=runs.is_asked_for(page, settings))
    runs.offer_train(page, [run])
    if run.is_finished:
        page.add(Button("Keep and compare", {"view": "compare", **keeping(settings)}))
    runs.follow(page, [run])
    plays = runs.plays_from_start(page, [run])

    plots = pictures.plots_of({"": run})
    title = f"The puzzle: {PUZZLES[settings.puzzle].task}"
    frames = [
        Frame(
            [
                [replace(plot, until=snapshot.step) for plot in plots],
                pictures.answer_and_heads(settings, snapshot, title=title, width=30),
            ],
            notice=describe(run, snapshot),
            label=f"Step {snapshot.step:,} of {settings.steps:,}",
        )
        for snapshot in run.snapshots
    ]
    last = run.snapshots[-1]
    return Figure(
        frames,
        pace=runs.PACE,
        plays=plays,
        notes=[findings.HOW_TO_READ],
        maths=[f"On the batch that follows step {last.step:,}:", pictures.loss_formula(last)],
        code=[train_puzzle, Solver.loss, loop.train, take_snapshot]
        if run.request
        else [take_snapshot],
    )


def describe(run: PuzzleRun, snapshot: PuzzleSnapshot) -> Sentence:
    share = safe.percent(snapshot.accuracy)
    if snapshot.step == 0:
        return safe.sentences(
            f"Before training the weights are random, and it gets {share} of fresh puzzles right.",
            "Each square is a head: watch for a pattern in it.",
            "" if run.request else safe.in_app("Press Train."),
        )
    score = f"After {safe.count(snapshot.step, 'step')} it gets {share} of fresh puzzles right."
    if snapshot.done == 1 and snapshot.accuracy < findings.LEARNED:
        return f"{score} {findings.explain_failure(run.settings, snapshot)}"
    return f"{score} {findings.describe_heads(run.settings, snapshot)}"
