"""word2vec on a handful of words, by the plain step, so that every update can be shown."""

from itertools import pairwise

import numpy as np

from explorer.embeddings import step
from explorer.embeddings.step import Example, Update
from explorer.text.trees import huffman
from explorer.text.vocabulary import EncodedText

NOISE_WORDS = 3


def examples_of(text: EncodedText, architecture: str, radius: int) -> list[Example[int]]:
    make = step.cbow_examples if architecture == "cbow" else step.skipgram_examples
    examples = []
    for sentence in _sentences(text):
        for centre in range(len(sentence)):
            examples += make(sentence, centre, radius)
    return examples


def next_word_examples(text: EncodedText) -> list[Example[int]]:
    """Each word predicts the one after it, which makes the toy a language model."""
    pairs = (pair for sentence in _sentences(text) for pair in pairwise(sentence))
    return [Example([word], following) for word, following in pairs]


def _sentences(text: EncodedText) -> list[list[int]]:
    return [text.ids[start:stop].tolist() for start, stop in pairwise(text.bounds)]


class Toy:
    """Unlike word2vec's, its outputs start at random, so the first step moves both tables."""

    def __init__(
        self, text: EncodedText, objective: str, dim: int, seed: int, spread: float = 0.5
    ) -> None:
        self.objective = objective
        self.rng = np.random.default_rng(seed)
        self.tree = huffman(text.counts.tolist())
        self.noise = np.cumsum(text.counts**0.75) / (text.counts**0.75).sum()
        words = len(text.words)
        output_rows = len(self.tree.children) if objective == "hierarchical" else words
        self.inputs = self.rng.normal(0, spread, (words, dim))
        self.outputs = self.rng.normal(0, spread, (output_rows, dim))

    def learn(self, example: Example[int], rate: float) -> Update:
        tables = self.inputs, self.outputs
        if self.objective == "softmax":
            return step.softmax_step(*tables, example, rate)
        if self.objective == "hierarchical":
            return step.hierarchical_step(*tables, example, self.tree, rate)
        noise = np.searchsorted(self.noise[:-1], self.rng.random(NOISE_WORDS))
        noise = noise[noise != example.target]  # Such a draw counts for nothing, so is not shown.
        return step.negative_sampling_step(*tables, example, noise, rate)
