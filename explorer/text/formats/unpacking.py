"""Opening archives within a budget, down to the files that hold text."""

import gzip
import io
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from zipfile import ZipFile, ZipInfo

from explorer import locations
from explorer.errors import InputError
from explorer.text.formats import Choices, Extracted
from explorer.text.formats.budget import MAX_BYTES, Budget
from explorer.text.formats.kinds import DAMAGED_ARCHIVE, KINDS, ZIP_ERRORS, kind_of, open_zip
from explorer.text.formats.readers import extract

__all__ = ["CLUTTER", "DEEPEST", "MAX_BYTES", "Found", "open_file", "unzip"]

DEEPEST = 3  # Archives within archives.
NOT_IN_A_BROWSER = (
    "it needs the full app, which has more readers than a browser. Save its text as a .txt file, "
    "or install Attention Explorer."
)
CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db|desktop\.ini)|/$")


@dataclass(frozen=True)
class Found:
    name: str
    content: Generator[float, None, Extracted] | InputError  # Its reading, or why it has none.
    share: float = 1.0  # Of the outermost archive, by size.


def open_file(
    name: str, data: bytes, choices: Choices, budget: Budget, depth: int = 0
) -> Iterator[Found]:
    """Each text in the file, or why it was not read."""
    try:
        budget.check(len(data), "is")
        with _refusing_in_a_browser():
            kind = kind_of(name, data)
        if kind not in (".zip", ".gz"):
            yield Found(name, _extract_within(budget, kind, data, choices))
        elif depth == DEEPEST:
            raise InputError(
                f"it is an archive inside too many others: the limit is {DEEPEST}. Unpack it first."
            )
        elif kind == ".gz":
            inner_name = re.sub(r"(?i)\.gz$", "", name)
            yield from open_file(inner_name, _gunzip(data, budget), choices, budget, depth + 1)
        else:
            yield from _open_archive(name, open_zip(data), choices, budget, depth + 1)
    except InputError as error:
        yield Found(name, error)


@contextmanager
def _refusing_in_a_browser() -> Iterator[None]:
    """It lacks the libraries for some formats."""
    try:
        yield
    except ModuleNotFoundError as error:
        if locations.IN_BROWSER:
            raise InputError(NOT_IN_A_BROWSER) from error
        raise


def _extract_within(
    budget: Budget, kind: str, data: bytes, choices: Choices
) -> Generator[float, None, Extracted]:
    if kind in KINDS and data.startswith(b"PK"):
        unpacked = sum(entry.file_size for entry in open_zip(data).infolist())
        budget.check(unpacked // 2)  # Much of it is markup.
    with _refusing_in_a_browser():
        found = yield from extract(kind, data, choices, budget)
    size = sum(map(len, found.documents)) if kind in KINDS else len(data)
    budget.check(size)
    budget.used += size
    return found


def _gunzip(data: bytes, budget: Budget) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(budget.limit - budget.used + 1)
    except ZIP_ERRORS as error:
        raise InputError(DAMAGED_ARCHIVE) from error
    budget.check(len(unpacked))
    return unpacked


def _open_archive(
    name: str, archive: ZipFile, choices: Choices, budget: Budget, depth: int
) -> Iterator[Found]:
    entries = [entry for entry in archive.infolist() if not CLUTTER.search(entry.filename)]
    if not entries:
        raise InputError("the archive is empty. Choose another.")
    total = sum(entry.file_size for entry in entries)
    budget.check(total)
    budget.take_files(len(entries))
    for entry in sorted(entries, key=lambda entry: entry.filename):
        inner_name = f"{name}/{entry.filename}"
        share = entry.file_size / max(total, 1)
        try:
            content = unzip(archive, entry)
        except InputError as error:
            yield Found(inner_name, error, share)
            continue
        for found in open_file(inner_name, content, choices, budget, depth):
            yield replace(found, share=share * found.share)


def unzip(archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as member:
            return member.read(entry.file_size)
    except RuntimeError as error:
        raise InputError(
            "it is locked with a password, or packed in an unusual way. Unpack it first."
        ) from error
    except Exception as error:  # Each kind of compression has its own errors.
        raise InputError(
            "its place in the archive is damaged. Download or make it again."
        ) from error
