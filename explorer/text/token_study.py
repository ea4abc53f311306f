"""Ways of cutting one text into tokens, and what each costs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from explorer.text.bpe import BYTES, Merge, Tokenizer, learn_merges
from explorer.text.subwords import ngrams
from explorer.text.words import opening, split_words

# In characters.
MOST_LEARNED_FROM = 270_000
MOST_HELD_OUT = 30_000
SHORT_TEXT = 30_000

MOST_MERGES = 4000
MERGES_WITH_RIVALS = 150
SIZES = (30, 100, 300, 500, 1000, 2000, 4000, 8000)  # Of the vocabularies that are measured.


@dataclass(frozen=True)
class Vocabularies:
    """Ids by token, in order of frequency, and the merges that make BPE's."""

    words: dict[str, int]
    characters: dict[str, int]
    trigrams: dict[str, int]
    merges: list[Merge]
    learned_from: int  # Characters.

    def tokenizer(self, merges: int) -> Tokenizer:
        return Tokenizer([merge.pair for merge in self.merges[:merges]])


@dataclass(frozen=True)
class Cost:
    scheme: str
    vocabulary: int
    tokens_per_word: float
    unknown: float  # The share of tokens that have no id.


@dataclass(frozen=True)
class TokenStudy:
    vocabularies: Vocabularies
    is_whole: bool  # Whether those were learned from all of the text.
    costs: list[Cost]  # None at all, if the text is too short to hold any of it back.
    held_from: int  # The character at which the text that the costs were measured on begins.
    held_words: int


def study(text: str) -> TokenStudy:
    """Learn from the text's opening, and measure on what follows it.

    A short text is then learned again, whole, so that a count by hand gives the same numbers.
    """
    learning = opening(text, min(MOST_LEARNED_FROM, len(text) * 9 // 10 + 1))
    held = text[len(learning) :][:MOST_HELD_OUT]
    vocabularies = learn_vocabularies(learning)
    costs = list(measure_costs(vocabularies, held))
    is_whole = len(text) <= SHORT_TEXT
    return TokenStudy(
        vocabularies=learn_vocabularies(text) if is_whole else vocabularies,
        is_whole=is_whole,
        costs=costs,
        held_from=len(learning),
        held_words=len(split_words(held)),
    )


def learn_vocabularies(text: str) -> Vocabularies:
    words = _ranked(split_words(text))
    return Vocabularies(
        words=words,
        characters=_ranked(text),
        trigrams=_ranked([piece for word in words for piece in ngrams(word, 3, 3)]),
        merges=list(islice(learn_merges([text], MERGES_WITH_RIVALS), MOST_MERGES)),
        learned_from=len(text),
    )


def measure_costs(vocabularies: Vocabularies, text: str) -> Iterator[Cost]:
    """For each scheme, from its smallest vocabulary to its largest."""
    words = split_words(text)
    if not (words and vocabularies.words):
        return
    schemes: list[tuple[str, Mapping[str, int], Sequence[str]]] = [
        ("Words", vocabularies.words, words),
        ("Characters", vocabularies.characters, text),
    ]
    for scheme, ids, tokens in schemes:
        for size in sorted({min(size, len(ids)) for size in SIZES}):
            unknown = sum(ids.get(token, size) >= size for token in tokens)
            yield Cost(scheme, size, len(tokens) / len(words), unknown / len(tokens))
    pieces = vocabularies.tokenizer(len(vocabularies.merges)).encode(text)
    for merges in sorted({min(max(size - BYTES, 0), len(vocabularies.merges)) for size in SIZES}):
        # Without the later merges, each of their tokens falls back into the two that made it.
        lengths = [1] * (BYTES + merges)
        for merge in vocabularies.merges[merges:]:
            lengths.append(lengths[merge.pair[0]] + lengths[merge.pair[1]])
        length = sum(lengths[piece] for piece in pieces)
        yield Cost("BPE", BYTES + merges, length / len(words), unknown=0.0)


def _ranked(tokens: Sequence[str]) -> dict[str, int]:
    return {token: rank for rank, (token, _) in enumerate(Counter(tokens).most_common())}
