"""Attention Explorer's Python interface. Whatever is not exported here is internal.

Names are imported on first use, so `import explorer` loads neither torch, umap nor Streamlit.
"""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from explorer import drawable
from explorer.errors import InputError

if TYPE_CHECKING:
    from explorer.analysis.attribution import explain
    from explorer.analysis.patching import patch
    from explorer.analysis.sentence_embedding import embed_sentences
    from explorer.attention.positions import sinusoidal
    from explorer.counts.ngram_model import NgramModel
    from explorer.embeddings.loading import load_vectors
    from explorer.embeddings.word2vec import train_word2vec
    from explorer.models.store import load_model
    from explorer.notebook.attention import show_attention
    from explorer.notebook.checking import check_attention
    from explorer.notebook.vectors import show_vectors
    from explorer.projection.methods import project
    from explorer.text.reading import read_corpus
    from explorer.training.own_text import train_transformer
    from explorer.views.headless import figure

__all__ = [
    "InputError",
    "NgramModel",
    "check_attention",
    "embed_sentences",
    "explain",
    "figure",
    "load_model",
    "load_vectors",
    "patch",
    "project",
    "read_corpus",
    "show_attention",
    "show_vectors",
    "sinusoidal",
    "train_transformer",
    "train_word2vec",
]

_HOMES = {
    "NgramModel": "counts.ngram_model",
    "check_attention": "notebook.checking",
    "embed_sentences": "analysis.sentence_embedding",
    "explain": "analysis.attribution",
    "figure": "views.headless",
    "load_model": "models.store",
    "load_vectors": "embeddings.loading",
    "patch": "analysis.patching",
    "project": "projection.methods",
    "read_corpus": "text.reading",
    "show_attention": "notebook.attention",
    "show_vectors": "notebook.vectors",
    "sinusoidal": "attention.positions",
    "train_transformer": "training.own_text",
    "train_word2vec": "embeddings.word2vec",
}


def __getattr__(name: str) -> Any:  # noqa: ANN401
    if name not in _HOMES:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(f"explorer.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def _draw(function: str, value: object) -> str:
    return __getattr__(function)(value)._repr_html_()


drawable.drawers["show_attention"] = partial(_draw, "show_attention")
drawable.drawers["show_vectors"] = partial(_draw, "show_vectors")
