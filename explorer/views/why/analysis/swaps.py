"""Changed texts that can be patched: one word is swapped, and the count of tokens stays."""

import unicodedata
from collections.abc import Iterator
from itertools import islice

import numpy as np

from explorer.analysis.examples import looks_english
from explorer.analysis.question import Question, logit_difference, read_whole
from explorer.analysis.word_effects import WORD, Word, WordEffects
from explorer.models.interface import Model
from explorer.shapes import Float
from explorer.views.why.analysis.asked_words import is_blank

# Common ones and rare ones, so that every tokenizer finds some of each length.
NAMES = (
    "Sue Tom Ben Anna Sam Mary John Max Paris Clara Omar Priya Kofi Ingrid Mateo Yusuf Zelda "
    "Xiomara Thaddeus Wojciech Oluwaseun Kwabena Przemyslaw"
)
WORDS = (
    "old red dog house water tree green cold window garden pencil purple lantern walrus giraffe "
    "kumquat zeppelin marzipan xylophone quizzically"
)
HOLDS_MOST = 0.5
WORDS_TRIED = 5
CLEAR_GAP = 1.0  # In logits.


def swaps_of(model: Model, text: str, word: Word) -> Iterator[tuple[str, str]]:
    """Each word that can stand in for this one, with the text that this gives."""
    if is_blank(model, word.text):
        return
    letters = without_punctuation(word.text) or word.text
    start = word.text.index(letters)
    end = start + len(letters)
    before, after = text[: word.start + start], text[word.start + end :]
    original = model.encode(text)
    for other in stand_ins(text, is_name=word.text[start].isupper(), tokens=len(word.tokens)):
        changed = before + other + after
        if can_be_patched(model.encode(changed), original):
            yield other, changed


def without_punctuation(word: str) -> str:
    """The word without the punctuation around it. A vowel sign is part of the word.

    >>> without_punctuation("“don't!”"), without_punctuation("सभी,")
    ("don't", 'सभी')
    """
    marks = {each for each in word if unicodedata.category(each).startswith("P")}
    return word.strip("".join(marks))


def stand_ins(text: str, *, is_name: bool, tokens: int) -> list[str]:
    """Words that the text lacks. A text in another language gets its own words first."""
    single = (NAMES if is_name else WORDS).split()
    several = [" ".join(WORDS.split()[:count]) for count in range(2, tokens + 1)]
    english = [other for other in [*single, *several] if other not in text]
    own = [] if looks_english(text) else filter(None, map(without_punctuation, WORD.findall(text)))
    return list(dict.fromkeys([*own, *english]))


def can_be_patched(changed: list[int], original: list[int]) -> bool:
    return len(changed) == len(original) and changed != original


def suggest_change(model: Model, question: Question, left_out: WordEffects) -> str | None:
    """Of a few swaps, the first that moves the difference clearly, or else the one that does most.

    Leaving a word out can matter where swapping it does not, so the swaps are tried.
    """
    changes = list(likely_changes(model, question.text, left_out))
    if not looks_english(question.text):  # An English word is the last resort.
        changes = [text for text in changes if set(text) <= set(question.text)] or changes
    if not changes:
        return None
    stream = model.wiretap().read([read_whole(model, text) for text in changes])
    gaps = np.abs(logit_difference(model, question, stream) - left_out.difference)
    return changes[int(np.minimum(gaps, CLEAR_GAP).argmax())]


def likely_changes(model: Model, text: str, left_out: WordEffects) -> Iterator[str]:
    """Two swaps of each word, from the one that matters most. A decoder's last word goes last."""
    words = left_out.words
    order = np.argsort(-np.abs(left_out.effects)).tolist()[:WORDS_TRIED]
    if model.family == "decoder":
        order.sort(key=lambda at: at == len(words) - 1)
    for at in order:
        for _, changed in islice(swaps_of(model, text, words[at]), 2):
            yield changed


def route(stream: Float[np.ndarray, "stage position"]) -> list[int]:
    """The positions that hold most of the change, from the first stage to the last.

    >>> route(np.array([[1, 0, 0], [0.4, 0.3, 0.3], [0.1, 0.9, 0], [0, 0.8, 0.2], [0, 0, 1]]))
    [0, 1, 2]
    """
    positions: list[int] = []
    for shares in stream:
        best = int(shares.argmax())
        if shares[best] >= HOLDS_MOST and positions[-1:] != [best]:
            positions.append(best)
    return positions
