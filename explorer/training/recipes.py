"""The recipes by name. Each is imported only when asked for, as torch and numba load slowly."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from explorer.cards import Card, find_folder
from explorer.training import datasets
from explorer.training.run import Report, Run

RECIPES = {"cbow": "word_vectors", "skipgram": "word_vectors", "tiny-gpt": "tiny_gpt"}


def train(run: Run) -> Iterator[Report]:
    return import_module(f"explorer.training.{RECIPES[run.name]}").train(run)


def evaluate(name: str | Path, data: datasets.DataFolder) -> dict[str, float]:
    """Work out afresh the scores that a model's card holds."""
    folder = find_folder(name)
    if Card.load(folder).kind == "vectors":
        from explorer.embeddings.store import load_vectors
        from explorer.training.word_vectors import score_vectors

        return score_vectors(load_vectors(folder), data)

    from explorer.models.store import load_model
    from explorer.training.decoder_scores import score_decoder

    return score_decoder(load_model(folder), data.documents(datasets.STORIES_VALID))
