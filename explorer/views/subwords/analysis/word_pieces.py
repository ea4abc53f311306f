"""What fastText makes of a word: each n-gram's share of its vector, and what two words share."""

from dataclasses import dataclass

import numpy as np

from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.text.subwords import ngrams

OWN_ROW = "(whole word)"


@dataclass(frozen=True)
class WordPieces:
    word: str
    pieces: list[str]  # Every n-gram of the word, whether or not it has a row.
    shares: list[tuple[str, float]]  # For each row in the mean, largest first. They add up to 1.
    pieces_with_rows: int  # In the whole model.


@dataclass(frozen=True)
class SharedPieces:
    first: list[str]
    second: list[str]
    shared: list[str]
    cosine: float | None  # None if the model knows no piece of one of the words.


def split_into_pieces(vectors: Vectors, word: str) -> WordPieces:
    """A word's vector is the mean of some rows. A row's share is how much of it lies along that."""
    fasttext = _as_fasttext(vectors)
    vector = fasttext[word]
    used = fasttext.parts(word)
    rows = fasttext.table[[row for _, row in used]]
    shares = rows @ vector / (len(used) * (vector @ vector))
    names = [piece or OWN_ROW for piece, _ in used]
    ranked = [(names[at], float(shares[at])) for at in np.argsort(-shares)]
    return WordPieces(word, ngrams(word), ranked, len(fasttext.pieces))


def find_shared_pieces(vectors: Vectors, one: str, other: str) -> SharedPieces:
    fasttext = _as_fasttext(vectors)
    first = ngrams(one)
    second = ngrams(other)
    shared = [piece for piece in dict.fromkeys(first) if piece in second]
    cosine = None
    if fasttext.parts(one) and fasttext.parts(other):
        cosine = float(fasttext.cosines([one, other])[0, 1])
    return SharedPieces(first, second, shared, cosine)


def _as_fasttext(vectors: Vectors) -> SubwordVectors:
    if not isinstance(vectors, SubwordVectors):
        raise InputError("These vectors have a row for whole words only. Choose fastText's.")
    return vectors
