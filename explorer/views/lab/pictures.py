"""The panels and formulas that the puzzles' views share."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from explorer.figures.figure import Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.panels import Panel, Text
from explorer.training.puzzle_solver import PuzzleSettings
from explorer.training.puzzles import Example
from explorer.views.lab.analysis.puzzle_run import PuzzleSnapshot, shown_example
from explorer.views.lab.findings import main_habit
from explorer.views.lab.panels.head_grid import HeadGrid
from explorer.views.lab.runs import PuzzleRun

RIGHT, WRONG = "value", "7"  # Colours.
CURVE_COLOURS = ("accent", "1")


def plots_of(runs: Mapping[str, PuzzleRun]) -> list[NamedCurves]:
    """The loss and the accuracy of each run, by its name."""
    losses, accuracies = [], []
    for (name, run), colour in zip(runs.items(), CURVE_COLOURS, strict=False):
        losses.append(Curve.through(name, [(at.step, at.loss) for at in run.snapshots], colour))
        shares = [(at.step, at.accuracy) for at in run.snapshots]
        accuracies.append(Curve.through(name, shares, colour))
    steps = max(run.settings.steps for run in runs.values())
    return [
        NamedCurves(losses, "Training step", "Training loss", x_most=steps),
        NamedCurves(
            accuracies, "Training step", "Fresh puzzles right", percent=True, x_most=steps, y_most=1
        ),
    ]


def marked_answer(example: Example, written: str, **options: Any) -> Text:
    """The question with its blanks filled as the network filled them, and a mark under each."""
    row = Example(example.question, written).row
    colours, marks = ["muted"] * len(row), [""] * len(row)
    for blank, ours, right in zip(example.blanks, written, example.answer, strict=True):
        colours[blank], marks[blank] = (RIGHT, "✓") if ours == right else (WRONG, "✗")
    return Text(list(row), colours=colours, under=marks, quantity="mark", **options)


def heads_on(example: Example, attention: np.ndarray, **options: Any) -> HeadGrid:
    """In the last layer, a row that guesses no blank has no effect on the loss."""
    unscored = [query for query in range(len(example.row)) if query + 1 not in example.blanks]
    return HeadGrid(attention, list(example.row), layers=len(attention), faded=unscored, **options)


def answer_and_heads(
    settings: PuzzleSettings, snapshot: PuzzleSnapshot, *, title: str, width: float
) -> list[Panel]:
    example = shown_example(settings)
    habit = main_habit(settings, snapshot)
    lit = (habit.layer, habit.head) if snapshot.step else None
    return [
        marked_answer(example, snapshot.written, title=title, width=width, height=1, largest=1.6),
        heads_on(example, snapshot.attention, lit=lit, cells=habit.cells, height=4.2),
    ]


def loss_formula(snapshot: PuzzleSnapshot) -> Latex:
    losses = snapshot.next_step.losses
    count = np.isfinite(losses).sum()
    return Latex(
        r"\text{loss} = \frac{1}{N} \sum_{\text{blanks}} -\ln p(\text{the right symbol}) = "
        rf"\frac{{{np.nansum(losses):.3f}}}{{{count}}} = {snapshot.loss:.3f}"
    )
