"""What can be said of a snapshot. The numbers choose each sentence."""

import math

from explorer.figures import safe
from explorer.training.puzzle_solver import PuzzleSettings
from explorer.training.puzzles import PUZZLES
from explorer.views.lab.analysis.puzzle_run import (
    FRESH,
    Habit,
    PuzzleSnapshot,
    copying_cells,
    peeking_cells,
    shown_example,
    strongest_head,
)

LEARNED = 0.95  # Of the fresh puzzles.
FAILED = 0.6
LOW_LOSS = 0.2
CLEAR = 0.4  # A head's mean weight on some cells, from which on they stand out.
SHAPES = {"reverse": "an anti-diagonal", "repeat": "the induction stripe"}
HOW_TO_READ = (
    "The loss says how surprised the network is by the right answer, so lower is better. A fresh "
    f"puzzle is one of {FRESH} that are made only for testing, and it counts if the whole answer "
    "is right. The heads are drawn on one example with its right answer filled in. Each row "
    "guesses the symbol after its own. Hatched cells are masked, and the guesses of pale rows are "
    "not scored."
)


def is_cheating(settings: PuzzleSettings, snapshot: PuzzleSnapshot) -> bool:
    return not settings.causal and snapshot.loss < LOW_LOSS and snapshot.accuracy < FAILED


def main_habit(settings: PuzzleSettings, snapshot: PuzzleSnapshot) -> Habit:
    """The head that looks most at the answer: in the question, or in the blank itself."""
    example = shown_example(settings)
    choices = [copying_cells(example), peeking_cells(example)]
    habits = [strongest_head(snapshot.attention, cells) for cells in choices]
    return max(habits, key=lambda habit: habit.weight)


def describe_heads(settings: PuzzleSettings, snapshot: PuzzleSnapshot) -> str:
    habit = main_habit(settings, snapshot)
    weight = safe.percent(habit.weight)
    if habit.cells == peeking_cells(shown_example(settings)):
        place = "where each row can read the very symbol that it must guess"
    else:
        place = "where each row can find the symbol that it must write next"
        if settings.puzzle in SHAPES and habit.weight >= CLEAR:
            place += f": {SHAPES[settings.puzzle]}"
    if habit.weight < CLEAR:
        return f"No head gives more than {weight} of its weight to the outlined cells, {place}."
    head = f"Layer {habit.layer}, head {habit.head}"
    return f"{head} gives {weight} of its weight to the outlined cells, {place}."


def explain_failure(settings: PuzzleSettings, last: PuzzleSnapshot) -> str:
    """Why a finished run has not learned its puzzle, as far as its settings and numbers say."""
    usual = PuzzleSettings.usual(settings.puzzle)
    if is_cheating(settings, last):
        return (
            f"Its training loss is only {last.loss:.2f}: with no mask it reads the answer, which "
            "is not there when it has to write."
        )
    if last.accuracy >= FAILED:
        return "More steps may finish the job."
    losses = f"ends at {last.loss:.2f}, and guessing blindly gives {blind_loss(settings):.2f}"
    if settings.rate >= 10 * usual.rate:
        return f"At {settings.rate / usual.rate:g} times the usual rate, its loss {losses}."
    if settings.positions == "none" and settings.layers == 1 and settings.puzzle != "sort":
        return "With no positions, one layer sees which symbols came before, but not their order."
    if settings.layers < usual.layers:
        return (
            "It takes two layers: the first tells each symbol which one came before it, so that "
            "the second can find what followed the current symbol."
        )
    if settings.steps < usual.steps:
        return f"It had only {settings.steps:,} steps, and the usual run has {usual.steps:,}."
    if settings.rate < usual.rate:
        return f"Its learning rate is only {settings.rate:g}, and the usual one is {usual.rate:g}."
    if not settings.residuals:
        return "Without residuals, a symbol is replaced by what its heads read, and is easily lost."
    return f"Its loss {losses}."


def blind_loss(settings: PuzzleSettings) -> float:
    """Of giving every digit the same chance, or every letter where the answers are letters."""
    puzzle = PUZZLES[settings.puzzle]
    return math.log(10 if shown_example(settings).answer.isdigit() else len(puzzle.alphabet))
