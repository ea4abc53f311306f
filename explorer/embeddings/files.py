"""Other tools' vector files: word2vec text and binary, GloVe, fastText's .vec, and tables."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import IO

import numpy as np

from explorer.embeddings import vector_rows
from explorer.embeddings.metadata import read_labels
from explorer.embeddings.vector_rows import LONGEST_LINE, Row, checked_width, is_number
from explorer.embeddings.vector_tables import SAMPLE, Table, read_table, table_delimiter
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.text.decoding import codec_of, decode

MAX_BYTES = 400_000_000
MAX_WORDS = 100_000
HEADER = re.compile(rb"(\d{1,12}) +(\d{1,9}) *")
OTHER_FORMATS = {
    **{
        bytes([0x80, protocol]): "a pickle, which could run code when opened"
        for protocol in range(2, 6)
    },
    b"PK\x03\x04": "an archive or a pickled model",
    b"\x93NUMPY": "a NumPy array, which has no words",
    b"\xba\x16\x4f\x2f": "a fastText model",
}
PROJECTOR = "Projector TSV"
TABLE = "a table"
UNUSED_METADATA = "The metadata was not used, since the vectors come with their own words."
# word2vec's own tool cuts a long word short, even in the middle of a character.
WHOLE_WORD = 50
# Fewer bytes than this fit many alphabets, so only the two likeliest encodings are considered.
TELLING_SAMPLE = 50

Files = Sequence[tuple[str, bytes]]


@dataclass(frozen=True, eq=False)
class VectorFile:
    vectors: Vectors
    kind: str
    notes: list[str]
    labels: dict[str, list[str]] = field(default_factory=dict)  # Metadata's other columns.
    needs_metadata: bool = False  # Whether the rows are only named by number.
    used: list[int] = field(default_factory=list)  # Of several files: the vectors, any metadata.


@dataclass(frozen=True, eq=False)
class _Parsed:
    kind: str
    matrix: np.ndarray
    words: list[str] | None  # None where they are in a file of their own.
    labels: dict[str, list[str]]
    notes: list[str]
    cut: bool  # Whether the file went on beyond the limit.


def read_vectors(
    data: bytes, metadata: bytes | None = None, *, encoding: str | None = None
) -> VectorFile:
    """The format is told from the content. `metadata` names the rows of a file without words."""
    parsed = _parse(data, encoding)
    if metadata and parsed.words is not None:
        parsed = replace(parsed, notes=[*parsed.notes, UNUSED_METADATA])
    return _named(parsed, metadata, encoding)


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


def _parse_each(files: Files, encoding: str | None) -> tuple[dict[int, _Parsed], dict[int, str]]:
    """The files that hold vectors, and why each of the others does not, by their places."""
    parsed: dict[int, _Parsed] = {}
    faults: dict[int, str] = {}
    for at, (_, data) in enumerate(files):
        try:
            found = _parse(data, encoding)
        except InputError as error:
            faults[at] = str(error)
            continue
        if found.matrix.shape[1] == 1 and not found.kind.startswith("word2vec"):
            faults[at] = "It has only one number to a line."
        else:
            parsed[at] = found
    return parsed, faults


def _with_metadata(
    at: int, files: Files, parsed: dict[int, _Parsed], faults: dict[int, str], encoding: str | None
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


def _may_label(other: _Parsed | None, vectors: _Parsed) -> bool:
    """Metadata with columns of counts looks like vectors itself, but like narrower ones."""
    if vectors.words is not None:
        return False
    if other is None:
        return True
    return other.kind == TABLE and other.matrix.shape[1] <= vectors.matrix.shape[1]


def _has_few_numbers(data: bytes) -> bool:
    """Otherwise it is a damaged file of vectors, and its own fault is the one to tell."""
    return sum(map(is_number, data[:1000].partition(b"\n")[0].split())) < 2


def _named(parsed: _Parsed, metadata: bytes | None, encoding: str | None) -> VectorFile:
    """The Projector's labels may repeat, since they are often classes. A vocabulary's may not."""
    words, matrix, labels, notes = parsed.words, parsed.matrix, parsed.labels, list(parsed.notes)
    if words is not None:
        first_rows: dict[str, int] = {}
        for row, word in enumerate(words):
            first_rows.setdefault(word, row)
        if repeated := len(words) - len(first_rows):
            notes.append(f"A repeated word keeps its first vector. Rows left out: {repeated:,}.")
            kept = list(first_rows.values())
            words, matrix = list(first_rows), matrix[kept]
            labels = {name: [cells[row] for row in kept] for name, cells in labels.items()}
    elif metadata:
        with _unpacked(metadata) as stream:
            content = stream.read(MAX_BYTES // 8)
        found = read_labels(content, len(matrix), cut=parsed.cut, encoding=encoding)
        words, labels = found.words, found.columns
        notes += found.notes
        if len(set(words)) < len(words):
            notes.append("Some labels repeat. All rows are kept, and a search finds the first.")
    else:
        words = [str(row) for row in range(len(matrix))]
        notes.append("No metadata file came with it, so the rows are named by number.")
    return VectorFile(
        Vectors(words, matrix, notes=notes),
        parsed.kind,
        notes,
        labels,
        needs_metadata=parsed.words is None and not metadata,
    )


@contextmanager
def _unpacked(data: bytes) -> Iterator[IO[bytes]]:
    stream: IO[bytes] = io.BytesIO(data)
    if data.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=stream)  # type: ignore[assignment]
    elif re.match(rb"BZh\d1AY", data):
        stream = bz2.BZ2File(stream)
    elif data.startswith(b"\xfd7zXZ"):
        stream = lzma.LZMAFile(stream)  # noqa: SIM115
    try:
        yield stream
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError("The archive is cut short or damaged. Download it again.") from error


def _parse(data: bytes, encoding: str | None) -> _Parsed:
    if len(data) > MAX_BYTES:
        raise InputError(
            f"A vector file may have {MAX_BYTES // 10**6} MB. Keep its first {MAX_WORDS:,} lines."
        )
    # In UTF-16, as Windows saves "Unicode text", not even the digits are ASCII.
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")) or b"\0" in data[:2]:
        data = _decoded(data, encoding).encode()
        encoding = "UTF-8"
    with _unpacked(data) as stream:
        kind, table, promised = _open(stream)
        most = min(MAX_WORDS, MAX_BYTES // (4 * table.dim))
        matrix, columns = _gather(table, most)
        cut = len(matrix) == most and (promised > most or next(table.rows, None) is not None)
    if len(matrix) < promised and not cut:
        raise InputError(
            f"The file ends at line {len(matrix) + 1:,}, but its header promises {promised:,} "
            "words. Download it again."
        )
    if not len(matrix):
        raise InputError("The file has a header and no vectors. Choose another.")

    notes = list(table.notes)
    if cut:
        notes.append(f"Only the first {most:,} words were kept.")
    if not table.headings:
        return _Parsed(PROJECTOR, matrix, words=None, labels={}, notes=notes, cut=cut)
    names, (words, *others) = _decode_labels(table.headings, columns, encoding, notes)
    numbered = [word for word in words if " " in word and is_number(word.rpartition(" ")[2])]
    if numbered and kind == "word2vec text":
        notes.append(
            f"Words that end in a number, as “{numbered[0][:40]}” does: {len(numbered):,}."
        )
    return _Parsed(kind, matrix, words, dict(zip(names[1:], others, strict=True)), notes, cut)


def _gather(table: Table, most: int) -> tuple[np.ndarray, list[list[bytes]]]:
    """The matrix, and the columns of labels. A list of rows would take over twice the memory."""
    numbers = bytearray()
    columns: list[list[bytes]] = [[] for _ in table.headings]
    for row in islice(table.rows, most):
        numbers += row.vector.tobytes()
        for column, label in zip(columns, row.labels, strict=True):
            column.append(label)
    return np.frombuffer(numbers, np.float32).reshape(-1, table.dim), columns


def _open(stream: IO[bytes]) -> tuple[str, Table, int]:
    """The format, the rows, and how many of them a header promises."""
    opening = stream.read(LONGEST_LINE)
    stream.seek(3 if opening.startswith(b"\xef\xbb\xbf") else 0)
    for signature, what in OTHER_FORMATS.items():
        if opening.startswith(signature):
            raise InputError(
                f"This is {what}. Save the vectors in word2vec's text or binary format (in "
                "gensim: save_word2vec_format)."
            )
    if b"\r" in opening and b"\n" not in opening:  # As a Mac's spreadsheet may end its lines.
        stream = io.BytesIO(stream.read(2 * MAX_BYTES + 1).replace(b"\r", b"\n"))
    lines = vector_rows.lines_of(stream, most_bytes=2 * MAX_BYTES)
    if (first := next(lines, None)) is None:
        raise InputError("The file is empty. Choose a file of word vectors.")

    if header := HEADER.fullmatch(first[1]):
        promised = int(header[1])
        dim = checked_width(int(header[2]))
        if vector_rows.is_binary(opening[stream.tell() :], dim):
            rows = vector_rows.binary_rows(stream, promised, dim)
            return "word2vec binary", _word_list(rows, dim), promised
        rows = vector_rows.text_rows(lines, dim, width_is_stated=True)
        return "word2vec text", _word_list(rows, dim), promised

    sample = [first, *islice(lines, SAMPLE)]
    if len(sample) > 1 and re.fullmatch(rb"sep=.?", first[1]):  # Excel's way to name a delimiter.
        first = sample[1]
        del sample[0]
    lines = chain(sample, lines)
    if delimiter := table_delimiter([line for _, line in sample]):
        return TABLE, read_table(lines, delimiter), 0
    backwards = first[1].split()[:0:-1]
    dim = next((n for n, each in enumerate(backwards) if not is_number(each)), len(backwards))
    if not dim:
        raise InputError(
            "Line 1 is not a word followed by numbers. Choose a word2vec, GloVe, .vec or "
            "Projector file."
        )
    rows = vector_rows.text_rows(lines, checked_width(dim), width_is_stated=False)
    return "GloVe", _word_list(rows, dim), 0


def _word_list(rows: Iterator[Row], dim: int) -> Table:
    return Table(rows, dim, headings=[b"word"], notes=[])


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return decode(data, encoding).text
    except InputError as error:
        raise InputError(f"The file was not read: {error}") from error


def _decode_labels(
    headings: list[bytes], columns: list[list[bytes]], encoding: str | None, notes: list[str]
) -> tuple[list[str], list[list[str]]]:
    """The headings and the columns as text. Only words beyond ASCII can tell the encoding."""
    labels = chain(headings, *columns)
    telling = (each for each in labels if not each.isascii() and len(each) < WHOLE_WORD)
    sample = b" ".join(re.sub(rb"[\x00-\x1f]", b"", each) for each in telling) + b" "
    among = ("ascii", "utf-8", "cp1252") if len(sample) < TELLING_SAMPLE else None
    decoded = decode(sample, encoding, among=among)
    if decoded.assumption:
        notes.append(decoded.assumption)

    codec = codec_of(decoded.encoding)
    names, *texts = (
        [cell.decode(codec, errors="replace") for cell in cells] for cells in (headings, *columns)
    )
    if any("\ufffd" in word for word in texts[0]):
        notes.append(f"Some words are not valid {decoded.encoding}, and show � where damaged.")
    return names, texts
