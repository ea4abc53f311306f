"""A synthetic task: a fact is stated early, and asked for much later.

    ... the key is in the box . the cat is in the bag . we sat down . where is the key ?  ->  box

Other things lie in other places, so that remembering the last place named does not help. The
answer is never written after a question. Every word is one token.
"""

from dataclasses import dataclass

import numpy as np

PLACES = "box bag car bed cup hat jar pot van bin den well shed barn boat sink".split()  # noqa: SIM905
THINGS = "cat dog ball book coin map pen sock".split()  # noqa: SIM905
FILLERS = [
    "we sat down .",
    "the sun was hot .",
    "a bird sang .",
    "it began to rain .",
    "they went for a walk .",
    "time passed .",
    "nobody came .",
]
FACT = "the key is in the {} ."
QUESTION = "where is the key ?"
SHORTEST = 1 + len(QUESTION.split())  # The distance when the question follows the fact at once.


@dataclass(frozen=True)
class Example:
    words: list[str]
    fact: int  # The position of the answer, within the fact.
    questions: list[int]  # The positions of the question marks.

    @property
    def answer(self) -> str:
        return self.words[self.fact]


def every_word() -> list[str]:
    sentences = " ".join([FACT.format(""), QUESTION, *FILLERS])
    return list(dict.fromkeys([*PLACES, *THINGS, *sentences.split()]))


def filler(length: int, rng: np.random.Generator, asking: float = 0.0) -> list[str]:
    """Exactly `length` words. A share `asking` of the sentences are the question."""
    words: list[str] = []
    while len(words) < length:
        kind, thing, place, other = rng.random(4).tolist()
        if kind < asking:
            sentence = QUESTION
        elif other < 0.3:
            named = THINGS[int(thing * len(THINGS))]
            sentence = f"the {named} is in the {PLACES[int(place * len(PLACES))]} ."
        else:
            sentence = FILLERS[int(thing * len(FILLERS))]
        if len(words) + len(sentence.split()) <= length:
            words += sentence.split()
        elif length - len(words) < 3:
            words += ["."] * (length - len(words))
    return words


def example(
    before: int, distance: int, rng: np.random.Generator, *, place: str = "", asking: float = 0.0
) -> Example:
    """`before` words, the fact, and a last question mark `distance` tokens after the answer.

    >>> " ".join(example(0, 6, np.random.default_rng(0), place="box").words)
    'the key is in the box . where is the key ?'
    """
    fact = FACT.format(place or PLACES[int(rng.integers(len(PLACES)))]).split()
    between = filler(distance - SHORTEST, rng, asking)
    words = [*filler(before, rng), *fact, *between, *QUESTION.split()]
    questions = [position for position, word in enumerate(words) if word == "?"]
    return Example(words, before + len(fact) - 2, questions)
