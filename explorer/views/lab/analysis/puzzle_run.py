"""Training a transformer on a puzzle, with snapshots of what it can do and where it looks."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from explorer.attention.head_scores import best_head
from explorer.models.weights import Weights
from explorer.shapes import Float
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.training.puzzles import PUZZLES, Batch, Example, batch_of
from explorer.views.lab.analysis.puzzle_step import TrainingStep, study_step

FRESH = 100  # Examples that are scored, and drawn apart from all the batches.

Cells = list[tuple[int, int]]  # The query and key of each.


@dataclass(frozen=True)
class PuzzleSnapshot:
    step: int  # How many have been taken.
    done: float  # As a share of the run.
    accuracy: float  # The share of the fresh examples whose whole answer it gets right.
    written: str  # Its answer to the puzzle's shown example.
    attention: Float[np.ndarray, "layer head query key"]  # On that example, with the right answer.
    next_step: TrainingStep

    @property
    def loss(self) -> float:
        return self.next_step.loss


def train_puzzle(settings: PuzzleSettings) -> Generator[PuzzleSnapshot, None, Weights]:
    """Yield snapshots, from before the first step to after the last. Returns the weights."""
    solver = Solver(settings)
    fresh = fresh_examples(settings)
    due = snapshot_steps(settings.steps)
    for step in solver.train():
        if step in due:
            yield take_snapshot(solver, step, fresh)
    return solver.weights


def before_training(settings: PuzzleSettings) -> PuzzleSnapshot:
    return take_snapshot(Solver(settings), step=0, fresh=fresh_examples(settings))


def snapshot_steps(steps: int) -> list[int]:
    """Evenly spread, from the start to the end: 21 for a short run, and up to 51 for a long one.

    >>> snapshot_steps(160)[:3], len(snapshot_steps(2000))
    ([0, 8, 16], 51)
    """
    intervals = min(max(steps // 20, 20), 50)
    return [steps * count // intervals for count in range(intervals + 1)]


def fresh_examples(settings: PuzzleSettings, count: int = FRESH) -> Batch:
    rng = np.random.default_rng([settings.seed, 0, 1])  # No step's batch has this seed.
    return batch_of(PUZZLES[settings.puzzle].examples(rng, count))


def shown_example(settings: PuzzleSettings) -> Example:
    puzzle = PUZZLES[settings.puzzle]
    return puzzle.solve(puzzle.shown)


def take_snapshot(solver: Solver, step: int, fresh: Batch) -> PuzzleSnapshot:
    settings = solver.settings
    shown = shown_example(settings)
    written, _confidence = solver.write(shown.question)
    return PuzzleSnapshot(
        step,
        done=step / settings.steps,
        accuracy=float(solver.is_right(fresh).mean()),
        written=written,
        attention=solver.attention(shown.row),
        next_step=study_step(solver, settings.batch(step)),
    )


@dataclass(frozen=True)
class Habit:
    """The head that gives some cells the most weight, and its mean weight on them."""

    cells: Cells
    layer: int
    head: int
    weight: float


def strongest_head(attention: Float[np.ndarray, "layer head query key"], cells: Cells) -> Habit:
    queries, keys = zip(*cells, strict=True)
    weights = np.nan_to_num(attention[..., queries, keys]).mean(axis=-1)
    layer, head = best_head(weights)
    return Habit(cells, layer, head, float(weights[layer, head]))


def copying_cells(example: Example) -> Cells:
    """From the symbol before each blank, to where the question holds that blank's answer.

    >>> copying_cells(PUZZLES["reverse"].solve("12"))
    [(2, 1), (3, 0)]
    """
    pairs = zip(example.blanks, example.answer, strict=True)
    return [(blank - 1, example.question.index(symbol)) for blank, symbol in pairs]


def peeking_cells(example: Example) -> Cells:
    """From the symbol before each blank, to the blank itself. The causal mask hides these."""
    return [(blank - 1, blank) for blank in example.blanks]


@dataclass(frozen=True)
class Trial:
    example: Example
    written: str
    confidence: Float[np.ndarray, " blank"]
    attention: Float[np.ndarray, "layer head query key"]  # On the row as it wrote it.


def try_example(solver: Solver, example: Example) -> Trial:
    written, confidence = solver.write(example.question)
    row = Example(example.question, written).row
    return Trial(example, written, confidence, solver.attention(row))
