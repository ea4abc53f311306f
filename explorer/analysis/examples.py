"""Finding, in any text, a sentence and a word that make good examples."""

import math
from collections.abc import Sequence

import regex

from explorer import bundled
from explorer.text.corpus import Corpus
from explorer.text.words import split_words

OPENING = 2000  # A text is judged by this many of its first sentences, or characters.


def first_full_sentence(corpus: Corpus) -> int:
    """Books open with titles and contents, so examples begin where full sentences come thickly."""
    opening = zip(corpus.sentences[:OPENING], corpus.lines[:OPENING], strict=True)
    full = [len(words) >= 7 and not line.isupper() for words, line in opening]
    starts = [number for number, is_full in enumerate(full) if is_full]
    thick = (start for start in starts if sum(full[start : start + 10]) >= 5)
    return next(thick, starts[0] if starts else 0)


def first_short_sentence(corpus: Corpus) -> int:
    start = first_full_sentence(corpus)
    nearby = enumerate(corpus.sentences[start : start + 200], start=start)
    return next((number for number, words in nearby if 5 <= len(words) <= 8), start)


def peculiar_word(corpus: Corpus, words: Sequence[str]) -> str:
    """Among the first of `words`, the one that the text uses most beyond Wikipedia's habit."""
    general = bundled.embedding("cbow").vectors
    general_counts = general.counts
    assert general_counts is not None
    scale = corpus.size / general_counts.sum()

    def surprise(word: str) -> float:
        if len(word) <= 3:
            return 0.0
        count = corpus.counts[word]
        usual = scale * general_counts[general.row(word) if word in general else -1]
        return math.sqrt(count) * math.log(count / usual)

    return max(words[:300], key=surprise)


def english_share(corpus: Corpus) -> float:
    """The share of the running words that the bundled vectors know."""
    known = bundled.english()
    return sum(count for word, count in corpus.counts.items() if word in known) / corpus.size


def is_in_another_script(text: str) -> bool:
    letters = regex.findall(r"\p{L}", text[:OPENING])
    return sum(not letter.isascii() for letter in letters) > 0.3 * len(letters)


def looks_english(text: str) -> bool:
    """Fewer than five words in Latin letters get the benefit of the doubt."""
    if is_in_another_script(text):
        return False
    words = [word for word in split_words(text[:OPENING]) if not word.isdecimal()]
    known = sum(word.partition("'")[0] in bundled.english() for word in words)
    return len(words) < 5 or known >= 0.7 * len(words)
