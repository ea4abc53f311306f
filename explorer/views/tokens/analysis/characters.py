"""BPE works on bytes, and UTF-8 spells most of the world's characters with two to four of them."""

from collections.abc import Iterable

STRAY_BYTES = range(0xDC80, 0xDD00)  # Where Python's "surrogateescape" puts bytes 128 to 255.


def utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def spell(piece: bytes) -> str:
    """A token as text. A byte that is only part of a character is its id, in brackets.

    >>> spell(" да".encode()), spell(" да".encode()[:4])
    (' да', ' д[208]')
    """
    return "".join(
        f"[{ord(each) - 0xDC00}]" if ord(each) in STRAY_BYTES else each
        for each in piece.decode(errors="surrogateescape")
    )


def has_stray_bytes(piece: bytes) -> bool:
    return any(ord(each) in STRAY_BYTES for each in piece.decode(errors="surrogateescape"))


def of_several_bytes(characters: Iterable[str]) -> str:
    """The first letter that takes several bytes, or else any such character, or else nothing.

    >>> of_several_bytes("“café”"), of_several_bytes("“tea”"), of_several_bytes("tea")
    ('é', '“', '')
    """
    found = [each for each in characters if len(utf8(each)) > 1]
    return max(found, key=str.isalpha, default="")
