"""A puzzle's examples."""

import numpy as np

from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Table
from explorer.training.puzzles import PUZZLES
from explorer.views.page import Page


def train(page: Page) -> Figure:
    puzzle = PUZZLES[page.menu("puzzle", "Puzzle", {id: each.name for id, each in PUZZLES.items()})]
    examples = puzzle.examples(np.random.default_rng(0), 8)
    table = Table(["Question", "Answer"], [[each.question, each.answer] for each in examples])
    return Figure([Frame([table], notice=f"The puzzle is to {puzzle.task}.")], code=[puzzle.solve])
