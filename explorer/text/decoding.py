"""From a file's bytes to text. chardet tells the encoding, unless the visitor has named one."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.errors import InputError

# What a menu should offer, with Python's name for each. `decode` takes any other name too.
ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "UTF-16-LE": "utf-16-le",
    "UTF-16-BE": "utf-16-be",
    "UTF-32": "utf-32",
    **{f"Windows-{page}": f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256)},
    **{f"Windows-{page}": f"cp{page}" for page in (1257, 1258, 874)},
    **{f"ISO-8859-{part}": f"iso8859-{part}" for part in (1, 2, 5, 6, 7, 8, 9, 13, 15, 16)},
    "KOI8-R": "koi8-r",
    "KOI8-U": "koi8-u",
    "Shift-JIS": "cp932",
    "EUC-JP": "euc_jp",
    "ISO-2022-JP": "iso2022_jp",
    "GB18030": "gb18030",
    "Big5": "big5",
    "EUC-KR": "cp949",
    "Mac Roman": "mac-roman",
    "Mac Cyrillic": "mac-cyrillic",
    **{f"DOS {page}": f"cp{page}" for page in (437, 850, 852, 866)},
}
NAMES = {codec: name for name, codec in ENCODINGS.items()} | {
    "ascii": "UTF-8",
    "utf-8-sig": "UTF-8",
}
BINARY = "it holds binary data, not text. Choose a plain text file, or paste."
CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
TERMINAL_CODE = re.compile(rb"\x1b[][(\\]|\x07")  # chardet takes many of these for binary.
# Python's stand-in for a byte that is not UTF-8, where it stands alone after a plain character.
STRAY_BYTE = re.compile("[\udc80-\udcff](?<![^\0-\x7f].)(?=[^\udc80-\udcff])")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    assumption: str | None = None  # What to tell the visitor, if anything was guessed or lost.


def decode(
    data: bytes, encoding: str | None = None, *, among: Sequence[str] | None = None
) -> Decoded:
    """The text, without a byte-order mark. `among` narrows the encodings that may be guessed.

    A refusal's message is written to follow "NAME was not read: ".

    >>> decode("café".encode("utf-16"))
    Decoded(text='café', encoding='UTF-16', assumption=None)
    """
    notes = []
    if not encoding:
        if utf8 := _as_plain_utf8(data) or _as_utf8_with_strays(data):
            return utf8
        import chardet

        plain = TERMINAL_CODE.sub(b"", data) if b"\x1b[" in data else data
        found = chardet.detect(plain, max_bytes=len(data) + 1, include_encodings=among)
        if found["encoding"] is None:
            if (found["mime_type"] or "").startswith("image/"):
                raise InputError("it is a picture. Save its text as a .txt file, or paste it.")
            raise InputError(BINARY)
        encoding = NAMES.get(codec_of(found["encoding"]), found["encoding"])
        if not encoding.upper().startswith("UTF"):
            notes.append(
                f"The encoding was guessed as {encoding}. If letters look wrong, choose another."
            )

    codec = codec_of(encoding)
    text = data.decode(codec, errors="ignore")
    if damaged := len(data.decode(codec, errors="replace")) - len(text):
        notes.append(f"Damaged characters that do not fit {encoding} were left out: {damaged:,}.")
    return Decoded(text.removeprefix("\ufeff"), encoding, " ".join(notes) or None)


def _as_plain_utf8(data: bytes) -> Decoded | None:
    """Most files need no guess. UTF-16 and ISO-2022 can fit UTF-8 too, but hold control bytes."""
    try:
        return None if CONTROL_BYTE.search(data) else Decoded(data.decode("utf-8-sig"), "UTF-8")
    except UnicodeDecodeError:
        return None


def _as_utf8_with_strays(data: bytes) -> Decoded | None:
    """chardet rules out UTF-8 for one bad byte, though other encodings seldom fit it by chance.

    A lone byte, such as a quotation mark that was pasted in, is read as Windows-1252.
    """
    sound = data.decode("utf-8", errors="ignore")
    strays = len(data) - len(sound.encode())
    if not strays or len(sound) - len(sound.encode("ascii", errors="ignore")) < 2 * strays:
        return None
    text = STRAY_BYTE.sub(
        lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252", errors="ignore"),
        data.decode("utf-8", errors="surrogateescape"),
    )
    text = text.encode(errors="ignore").decode()
    mended = len(text) - len(sound)
    counts = {"read as Windows-1252": mended, "left out": strays - mended}
    notes = [f"Bytes that do not fit UTF-8 were {how}: {n:,}." for how, n in counts.items() if n]
    return Decoded(text.removeprefix("\ufeff"), "UTF-8", " ".join(notes))


def codec_of(encoding: str) -> str:
    """Python's name for an encoding.

    >>> codec_of("Windows-874"), codec_of("Latin2")
    ('cp874', 'iso8859-2')
    """
    try:
        codec = codecs.lookup(ENCODINGS.get(encoding, encoding)).name
        b"\xff".decode(codec, errors="replace")  # Some codecs, such as base64, are not for text.
    except (LookupError, ValueError, TypeError) as error:
        raise InputError(
            f"{encoding!r} is no encoding. Choose one such as UTF-8 or Windows-1252."
        ) from error
    return codec
