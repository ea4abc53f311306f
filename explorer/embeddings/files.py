"""Other tools' vector files, matched with the metadata that names their rows."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import IO

from explorer.embeddings.metadata import read_labels
from explorer.embeddings.parsing import TABLE, Limit, Parsed, parse, read_all, unpacked
from explorer.embeddings.vector_rows import is_number
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError

MAX_BYTES = 400_000_000
IN_APP = Limit(words=100_000, size=MAX_BYTES)
UNUSED_METADATA = "The metadata was not used, since the vectors come with their own words."

Files = Sequence[tuple[str, bytes]]


@dataclass(frozen=True, eq=False)
class VectorFile:
    vectors: Vectors
    kind: str
    notes: list[str]
    labels: dict[str, list[str]] = field(default_factory=dict)  # Metadata's other columns.
    needs_metadata: bool = False  # Whether the rows are only named by number.
    used: list[int] = field(default_factory=list)  # Of several files: the vectors, any metadata.
    losses: list[str] = field(default_factory=list)  # The notes on what could not be read.


def read_vectors(
    data: bytes | IO[bytes],
    metadata: bytes | None = None,
    *,
    encoding: str | None = None,
    limit: Limit = IN_APP,
) -> VectorFile:
    """The format is told from the content. `metadata` names the rows of a file without words."""
    parsed = parse(io.BytesIO(data) if isinstance(data, bytes) else data, encoding, limit)
    if metadata and parsed.words is not None:
        parsed = replace(parsed, notes=[*parsed.notes, UNUSED_METADATA])
    return _named(parsed, metadata, encoding, limit)


def read_vector_files(files: Files, *, encoding: str | None = None) -> VectorFile:
    """Work out which of these (name, content) pairs is the vectors, and which is their metadata.

    Names play no part. Where there is a choice the later file wins, so earlier uploads can be
    given again in front of a new one. Every file that goes unused is named in a note.
    """
    parsed, faults = _parse_each(files, encoding)
    if not parsed:
        told = " ".join(f"{files[at][0]}: {faults[at]}" for at in list(faults)[-5:])
        advice = "If this is metadata, add the file of vectors that it belongs to."
        raise InputError(f"{told} {advice}" if files else "Choose a file of word vectors.")

    options = {at: _with_metadata(at, files, parsed, faults, encoding) for at in parsed}
    metadata = {at for option in options.values() for at in option.used[1:]}
    file = max(
        (option for at, option in options.items() if at not in metadata),
        key=lambda option: (max(option.used), option.used[0]),
    )
    chosen = file.used[0]
    notes = list(file.notes)
    for at, (name, _) in enumerate(files):
        if at not in file.used:
            may_be_meant = file.needs_metadata or at > chosen
            fault = faults.get(at) if may_be_meant else None
            reason = fault or f"The vectors came from {files[chosen][0]}."
            notes.append(f"{name} was not used. {reason}")
    return replace(file, vectors=replace(file.vectors, notes=notes), notes=notes)


def _parse_each(files: Files, encoding: str | None) -> tuple[dict[int, Parsed], dict[int, str]]:
    """The files that hold vectors, and why each of the others does not, by their places."""
    parsed: dict[int, Parsed] = {}
    faults: dict[int, str] = {}
    for at, (_, data) in enumerate(files):
        try:
            found = parse(io.BytesIO(data), encoding, IN_APP)
        except InputError as error:
            faults[at] = str(error)
            continue
        if found.matrix.shape[1] == 1 and not found.kind.startswith("word2vec"):
            faults[at] = "It has only one number to a line."
        else:
            parsed[at] = found
    return parsed, faults


def _with_metadata(
    at: int, files: Files, parsed: dict[int, Parsed], faults: dict[int, str], encoding: str | None
) -> VectorFile:
    """One file's vectors, named by the latest file that fits. A misfit is added to `faults`."""
    for other, (_, data) in reversed(list(enumerate(files))):
        if data and _may_label(parsed.get(other), parsed[at]):
            try:
                return replace(_named(parsed[at], data, encoding), used=[at, other])
            except InputError as error:
                if other in parsed or _has_few_numbers(data):
                    faults[other] = str(error)
    return replace(_named(parsed[at], None, encoding), used=[at])


def _may_label(other: Parsed | None, vectors: Parsed) -> bool:
    """Metadata with columns of counts looks like vectors itself, but like narrower ones."""
    if vectors.words is not None:
        return False
    if other is None:
        return True
    return other.kind == TABLE and other.matrix.shape[1] <= vectors.matrix.shape[1]


def _has_few_numbers(data: bytes) -> bool:
    """Otherwise it is a damaged file of vectors, and its own fault is the one to tell."""
    return sum(map(is_number, data[:1000].partition(b"\n")[0].split())) < 2


def _named(
    parsed: Parsed, metadata: bytes | None, encoding: str | None, limit: Limit = IN_APP
) -> VectorFile:
    """The Projector's labels may repeat, since they are often classes. A vocabulary's may not."""
    words, matrix, labels, notes = parsed.words, parsed.matrix, parsed.labels, list(parsed.notes)
    losses = list(parsed.losses)
    if words is not None:
        first_rows: dict[str, int] = {}
        for row, word in enumerate(words):
            first_rows.setdefault(word, row)
        if repeated := len(words) - len(first_rows):
            losses.append(f"A repeated word keeps its first vector. Rows left out: {repeated:,}.")
            kept = list(first_rows.values())
            words, matrix = list(first_rows), matrix[kept]
            labels = {name: [cells[row] for row in kept] for name, cells in labels.items()}
    elif metadata:
        with unpacked(io.BytesIO(metadata)) as stream:
            content = read_all(stream, limit.size // 8)
        found = read_labels(content, len(matrix), cut=parsed.cut, encoding=encoding)
        words, labels = found.words, found.columns
        notes += found.notes
        if len(set(words)) < len(words):
            notes.append("Some labels repeat. All rows are kept, and a search finds the first.")
    else:
        words = [str(row) for row in range(len(matrix))]
        losses.append("No metadata file came with it, so the rows are named by number.")
    notes += losses
    return VectorFile(
        Vectors(words, matrix, notes=notes),
        parsed.kind,
        notes,
        labels,
        needs_metadata=parsed.words is None and not metadata,
        losses=losses,
    )
