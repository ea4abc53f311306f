"""The recipes by name. Each is imported only when asked for, as torch and numba load slowly."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from explorer.cards import Card, find_folder
from explorer.errors import InputError
from explorer.training import datasets
from explorer.training.run import RecipeProgress, Run

RECIPES = {
    "cbow": "word_vectors",
    "skipgram": "word_vectors",
    "fasttext": "word_vectors",
    "word2vec-study": "word2vec_study",
    "ngram": "next_word",
    "feedforward": "next_word",
    "softmax-study": "softmax_study",
    "toy-attention": "toy_attention",
    "tiny-gpt": "tiny_gpt",
    "tiny-bert": "tiny_bert",
    "translator": "translation",
    "bahdanau": "translation",
    "bahdanau-no-attention": "translation",
    "sliding-window": "books",
    "block-recurrent": "books",
    "long-study": "long_study",
    "recall-window": "recall",
    "recall-xl": "recall",
    "recall-memory": "recall",
    "recall-recurrent": "recall",
}


def train(run: Run) -> Iterator[RecipeProgress]:
    return import_module(f"explorer.training.{RECIPES[run.name]}").train(run)


def evaluate(name: str | Path, data: datasets.DataFolder) -> dict[str, float]:
    """Work out afresh the scores that a model's card holds."""
    folder = find_folder(name)
    card = Card.load(folder)
    if card.kind == "study":
        raise InputError("A study keeps measurements, not weights. Train it again to repeat them.")
    recipe = card.name
    if recipe not in RECIPES:
        raise InputError(f"The card in {folder} names no recipe. Choose a folder that train wrote.")
    return import_module(f"explorer.training.{RECIPES[recipe]}").evaluate(folder, data)
