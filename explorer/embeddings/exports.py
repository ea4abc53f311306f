"""Writing vectors for other tools, in formats that are theirs and that have no version."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from explorer.errors import InputError

FORMATS = {"text": "word2vec text", "binary": "word2vec binary", "projector": "Projector TSV"}
FORMULA = re.compile(r"'*[=+@-].*[(|!]")  # What a spreadsheet would run, if it opened the TSV.


def export(words: list[str], matrix: np.ndarray, kind: str) -> list[bytes]:
    """The file's content. For "projector", the vectors and then the metadata."""
    if kind not in FORMATS:
        raise InputError(f"Choose the format from {', '.join(FORMATS)}, not {kind!r}.")
    if kind == "projector":
        return [_joined(_decimal(matrix, "\t")), _joined(map(_label, words))]
    header = f"{len(words)} {matrix.shape[1]}\n".encode()
    # A space ends a word.
    spaceless = [re.sub(r"\s", "_", word, flags=re.ASCII) or "_" for word in words]
    if kind == "text":
        return [header + _joined(map(" ".join, zip(spaceless, _decimal(matrix, " "), strict=True)))]
    rows = zip(spaceless, matrix.astype("<f4"), strict=True)
    return [header + b"".join(word.encode() + b" " + row.tobytes() + b"\n" for word, row in rows)]


def export_metadata(columns: Mapping[str, Sequence[str]]) -> bytes:
    """The Projector's metadata with several columns, which then has a row of headings."""
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return _joined("\t".join(map(_label, row)) for row in rows)


def _label(word: str) -> str:
    label = re.sub(r"[\t\r\n]", " ", word)
    if FORMULA.match(label):
        return f"'{label}"
    if len(label) > 1 and label[0] == label[-1] == '"':  # Or a reader would take these off.
        return '"' + label.replace('"', '""') + '"'
    return label


def _decimal(matrix: np.ndarray, separator: str) -> Iterable[str]:
    template = separator.join(["%.9g"] * matrix.shape[1])  # Nine digits keep a float32 exactly.
    return (template % tuple(row.tolist()) for row in matrix)


def _joined(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
