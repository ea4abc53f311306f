"""A puzzle's run as a page sees it: not yet asked for, under way in a worker, or finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from explorer.jobs.requests import Request
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.views.lab.analysis.puzzle_run import (
    PuzzleSnapshot,
    before_training,
    snapshot_steps,
    train_puzzle,
)
from explorer.views.lab.settings import OPENING, in_words
from explorer.views.layout import Button
from explorer.views.page import Page
from explorer.views.params import FlagParam

TRAIN = FlagParam("train", "Whether Train has been pressed", default=False)
PACE = 300  # Milliseconds for each snapshot, when a run is played.


@dataclass(frozen=True)
class PuzzleRun:
    settings: PuzzleSettings
    snapshots: Sequence[PuzzleSnapshot]  # So far. There is always the one from before training.
    request: Request | None

    @property
    def is_finished(self) -> bool:
        return bool(self.request and self.request.outcome)

    @property
    def is_stopped(self) -> bool:
        """Whether it was cancelled, or failed."""
        return bool(self.request and self.request.stopped)

    def at(self, step: int) -> PuzzleSnapshot:
        """The latest snapshot that is not after this step."""
        return next(each for each in reversed(self.snapshots) if each.step <= step)

    def solver(self) -> Solver:
        """The network at the run's end, or at its start if it has not ended."""
        outcome = self.request.outcome if self.request else None
        return Solver(self.settings, outcome.result if outcome else None)


def is_asked_for(page: Page, settings: PuzzleSettings) -> bool:
    """Everyone shares the opening run, so that one need not wait for Train."""
    return page.read(TRAIN) or settings == OPENING


def find_run(
    page: Page, settings: PuzzleSettings, *, train: bool, slot: str = "puzzle"
) -> PuzzleRun:
    request = None
    if train:
        task = partial(train_puzzle, settings)
        request = page.start(slot, "lab", ("puzzle", settings), lambda: task)
    else:
        page.give_up(slot)
    snapshots = request.progress if request else []
    if not snapshots:
        snapshots = [page.compute(("untrained", settings), lambda: before_training(settings))]

    shape = "a transformer with {layers} of {heads}, {width} and {positions}"
    page.credit_model(shape.format_map(in_words(settings)))
    page.credit_text("random puzzles")
    return PuzzleRun(settings, snapshots, request)


def offer_train(page: Page, runs: Sequence[PuzzleRun]) -> None:
    """A run that was cancelled has "Start again" instead."""
    if not any(run.is_stopped for run in runs):
        page.add(Button("Train", {"train": "1", "step": "0"}, is_main=True))


def follow(page: Page, runs: Sequence[PuzzleRun]) -> None:
    """Show the progress of these runs, and draw the figure anew as they go on."""
    requests = [run.request for run in runs if run.request]
    page.finished(requests, "Training", live=not any(run.is_stopped for run in runs))


def wait_for(page: Page, run: PuzzleRun) -> None:
    if run.request:
        page.wait_for([run.request], "Training")


def plays_from_start(page: Page, runs: Sequence[PuzzleRun]) -> bool:
    """Declare the stepper, which opens at the end. Train puts it at the start, and then it plays.

    A run may be over in a second, or have been made for someone else. Played, it can be followed.
    """
    steps = max(run.settings.steps for run in runs)
    count = len(snapshot_steps(steps)) if all(run.request for run in runs) else 1
    return page.step(count, default=count - 1) == 0
