"""Whether the matrices of an exercise fit together, and which transposes would make them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from explorer.views.self_attention.analysis.own_numbers import SYMBOLS

Shapes = Mapping[str, tuple[int, ...]]

MOST_TOKENS = 12
MOST_NUMBERS = 16
ROWS, COLUMNS = 0, 1
WEIGHTS = ("wq", "wk", "wv", "wo")


@dataclass(frozen=True)
class Misfit:
    names: tuple[str, ...]  # Of the matrices that disagree.
    rule: str

    def sentence(self, shapes: Shapes) -> str:
        told = [f"{SYMBOLS[name]} is {' × '.join(map(str, shapes[name]))}" for name in self.names]
        return f"{' and '.join(told)}, but {self.rule}."


def misfits(shapes: Shapes) -> Iterator[Misfit]:
    """
    >>> shapes = {"q": (1, 3), "k": (4, 2), "v": (4, 2)}
    >>> next(misfits(shapes)).sentence(shapes)
    'Q is 1 × 3 and K is 4 × 2, but a query and a key must have equally many numbers.'
    """
    for name in ("x", "q", "k", "v"):
        if name in shapes and shapes[name][ROWS] > MOST_TOKENS:
            yield Misfit((name,), f"there is room for {MOST_TOKENS} tokens, one in each row")
    values = next(name for name in ("v", "wv", "x") if name in shapes)
    alike = "a query and a key must have equally many numbers"
    rules = [
        ("x", COLUMNS, "wq", ROWS, "X·W_Q needs a row of W_Q for each column of X"),
        ("x", COLUMNS, "wk", ROWS, "X·W_K needs a row of W_K for each column of X"),
        ("x", COLUMNS, "wv", ROWS, "X·W_V needs a row of W_V for each column of X"),
        ("wq", COLUMNS, "wk", COLUMNS, alike),
        ("q", COLUMNS, "k", COLUMNS, alike),
        ("k", ROWS, "v", ROWS, "each key needs one value, so they must have equally many rows"),
        (values, COLUMNS, "wo", ROWS, "W_O needs a row for each number of a value"),
    ]
    for first, its_axis, second, other_axis, rule in rules:
        if {first, second} <= set(shapes) and shapes[first][its_axis] != shapes[second][other_axis]:
            yield Misfit((first, second), rule)


def mending_transposes(shapes: Shapes) -> dict[tuple[str, ...], str]:
    """Sets of matrices whose transposes would help, each with the convention that it undoes.

    A convention must mend everything. One matrix alone need only mend the first misfit, since the
    others may be still to come.
    """
    weights = tuple(name for name in WEIGHTS if name in shapes)
    conventions = {tuple(shapes): "columns", weights: "linear"}
    found = {
        names: convention
        for names, convention in conventions.items()
        if len(names) > 1 and not list(misfits(_turned(shapes, names)))
    }
    first, *others = misfits(shapes)
    for name in reversed(first.names):
        left = list(misfits(_turned(shapes, (name,))))
        if first not in left and len(left) <= (0 if found else len(others) + 1):
            found[name,] = ""
    return found


def _turned(shapes: Shapes, names: tuple[str, ...]) -> Shapes:
    return {name: shape[::-1] if name in names else shape for name, shape in shapes.items()}
