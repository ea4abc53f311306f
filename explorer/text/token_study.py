"""Ways of cutting one text into tokens, and what each costs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from explorer.text.bpe import BYTES, Merge, Tokenizer, learn_merges
from explorer.text.subwords import ngrams
from explorer.text.words import split_words

LEARNED_FROM, HELD_OUT = 270_000, 30_000  # Characters.
MOST_MERGES, MERGES_WITH_RIVALS = 4000, 150
SIZES = (30, 100, 300, 500, 1000, 2000, 4000, 8000)


@dataclass(frozen=True)
class Cost:
    scheme: str
    vocabulary: int
    tokens_per_word: float
    unknown: float  # The share of tokens that have no id.


@dataclass(frozen=True)
class TokenStudy:
    """Each vocabulary is in order of frequency."""

    words: dict[str, int]
    characters: dict[str, int]
    trigrams: dict[str, int]
    merges: list[Merge]
    costs: list[Cost]
    learned_from: int

    def tokenizer(self, merges: int) -> Tokenizer:
        return Tokenizer([merge.pair for merge in self.merges[:merges]])


def study(text: str) -> TokenStudy:
    """Learn from the text's opening, and measure on what follows it."""
    cut = min(LEARNED_FROM, len(text) * 9 // 10 + 1)
    learning, held = text[:cut], text[cut : cut + HELD_OUT]
    words = _ranked(split_words(learning))
    trigrams = _ranked([piece for word in words for piece in ngrams(word, 3, 3)])
    merges = list(islice(learn_merges([learning], MERGES_WITH_RIVALS), MOST_MERGES))
    result = TokenStudy(words, _ranked(learning), trigrams, merges, [], cut)
    if held_words := split_words(held):
        for scheme, ids, tokens in [
            ("Words", words, held_words),
            ("Characters", result.characters, held),
        ]:
            for size in sorted({min(size, len(ids)) for size in SIZES} - {0}):
                unknown = sum(ids.get(token, size) >= size for token in tokens) / len(tokens)
                result.costs.append(Cost(scheme, size, len(tokens) / len(held_words), unknown))
        for count in sorted({min(max(size - BYTES, 0), len(merges)) for size in SIZES}):
            length = len(result.tokenizer(count).encode(held))
            result.costs.append(Cost("BPE", BYTES + count, length / len(held_words), 0.0))
    return result


def _ranked(tokens: Sequence[str]) -> dict[str, int]:
    return {token: rank for rank, (token, _) in enumerate(Counter(tokens).most_common())}
