"""The most training that one visitor may ask of a shared server."""

from explorer.embeddings.settings import Settings
from explorer.errors import InputError
from explorer.text.vocabulary import EncodedText

MOST_PRODUCTS = 2e11  # About a minute.


def check_size(text: EncodedText, run: Settings) -> None:
    rows = {"negative": 6, "hierarchical": 10, "softmax": len(text.words)}[run.objective]
    pairs = 1 if run.architecture == "cbow" else run.window + 1
    if len(text.ids) * run.epochs * pairs * rows * max(run.dim, 32) > MOST_PRODUCTS:
        raise InputError(
            f"That run scores about {rows:,} rows for every example, and would hold up this "
            "server. Choose fewer epochs, a smaller width or CBOW, or train it with "
            "explorer.train_word2vec."
        )
