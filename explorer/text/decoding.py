"""From a file's bytes to text, whatever saved it."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass

from charset_normalizer import from_bytes

from explorer.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
SIGNATURES = {
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
SAMPLE = 20_000
# Those that are guessed among, the commonest first: rarer ones would only win by accident.
ENCODINGS = {
    "Windows-1252": "cp1252",
    "Windows-1251": "cp1251",
    "Shift-JIS": "cp932",
    "GB18030": "gb18030",
    "Windows-1250": "cp1250",
    "Windows-1253": "cp1253",
    "Windows-1254": "cp1254",
    "Windows-1255": "cp1255",
    "Windows-1256": "cp1256",
    "Windows-874": "cp874",
    "KOI8-R": "koi8_r",
    "Big5": "big5",
    "EUC-JP": "euc_jp",
    "EUC-KR": "cp949",
    "Mac Roman": "mac_roman",
}


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    assumption: str | None = None


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Unless told, trust a byte-order mark, then UTF-8, and only then guess.

    >>> decode("café".encode("utf-16"))
    Decoded(text='café', encoding='UTF-16', assumption=None)
    """
    for signature, kind in SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"it is {kind}. Save its text as a .txt file, or paste it.")
    decoded = _as_told(data, encoding) if encoding else _decode_unicode(data) or _guess(data)
    sample = decoded.text[:SAMPLE] if decoded else ""
    if decoded is None or len(CONTROL.findall(sample)) > 0.01 * len(sample):
        raise InputError("it holds binary data, not text. Choose a plain text file, or paste.")
    return decoded


def _as_told(data: bytes, encoding: str) -> Decoded:
    try:
        text = data.decode(ENCODINGS.get(encoding, encoding), errors="replace").removeprefix(
            "\ufeff"
        )
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"{encoding!r} is no encoding. Choose one such as UTF-8 or Windows-1252."
        ) from error
    damaged = text.count("\ufffd")
    note = (
        f"{damaged:,} character(s) do not fit {encoding}, and were left out." if damaged else None
    )
    return Decoded(text.replace("\ufffd", ""), encoding, note)


def _decode_unicode(data: bytes) -> Decoded | None:
    marked = next((name for mark, name in MARKS.items() if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data[:SAMPLE]) or "UTF-8"
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except UnicodeDecodeError:
        text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    # A cut-off end or a stray byte does not make a file some other encoding.
    damaged = text.count("\ufffd")
    intact = len(text) - len(text.encode("ascii", errors="ignore")) - damaged
    if damaged * 10 <= (len(text) if marked else intact):
        note = f"{damaged:,} damaged character(s) were left out."
        return Decoded(text.replace("\ufffd", ""), encoding, note)
    return None


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, spaces and Latin letters leave zero bytes, all on the same side."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= max(len(sample) / 40, 10 * min(even, odd)):
        return None
    return "UTF-16-LE" if odd > even else "UTF-16-BE"


def _guess(data: bytes) -> Decoded | None:
    matches = from_bytes(data, cp_isolation=list(ENCODINGS.values()))
    chaos = {codec: match.chaos for match in matches for codec in match.could_be_from_charset}
    best = matches.best()
    codec = best and best.encoding
    # A short text fits many encodings. Each common one has a mark that is hard to get by chance.
    for common, looks_right in LOOKS.items():
        sample = data[:SAMPLE].decode(common, errors="replace")[:-1]
        close = best is None or chaos.get(common, 1) <= best.chaos + 0.1 or len(data) < 2_000
        if close and "\ufffd" not in sample and looks_right(sample):
            codec = common
            break
    if not codec:
        return None
    name = next((name for name, each in ENCODINGS.items() if each == codec), codec)
    note = f"The encoding was guessed as {name}. If letters look wrong, choose another."
    return Decoded(_as_told(data, name).text, name, note)


def _share(pattern: str, text: str) -> float:
    """Of the characters beyond ASCII, those that match."""
    return len("".join(re.findall(pattern, text))) / max(len(re.findall("[^\x00-\x7f]", text)), 1)


LOOKS: dict[str, Callable[[str], bool]] = {
    # Accents among plain letters, and not the ¹, ³ and ¿ inside words that Polish would give.
    "cp1252": lambda text: (
        _share("[^\x00-\x7f]{3,}", text) < 0.2
        and _share(r"(?<=[a-z])[¹³¿Ÿ](?=[a-z])|[ìøðþý]", text) < 0.1
    ),
    "cp932": lambda text: _share("[ぁ-んァ-ン]", text) > 0.2 and _share("[ｦ-ﾟ]", text) < 0.1,
    "cp1251": lambda text: (
        _share("[оеаинт]", text) > 0.33 and _share("[а-яё]", text) > 0.75 and " " in text
    ),
    "gb18030": lambda text: (
        _share("[的一是不了在人有我他这中们来，。]", text) > 0.08 and _share("[ぁ-ん]", text) < 0.1
    ),
}
