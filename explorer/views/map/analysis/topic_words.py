"""The words that a text is about, found without knowing its language.

A word such as "with" is spread evenly through a text. A name or a topic comes in bursts.
"""

import numpy as np

from explorer.shapes import Float
from explorer.text.vocabulary import EncodedText

PARTS = 30
CANDIDATES = 600  # The commonest words. A rarer one has no reliable vector.


def unevenness(text: EncodedText, count: int) -> Float[np.ndarray, " word"]:
    """For the commonest words: the variance of their counts in the text's parts, over the mean.

    It is about 1 for a word that falls at random.
    """
    parts = np.array_split(text.ids, min(PARTS, len(text.ids)))
    counts = np.array([np.bincount(part[part < count], minlength=count) for part in parts])
    return counts.var(axis=0) / counts.mean(axis=0).clip(min=1e-9)


def topic_words(text: EncodedText) -> list[str]:
    """The most uneven first. Numerals, short words and words with an apostrophe are left out."""
    count = min(CANDIDATES, len(text.words))
    # Dialogue makes "you" uneven too, but it is still found everywhere.
    scores = unevenness(text, count) / text.counts[:count] ** 0.25
    ranked = (text.words[row] for row in np.argsort(-scores, kind="stable"))
    return [word for word in ranked if word.isalpha() and len(word.encode()) > 3]
