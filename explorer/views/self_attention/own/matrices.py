"""Every matrix of a worked exercise as a panel, in the order of the steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.figures.matrix import Matrix, counted
from explorer.views.self_attention.analysis.own_numbers import (
    SYMBOLS,
    Exercise,
    Solution,
    split_heads,
)

JOINED = "Heads joined"
OUTPUT = "Output"


@dataclass(frozen=True)
class Sheet:
    """A worked exercise, as it would stand on paper."""

    exercise: Exercise
    solution: Solution
    matrices: dict[str, Matrix]  # By title.
    digits: int

    @property
    def d_head(self) -> int:
        return self.solution.queries.shape[1] // self.exercise.heads

    def of_head(self, name: str, head: int) -> Matrix | None:
        return self.matrices.get(title_in_head(name, head, self.exercise.heads))

    def in_head(self, head: int, *names: str) -> list[Matrix]:
        """Those of these that the exercise has."""
        return [matrix for name in names if (matrix := self.of_head(name, head))]


def title_in_head(name: str, head: int, heads: int) -> str:
    return name if heads == 1 else f"{name}, head {head + 1}"


def write_out(
    exercise: Exercise, solution: Solution, queries: Sequence[str], keys: Sequence[str], digits: int
) -> Sheet:
    def plain(title: str, values: np.ndarray, rows: Sequence[str] = (), colour: str = "") -> Matrix:
        columns = counted(values.shape[1])
        rows = rows or counted(len(values))
        return Matrix.of(title, values, rows, columns, digits, colour=colour or "text")

    given = exercise.given
    found = [plain("X", given["x"], keys)] if "x" in given else []
    found += [plain(SYMBOLS[name], given[name]) for name in ("wq", "wk", "wv") if name in given]
    vectors = [
        plain("Q", solution.queries, queries, "query"),
        plain("K", solution.keys, keys, "key"),
        plain("V", solution.values, keys, "value"),
    ]
    found += vectors
    for head in range(exercise.heads):
        found += _of_one_head(exercise, solution, vectors, head, digits)
    if "wo" in given:
        name = JOINED if exercise.heads > 1 else None
        found += [plain(name, solution.joined, queries, "query")] if name else []
        found.append(plain(SYMBOLS["wo"], given["wo"]))
    if "wo" in given or exercise.heads > 1:
        found.append(plain(OUTPUT, solution.output, queries, "query"))
    return Sheet(exercise, solution, {each.title: each for each in found}, digits)


def mix_name(exercise: Exercise) -> str:
    """What the weights times V are called. Only the last matrix of all is the output."""
    return "Mixed values" if "wo" in exercise.given or exercise.heads > 1 else OUTPUT


def _of_one_head(
    exercise: Exercise, solution: Solution, vectors: list[Matrix], head: int, digits: int
) -> list[Matrix]:
    heads, steps = exercise.heads, solution.steps
    titled = partial(title_in_head, head=head, heads=heads)
    queries, keys = vectors[0].rows, vectors[1].rows

    def share_of(whole: Matrix) -> Matrix:
        part = split_heads(whole.values, heads)[head]
        columns = counted(part.shape[1], first=1 + head * part.shape[1])
        return Matrix.of(
            titled(whole.title), part, whole.rows, columns, digits, colour=whole.colour
        )

    def by_key(name: str, values: np.ndarray, **options: object) -> Matrix:
        colours = {"colour": "query", "column_colour": "key"}
        return Matrix.of(titled(name), values[head], queries, keys, digits, **colours, **options)

    shares = [share_of(whole) for whole in vectors]
    hidden = np.flatnonzero(~exercise.seen).tolist()
    mixed = titled(mix_name(exercise)), steps.output[head], queries, shares[2].headings
    return [
        *(shares if heads > 1 else []),
        by_key("Scores", steps.scores),
        *([by_key("Scaled scores", steps.scaled)] if exercise.scale else []),
        *([by_key("Masked scores", steps.masked, hidden=hidden)] if hidden else []),
        by_key("Weights", steps.weights, hidden=hidden, are_weights=True),
        Matrix.of(*mixed, digits, colour="query"),
    ]
