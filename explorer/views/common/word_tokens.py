"""What the next-word and softmax pages say of how a model of whole words read the text."""

from collections.abc import Sequence

from explorer.analysis.word_reading import WordsRead
from explorer.figures import safe
from explorer.figures.safe import Html, Sentence

UNFINISHED_SENTENCE = "Lily was hungry, so she ate a red"
LONGEST_TOKEN = 24
LISTED = 8


def shortened(tokens: Sequence[str]) -> list[str]:
    return [safe.shorten(token, LONGEST_TOKEN) for token in tokens]


def list_tokens(tokens: Sequence[str]) -> Html:
    listed = safe.words(shortened(tokens[:LISTED]))
    if len(tokens) > LISTED:
        return safe.fill("{} and {}", listed, safe.count(len(tokens) - LISTED, "other"))
    return listed


def explain_unknown(reading: WordsRead, reader: str = "The model") -> Sentence:
    if not reading.unknown:
        return ""
    return safe.fill(
        "{reader} knows {vocab:,} tokens from English children's stories. It reads {unknown} as "
        "&lt;UNK&gt;, which stands for any other.",
        reader=reader,
        vocab=reading.vocab,
        unknown=list_tokens(reading.unknown),
    )


def explain_cut(reading: WordsRead) -> str:
    if len(reading.tokens) == reading.total:
        return ""
    return (
        f"The network reads the last {len(reading.tokens)} of the text's {reading.total:,} tokens."
    )
