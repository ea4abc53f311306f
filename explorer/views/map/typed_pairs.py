"""Pairs of opposites, however a visitor writes them."""

import re

from explorer.embeddings.vectors import Vectors

JOINING_WORDS = {"vs", "v", "versus", "to", "and", "or", "against"}
JOINING_MARKS = re.compile(r"[-—/|:<>=→←↔]+")


def split_pairs(vectors: Vectors, typed: str) -> list[list[str]]:
    """The words of each pair. A pair may lack a word, or have one too many.

    >>> import explorer
    >>> split_pairs(explorer.load_vectors("skipgram"), "good vs bad; up/down, hot-cold he → she")
    [['good', 'bad'], ['up', 'down'], ['hot', 'cold'], ['he', 'she']]
    """
    pairs = []
    for part in re.split("[,;]", typed):
        pieces = part.replace("–", " ").split()
        words = [word for piece in pieces for word in split_piece(vectors, piece, len(pieces) == 1)]
        pairs += pair_up(words)
    lone = [pair[0] for pair in pairs if len(pair) == 1]
    return pair_up(lone) if len(lone) == len(pairs) else pairs  # As in "good, bad".


def split_piece(vectors: Vectors, piece: str, is_alone: bool) -> list[str]:
    """A word such as well-known stays whole, unless it has to be both ends."""
    if not is_alone and piece in vectors and not JOINING_MARKS.fullmatch(piece):
        return [piece]
    return [word for word in JOINING_MARKS.split(piece) if word]


def pair_up(words: list[str]) -> list[list[str]]:
    """A word that joins two ends is no end itself, though it may be one in "from to"."""
    if len(words) == 4 and words[0].lower() in ("from", "between") and joins(words[2]):
        words = words[1:]
    pairs = []
    at = 0
    while at < len(words):
        gap = 2 if at + 2 < len(words) and joins(words[at + 1]) else 1
        pairs.append(words[at : at + gap + 1 : gap])
        at += gap + 1
    if len(pairs) > 1 and len(pairs[-1]) == 1:
        return [*pairs[:-2], pairs[-2] + pairs[-1]]
    return pairs


def joins(word: str) -> bool:
    return word.lower().rstrip(".") in JOINING_WORDS
