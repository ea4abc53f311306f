"""Boxes that hold several words: what they open with, and which of their words have vectors."""

from collections.abc import Sequence

from explorer.embeddings.vectors import Vectors
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.views.common.word_spaces import explain_unknown
from explorer.views.common.word_training import FEWEST_TO_TRAIN, encoded
from explorer.views.map.analysis.topic_words import topic_words
from explorer.views.map.vector_choice import ChosenVectors
from explorer.views.page import Page

PUNCTUATION = '.,;:!?"“”'
MOST_EXPLAINED = 3
MOST_NAMED = 8


def known_example(chosen: ChosenVectors, examples: Sequence[str]) -> str:
    """The first whose words all have vectors, if there is one."""
    for example in filter(None, examples):
        if all(word in chosen.vectors for word in example.replace(",", "").split()):
            return example
    return ""


def own_words(page: Page, chosen: ChosenVectors, count: int, skip: int = 0) -> str:
    """For a text that fits no example: `count` of the words that it is about, after `skip`."""
    vectors = chosen.vectors
    common = [vectors.words[row] for row in chosen.rows[:400]]
    words = [word for word in common[len(common) // 8 :] if len(word) > 3] or common
    if corpus := chosen.trained_on:
        topics = page.compute(("topic words", corpus.digest), lambda: _topics_of(corpus))
        known = [word for word in topics if word in vectors]
        words = known if len(known) >= count + skip else words
    return " ".join((words[skip:] or words)[:count])


def _topics_of(corpus: Corpus) -> list[str]:
    return topic_words(encoded(corpus)) if corpus.size >= FEWEST_TO_TRAIN else []


def known_part(vectors: Vectors, example: str) -> str:
    """Those of its words that have vectors, if they are enough for an example."""
    known = [word for word in example.split() if word in vectors]
    return " ".join(known) if len(known) >= 5 else ""


def split_box(vectors: Vectors, typed: str) -> list[str]:
    """Its different words. Punctuation is dropped, unless the vocabulary has it too."""
    pieces = typed.replace(",", " ").split()
    words = (piece if piece in vectors else piece.strip(PUNCTUATION) for piece in pieces)
    return list(dict.fromkeys(filter(None, words)))


def known_words(page: Page, chosen: ChosenVectors, typed: str, most: int) -> list[str]:
    """Those that have vectors, as the vocabulary spells them. The page tells of the others."""
    vectors = chosen.vectors
    words = split_box(vectors, typed)
    taken = words[:most]
    warn_of_unknown(page, chosen, [word for word in taken if word not in vectors])
    if len(words) > most:
        page.tell(safe.fill("This takes {} words, and leaves out {}.", most, some_of(words[most:])))
    known = (vectors.words[vectors.row(word)] for word in taken if word in vectors)
    return list(dict.fromkeys(known))


def warn_of_unknown(page: Page, chosen: ChosenVectors, unknown: list[str]) -> None:
    for word in unknown[:MOST_EXPLAINED]:
        near = chosen.vectors.near_spellings(word, k=3)
        advice = safe.fill("Did you mean {}?", safe.words(near)) if near else ""
        page.warn(safe.sentences(explain_unknown(word, chosen.vectors, chosen.trained_on), advice))
    if others := unknown[MOST_EXPLAINED:]:
        page.warn(safe.fill("Also left out, for lack of a vector: {}.", some_of(others)))


def some_of(words: Sequence[str]) -> Html:
    named = safe.words(words[:MOST_NAMED])
    if len(words) <= MOST_NAMED:
        return named
    return safe.fill("{} and {:,} more", named, len(words) - MOST_NAMED)
