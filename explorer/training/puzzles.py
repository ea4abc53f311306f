"""Puzzles that a tiny transformer learns in seconds. Each needs its own pattern of attention.

An example is a row of symbols with blanks, such as 123→???. The network guesses each next symbol
of the filled row, as a language model does, and only its guesses of the blanks are scored.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase, digits

import numpy as np

from explorer.errors import InputError
from explorer.shapes import Int
from explorer.training.mixture import IGNORED

ARROW, BLANK, FILLER = "→", "?", "_"
KEYS = ascii_lowercase[:12]
SYMBOLS = digits + ascii_lowercase + ARROW + FILLER
TOKEN_IDS = {symbol: place for place, symbol in enumerate(SYMBOLS)}
LONGEST_INPUT = 12
CONTEXT = 2 * LONGEST_INPUT + 1
REPEATED_ROW = 16  # Letters, the span itself included.


@dataclass(frozen=True)
class Example:
    question: str
    answer: str  # A symbol for each blank.

    @property
    def blanks(self) -> list[int]:
        return [place for place, symbol in enumerate(self.question) if symbol == BLANK]

    @property
    def row(self) -> str:
        """The question with its blanks filled."""
        return self.question.replace(BLANK, "{}").format(*self.answer)


@dataclass(frozen=True)
class Puzzle:
    name: str
    task: str  # It completes "The puzzle is to …".
    wanted: str  # What an input is made of.
    alphabet: str
    lengths: range  # How many symbols stand before the arrow in training.
    draw: Callable[[np.random.Generator, int], str]  # A random input of a given length.
    solve: Callable[[str], Example]
    shown: str  # The input whose attention is drawn. Its answer's symbols occur in it once each.
    layers: int  # The fewest that learn it.
    steps: int  # Enough for those.

    def examples(self, rng: np.random.Generator, count: int) -> list[Example]:
        lengths = rng.choice(self.lengths, count)
        return [self.solve(self.draw(rng, length)) for length in lengths]

    def read(self, typed: str) -> str:
        """What a visitor typed, without the spaces and commas between its symbols.

        >>> PUZZLES["sort"].read("3, 1, 2")
        '312'
        """
        symbols = "".join(typed.replace(",", " ").lower().split())
        if not 0 < len(symbols) <= LONGEST_INPUT or not set(symbols) <= set(self.alphabet):
            raise InputError(
                f"Type {self.wanted}, such as {self.shown}, with at most {LONGEST_INPUT} symbols."
            )
        return symbols


def asking_for(answer: str, symbols: str) -> Example:
    return Example(symbols + ARROW + BLANK * len(answer), answer)


def reverse(symbols: str) -> Example:
    """
    >>> reverse("123")
    Example(question='123→???', answer='321')
    """
    return asking_for(symbols[::-1], symbols)


def sort(symbols: str) -> Example:
    return asking_for("".join(sorted(symbols)), symbols)


def repeat(symbols: str) -> Example:
    """Over and over, until the row is full, and at least once.

    With a single repeat, one layer can pick the earliest letter that it has not yet written.

    >>> repeat("abcde").row
    'abcde→abcdeabcdea'
    """
    length = max(REPEATED_ROW - len(symbols), len(symbols))
    return asking_for((symbols * length)[:length], symbols)


def look_up(symbols: str) -> Example:
    """First a table, where each letter is a key and its digit a value. Then the keys asked for.

    >>> look_up("a1b2ba")
    Example(question='a1b2→b?a?', answer='21')
    """
    parts = re.fullmatch(r"((?:[a-z]\d)+)([a-z]+)", symbols)
    table, asked = parts.groups() if parts else ("", "")
    values = dict(zip(table[::2], table[1::2], strict=True))
    if not parts or 2 * len(values) < len(table) or not set(asked) <= set(values):
        raise InputError(
            "Type different letters with a digit after each, and then the ones to look up, such "
            "as a1 b2 b."
        )
    blanks = "".join(key + BLANK for key in asked)
    return Example(table + ARROW + blanks, "".join(values[key] for key in asked))


def any_digits(rng: np.random.Generator, length: int) -> str:
    return "".join(digits[each] for each in rng.integers(len(digits), size=length))


def different_letters(rng: np.random.Generator, length: int, among: str = ascii_lowercase) -> str:
    return "".join(among[each] for each in rng.permutation(len(among))[:length])


def table_and_keys(rng: np.random.Generator, length: int) -> str:
    """A table of this length, and then all its keys in another order."""
    pairs = length // 2
    keys, values = different_letters(rng, pairs, among=KEYS), any_digits(rng, pairs)
    table = "".join(key + value for key, value in zip(keys, values, strict=True))
    return table + "".join(keys[each] for each in rng.permutation(pairs))


PUZZLES = {
    "reverse": Puzzle(
        name="Reverse",
        task="write 6 digits backwards",
        wanted="digits",
        alphabet=digits,
        lengths=range(6, 7),
        draw=any_digits,
        solve=reverse,
        shown="381742",
        layers=1,
        steps=160,
    ),
    "sort": Puzzle(
        name="Sort",
        task="put 6 digits in order",
        wanted="digits",
        alphabet=digits,
        lengths=range(6, 7),
        draw=any_digits,
        solve=sort,
        shown="381742",
        layers=1,
        steps=400,
    ),
    "repeat": Puzzle(
        name="Repeat a span",
        task="repeat a span of 3 to 8 different letters until the row is full",
        wanted="letters from a to z",
        alphabet=ascii_lowercase,
        lengths=range(3, 9),
        draw=different_letters,
        solve=repeat,
        shown="hdqkfbze",
        layers=2,
        steps=260,
    ),
    "lookup": Puzzle(
        name="Look a key up",
        task="give the digit that followed each letter in the table",
        wanted=f"letters from a to {KEYS[-1]} with a digit after each, and then some of them",
        alphabet=KEYS + digits,
        lengths=range(4, 9, 2),
        draw=table_and_keys,
        solve=look_up,
        shown="c5h2a9f4afch",
        layers=2,
        steps=240,
    ),
}


@dataclass(frozen=True)
class Batch:
    ids: Int[np.ndarray, "batch position"]
    targets: Int[np.ndarray, "batch position"]  # The next symbol, where that fills a blank.


def encode(symbols: str) -> list[int]:
    return [TOKEN_IDS[symbol] for symbol in symbols]


def batch_of(examples: Sequence[Example]) -> Batch:
    """Shorter rows end in filler.

    >>> batch = batch_of([reverse("12")])
    >>> batch.ids.tolist(), batch.targets.tolist()
    ([[1, 2, 36, 2, 1]], [[-100, -100, 2, 1, -100]])
    """
    rows = [example.row for example in examples]
    longest = max(map(len, rows))
    ids = np.array([encode(row.ljust(longest, FILLER)) for row in rows])
    targets = np.full_like(ids, IGNORED)
    for row, example in enumerate(examples):
        targets[row, [blank - 1 for blank in example.blanks]] = encode(example.answer)
    return Batch(ids, targets)
