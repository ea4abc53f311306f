"""The panels of the masks page: what each token may see, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.figures.attention import weight_table
from explorer.figures.panels import Panel
from explorer.figures.safe import Html
from explorer.figures.tables import Numbers
from explorer.shapes import Float

STAGES = {
    "view": "What each token sees",
    "scores": "1. Score every key",
    "scale": "2. Scale the scores",
    "mask": "3. Add the mask",
    "softmax": "4. Softmax",
    "sum": "5. Mix the values",
}
WALKS = {"stages": "By stage", "tokens": "By token"}


@dataclass(frozen=True)
class Working(Panel):
    """The mask, and then one token's attention worked out stage by stage."""

    params = ("token", "stage", "walk")

    tokens: Sequence[str]
    mask: Float[np.ndarray, "query key"]
    guessing: int  # How many tokens have a next one to guess.
    scores: Float[np.ndarray, "query key"]
    scaled: Float[np.ndarray, "query key"]
    masked: Float[np.ndarray, "query key"]
    weights: Float[np.ndarray, "query key"]
    output: Float[np.ndarray, "query d_head"]
    notices: Sequence[Sequence[Html]]  # For each token, a sentence for each of `STAGES`.
    stages: dict[str, str]
    walks: dict[str, str]

    def table(self) -> Numbers:
        weights = np.where(np.isinf(self.mask), np.nan, self.weights)
        return weight_table(self.tokens, self.tokens, weights)

    def further_tables(self) -> list[Numbers]:
        stages = {
            "Scores": self.scores,
            "Scaled scores": self.scaled,
            "Mask": self.mask,
            "Scaled scores with the mask added": self.masked,
        }
        tables = [
            Numbers(["query", self.tokens], [self.tokens, values], name=name)
            for name, values in stages.items()
        ]
        headings = ["query", range(self.output.shape[1])]
        return [*tables, Numbers(headings, [self.tokens, self.output], name="Output")]


@dataclass(frozen=True)
class GuessTable(Panel):
    """The mask, and beside each of its rows the chance that the token gave to the next one."""

    tokens: Sequence[str]
    mask: Float[np.ndarray, "query key"]
    losses: Float[np.ndarray, " guess"]

    def table(self) -> Numbers:
        guesses = [" → ".join(pair) for pair in pairwise(self.tokens)]
        return Numbers(["guess", "loss"], [guesses, self.losses])
