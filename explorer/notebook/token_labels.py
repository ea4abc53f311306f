"""Readable labels for other tokenizers' tokens, in a text or in a whole vocabulary."""

import re
from collections.abc import Sequence

from explorer.figures import safe
from explorer.text.bpe import readable
from explorer.text.token_marks import BYTE_OF, SPECIAL, without_marks

WORD_END = "</w>"  # In XLM, CLIP and the first GPT.
GOES_ON = "@@"  # In fairseq and subword-nmt.
MARKED = 0.05  # In a tokenizer's vocabulary, at least this share of the tokens has its mark.


def text_labels(tokens: Sequence[str]) -> list[str]:
    """
    >>> text_labels(["<s>", "the</w>", "kit", "ten</w>"]), text_labels(["a", "kit@@", "ten"])
    (['<s>', ' the', ' kit', 'ten'], [' a', ' kit', 'ten'])
    """
    if any(token.endswith(WORD_END) for token in tokens):
        ends = [token.endswith(WORD_END) for token in tokens]
        return _with_spaces([token.removesuffix(WORD_END) for token in tokens], ends)
    if any(re.search(rf"\w{GOES_ON}$", token) for token in tokens):
        ends = [not token.endswith(GOES_ON) for token in tokens]
        return _with_spaces([token.removesuffix(GOES_ON) for token in tokens], ends)
    return _decoded(tokens)


def _with_spaces(pieces: list[str], ends: list[bool]) -> list[str]:
    labels, is_new_word = [], True
    for label, is_end in zip(_decoded(pieces), ends, strict=True):
        labels.append(f" {label}" if is_new_word and label[:1].isalnum() else label)
        is_new_word = is_end or bool(SPECIAL.fullmatch(label))
    return labels


def _decoded(tokens: Sequence[str]) -> list[str]:
    """Tokens that spell bytes may stop in the middle of a character, or have others among them."""
    if not any(token.startswith("▁") for token in tokens):
        spelled = [token for token in tokens if _is_spelled(token)]
        others = [token for token in tokens if not _is_spelled(token)]
        has_spaces = any(token.startswith(("Ġ", "Ċ")) for token in spelled)
        are_added = all(token.isspace() or SPECIAL.fullmatch(token) for token in others)
        if are_added and (has_spaces or _is_mostly_utf8(b"".join(map(_bytes_of, spelled)))):
            return readable([_bytes_of(token) for token in tokens])
    return without_marks(tokens)


def _is_spelled(token: str) -> bool:
    return set(token) <= BYTE_OF.keys()


def _bytes_of(token: str) -> bytes:
    if _is_spelled(token):
        return bytes(BYTE_OF[character] for character in token)
    return token.encode(errors="replace")


def _is_mostly_utf8(data: bytes) -> bool:
    """The é of an ordinary word is no UTF-8 when it is taken for a byte."""
    text = data.decode(errors="replace")
    whole = len(re.findall(r"[^\x00-\x7f\ufffd]", text))
    return whole >= max(len(re.findall(r"\ufffd+", text)), 1)


def vocabulary_labels(tokens: list[str]) -> list[str]:
    """A dot stands for a space, so that a word differs from the ending that is spelt like it.

    >>> vocabulary_labels(["Ġking", "king", "ĠcafÃ©"]), vocabulary_labels(["ice cream", "café"])
    (['·king', 'king', '·café'], ['ice cream', 'café'])
    """

    def share(pattern: str) -> float:
        return sum(map(bool, map(re.compile(pattern).search, tokens))) / len(tokens)

    has_ends = share(rf"{WORD_END}$") >= MARKED
    if share("^▁") >= MARKED:
        texts = [token.replace("▁", " ") for token in tokens]
    elif share("^Ġ") >= MARKED or (has_ends and all(map(_is_spelled, tokens))):
        texts = [_bytes_of(token).decode(errors="backslashreplace") for token in tokens]
    elif has_ends or share("^ ") >= MARKED:
        texts = tokens
    else:
        return tokens
    # The real dot gets another, or it would pass for a space.
    marks = str.maketrans({" ": "·", "·": "∙", "\n": "↵", "\t": "→"})
    labels = [text.replace(WORD_END, " ").translate(marks) for text in texts]
    return [label if label.isprintable() else safe.visible(label) for label in labels]
