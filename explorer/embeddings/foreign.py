"""Word vectors as other libraries hold them, turned into our `Vectors`."""

from collections.abc import Iterable, KeysView, Mapping, Set
from typing import Any

import numpy as np

from explorer.arrays import as_array
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError


def is_from_gensim(vectors: object) -> bool:
    """`KeyedVectors`, or a model that has them as `wv`."""
    return hasattr(getattr(vectors, "wv", vectors), "index_to_key")


def from_gensim(vectors: Any) -> Vectors:  # noqa: ANN401
    keyed = getattr(vectors, "wv", vectors)
    # Room that was set aside and never filled has no word.
    filled = [row for row, word in enumerate(keyed.index_to_key) if word is not None]
    return checked_vectors([keyed.index_to_key[row] for row in filled], keyed.vectors[filled])


def from_mapping(vectors: Mapping[Any, Any]) -> Vectors:
    rows = [as_array(row, f"the vector of {word!r}") for word, row in vectors.items()]
    for word, row in zip(vectors, rows, strict=True):
        if row.shape != rows[0].shape:
            raise InputError(
                f"The vector of {word!r} has the shape {row.shape}, and the first has "
                f"{rows[0].shape}. Give them all one length."
            )
    return checked_vectors(vectors.keys(), rows)


def from_data_frame(table: Any) -> Vectors:  # noqa: ANN401
    """A row for each word. The words are its one column of text, or else its index.

    The vectors are its columns of numbers, or one column with a whole vector in each cell.
    """
    numbers = table.select_dtypes("number")
    others = [name for name in table.columns if name not in numbers.columns]
    whole = [name for name in others if len(table) and np.ndim(table[name].iloc[0]) == 1]
    texts = [name for name in others if name not in whole[:1]]
    if len(texts) > 1:
        raise InputError(
            f"The table has {len(texts)} columns that are not numbers: "
            f"{', '.join(map(str, texts[:5]))}. Keep only the one with the words."
        )
    words = table[texts[0]] if texts else table.index
    return checked_vectors(words, list(table[whole[0]]) if whole else numbers)


def in_order_of_rows(words: Iterable[Any]) -> list[Any]:
    """The names of a matrix's rows. A vocabulary's own order need not be that of its numbers.

    >>> in_order_of_rows({"dog": 1, "cat": 0}), in_order_of_rows({1: "dog", 0: "cat"})
    (['cat', 'dog'], ['cat', 'dog'])
    """
    if isinstance(words, Set) and not isinstance(words, KeysView):
        raise InputError("A set has no order. Give the words as a list, in the order of the rows.")
    if not isinstance(words, Mapping):
        return list(words)
    rows = range(len(words))
    word_at = words if 0 in words else {row: word for word, row in words.items() if row in rows}
    if not all(row in word_at for row in rows):
        raise InputError(
            f"A dictionary of words must number them from 0 to {len(words) - 1:,}, as the rows are."
        )
    return [word_at[row] for row in rows]


def checked_vectors(words: Iterable[object], rows: Any) -> Vectors:  # noqa: ANN401
    labels = [str(word) for word in words]
    matrix = as_array(rows, "the vectors").copy()  # Training may go on changing the original.
    if matrix.ndim != 2 or not matrix.size:
        raise InputError(
            f"Give a row of numbers for each word. These have the shape {matrix.shape}."
        )
    if len(labels) != len(matrix):
        raise InputError(f"There are {len(matrix):,} vectors and {len(labels):,} words.")
    is_finite = np.isfinite(matrix).all(axis=1)
    if not is_finite.all():
        raise InputError(f"The vector of {labels[is_finite.argmin()]!r} has a NaN or an infinity.")
    return Vectors(labels, matrix)
