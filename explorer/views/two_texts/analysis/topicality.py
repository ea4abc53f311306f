"""How much a word says about what a passage is about, in any language and with no list of words.

Words such as "the" and "every" hold sentences together. They turn up in many passages, and as if by
chance. A word with a subject is in few passages, and where it comes once it tends to come again
(Church and Gale 1995).
"""

import numpy as np

from explorer.shapes import Float, Int
from explorer.text.vocabulary import EncodedText
from explorer.views.two_texts.analysis.text_pair import PASSAGE_WORDS, TextPair

BUNCHING_POWER = 3  # Bunching varies far less than rarity does, and tells more.


def share_of_passages(text: EncodedText) -> Float[np.ndarray, " word"]:
    """That hold each word. One more passage, with no word, is counted so that no share is 1."""
    passages = np.arange(len(text.ids), dtype=np.int64) // PASSAGE_WORDS
    held = np.unique(passages * len(text.words) + text.ids) % len(text.words)
    return np.bincount(held, minlength=len(text.words)) / (passages[-1] + 2)


def topicality(pair: TextPair, rows: Int[np.ndarray, " row"]) -> Float[np.ndarray, " row"]:
    """Rarity times a power of bunching, for words that both texts have.

    Each is taken from the text in which it is lower. In an encyclopaedia even "you" is rare and
    comes in bunches, but a novel shows it for what it is.
    """
    found = np.array([share_of_passages(text)[rows] for text in pair.texts])
    rates = pair.counts[:, rows] / np.array(pair.sizes)[:, None]
    by_chance = 1 - (1 - rates) ** PASSAGE_WORDS
    rarity = -np.log(found).max(axis=0)
    bunching = (by_chance / found).min(axis=0)
    return rarity * bunching**BUNCHING_POWER
