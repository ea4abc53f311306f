"""How much work a run of word2vec is, known before it starts."""

from explorer.embeddings.settings import Settings
from explorer.text.vocabulary import EncodedText

LEAST_WIDTH = 32  # A narrower run is no quicker.
HUFFMAN_DEPTH = 10  # About as many nodes as lie on a common word's path.


def examples_a_word(run: Settings) -> int:
    """The window's radius is drawn at random, so skip-gram makes this many on average."""
    return 1 if run.architecture == "cbow" else run.window + 1


def rows_an_example(text: EncodedText, run: Settings) -> int:
    rows = {
        "negative": run.negatives + 1,
        "hierarchical": HUFFMAN_DEPTH,
        "softmax": len(text.words),
    }
    return rows[run.objective]


def products(text: EncodedText, run: Settings) -> int:
    """About how many multiplications it takes to train."""
    examples = len(text.ids) * run.epochs * examples_a_word(run)
    return examples * rows_an_example(text, run) * max(run.dim, LEAST_WIDTH)
