"""One vector for a whole sentence, pooled from the vectors of its tokens.

Word vectors and sentence encoders pool alike: a weighted mean, scaled to length 1. They differ in
what is pooled. A word has the same vector wherever it stands, but an encoder has let every token
attend to the others first.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from explorer import bundled
from explorer.cards import bundled_names
from explorer.embeddings.averaging import Averager, make_averager
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.models.hub import files
from explorer.models.hub.sentence_encoder import ENCODERS, SentenceEncoder, encode_texts
from explorer.operations import unit_rows
from explorer.shapes import Bool, Float
from explorer.sparse import Sparse
from explorer.steps import finish
from explorer.text.words import word_form_or_blank, word_pieces

Direction = Float[np.ndarray, " dim"]
Matrix = Float[np.ndarray, "sentence dim"]


@dataclass(frozen=True)
class Pooling:
    """A text's tokens, and how they become one vector."""

    tokens: list[str]
    spans: list[tuple[int, int]]  # In the text.
    known: Bool[np.ndarray, " token"]
    weights: Float[np.ndarray, " token"]  # They add up to 1, unless no token has a vector.
    vectors: Float[np.ndarray, "token dim"]

    @property
    def mean(self) -> Direction:
        return self.weights @ self.vectors

    @property
    def vector(self) -> Direction:
        return unit_rows(self.mean)

    def shares(self, other: Direction) -> Float[np.ndarray, " token"]:
        """Each token's part of the cosine with a vector of length 1. The parts add up to it."""
        return self.weights * (self.vectors @ other) / (np.linalg.norm(self.mean) or 1)


def pool_words(averager: Averager, text: str) -> Pooling:
    """The rarer a word, the more it weighs. One that has no vector weighs nothing."""
    pieces = word_pieces(text)
    words = []
    spans = []
    for piece, end in zip(pieces, accumulate(map(len, pieces)), strict=True):
        if word := averager.spelling(piece):
            words.append(word)
            spans.append((end - len(piece), end))
    weights, vectors = averager.look_up(words)
    return Pooling(words, spans, weights > 0, weights / (weights.sum() or 1), vectors)


def pool_tokens(encoder: SentenceEncoder, text: str) -> Pooling:
    """Every token weighs the same, the marks at the two ends included."""
    read = encoder.read(text)
    weights = np.full(len(read.tokens), 1 / len(read.tokens), dtype=np.float32)
    return Pooling(read.tokens, read.spans, read.known, weights, read.states)


def backwards(text: str) -> str:
    """The words in the opposite order, while the punctuation stays.

    >>> backwards("Dog bites man!")
    'man bites Dog!'
    """
    pieces = word_pieces(text)
    words = [piece for piece in pieces if word_form_or_blank(piece)]
    return "".join(words.pop() if word_form_or_blank(piece) else piece for piece in pieces)


def sum_words(averager: Averager, counts: Sparse, vocabulary: Sequence[str]) -> Matrix:
    """The weighted sums of many texts at once, from how often each holds each word."""
    used = np.flatnonzero(counts.holders())
    weights, vectors = averager.look_up([vocabulary[column] for column in used.tolist()])
    vectors *= weights[:, None]
    places = np.zeros(counts.width, dtype=np.int32)
    places[used] = np.arange(len(used))
    return Sparse(counts.starts, places[counts.columns], counts.values, len(used)) @ vectors


def embed_sentences(
    sentences: Iterable[str],
    model: str | Path | Vectors = "skipgram",
    *,
    allow_unknown: bool = False,
) -> Matrix:
    """A row of length 1 for each sentence, so that the dot product of two rows is their cosine.

    `model` is word vectors, or anything that `load_vectors` opens, or a sentence encoder:
    "all-MiniLM-L6-v2", a folder, or "hf:NAME". A sentence with no word that has a vector is
    refused, or gets a row of zeros if you `allow_unknown`.

    >>> doctor, nurse, bread = embed_sentences(["Call a doctor.", "Get a nurse!", "Bake bread."])
    >>> bool(doctor @ nurse > doctor @ bread)
    True
    """
    texts = _checked(sentences)
    if _names_an_encoder(model):
        return _encode(texts, str(model).removeprefix(files.PREFIX))
    rows = unit_rows(_sum_texts(make_averager(_word_vectors(model)), texts))
    unknown = np.flatnonzero(~rows.any(axis=1))
    if len(unknown) and not allow_unknown:
        raise InputError(
            f"No word of sentence {unknown[0]}, {texts[unknown[0]][:60]!r}, has a vector. Leave it "
            "out, or give allow_unknown=True for a row of zeros."
        )
    return rows


def _checked(sentences: Iterable[str]) -> list[str]:
    is_table = getattr(sentences, "ndim", 1) != 1  # Going through a DataFrame gives its headings.
    if (
        is_table
        or isinstance(sentences, str | Mapping | set)
        or not isinstance(sentences, Iterable)
    ):
        raise InputError("Give the sentences as a list of strings, such as ['One.', 'Another.'].")
    texts = list(sentences)
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"Sentence {number} is {text!r:.60}. Give each one as a string.")
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise InputError(f"Sentence {number} holds a broken character. Mend it.") from error
    return texts


def _names_an_encoder(model: object) -> bool:
    if not isinstance(model, str | Path):
        return False
    is_offered = model in ENCODERS or model in ENCODERS.values()
    return is_offered or str(model).startswith(files.PREFIX) or Path(model, files.MODULES).exists()


def _word_vectors(model: str | Path | Vectors) -> Vectors:
    if isinstance(model, Vectors):
        return model
    if not isinstance(model, str | Path):
        raise InputError("Give as the model word vectors, their name or path, or 'hf:NAME'.")
    from explorer.embeddings.loading import load_vectors  # Pages have no use for its readers.

    return (
        bundled.embedding(str(model)).vectors if model in bundled_names() else load_vectors(model)
    )


def _sum_texts(averager: Averager, texts: list[str]) -> Matrix:
    columns: dict[str, int] = {}
    ids: list[int] = []
    bounds = [0]
    spelling = cache(averager.spelling)
    for text in texts:
        words = filter(None, map(spelling, word_pieces(text)))
        ids += [columns.setdefault(word, len(columns)) for word in words]
        bounds.append(len(ids))
    rows = np.repeat(np.arange(len(texts)), np.diff(bounds))
    counts = Sparse.count(rows, np.array(ids, dtype=int), shape=(len(texts), len(columns)))
    return sum_words(averager, counts, list(columns))


def _encode(texts: list[str], name: str) -> Matrix:
    folder = finish(files.fetch(name, as_encoder=True))
    encoded = finish(encode_texts(folder, texts))
    if encoded.too_long:
        message = (
            f"Only the opening was read of {encoded.too_long:,} of the texts: this model reads "
            f"{encoded.most_tokens:,} tokens."
        )
        warnings.warn(message, stacklevel=3)
    return encoded.vectors
