"""Puzzles that a tiny transformer learns in seconds. Each needs its own pattern of attention.

An example is a question and its answer, written in one row. The network guesses each next
symbol, as a language model does, and only its guesses of the answer are scored.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase, digits

import numpy as np
from jaxtyping import Int

from explorer.errors import InputError
from explorer.training.mixture import IGNORED

ARROW, FILLER = "→", "_"
LETTERS = ascii_lowercase[:12]
SYMBOLS = digits + LETTERS + ARROW + FILLER  # A symbol's token id is its place here.
LONGEST_INPUT = 12
CONTEXT = 2 * LONGEST_INPUT + 1


@dataclass(frozen=True)
class Example:
    question: str
    answer: str

    @property
    def row(self) -> str:
        return self.question + self.answer


@dataclass(frozen=True)
class Puzzle:
    name: str
    task: str  # It completes "The puzzle is to …".
    wanted: str  # What an input is made of.
    alphabet: str
    lengths: range  # Of the inputs that it is trained on.
    draw: Callable[[np.random.Generator, int], str]  # A random input of a given length.
    solve: Callable[[str], Example]
    shown: str  # The input whose attention is drawn. Its answer's symbols occur in it once each.

    def examples(self, rng: np.random.Generator, count: int) -> list[Example]:
        lengths = rng.integers(self.lengths.start, self.lengths.stop, count)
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


def reverse(symbols: str) -> Example:
    """
    >>> reverse("123").row
    '123→321'
    """
    return Example(symbols + ARROW, symbols[::-1])


def sort(symbols: str) -> Example:
    return Example(symbols + ARROW, "".join(sorted(symbols)))


def repeat(symbols: str) -> Example:
    return Example(symbols + ARROW, symbols)


def look_up(symbols: str) -> Example:
    """Each letter is a key, and the digit after it is its value. The last letter is asked for.

    >>> look_up("a1b2b").row
    'a1b2→b2'
    """
    keys, values, asked = symbols[:-1:2], symbols[1::2], symbols[-1]
    is_table = len(keys) == len(values) and keys.isalpha() and values.isdigit()
    if not is_table or len(set(keys)) < len(keys) or asked not in keys:
        raise InputError(
            "Type different letters with a digit after each, and then one of those letters, such "
            "as a1b2b."
        )
    return Example(symbols[:-1] + ARROW + asked, values[keys.index(asked)])


def any_digits(rng: np.random.Generator, length: int) -> str:
    return "".join(digits[each] for each in rng.integers(len(digits), size=length))


def different_letters(rng: np.random.Generator, length: int) -> str:
    return "".join(LETTERS[each] for each in rng.permutation(len(LETTERS))[:length])


def table_and_key(rng: np.random.Generator, length: int) -> str:
    pairs = length // 2
    keys, values = different_letters(rng, pairs), any_digits(rng, pairs)
    table = "".join(key + value for key, value in zip(keys, values, strict=True))
    return table + keys[rng.integers(pairs)]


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
    ),
    "repeat": Puzzle(
        name="Repeat a span",
        task="repeat a span of 3 to 8 different letters",
        wanted=f"letters from a to {LETTERS[-1]}",
        alphabet=LETTERS,
        lengths=range(3, 9),
        draw=different_letters,
        solve=repeat,
        shown="hdakfbe",
    ),
    "lookup": Puzzle(
        name="Look a key up",
        task="find the digit that followed the last letter before",
        wanted=f"letters from a to {LETTERS[-1]} with a digit after each, and then one of them",
        alphabet=LETTERS + digits,
        lengths=range(9, 10),
        draw=table_and_key,
        solve=look_up,
        shown="c5h2a9f4h",
    ),
}


@dataclass(frozen=True)
class Batch:
    ids: Int[np.ndarray, "batch position"]
    targets: Int[np.ndarray, "batch position"]  # The next symbol, where that is of the answer.


def encode(symbols: str) -> list[int]:
    return [SYMBOLS.index(symbol) for symbol in symbols]


def batch_of(examples: Sequence[Example]) -> Batch:
    """Shorter rows end in filler.

    >>> batch = batch_of([reverse("12")])
    >>> batch.ids.tolist(), batch.targets.tolist()
    ([[1, 2, 22, 2, 1]], [[-100, -100, 2, 1, -100]])
    """
    longest = max(len(example.row) for example in examples)
    ids = np.array([encode(example.row.ljust(longest, FILLER)) for example in examples])
    targets = np.full_like(ids, IGNORED)
    for row, example in enumerate(examples):
        targets[row, len(example.question) - 1 : len(example.row) - 1] = encode(example.answer)
    return Batch(ids, targets)
