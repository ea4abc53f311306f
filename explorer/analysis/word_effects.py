"""Which words mattered: leave each out in turn, and see how far the logit difference falls.

An encoder has a blank put over each of the word's tokens. For any other model the word is cut out,
which also moves the later words forward. Either way the text may become ungrammatical.
"""

import re
from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from explorer.analysis.batches import in_batches
from explorer.analysis.question import Question, logit_difference
from explorer.attention.trace import AttentionMap
from explorer.models.interface import Model
from explorer.shapes import Float
from explorer.steps import Progress

_BLANK = r"_{2,}|\[MASK\]|<mask>"
_UNSPACED = r"[\u3001-\u30ff\u3400-\u9fff]"  # Chinese and Japanese: a character counts as a word.
WORD = re.compile(rf"{_BLANK}|{_UNSPACED}|(?:(?!{_BLANK}|{_UNSPACED})\S)+")
# An idle word has at most this share of the largest effect, and less if it is among the strongest.
LITTLE = 1 / 3
NEXT_TO_NOTHING = 0.1
STRONGEST = 3
CLEAR_GAP = 0.15  # As a share of the largest attention, or of the largest effect.


@dataclass(frozen=True)
class Word:
    text: str
    start: int  # Its place among the characters.
    end: int
    tokens: range  # Its place among the tokens that the model reads.


@dataclass(frozen=True)
class WordEffects:
    difference: float  # With every word.
    words: list[Word]
    effects: Float[np.ndarray, " word"]


def split_words(model: Model, text: str) -> list[Word]:
    """What stands between spaces, marks included. A blank is a word of its own."""
    found = list(WORD.finditer(text))
    opening = model.frame([-1]).index(-1)
    most = len(model.encode(text))
    counts = (min(len(model.encode(text[: match.end()])), most) for match in found)
    ends = [opening + count for count in accumulate(counts, max, initial=0)]
    return [
        Word(match[0], match.start(), match.end(), range(first, last))
        for match, (first, last) in zip(found, pairwise(ends), strict=True)
    ]


def cut_out(text: str, word: Word) -> str:
    """The word goes with the space before it. The first word goes with the one after.

    >>> cut_out("a big dog", Word("big", 2, 5, range(0)))
    'a dog'
    >>> cut_out("a big dog", Word("a", 0, 1, range(0)))
    'big dog'
    """
    before, after = text[: word.start], text[word.end :]
    if before.endswith(" "):
        return before[:-1] + after
    return before + after.removeprefix(" ")


def without(model: Model, question: Question, word: Word) -> Sequence[int]:
    """The tokens that the model reads when `word` is left out."""
    if model.family == "encoder" and model.blank_id is not None:
        ids = enumerate(question.ids)
        return [model.blank_id if at in word.tokens else token for at, token in ids]
    rest = model.encode(cut_out(question.text, word))[-model.window :]
    # GPT-2 has no start token, so with no word left it is given the one between two documents.
    return model.frame(rest) or [getattr(model, "end_id", 0)]


def leave_each_out(model: Model, question: Question) -> Generator[Progress, None, WordEffects]:
    tap = model.wiretap()
    words = split_words(model, question.text)
    texts = [question.ids, *(without(model, question, word) for word in words)]

    by_length = defaultdict(list)  # Texts of one length can be read together.
    for number, ids in enumerate(texts):
        by_length[len(ids)].append(number)

    differences = np.zeros(len(texts))
    done = 0
    for length, numbers in by_length.items():
        for batch in in_batches(numbers, tokens_each=length):
            stream = tap.read([texts[number] for number in batch])
            differences[batch] = logit_difference(model, question, stream)
            done += len(batch)
            yield Progress(done / len(texts))
    return WordEffects(float(differences[0]), words, differences[0] - differences[1:])


def attention_to_words(
    attention: AttentionMap, position: int, words: Sequence[Word]
) -> Float[np.ndarray, " word"]:
    """The weight that `position` gives to each word's tokens together, as a mean over all heads."""
    row = attention.weights[:, :, position].mean(axis=(0, 1))
    return np.array([row[word.tokens].sum() for word in words])


def find_mismatch(
    attention: Float[np.ndarray, " word"], effects: Float[np.ndarray, " word"]
) -> tuple[int, int] | None:
    """A word with little effect, which gets clearly more attention than one with clearly more.

    >>> find_mismatch(np.array([0.5, 0.1, 0.2]), np.array([0.1, -3.0, 1.0]))
    (0, 1)
    >>> find_mismatch(np.array([0.5, 0.1]), np.array([3.0, 1.0])) is None
    True

    A word that matters more than most is not idle, however far the strongest is ahead of it.

    >>> find_mismatch(np.array([0.5, 0.1, 0.1, 0.1]), np.array([2.0, 9.0, 0.1, 0.2])) is None
    True
    """
    sizes = np.abs(effects)
    if not (sizes.any() and attention.any()):
        return None
    more_attention = np.subtract.outer(attention, attention) / attention.max()
    less_effect = -np.subtract.outer(sizes, sizes) / sizes.max()
    is_among_strongest = sizes >= np.sort(sizes)[-min(STRONGEST, len(sizes) // 2 or 1)]
    is_idle = sizes <= np.where(is_among_strongest, NEXT_TO_NOTHING, LITTLE) * sizes.max()
    gaps = np.minimum(more_attention, less_effect) * is_idle[:, None]
    return divmod(int(gaps.argmax()), len(gaps)) if gaps.max() >= CLEAR_GAP else None
