"""Word vectors in a pandas table, with a row for each word."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.arrays import as_array
from explorer.embeddings import foreign
from explorer.embeddings.table_columns import (
    WORD_HEADINGS,
    choose_dimensions,
    likeness_to_words,
    vector_fields,
)
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Any  # A Series or an Index.


def is_table(given: object) -> bool:
    """A DataFrame or a Series, or another library's table that can become one."""
    return hasattr(given, "iloc") or hasattr(given, "to_pandas")


def from_table(given: Any, words: Any = None) -> tuple[Vectors, bool]:  # noqa: ANN401
    """The vectors, and whether `words` named their rows, as it does if the table has none."""
    table = given if hasattr(given, "iloc") else given.to_pandas()
    if table.ndim == 1:
        table = table.to_frame(name="vector")
    if table.empty:
        raise InputError("The table is empty. Give it a row for each word.")
    labels, numbers, whole = _sorted_columns(table)
    if not labels and not whole and _has_words_across(table, words):
        vectors = foreign.checked_vectors(table.columns, table.T)
        return replace(vectors, notes=["Each column was taken for a word's vector."]), False

    chosen = max(labels, key=lambda c: likeness_to_words(c.heading, c.cells), default=None)
    names = table.index if chosen is None else chosen.cells
    # Lists of tokens, or of their numbers, may stand beside the vectors.
    found = [column for column in whole if _kind_of_numbers(column) == "f"]
    if not found and sum(column.cells.dtype.kind == "f" for column in numbers) < 2:
        found = [column for column in whole if _kind_of_numbers(column) in "iub"]
    rows: Any
    if found:
        used, rows = found, _whole_vectors(found, names)
    elif not numbers:
        raise InputError("The table has no numbers. Give it a column for each dimension.")
    else:
        headings = [column.heading for column in numbers]
        values = [column.cells.to_numpy(float, na_value=np.nan) for column in numbers]
        places = choose_dimensions(headings, values, set(map(str, names)))
        used, rows = [numbers[at] for at in places], np.transpose([values[at] for at in places])

    is_named = chosen is None and words is not None
    vectors = foreign.named_rows(words, rows) if is_named else foreign.checked_vectors(names, rows)
    taken = {id(column) for column in (chosen, *used)}
    unused = [c.heading or "the index" for c in (*labels, *numbers, *whole) if id(c) not in taken]
    notes = [f"Neither the words nor their vectors, and so left out: {', '.join(unused[:10])}."]
    return replace(vectors, notes=vectors.notes + notes * bool(unused)), is_named


def _sorted_columns(table: Any) -> tuple[list[Column], list[Column], list[Column]]:  # noqa: ANN401
    """Those of labels, the index first; those of numbers; and those with a vector in each cell."""
    levels = map(table.index.get_level_values, range(table.index.nlevels))
    labels = [
        Column(str(level.name or ""), level)
        for level in levels
        if level.dtype.kind not in "iuf" or str(level.name).lower() in WORD_HEADINGS
    ]
    numbers, whole = [], []
    has_numbers = any(dtype.kind in "iuf" for dtype in table.dtypes)
    for heading, cells in table.items():
        filled = cells.dropna()
        if filled.empty:  # As a delimiter at the end of every line leaves.
            continue
        column = Column(str(heading), cells)
        first = filled.iloc[0]
        if vector_fields(first) if isinstance(first, str) else np.ndim(_plain(first)):
            whole.append(column)
        elif column.heading.lower() in WORD_HEADINGS and not labels:
            labels.append(column)
        elif cells.dtype.kind == "b" and not has_numbers:  # As get_dummies gives.
            numbers.append(column)
        elif (values := _as_numbers(column)) is not None:
            numbers.append(Column(column.heading, values))
        else:
            labels.append(column)
    return labels, numbers, whole


def _plain(cell: Any) -> Any:  # noqa: ANN401
    return cell.tolist() if hasattr(cell, "tolist") else cell


def _as_numbers(column: Column) -> Any:  # noqa: ANN401
    """Numbers become text in a table that was turned, or read with the wrong decimal mark."""
    import pandas as pd

    cells = column.cells
    if cells.dtype.kind in "iuf":
        return cells
    if cells.dtype.kind != "O" or cells.dtype.name == "category":
        return None
    values = pd.to_numeric(cells.astype(str).str.replace(",", "."), errors="coerce")
    # A stray word among them becomes NaN, which is refused by name. It must not cost a dimension.
    return values if values.count() > cells.count() / 2 else None


def _has_words_across(table: Any, words: Any) -> bool:  # noqa: ANN401
    """As in DataFrame({"cat": vector, ...}). Headings such as x, d0 or "pca 1" are no words."""
    if words is not None:
        return all(word in table.columns for word in words)
    are_words = [isinstance(name, str) and name[1:].isalpha() for name in table.columns]
    return sum(are_words) > len(are_words) / 2


def _kind_of_numbers(column: Column) -> str:
    """NumPy's letter for what the cells hold: "f" for fractions, "i" for whole numbers."""
    first = column.cells.dropna().iloc[0]
    if isinstance(first, str):
        return "f" if "." in first else "i"
    return np.array(_plain(first)).dtype.kind if len(first) else "O"


def _whole_vectors(found: list[Column], names: Any) -> list[np.ndarray]:  # noqa: ANN401
    if len(found) > 1:
        raise InputError(
            f"The columns {', '.join(column.heading for column in found[:5])} all hold vectors. "
            "Keep only the one to draw."
        )
    pairs = list(zip(names, found[0].cells, strict=True))
    return foreign.stacked([(name, _vector_in(cell, name)) for name, cell in pairs])


def _vector_in(cell: object, word: object) -> np.ndarray:
    if isinstance(cell, str) and (fields := vector_fields(cell)):
        if "..." in fields:
            raise InputError(
                f"The vector of {word!r} was saved with “...” in place of most of its numbers. "
                "Save the table again, with each vector as a list: vector.tolist()."
            )
        cell = fields
    return as_array(cell, f"the vector of {word!r}")
