"""The files that students hand in. Each is a report with its answers as JSON, and is only read."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from explorer.errors import InputError
from explorer.text.decoding import decode
from explorer.text.formats.budget import MAX_BYTES
from explorer.text.formats.kinds import open_zip
from explorer.text.formats.unpacking import CLUTTER, DEEPEST, unzip

FORMAT_VERSION = 1
START = re.compile(r"""<script\b[^<>]*\bid=["']?homework\b[^<>]*>""", re.IGNORECASE)
MOST_UNPACKED = 2_000_000_000  # Bytes, of one archive with all that are in it.
NO_HOMEWORK = "It holds no homework. Ask for the .html file that the sheet itself downloads."
DAMAGED = "It is damaged. Ask for it again."


@dataclass(frozen=True)
class HandIn:
    title: str  # Of its sheet,
    version: str  # and that sheet's `Lesson.version`.
    student: str
    saved: str  # A time in UTC, as ISO 8601.
    answers: dict[int, str]  # As they were typed, by the number of their step.


@dataclass(frozen=True)
class Received:
    file: str
    hand_in: HandIn | None
    problem: str = ""  # Why there is none.


def read_hand_in(content: bytes) -> HandIn:
    try:
        text = decode(content).text
    except InputError as error:
        raise InputError(NO_HOMEWORK) from error
    start = START.search(text)
    if not start:
        raise InputError(NO_HOMEWORK if text.strip() else "It is empty. Ask for it again.")
    try:
        fields, _ = json.JSONDecoder().raw_decode(text[start.end() :].lstrip())
        is_later = fields["format_version"] > FORMAT_VERSION
        hand_in = None if is_later else _hand_in_of(fields)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(DAMAGED) from error
    if hand_in is None:
        raise InputError("It comes from a later release. Upgrade Attention Explorer to mark it.")
    if not hand_in.student.strip():
        raise InputError("It has no student's name. Ask for it again.")
    return hand_in


def _hand_in_of(fields: dict[str, dict[str, object]]) -> HandIn:
    sheet = fields["sheet"]
    about = [sheet["title"], sheet["version"], fields["student"], fields["saved"]]
    title, version, student, saved = map(_text, about)
    answers = {int(number): _text(typed) for number, typed in fields["answers"].items()}
    return HandIn(title, version, student, saved, answers)


def _text(value: object) -> str:
    """JSON can hold half of a character, which no file could be written with."""
    if not isinstance(value, str):
        raise TypeError(value)
    return value.encode(errors="replace").decode()


def receive_folder(folder: Path, leave_out: Iterable[Path] = ()) -> Iterator[Received]:
    """All in a folder and below it, or in one file, such as the zip that Moodle or Canvas gives."""
    if not folder.exists():
        raise InputError(f"There is nothing at {folder}. Give a folder of homework, or a zip.")
    others = {path.resolve() for path in leave_out}
    for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
        name = path.name if path == folder else path.relative_to(folder).as_posix()
        if path.is_dir() or path.resolve() in others or CLUTTER.search(name):
            continue
        try:
            content = path.read_bytes()
        except OSError as error:
            yield Received(name, None, f"It cannot be opened: {error.strerror}.")
        else:
            yield from receive(name, content)


def receive(name: str, content: bytes) -> Iterator[Received]:
    """What one file holds: a hand-in, or an archive of them."""
    return _Unpacking().open(name, content, depth=0)


class _Unpacking:
    def __init__(self) -> None:
        self.bytes_left = MOST_UNPACKED

    def open(self, name: str, content: bytes, depth: int) -> Iterator[Received]:
        is_archive = name.lower().endswith(".zip") and depth < DEEPEST
        try:
            if is_archive:
                yield from self._open_archive(name, content, depth)
            else:
                yield Received(name, read_hand_in(content))
        except InputError as error:
            yield Received(name, None, _as_sentence(error))

    def _open_archive(self, name: str, content: bytes, depth: int) -> Iterator[Received]:
        archive = open_zip(content)
        entries = [entry for entry in archive.infolist() if not CLUTTER.search(entry.filename)]
        if not entries:
            raise InputError("The archive is empty.")
        for entry in sorted(entries, key=lambda entry: entry.filename):
            inner_name = f"{name}/{entry.filename}"
            try:
                if entry.file_size > min(MAX_BYTES, self.bytes_left):
                    raise InputError("It is too large to be homework. Unpack it, and look.")
                self.bytes_left -= entry.file_size
                yield from self.open(inner_name, unzip(archive, entry), depth + 1)
            except InputError as error:
                yield Received(inner_name, None, _as_sentence(error))


def _as_sentence(error: InputError) -> str:
    """The readers of archives word their refusals to follow a colon."""
    return str(error)[:1].upper() + str(error)[1:]
