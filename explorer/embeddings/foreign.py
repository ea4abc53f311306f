"""Word vectors as other libraries hold them, turned into our `Vectors`."""

from collections.abc import Iterable, Mapping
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
    return checked_vectors(keyed.index_to_key, keyed.vectors)


def from_mapping(vectors: Mapping[Any, Any]) -> Vectors:
    rows = [as_array(row, f"the vector of {word!r}") for word, row in vectors.items()]
    for word, row in zip(vectors, rows, strict=True):
        if row.shape != rows[0].shape:
            raise InputError(
                f"The vector of {word!r} has the shape {row.shape}, and the first has "
                f"{rows[0].shape}. Give them all one length."
            )
    return checked_vectors(vectors, rows)


def from_data_frame(table: Any) -> Vectors:  # noqa: ANN401
    """A row for each word. The words are its one column of text, or else its index."""
    numbers = table.select_dtypes("number")
    texts = [name for name in table.columns if name not in numbers.columns]
    if len(texts) > 1:
        raise InputError(
            f"The table has {len(texts)} columns that are not numbers: "
            f"{', '.join(map(str, texts[:5]))}. Keep only the one with the words."
        )
    return checked_vectors(table[texts[0]] if texts else table.index, numbers)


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
