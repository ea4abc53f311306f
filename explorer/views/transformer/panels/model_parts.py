"""A transformer at four scales: the model, a layer, a head or an MLP, and one number's sum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from explorer.figures.flow import Flow
from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float

Guess = tuple[str, float]
Settings = Mapping[str, int | str]  # The parameters that a click sets.


@dataclass(frozen=True)
class ModelColumn:
    kind: Literal["embedding", "position", "attention", "cross", "mlp", "guess"]
    layer: int | None = None
    shares: Float[np.ndarray, "query key"] | None = None
    is_cut: bool = False  # Whether the stream stops here, and attention's output replaces it.
    opens: Settings = field(default_factory=dict)


@dataclass(frozen=True)
class WholeModel(Panel):
    """A line for each token, which runs through a column for each part of the model."""

    params = ("zoom", "step", "token", "layer")

    tokens: Sequence[str]
    source: Sequence[str]  # A translator's English.
    columns: Sequence[ModelColumn]
    guesses: Sequence[Guess]  # The last one for each token.
    chosen: int
    layer_opens: Sequence[Settings]  # For a click on the name of each layer.
    reached: int | None = None  # The column that the chosen token has come to.
    framed: int | None = None  # The layer that is enlarged in other frames.

    def table(self) -> Numbers:
        rows = ([token, *guess] for token, guess in zip(self.tokens, self.guesses, strict=True))
        return Numbers(["token", "final guess", "probability"], *rows)


@dataclass(frozen=True)
class Branch:
    """A part of a layer, as one token meets it."""

    kind: Literal["attention", "cross", "mlp"]
    guess: Guess  # Once its output has been added.
    heads: Sequence[Guess] = ()  # The token that each head looks at most, and its weight.
    activations: Float[np.ndarray, " d_mlp"] | None = None
    opens: Sequence[Settings] = ()  # For each head, or one for the MLP.


@dataclass(frozen=True)
class OneLayer(Panel):
    params = ("step", "head")

    token: str
    guess: Guess  # On the way in.
    branches: Sequence[Branch]
    framed: tuple[int, int]  # The branch that the next frame enlarges, and the head within it.

    def table(self) -> Numbers:
        rows = [["guess before", *self.guess]]
        for branch in self.branches:
            rows += [[f"{branch.kind} head {at}", *seen] for at, seen in enumerate(branch.heads)]
            rows.append([f"guess after {branch.kind}", *branch.guess])
        return Numbers(["part", "token", "share"], *rows)


@dataclass(frozen=True)
class OpenedHead(Panel):
    """The self-attention picture, which grows out of a head's place in its layer."""

    params = ("token", "head")

    flow: Flow

    def table(self) -> Numbers:
        return self.flow.table()

    def further_tables(self) -> list[Numbers]:
        return self.flow.further_tables()


@dataclass(frozen=True)
class Mlp(Panel):
    params = ("step", "rank")

    inputs: Float[np.ndarray, " d_model"]
    activations: Float[np.ndarray, " d_mlp"]
    outputs: Float[np.ndarray, " d_model"]
    order: Sequence[int]  # The neurons, from the strongest down.
    chosen: int
    next_step: int  # The frame that works a neuron out.

    def table(self) -> Numbers:
        return Numbers(["neuron", "activation"], [range(len(self.activations)), self.activations])


@dataclass(frozen=True)
class Factor:
    name: str
    colour: str
    values: Float[np.ndarray, " term"]


@dataclass(frozen=True)
class Products(Panel):
    """A dot product written out, and the steps that are then taken with its sum."""

    left: Factor
    right: Factor
    steps: Sequence[tuple[str, str]]  # What is done, and what comes of it.

    def table(self) -> Numbers:
        left, right = self.left.values, self.right.values
        return Numbers([self.left.name, self.right.name, "product"], [left, right, left * right])
