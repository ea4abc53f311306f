"""The vectors and the words that this page's views work on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.shapes import Float
from explorer.views.common.word_spaces import WordSpace, choose_space, explain_unknown
from explorer.views.page import Page
from explorer.views.vectors.analysis.vector_basics import example_pairs

MODEL = "skipgram"
MOST_WORDS = 8
MOST_NAMED = 3  # Of the words that are left out.
PUNCTUATION = '.;:!?"“”'

# Chooses so many examples among a text's words.
Picker = Callable[[Vectors, list[str], int], list[str]]


@dataclass(frozen=True)
class ChosenWords:
    vectors: Vectors
    words: list[str]
    chosen: int  # The one that was clicked.

    @property
    def rows(self) -> Float[np.ndarray, "word dim"]:
        return np.array([self.vectors[word] for word in self.words])

    @property
    def word(self) -> str:
        return self.words[self.chosen]


def choose_vectors(page: Page) -> tuple[WordSpace, Vectors]:
    space = choose_space(page, [MODEL])
    return space, space.models[MODEL].vectors


def example_words(space: WordSpace, usual: str, pick: Picker = example_pairs) -> list[str]:
    """`usual` for the bundled vectors; for a text, as many of its own words."""
    words = usual.split()
    if space.corpus is None:
        return words
    vectors = space.models[MODEL].vectors
    common = [vectors.words[row] for row in space.rows[:400]]
    telling = [word for word in common[len(common) // 8 :] if len(word) > 3]
    candidates = telling if len(telling) >= len(words) else common
    return pick(vectors, [space.example_word(words[0]), *candidates], len(words))[: len(words)]


def choose_words(page: Page, usual: str, pick: Picker = example_pairs) -> ChosenWords:
    space, vectors = choose_vectors(page)
    example = " ".join(example_words(space, usual, pick))
    typed = page.text("words", "Words", example, live=True, resets=["row"])
    words = known_words(page, space, typed)
    if len(words) < 2:
        raise InputError("Type at least two different words that have vectors.")
    chosen = page.index("row", "The chosen word", count=len(words))
    return ChosenWords(vectors, words, chosen)


def known_words(page: Page, space: WordSpace, typed: str) -> list[str]:
    """Those that have vectors, as the vocabulary spells them. The page tells of the others."""
    vectors = space.models[MODEL].vectors
    pieces = (piece.strip(PUNCTUATION) for piece in typed.replace(",", " ").split())
    words = list(dict.fromkeys(filter(None, pieces)))
    if unknown := [word for word in words if word not in vectors]:
        reasons = [explain_unknown(word, vectors, space.trained_on) for word in unknown]
        others = len(unknown) - MOST_NAMED
        rest = f"The same goes for {others:,} more." if others > 0 else ""
        page.warn(safe.sentences(*reasons[:MOST_NAMED], rest))
    spelt = (vectors.words[vectors.row(word)] for word in words if word in vectors)
    known = list(dict.fromkeys(spelt))
    if len(known) > MOST_WORDS:
        page.tell(f"The picture has room for the first {MOST_WORDS} of these {len(known):,} words.")
    return known[:MOST_WORDS]
