"""Word vectors as other libraries hold them, turned into our `Vectors`."""

from collections import Counter
from collections.abc import Iterable, KeysView, Mapping, Set
from typing import Any

import numpy as np

from explorer.arrays import as_array
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError

MISSING = (
    "Rows whose word is missing are named by number: {:,}. pandas takes words such as “null” and "
    "“nan” for missing, unless it reads with keep_default_na=False."
)


def is_from_gensim(vectors: object) -> bool:
    """`KeyedVectors`, or a model that has them as `wv`."""
    return hasattr(getattr(vectors, "wv", vectors), "index_to_key")


def from_gensim(vectors: Any) -> Vectors:  # noqa: ANN401
    keyed = getattr(vectors, "wv", vectors)
    # Room that was set aside and never filled has no word.
    filled = [row for row, word in enumerate(keyed.index_to_key) if word is not None]
    return checked_vectors([keyed.index_to_key[row] for row in filled], keyed.vectors[filled])


def from_mapping(vectors: Mapping[Any, Any]) -> Vectors:
    return checked_vectors(vectors.keys(), stacked(list(vectors.items())))


def stacked(pairs: list[tuple[object, Any]]) -> list[np.ndarray]:
    """The vectors of these words. Each may be a batch of one, or stand as a column."""
    rows = [as_array(row, f"the vector of {word!r}") for word, row in pairs]
    rows = [row.ravel() if row.ndim == 2 and 1 in row.shape else row for row in rows]
    for (word, _), row in zip(pairs, rows, strict=True):
        if row.shape != rows[0].shape:
            raise InputError(
                f"The vector of {word!r} has the shape {row.shape}, and the first has "
                f"{rows[0].shape}. Give them all one length."
            )
    return rows


def named_rows(words: Any, rows: Any) -> Vectors:  # noqa: ANN401
    """A matrix with a list of its words, or with a vocabulary that gives each word's row."""
    if isinstance(words, Set) and not isinstance(words, KeysView):
        raise InputError("A set has no order. Give the words as a list, in the order of the rows.")
    matrix = _as_matrix(rows)
    if hasattr(words, "iloc") and words.dtype.kind in "iu" and words.index.dtype.kind == "O":
        words = dict(words)  # A Series of row numbers.
    if isinstance(words, Mapping):
        word_at = _by_row(words, len(matrix))
    else:
        listed = words.tolist() if hasattr(words, "tolist") else list(words)
        word_at = dict(zip(_rows_of_list(len(listed), matrix), listed, strict=True))
    named = sorted(row for row in word_at if row < len(matrix))
    vectors = checked_vectors([word_at[row] for row in named], matrix[named])
    if spare := len(matrix) - len(named):
        vectors.notes.append(f"Rows that have no word are left out: {spare:,}.")
    if beyond := len(word_at) - len(named):
        vectors.notes.append(f"Words that lie beyond the last row are left out: {beyond:,}.")
    return vectors


def _by_row(vocabulary: Mapping[Any, Any], count: int) -> dict[int, Any]:
    """A vocabulary's own order need not be that of its numbers. JSON makes its keys text.

    >>> _by_row({"dog": 1, "cat": 0}, 2), _by_row({"1": "dog", "0": "cat"}, 2)
    ({1: 'dog', 0: 'cat'}, {1: 'dog', 0: 'cat'})
    """
    pairs = list(vocabulary.items())
    if not all(isinstance(word, str | bytes) for _, word in pairs):
        pairs = [(row, word) for word, row in pairs]
    word_at = {int(row): word for row, word in pairs if str(row).isdecimal()}
    first, last = min(word_at, default=0), max(word_at, default=0)
    # Keras numbers every word that it met, though the matrix may stop at the commonest.
    runs_on = len(word_at) > count and last - first + 1 == len(word_at)
    is_sound = len(word_at) == len(pairs) and (last < count or runs_on)
    if not is_sound or isinstance(vocabulary, Counter):
        raise InputError(
            f"A dictionary of words must give each a row of its own, from 0 to {count - 1:,}. "
            "If it is in the order of the rows, give list(words)."
        )
    return word_at


def _rows_of_list(count: int, matrix: np.ndarray) -> range:
    """A list does not say which rows are spare. Rows of zeros at one end do."""
    spare = len(matrix) - count
    if spare == 0 or (spare > 0 and not matrix[count:].any()):
        return range(count)
    if spare > 0 and not matrix[:spare].any():
        return range(spare, len(matrix))
    advice = "If some rows are spare, give the words as a dictionary of their rows' numbers."
    if count == matrix.shape[1]:
        advice = "If each column is a word's vector, give the matrix's transpose."
    raise InputError(f"There are {len(matrix):,} vectors and {count:,} words. {advice}")


def _as_matrix(rows: Any) -> np.ndarray:  # noqa: ANN401
    matrix = as_array(rows, "the vectors")
    if matrix.ndim == 3 and 1 in matrix.shape[:2]:  # A batch of one text, or batches of one word.
        matrix = matrix.reshape(-1, matrix.shape[-1])
    if matrix.ndim != 2 or not matrix.size:
        raise InputError(
            f"Give a row of numbers for each word. These have the shape {matrix.shape}."
        )
    return matrix


def checked_vectors(words: Iterable[object], rows: Any) -> Vectors:  # noqa: ANN401
    given = list(words)
    matrix = _as_matrix(rows).copy()  # Training may go on changing the original.
    labels = [_label(word) or f"(row {row})" for row, word in enumerate(given)]
    is_finite = np.isfinite(matrix).all(axis=1)
    if not is_finite.all():
        raise InputError(f"The vector of {labels[is_finite.argmin()]!r} has a NaN or an infinity.")
    missing = sum(not _label(word) for word in given)
    return Vectors(labels, matrix, notes=[MISSING.format(missing)] if missing else [])


def _label(word: object) -> str:
    """Blank for a word that is missing."""
    if isinstance(word, bytes):
        return word.decode(errors="backslashreplace")
    if not isinstance(word, str) and str(word) in ("None", "nan", "<NA>"):
        return ""
    return str(word)
