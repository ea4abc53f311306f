"""Readable labels for other tokenizers' tokens, in a text or in a whole vocabulary."""

import re
from collections.abc import Sequence

from explorer.figures import safe
from explorer.text.bpe import readable
from explorer.text.token_marks import SPECIAL, is_spelled, spelled_bytes, without_marks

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
    return without_marks(tokens)


def _with_spaces(pieces: list[str], ends: list[bool]) -> list[str]:
    labels, is_new_word = [], True
    for label, is_end in zip(without_marks(pieces), ends, strict=True):
        labels.append(f" {label}" if is_new_word and label[:1].isalnum() else label)
        is_new_word = is_end or bool(SPECIAL.fullmatch(label))
    return labels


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
    elif share("^Ġ") >= MARKED or (has_ends and all(map(is_spelled, tokens))):
        texts = [readable([spelled_bytes(token)])[0] for token in tokens]
    elif has_ends or share("^ ") >= MARKED:
        texts = tokens
    else:
        return tokens
    # The real dot gets another, or it would pass for a space.
    marks = str.maketrans({" ": "·", "·": "∙", "\n": "↵", "\t": "→"})
    labels = [text.replace(WORD_END, " ").translate(marks) for text in texts]
    return [label if label.isprintable() else safe.visible(label) for label in labels]
