"""What can be said of a snapshot. The numbers choose each sentence."""

import math

from explorer.analysis.puzzle_run import (
    FRESH,
    Habit,
    Snapshot,
    copying_cells,
    peeking_cells,
    shown_example,
    strongest_head,
)
from explorer.figures import safe
from explorer.training.puzzle_solver import Settings
from explorer.training.puzzles import PUZZLES

LEARNED = 0.95  # Of the fresh puzzles.
FAILED = 0.6
LOW_LOSS = 0.2
CLEAR = 0.4  # A head's mean weight on some cells, from which on they stand out.
SHAPES = {"reverse": "an anti-diagonal", "repeat": "the induction stripe"}
HOW_TO_READ = (
    "Each row of a head guesses the symbol that comes after it. The heads are drawn on one "
    "example with its right answer filled in; hatched cells are masked, and pale rows guess "
    f"nothing that is scored. The {FRESH} fresh puzzles are drawn apart from the batches, and one "
    "counts only if the network writes its whole answer rightly."
)


def is_cheating(settings: Settings, snapshot: Snapshot) -> bool:
    return not settings.causal and snapshot.loss < LOW_LOSS and snapshot.accuracy < FAILED


def main_habit(settings: Settings, snapshot: Snapshot) -> Habit:
    """The head that looks most at the answer: in the question, or in the blank itself."""
    example = shown_example(settings)
    choices = [copying_cells(example), peeking_cells(example)]
    habits = [strongest_head(snapshot.attention, cells) for cells in choices]
    return max(habits, key=lambda habit: habit.weight)


def describe_heads(settings: Settings, snapshot: Snapshot) -> str:
    habit = main_habit(settings, snapshot)
    weight = safe.percent(habit.weight)
    if habit.cells == peeking_cells(shown_example(settings)):
        place = "the very symbol that each row must guess"
    else:
        place = "where the question holds the next symbol"
        if settings.puzzle in SHAPES and habit.weight >= CLEAR:
            place += f": {SHAPES[settings.puzzle]}"
    if habit.weight < CLEAR:
        return f"No head gives more than {weight} of its weight to the outlined cells, {place}."
    return f"Layer {habit.layer}, head {habit.head} gives {weight} to the outlined cells, {place}."


def explain_failure(settings: Settings, last: Snapshot) -> str:
    """Why a finished run has not learned its puzzle, as far as its settings and numbers say."""
    usual = Settings.usual(settings.puzzle)
    if is_cheating(settings, last):
        return (
            f"Its training loss is only {last.loss:.2f}: with no mask it reads the answer, which "
            "is not there when it has to write."
        )
    if last.accuracy >= FAILED:
        return "More steps may finish the job."
    if settings.rate >= 10 * usual.rate:
        return (
            f"At {settings.rate / usual.rate:g} times the usual rate, its loss ends at "
            f"{last.loss:.2f}; guessing blindly gives {blind_loss(settings):.2f}."
        )
    if settings.positions == "none" and settings.layers == 1 and settings.puzzle != "sort":
        return "With no positions, one layer sees which symbols came before, but not their order."
    if settings.layers < usual.layers:
        return "It takes two layers: one tells each symbol what came before it, and one seeks that."
    if not settings.residuals:
        return "Without residuals, a symbol is replaced by what its heads read, and is easily lost."
    return f"Its loss has only come to {last.loss:.2f}."


def blind_loss(settings: Settings) -> float:
    """Of giving every digit the same chance, or every letter where the answers are letters."""
    puzzle = PUZZLES[settings.puzzle]
    return math.log(10 if shown_example(settings).answer.isdigit() else len(puzzle.alphabet))
