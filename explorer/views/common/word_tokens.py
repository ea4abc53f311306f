"""What the next-word and softmax pages say of how a model of whole words read the text."""

from collections.abc import Sequence

from explorer.figures import safe
from explorer.figures.safe import Sentence

UNFINISHED_SENTENCE = "Lily was hungry, so she ate a red"
LONGEST_TOKEN = 24
LISTED = 8


def shortened(tokens: Sequence[str]) -> list[str]:
    return [safe.shorten(token, LONGEST_TOKEN) for token in tokens]


def explain_unknown(unknown: Sequence[str], vocab: int) -> Sentence:
    if not unknown:
        return ""
    return safe.fill(
        "The model knows {vocab:,} tokens from English children's stories. It reads {unknown} as "
        "&lt;UNK&gt;.",
        vocab=vocab,
        unknown=safe.words(shortened(unknown[:LISTED])),
    )
