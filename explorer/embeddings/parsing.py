"""The content of one vector file: word2vec text or binary, GloVe, fastText's .vec, or a table."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO

import numpy as np

from explorer.embeddings import vector_rows
from explorer.embeddings.vector_rows import LONGEST_LINE, Row, checked_width, is_number
from explorer.embeddings.vector_tables import SAMPLE, TableOfVectors, read_table, table_delimiter
from explorer.errors import InputError
from explorer.text.decoding import codec_of, decode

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
# word2vec's own tool cuts a long word short, even in the middle of a character.
WHOLE_WORD = 50
# Fewer bytes than this fit many alphabets, so only the two likeliest encodings are considered.
TELLING_SAMPLE = 50


@dataclass(frozen=True)
class Limit:
    words: int
    size: int  # In bytes.


@dataclass(frozen=True, eq=False)
class Parsed:
    kind: str
    matrix: np.ndarray
    words: list[str] | None  # None where they are in a file of their own.
    labels: dict[str, list[str]]
    notes: list[str]
    cut: bool  # Whether the file went on beyond the limit.
    losses: list[str]


@contextmanager
def unpacked(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    data = stream.read(8)
    stream.seek(0)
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


def read_all(stream: IO[bytes], most: int) -> bytes:
    """A mebibyte at a time, since `read` sets aside all the room that it is allowed."""
    return b"".join(islice(iter(lambda: stream.read(2**20), b""), most // 2**20 + 1))


def parse(file: IO[bytes], encoding: str | None, limit: Limit) -> Parsed:
    if file.seek(0, io.SEEK_END) > limit.size:
        raise InputError(
            f"A vector file may have {limit.size // 10**6} MB. "
            f"Keep its first {limit.words:,} lines."
        )
    file.seek(0)
    data = file.read(4)
    file.seek(0)
    # In UTF-16, as Windows saves "Unicode text", not even the digits are ASCII.
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")) or b"\0" in data[:2]:
        file = io.BytesIO(_decoded(file.read(), encoding).encode())
        encoding = "UTF-8"
    with unpacked(file) as stream:
        kind, table, promised = _open(stream, limit)
        most = min(limit.words, limit.size // (4 * table.dim))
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
        return Parsed(PROJECTOR, matrix, words=None, labels={}, notes=notes, cut=cut, losses=[])
    losses: list[str] = []
    names, (words, *others) = _decode_labels(table.headings, columns, encoding, notes, losses)
    numbered = [word for word in words if " " in word and is_number(word.rpartition(" ")[2])]
    if numbered and kind == "word2vec text":
        notes.append(
            f"Words that end in a number, as “{numbered[0][:40]}” does: {len(numbered):,}."
        )
    labels = dict(zip(names[1:], others, strict=True))
    return Parsed(kind, matrix, words, labels, notes, cut, losses)


def _gather(table: TableOfVectors, most: int) -> tuple[np.ndarray, list[list[bytes]]]:
    """The matrix, and the columns of labels. A list of rows would take over twice the memory."""
    numbers = bytearray()
    columns: list[list[bytes]] = [[] for _ in table.headings]
    for row in islice(table.rows, most):
        numbers += row.vector.tobytes()
        for column, label in zip(columns, row.labels, strict=True):
            column.append(label)
    return np.frombuffer(numbers, np.float32).reshape(-1, table.dim), columns


def _open(stream: IO[bytes], limit: Limit) -> tuple[str, TableOfVectors, int]:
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
        stream = io.BytesIO(read_all(stream, 2 * limit.size).replace(b"\r", b"\n"))
    lines = vector_rows.lines_of(stream, most_bytes=2 * limit.size)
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

    # NumPy prints a long vector over a few hundred lines, which a table then holds in one cell.
    has_long_cells = re.search(rb'"(?:\w+\()?\[', opening[:1000])
    sample = [first, *islice(lines, 20 * SAMPLE if has_long_cells else SAMPLE)]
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


def _word_list(rows: Iterator[Row], dim: int) -> TableOfVectors:
    return TableOfVectors(rows, dim, headings=[b"word"], notes=[])


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return decode(data, encoding).text
    except InputError as error:
        raise InputError(f"The file was not read: {error}") from error


def _decode_labels(
    headings: list[bytes],
    columns: list[list[bytes]],
    encoding: str | None,
    notes: list[str],
    losses: list[str],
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
        losses.append(f"Some words are not valid {decoded.encoding}, and show � where damaged.")
    return names, texts
