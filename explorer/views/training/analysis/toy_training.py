"""Training vectors of two numbers, and keeping the moments that a film of it would show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.embeddings.step import Example, Update
from explorer.embeddings.toy import Toy
from explorer.errors import InputError
from explorer.shapes import Float
from explorer.text.vocabulary import EncodedText

UPDATES = 3000
FIRST_UPDATES = 9  # Each of these is kept. Then come ever longer stretches.
KEPT = [*range(1, FIRST_UPDATES + 1), *np.geomspace(20, UPDATES, 91).round().astype(int).tolist()]
RECENT = 100  # The loss is averaged over this many updates, since any one may be lucky.
RUNAWAY = 1000  # A healthy run keeps its numbers below a few dozen.


@dataclass(frozen=True)
class Moment:
    updates: int  # How many there have been, with this one.
    example: Example[int]
    update: Update
    rate: float
    mean_loss: float  # Of the recent updates.
    before: Float[np.ndarray, "word 2"]  # The input vectors, on either side of this one update.
    after: Float[np.ndarray, "word 2"]


@dataclass(frozen=True)
class ToyRun:
    words: list[str]
    moments: list[Moment]

    @property
    def first_loss(self) -> float:
        """The mean over the first few updates, since any one example may be lucky."""
        return float(np.mean([moment.update.loss for moment in self.moments[:FIRST_UPDATES]]))


def train_toy(
    text: EncodedText, examples: Sequence[Example[int]], objective: str, *, rate: float, seed: int
) -> ToyRun:
    """Learn from examples drawn at random, at a rate that falls to nothing."""
    if len(text.words) < 3 or not examples:
        raise InputError(
            "This needs at least three different words that share sentences. Choose a longer text."
        )
    toy = Toy(text, objective, dim=2, seed=seed)
    moments: list[Moment] = []
    losses = []
    for done, drawn in enumerate(toy.rng.integers(len(examples), size=UPDATES)):
        example = examples[drawn]
        rate_now = rate * (1 - done / UPDATES)
        before = toy.inputs.copy()
        update = toy.learn(example, rate_now)
        if np.abs(toy.inputs).max() > RUNAWAY:
            raise InputError(
                f"Training ran away: the steps overshot, and by update {done + 1:,} a vector held "
                f"a number beyond {RUNAWAY:,}. Lower the learning rate."
            )
        losses.append(update.loss)
        if done + 1 == KEPT[len(moments)]:
            mean_loss = float(np.mean(losses[-RECENT:]))
            after = toy.inputs.copy()
            moments.append(Moment(done + 1, example, update, rate_now, mean_loss, before, after))
    return ToyRun(text.words, moments)
