"""One training step, slowly: the batch, the guesses, the loss at each blank, the gradients."""

from typing import Any

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Bars, Heat
from explorer.training import loop
from explorer.training.mixture import IGNORED
from explorer.training.puzzle_solver import BATCH
from explorer.training.puzzles import FILLER, SYMBOLS
from explorer.views.lab import pictures, runs
from explorer.views.lab.analysis.puzzle_run import snapshot_steps
from explorer.views.lab.analysis.puzzle_step import TrainingStep, study_step
from explorer.views.lab.settings import choose_puzzle, choose_settings
from explorer.views.page import Page

ROWS = 8  # Of the batch, that are drawn.
MOST_BARS = 10
USUAL_MOMENT = "8"  # Part of the way, when some guesses are right and some wrong.


def one_step(page: Page) -> Figure:
    puzzle = choose_puzzle(page)
    with page.popover():
        settings = choose_settings(page, puzzle)
    run = runs.find_run(page, settings, train=runs.is_asked_for(page, settings))
    moment = 0
    if run.request:
        taken = snapshot_steps(settings.steps)[:-1]
        steps = {str(place): f"Step {count + 1:,}" for place, count in enumerate(taken)}
        moment = int(page.menu("moment", "Which step", steps, USUAL_MOMENT, width=9))
    else:
        runs.offer_train(page, [run])
        page.remark(safe.in_app("This is the first step. Press Train to choose a later one."))
    page.step(4)
    runs.wait_for(page, run)

    snapshot = run.snapshots[moment]
    step = snapshot.next_step
    return Figure(
        [the_batch(step), the_guesses(step), the_losses(step), the_gradients(step)],
        pace=3000,
        notes=[
            "The optimiser evens out the sizes of its updates, so a larger gradient does not mean "
            "a larger move."
        ],
        maths=[pictures.loss_formula(snapshot)],
        code=[study_step, loop.train] if run.request else [study_step],
    )


def the_batch(step: TrainingStep) -> Frame:
    ids = step.batch.ids[:ROWS]
    is_blank = np.roll(step.batch.targets[:ROWS] != IGNORED, 1, axis=1)
    heat = Heat(
        is_blank.astype(float),
        rows=Axis.numbered(ROWS, "Example"),
        columns=Axis.numbered(ids.shape[1], "Position"),
        quantity="scored",
        limit=4,
        texts=[SYMBOLS[each] for each in ids.ravel()],
    )
    notice = (
        f"A step begins with a batch of {BATCH} random puzzles and their answers; here are {ROWS}. "
        "The network must guess each shaded symbol, a “blank”, at the position before it."
    )
    return Frame([heat], notice=notice, label="1. The batch")


def the_guesses(step: TrainingStep) -> Frame:
    guesses, answers = by_blank(step, step.guesses), by_blank(step, step.batch.targets)
    is_wrong = np.isfinite(answers) & (guesses != answers)
    pairs = zip(guesses[:ROWS].ravel(), is_wrong[:ROWS].ravel(), strict=True)
    heat = blanks_heat(
        step,
        np.exp(-by_blank(step, step.losses)),
        quantity="chance of the right symbol",
        texts=[marked(guess, wrong) for guess, wrong in pairs],
        title="Its likeliest symbol, shaded by the chance that it gave the right one",
    )
    notice = (
        "One pass guesses every blank at once, with the right symbols in the row. Of the batch's "
        f"{np.isfinite(answers).sum()} guesses it gets {is_wrong.sum()} wrong."
    )
    return Frame([heat], notice=notice, label="2. The guesses")


def marked(guess: float, is_wrong: bool) -> str:
    if np.isnan(guess):
        return ""
    return f"{SYMBOLS[int(guess)]} {'✗' if is_wrong else '✓'}"


def the_losses(step: TrainingStep) -> Frame:
    losses = by_blank(step, step.losses)
    means = np.nanmean(losses, axis=0)
    heat = blanks_heat(
        step, losses, quantity="loss", limit=max(float(np.nanmax(losses[:ROWS])), 1), width=28
    )
    worst = int(means.argmax())
    labels = [f"Blank {place + 1}" for place in range(len(means))]
    bars = Bars(labels, means, lit=[worst], digits=2, most=1, title="Mean loss in the whole batch")
    notice = (
        "A blank's loss is −ln of the chance given to its right symbol: 0 if sure and right. The "
        f"mean of them all is {step.loss:.2f}, and blank {worst + 1} costs most."
    )
    return Frame([heat, bars], notice=notice, label="3. The loss")


def the_gradients(step: TrainingStep) -> Frame:
    parts = list(step.gradients)[:MOST_BARS]
    lengths = np.array([step.gradients[part] for part in parts])
    title = f"The length of each part's gradient: the {len(parts)} longest of {len(step.gradients)}"
    if len(parts) == len(step.gradients):
        title = "The length of each part's gradient"
    notice = (
        "A weight's gradient says how the loss would change if that weight grew. They are largest "
        f"in “{parts[0]}”. The weights now move against them, and the next step begins."
    )
    bars = Bars(parts, lengths, lit=[0], digits=3, title=title)
    return Frame([bars], notice=notice, label="4. The gradients")


def by_blank(step: TrainingStep, values: np.ndarray) -> np.ndarray:
    """Each example's values at its scored positions, from the left. NaN fills shorter answers."""
    scored = step.batch.targets != IGNORED
    counts = scored.sum(axis=1)
    packed = np.full((len(values), counts.max()), np.nan)
    packed[np.arange(counts.max()) < counts[:, None]] = values[scored]
    return packed


def blanks_heat(step: TrainingStep, values: np.ndarray, **options: Any) -> Heat:
    rows = ["".join(SYMBOLS[each] for each in ids) for ids in step.batch.ids[:ROWS]]
    return Heat(
        values[:ROWS],
        rows=Axis([row.rstrip(FILLER) for row in rows]),
        columns=Axis([str(place + 1) for place in range(values.shape[1])], "Blank"),
        blank="this answer is shorter",
        key=True,
        **options,
    )
