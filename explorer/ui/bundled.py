"""The bundled models and sample texts, loaded once and shared by all visitors."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

import numpy as np
from safetensors.numpy import load_file

from explorer import locations
from explorer.cards import Card, find_folder
from explorer.embeddings.store import DERIVED, VOCABULARY, Embedding, load_embedding, load_outputs
from explorer.text.corpus import Corpus, read_corpus
from explorer.ui import sheet

if TYPE_CHECKING:
    from explorer.models.decoder import Decoder
    from explorer.models.encoder import Encoder
    from explorer.models.interface import Model
    from explorer.models.long.decoder import LongDecoder
    from explorer.models.word_models import CountedWords, NeuralWords

P = ParamSpec("P")
T = TypeVar("T")

DECODERS = {"tiny-gpt": "tiny-gpt"}
SAMPLES = {"stories": "Sample: generated stories", "topics": "Sample: twelve topics"}


def once(load: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, but a class that arrives all together waits for one load."""
    lock = threading.Lock()
    cached: Callable[..., T] = cache(load)

    @wraps(load)
    def locked(*args: P.args, **kwargs: P.kwargs) -> T:
        with lock:
            return cached(*args, **kwargs)

    return locked


def model(name: str) -> "Model":
    sheet.current().credit(name)
    return _model(name)


def decoder(name: str) -> "Decoder":
    return cast("Decoder", model(name))


def encoder(name: str) -> "Encoder":
    return cast("Encoder", model(name))


def long(name: str) -> "LongDecoder":
    return cast("LongDecoder", model(name))


def counted() -> "CountedWords":
    return cast("CountedWords", model("ngram"))


def neural() -> "NeuralWords":
    return cast("NeuralWords", model("feedforward"))


@once
def _model(name: str) -> "Model":
    from explorer.models.store import load_model  # torch is slow to import.

    return load_model(name)


@once
def embedding(name: str) -> Embedding:
    return load_embedding(name)


@once
def english() -> frozenset[str]:
    return frozenset((find_folder("cbow") / VOCABULARY).read_text(encoding="utf-8").split()[::2])


@once
def outputs(name: str) -> np.ndarray:
    return load_outputs(name)


@once
def second_seeds() -> dict[str, np.ndarray]:
    return load_file(find_folder("word2vec-study") / DERIVED)


@once
def card(name: str) -> Card:
    return Card.load(find_folder(name))


@once
def sample(name: str) -> Corpus:
    return read_corpus(locations.SAMPLES / name)


def known_head(model: str, kind: str) -> tuple[int, int]:
    """The layer and head that scored best as "induction" or "previous_token" after training."""
    scores = card(model).scores
    return int(scores[f"{kind}_layer"]), int(scores[f"{kind}_head"])


def warm_up() -> None:
    """Load what the home page needs while the first browser is still starting."""
    _model("tiny-gpt").trace("Hello")
