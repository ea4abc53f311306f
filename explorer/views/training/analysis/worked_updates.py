"""The first updates of word2vec on one sentence, with both tables before and after each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.embeddings.step import Example, Table, Update, descend
from explorer.embeddings.toy import Toy, examples_of
from explorer.shapes import Float
from explorer.text.trees import Tree
from explorer.text.vocabulary import encode

DIM = 4
RATE = 0.5
MOST_UPDATES = 12


@dataclass(frozen=True)
class Tables:
    inputs: Table
    outputs: Table


@dataclass(frozen=True)
class WorkedUpdate:
    objective: str
    words: list[str]  # The names of the input rows.
    tree: Tree
    example: Example[int]
    update: Update
    before: Tables
    after: Tables

    @property
    def given(self) -> list[str]:
        return [self.words[row] for row in self.example.inputs]

    @property
    def target(self) -> str:
        return self.words[self.example.target]

    @property
    def output_names(self) -> list[str]:
        """Under hierarchical softmax, the output rows belong to the tree's nodes."""
        if self.objective == "hierarchical":
            return [f"n{node}" for node in range(len(self.before.outputs))]
        return self.words

    @property
    def scored(self) -> list[str]:
        return [self.output_names[row] for row in self.update.rows]

    @property
    def noise(self) -> list[str]:
        """Those drawn for negative sampling, less any draw of the target itself."""
        return self.scored[1:] if self.objective == "negative" else []

    @property
    def surprises(self) -> Float[np.ndarray, " answer"]:
        """−ln p of each right answer. A softmax asks one question, and the others one a row."""
        if self.objective == "softmax":
            return np.array([self.update.loss])
        scores = self.update.scores
        return np.logaddexp(0, np.where(self.update.labels, -scores, scores))

    @property
    def chances(self) -> Float[np.ndarray, " answer"]:
        """What the model gave each right answer."""
        return np.exp(-self.surprises)

    @cached_property
    def second_try(self) -> Update:
        """The same question, put to the tables once they have moved. Nothing is learned."""
        return descend(
            self.after.inputs.copy(),
            self.after.outputs.copy(),
            self.example,
            self.update.rows,
            self.update.labels,
            rate=0,
            softmax=self.objective == "softmax",
        )


@dataclass(frozen=True)
class FirstUpdates:
    updates: list[WorkedUpdate]
    examples: int  # How many the sentence makes. There may be fewer updates.


def work_through(
    sentence: Sequence[str], architecture: str, objective: str, *, radius: int, seed: int
) -> FirstUpdates:
    """The sentence is the whole vocabulary, and its examples are learned in order."""
    text = encode([sentence])
    toy = Toy(text, objective, dim=DIM, seed=seed)
    examples = examples_of(text, architecture, radius)
    worked = []
    for example in examples[:MOST_UPDATES]:
        before = Tables(toy.inputs.copy(), toy.outputs.copy())
        update = toy.learn(example, RATE)
        after = Tables(toy.inputs.copy(), toy.outputs.copy())
        worked.append(WorkedUpdate(objective, text.words, toy.tree, example, update, before, after))
    return FirstUpdates(worked, len(examples))
