"""Other tools' vector files: word2vec text and binary, GloVe, fastText's .vec, Projector TSV."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.text.decoding import decode

MAX_BYTES = 400_000_000
MAX_WORDS = 100_000
MAX_DIM = 10_000
LONGEST_LINE = 40 * MAX_DIM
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
ESCAPED = re.compile(r"'(?='*[=+@-].*[(|!])")  # See `exports.py`.

Row = tuple[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class VectorFile:
    vectors: Vectors
    kind: str
    notes: list[str]
    labels: dict[str, list[str]] = field(default_factory=dict)  # Metadata's other columns.


def read_vectors(data: bytes, metadata: bytes | None = None) -> VectorFile:
    """The format is told from the content. `metadata` names the rows of a Projector file."""
    if len(data) > MAX_BYTES:
        raise InputError(
            f"A vector file may have {MAX_BYTES // 10**6} MB. Keep its first {MAX_WORDS:,} lines."
        )
    try:
        return _read(_open(data), metadata and _open(metadata).read(MAX_BYTES // 8))
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError("The gzip archive is cut short or damaged. Download it again.") from error


def _open(data: bytes) -> IO[bytes]:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # As Windows saves "Unicode text".
        data = data.decode("utf-16", errors="replace").encode()
    stream = io.BytesIO(data)
    return gzip.GzipFile(fileobj=stream) if data.startswith(b"\x1f\x8b") else stream  # type: ignore[return-value]


def _read(stream: IO[bytes], metadata: bytes | None) -> VectorFile:
    opening = stream.read(LONGEST_LINE)
    stream.seek(3 * opening.startswith(b"\xef\xbb\xbf"))
    for signature, what in OTHER_FORMATS.items():
        if opening.startswith(signature):
            raise InputError(
                f"This is {what}. Save the vectors in word2vec's text or binary format (in "
                "gensim: save_word2vec_format)."
            )
    if b"\r" in opening and b"\n" not in opening:  # As a Mac's spreadsheet may end its lines.
        stream = io.BytesIO(stream.read(2 * MAX_BYTES + 1).replace(b"\r", b"\n"))
    lines = _lines(stream)
    if (first := next(lines, None)) is None:
        raise InputError("The file is empty. Choose a file of word vectors.")

    notes: list[str] = []
    labels: dict[str, list[str]] = {}
    promised = None
    if header := HEADER.fullmatch(first[1]):
        promised, dim = int(header[1]), _checked_width(int(header[2]))
        binary = _is_binary(opening[stream.tell() :], dim)
        kind = "word2vec binary" if binary else "word2vec text"
        rows = _binary_rows(stream, promised, dim) if binary else _text_rows(lines, dim)
    elif b"\t" in first[1] and all(map(_is_number, first[1].split(b"\t"))):
        kind, dim = "Projector TSV", _checked_width(len(first[1].split()))
        rows = (("", _numbers(line.split(), number, dim)) for number, line in chain([first], lines))
    else:
        dim = next(
            (n for n, each in enumerate(first[1].split()[:0:-1]) if not _is_number(each)),
            len(first[1].split()) - 1,
        )
        if not dim:
            raise InputError(
                "Line 1 is not a word followed by numbers. Choose a word2vec, GloVe, .vec or "
                "Projector file."
            )
        kind, rows = "GloVe", _text_rows(chain([first], lines), _checked_width(dim))

    most = min(MAX_WORDS, MAX_BYTES // (4 * dim))
    read = list(islice(rows, most))
    if cut := (promised > most if promised and len(read) == most else next(rows, None) is not None):
        notes.append(f"Only the first {most:,} words were kept.")
    elif promised is not None and len(read) < promised:
        raise InputError(
            f"The file ends at line {len(read) + 1:,}, but its header promises {promised:,} "
            "words. Download it again."
        )
    if not read:
        raise InputError("The file has a header and no vectors. Choose another.")
    words = [word for word, _ in read]
    if kind == "GloVe" and b"\t" in first[1] and _all_decimals(words[1:]):
        raise InputError("Line 1 starts with text, where the others have a number. Mend it.")
    if kind == "Projector TSV":
        words, labels = _metadata(metadata, len(read), cut, notes)

    firsts = sorted({word: row for row, word in reversed(list(enumerate(words)))}.values())
    if len(firsts) < len(words):
        notes.append(f"{len(words) - len(firsts):,} repeated word(s) keep their first vector.")
    if any("\ufffd" in word for word in words):
        notes.append("Some words are not valid UTF-8, and show � for the damaged part.")
    vectors = Vectors([words[row] for row in firsts], np.stack([read[row][1] for row in firsts]))
    return VectorFile(
        vectors, kind, notes, {name: [each[row] for row in firsts] for name, each in labels.items()}
    )


def _lines(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    blank = 0
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), b""), start=1):
        blank += not line.strip()
        if len(line) == LONGEST_LINE or stream.tell() > 2 * MAX_BYTES or blank > 10 * MAX_WORDS:
            raise InputError(
                f"At line {number:,}, the file is longer than vectors can be. Check it."
            )
        if line.strip():
            yield number, line.rstrip()


def _is_number(text: bytes) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _all_decimals(words: list[str]) -> bool:
    return bool(words) and all("." in word and _is_number(word.encode()) for word in words)


def _is_binary(body: bytes, dim: int) -> bool:
    """Text has digits after its first word. Raw floats seldom hold only such characters."""
    after = body.lstrip().partition(b" ")[2][: 4 * dim]
    line = body.lstrip().partition(b"\n")[0].split()
    if len(line) > dim and all(map(_is_number, line[-dim:])):
        return False
    return bool(re.search(rb"[^\x20-\x7e\t\r\n]", after))


def _checked_width(dim: int) -> int:
    if not 1 <= dim <= MAX_DIM:
        raise InputError(
            f"Line 1 gives vectors of {dim:,} numbers; from 1 to {MAX_DIM:,} can be read."
        )
    return dim


def _numbers(fields: list[bytes], number: int, dim: int) -> np.ndarray:
    if len(fields) != dim:
        raise InputError(
            f"Line {number:,} has {len(fields)} numbers, not {dim}. Mend it, or download the file "
            "again if it is cut short."
        )
    try:
        with np.errstate(over="ignore"):
            return _finite(np.array(list(map(float, fields)), dtype=np.float32), f"Line {number:,}")
    except InputError:
        raise
    except ValueError as error:
        raise InputError(
            f"Line {number:,} does not end in {dim} numbers. Mend or remove it."
        ) from error


def _finite(vector: np.ndarray, place: str) -> np.ndarray:
    if not (np.abs(vector) < 1e15).all():  # Larger ones could not be squared.
        raise InputError(f"{place} holds NaN, infinity or a huge number. Mend or remove it.")
    return vector


def _text_rows(lines: Iterator[tuple[int, bytes]], dim: int) -> Iterator[Row]:
    for number, line in lines:
        fields = line.split()  # Bytes split at plain white space only, never at a no-break space.
        extra = max(len(fields) - dim, 1)  # Some of GloVe's tokens hold spaces.
        if all(map(_is_number, fields[1:extra])):
            extra = 1
        yield (
            b" ".join(fields[:extra]).decode(errors="replace"),
            _numbers(fields[extra:], number, dim),
        )


def _binary_rows(stream: IO[bytes], count: int, dim: int) -> Iterator[Row]:
    waiting, at = b"", 0
    for number in range(1, count + 1):
        if len(waiting) - at < 4 * dim + 1000:
            waiting, at = waiting[at:] + stream.read(2**20), 0
        space = waiting.find(b" ", at, at + 1000)
        if space < 0 or len(waiting) < space + 1 + 4 * dim:
            raise InputError(
                f"The file breaks off in vector {number:,} of {count:,} (line {number + 1:,}). "
                "Download it again."
            )
        word, at = waiting[at:space].lstrip(b"\n"), space + 1 + 4 * dim  # gensim omits the newline.
        vector = np.frombuffer(waiting[space + 1 : at], "<f4")
        yield (
            word.decode(errors="replace"),
            _finite(vector, f"Vector {number:,} (line {number + 1:,})"),
        )


def _metadata(
    data: bytes | None, count: int, cut: bool, notes: list[str]
) -> tuple[list[str], dict[str, list[str]]]:
    if not data:
        notes.append("No metadata file came with it, so the rows are named by number.")
        return [str(row) for row in range(count)], {}
    text = re.sub(r"\r\n?", "\n", decode(data).text).rstrip("\n")
    rows = [line.split("\t") for line in text.split("\n")]
    names = rows[0]
    if len(rows) == count + 1 or (cut and len(names) > 1):
        notes += ["The metadata's first line was taken for a header."] * (len(names) == 1)
        rows = rows[1:]
    else:
        names = [f"column {number}" for number in range(1, len(names) + 1)]
    if len(rows) < count or (len(rows) > count and not cut):
        raise InputError(
            f"The metadata ends at line {text.count(chr(10)) + 1:,}, but there are {count:,} "
            "vectors. Give it one line for each."
        )
    words, *others = ([(row[n:] or [""])[0] for row in rows[:count]] for n in range(len(names)))
    words = [word[1:] if ESCAPED.match(word) else word for word in words]
    return words, dict(zip(names[1:], others, strict=True))
