"""Another tokenizer's tokens as readable text: no Ġ, no ▁, no ##.

Only the tokens themselves are at hand, so their marks tell which kind of tokenizer made them.
"""

import re
from collections.abc import Sequence

from explorer.errors import InputError
from explorer.text.bpe import readable

# GPT-2 spells each byte as a printable character: itself where it is one, otherwise from U+0100 on.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
BYTE_OF = {chr(b): b for b in _PRINTABLE} | {chr(256 + n): b for n, b in enumerate(_OTHERS)}

SPECIAL = re.compile(r"<.+>|\[[A-Z]+\]")  # Such as <s>, <|endoftext|> and [CLS].
ONE_BYTE = re.compile(r"<0x([0-9A-F]{2})>")  # SentencePiece's spelling of a byte.


def without_marks(tokens: Sequence[str]) -> list[str]:
    """
    >>> without_marks(["The", "Ġcaf", "Ã©"]), without_marks(["▁The", "▁cat", "s"])
    (['The', ' caf', 'é'], [' The', ' cat', 's'])
    >>> without_marks(["[CLS]", "the", "cat", "##s"])
    ['[CLS]', ' the', ' cat', 's']
    """
    if any(token.startswith("▁") for token in tokens):
        return readable([_sentencepiece_bytes(token) for token in tokens])
    if _spell_bytes(tokens):
        return readable([spelled_bytes(token) for token in tokens])
    if any(re.match(r"##\w", token) for token in tokens):
        return [_wordpiece_text(token) for token in tokens]
    return list(tokens)


def _sentencepiece_bytes(token: str) -> bytes:
    if byte := ONE_BYTE.fullmatch(token):
        return bytes.fromhex(byte[1])
    return token.replace("▁", " ").encode(errors="replace")


def _spell_bytes(tokens: Sequence[str]) -> bool:
    """Ġ is a space and Ċ a line break. A Chinese text has neither, but its bytes are UTF-8.

    The tokens may stop in the middle of a character, and have a tokenizer's added ones among them.
    """
    if not all(is_spelled(each) or each.isspace() or SPECIAL.fullmatch(each) for each in tokens):
        return False
    spelled = list(filter(is_spelled, tokens))
    has_spaces = any(token.startswith(("Ġ", "Ċ")) for token in spelled)
    return has_spaces or _is_mostly_utf8(b"".join(map(spelled_bytes, spelled)))


def is_spelled(token: str) -> bool:
    return set(token) <= BYTE_OF.keys()


def spelled_bytes(token: str) -> bytes:
    if is_spelled(token):
        return bytes(BYTE_OF[character] for character in token)
    return token.encode(errors="replace")


def _is_mostly_utf8(data: bytes) -> bool:
    """The é of an ordinary word is no UTF-8 when it is taken for a byte."""
    text = data.decode(errors="replace")
    whole = len(re.findall(r"[^\x00-\x7f\ufffd]", text))
    return whole >= max(len(re.findall(r"\ufffd+", text)), 1)


def _wordpiece_text(token: str) -> str:
    if token.startswith("##") and token[2:]:
        return token[2:]
    return f" {token}" if token[:1].isalnum() else token


def as_one_text(text: object) -> str:
    """A string as it is, or a list of words or tokens joined into one.

    >>> as_one_text(["The", "cat"]), as_one_text(["The", "Ġcat", "s"])
    ('The cat', 'The cats')
    """
    if isinstance(text, str):
        return text
    if isinstance(text, list | tuple) and all(isinstance(each, str) for each in text):
        tokens = without_marks(text)
        if not any(len(token.split()) > 1 for token in tokens):
            has_own_spaces = any(token.startswith(" ") for token in tokens)
            return ("" if has_own_spaces else " ").join(tokens)
    raise InputError(
        "Give one text, as a string or as a list of its words. For several texts, call this once "
        "for each. For token ids, call trace_ids."
    )
