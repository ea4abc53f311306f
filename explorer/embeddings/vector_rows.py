"""The lines of a vector file, each as a word and its numbers.

Words stay bytes here, so that their encoding can be told from all of them at once.
"""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np

from explorer.errors import InputError

MAX_DIM = 10_000
LONGEST_LINE = 40 * MAX_DIM
LONGEST_WORD = 1_000
MOST_BLANK_LINES = 1_000_000
LARGEST = 1e15  # Larger numbers could not be squared.
# Unlike the 66 of "route 66" or the 2.0 of "web 2.0", this is surely part of a vector.
COMPONENT = re.compile(rb"-?(?:0\.\d+|\d+\.\d{3,}|[\d.]+e[-+]\d+)")
FURTHER_WORD = re.compile(rb"[^\x00-\x20]{1,60} ")

Lines = Iterator[tuple[int, bytes]]  # Each with its number.


class Row(NamedTuple):
    labels: list[bytes]  # The word first, if there is one.
    vector: np.ndarray


def lines_of(stream: IO[bytes], most_bytes: int) -> Lines:
    """Those that are not blank."""
    blank = 0
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), b""), start=1):
        blank += line.isspace()
        if len(line) == LONGEST_LINE or stream.tell() > most_bytes or blank > MOST_BLANK_LINES:
            raise InputError(
                f"At line {number:,}, the file is longer than vectors can be. Check it."
            )
        if not line.isspace():
            yield number, line.rstrip()


def is_number(text: bytes | str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def checked_width(dim: int) -> int:
    if not 1 <= dim <= MAX_DIM:
        raise InputError(
            f"Line 1 gives vectors of {dim:,} numbers; from 1 to {MAX_DIM:,} can be read."
        )
    return dim


def numbers(fields: list[bytes] | list[str], number: int, dim: int) -> np.ndarray:
    """The vector on line `number`."""
    if len(fields) != dim:
        raise wrong_width(number, found=len(fields), dim=dim)
    try:
        values = list(map(float, fields))
    except ValueError as error:
        raise InputError(
            f"Line {number:,} does not end in {dim} numbers. Mend or remove it."
        ) from error
    with np.errstate(over="ignore"):
        return _finite(np.array(values, dtype=np.float32), f"Line {number:,}")


def wrong_width(number: int, *, found: int, dim: int) -> InputError:
    return InputError(
        f"Line {number:,} has {found} numbers, not {dim}. Mend it, or download the file again if "
        "it is cut short."
    )


def _finite(vector: np.ndarray, place: str) -> np.ndarray:
    if not (np.abs(vector) < LARGEST).all():
        raise InputError(f"{place} holds NaN, infinity or a huge number. Mend or remove it.")
    return vector


def text_rows(lines: Lines, dim: int, *, width_is_stated: bool) -> Iterator[Row]:
    """A word may hold spaces, or be one. If a header gives the width, it may end in a number."""
    for number, line in lines:
        fields = line.split()  # Bytes split at plain white space only, never at a no-break space.
        if len(fields) == dim and line[:1].isspace():
            indent = line[: len(line) - len(line.lstrip())]
            yield Row([indent[:-1]], numbers(fields, number, dim))
            continue
        parts = max(len(fields) - dim, 1)
        further = fields[1:parts]
        if further and all(map(COMPONENT.fullmatch if width_is_stated else is_number, further)):
            raise wrong_width(number, found=len(fields) - 1, dim=dim)
        word = b" ".join(fields[:parts])
        if further and not width_is_stated and word[:1] == word[-1:] == b'"':  # As pandas writes.
            word = word[1:-1]
        yield Row([word], numbers(fields[parts:], number, dim))


def is_binary(body: bytes, dim: int) -> bool:
    """Text has digits after its first word. Raw floats seldom hold only such characters."""
    line = body.lstrip(b"\r\n").partition(b"\n")[0].split()
    if len(line) >= dim and all(map(is_number, line[-dim:])):
        return False
    after = body.lstrip().partition(b" ")[2][: 4 * dim + 60]
    return bool(re.search(rb"[^\x20-\x7e\t\r\n]", after)) and not _is_text(body[: 4 * dim + 60])


def _is_text(data: bytes) -> bool:
    """A line too short for its header, which is for `text_rows` to refuse."""
    return bool(re.match(rb"\S+(?: [-+.\de]+)+ ?\r?\n", data))


def binary_rows(stream: IO[bytes], count: int, dim: int) -> Iterator[Row]:
    size = 4 * dim
    waiting = b""
    at = 0
    for number in range(1, count + 1):
        if len(waiting) - at < size + 2 * LONGEST_WORD:
            waiting = waiting[at:] + stream.read(2**20)
            at = 0
        start = waiting.find(b" ", at, at + LONGEST_WORD) + 1
        if not start or len(waiting) < start + size:
            raise InputError(
                f"The file breaks off in vector {number:,} of {count:,} (line {number + 1:,}). "
                "Download it again."
            )
        start = _after_phrase(waiting, start, size)
        word = waiting[at : start - 1].lstrip(b"\n")  # gensim omits the newline.
        at = start + size
        vector = np.frombuffer(waiting[start:at], "<f4")
        yield Row([word], _finite(vector, f"Vector {number:,} (line {number + 1:,})"))
    if len((waiting[at:] + stream.read(2 * size)).strip()) > size:
        raise InputError(
            f"The file goes on after the {count:,} vectors that its header promises. Mend the "
            "number on its first line."
        )


def _after_phrase(data: bytes, start: int, size: int) -> int:
    """Where the vector begins, if its word is a phrase such as "ice cream".

    A space should end the word, but gensim writes phrases as they are. Letters that are read as
    floats give absurd numbers, and so do floats that are read out of step.
    """

    def is_sensible(at: int) -> bool:
        if len(data) < at + size:
            return False
        sizes = np.abs(np.frombuffer(data[at : at + size], "<f4"))
        return bool(((sizes == 0) | ((sizes > 1 / LARGEST) & (sizes < LARGEST))).all())

    def next_word_end(at: int) -> int | None:
        if data[at : at + 1] == b" ":  # The word is itself a space.
            return at + 1
        further = FURTHER_WORD.match(data, at)
        return further.end() if further else None

    at = next_word_end(start)
    if at is None or is_sensible(start):
        return start
    while at is not None and at < start + LONGEST_WORD:
        if is_sensible(at):
            return at
        at = next_word_end(at)
    return start
