"""From a file's bytes to text, whatever saved it."""

import codecs
import re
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
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
SAMPLE = 20_000


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    assumption: str | None = None


def decode(data: bytes) -> Decoded:
    """Trust a byte-order mark, then UTF-8, and only then guess.

    >>> decode("café".encode("utf-16"))
    Decoded(text='café', encoding='UTF-16', assumption=None)
    """
    for signature, kind in SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"it is {kind}. Save its text as a .txt file, or paste it.")
    decoded = _decode_unicode(data) or _guess(data)
    sample = decoded.text[:SAMPLE] if decoded else ""
    if decoded is None or len(CONTROL.findall(sample)) > 0.01 * len(sample):
        raise InputError("it holds binary data, not text. Choose a plain text file, or paste.")
    return decoded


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
    matches = from_bytes(data)
    best = matches.best()
    if best is None:
        return None
    # The Latin code pages differ in few letters, and Western Europe's is by far the commonest.
    western = [m for m in matches if "cp1252" in m.could_be_from_charset]
    if western and western[0].chaos <= best.chaos + 0.05 and _is_mostly_ascii(data):
        text, encoding = str(western[0]), "cp1252"
    else:
        text, encoding = str(best), best.encoding
    name = encoding.replace("cp125", "Windows-125").replace("_", "-")
    note = f"The encoding was guessed as {name}. If letters look wrong, save the file as UTF-8."
    return Decoded(text, name, note)


def _is_mostly_ascii(data: bytes) -> bool:
    sample = data[:SAMPLE]
    return len(sample.decode("ascii", errors="ignore")) > 0.7 * len(sample)
