"""The bundled models and sample texts, loaded once and shared by all visitors."""

import json
import pickle
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from explorer import locations
from explorer.cache import shared
from explorer.cards import Card, bundled_names, find_folder
from explorer.embeddings.store import DERIVED, VOCABULARY, Embedding, load_embedding, load_outputs
from explorer.models.store import load_model
from explorer.text.corpus import Corpus

if TYPE_CHECKING:
    from explorer.models.interface import Model

SAMPLES = {"stories": "Sample: generated stories", "topics": "Sample: twelve topics"}
# A pair that was made to be compared. Only the page "Two texts" offers it.
DIARIES = {"countryside": "Sample: country diary", "office": "Sample: office diary"}
DIARIES_MAP = locations.SAMPLES / "diaries-map.json"
# The kinds of card whose models have heads that compare queries with keys, and their families.
TRANSFORMER_KINDS = {"decoder": "decoder", "encoder": "encoder", "encoder-decoder": "translator"}


@shared.forever
def model(name: str) -> "Model":
    return load_model(name)


@shared.forever
def card(name: str) -> Card:
    return Card.load(find_folder(name))


@shared.forever
def transformers() -> dict[str, str]:
    """The family of each bundled transformer, by its name. Decoders come first."""
    return {
        name: family
        for kind, family in TRANSFORMER_KINDS.items()
        for name in bundled_names()
        if card(name).kind == kind
    }


@shared.forever
def embedding(name: str) -> Embedding:
    return load_embedding(name)


@shared.forever
def english() -> frozenset[str]:
    """The words that the bundled vectors know, without loading the vectors."""
    return frozenset((find_folder("cbow") / VOCABULARY).read_text(encoding="utf-8").split()[::2])


@shared.forever
def outputs(name: str) -> np.ndarray:
    """The output table of a word2vec model."""
    return load_outputs(name)


@shared.forever
def second_seeds() -> dict[str, np.ndarray]:
    """Every word's neighbours in each word2vec model, when it is trained from another seed."""
    return load_file(find_folder("word2vec-study") / DERIVED)


@shared.forever
def sample(name: str) -> Corpus:
    if locations.IN_BROWSER:  # Reading it there takes seconds, so the site's builder has done so.
        return pickle.loads((locations.SAMPLES / name).read_bytes())
    from explorer.text.reading import read_corpus

    return read_corpus(locations.SAMPLES / name)


@shared.forever
def diaries_map() -> list[dict[str, list[float]]]:
    """For each diary, the place of each of its words on the map of both."""
    return json.loads(DIARIES_MAP.read_bytes())


def known_head(name: str, kind: str) -> tuple[int, int]:
    """The layer and head that scored best as "induction" or "previous_token" after training."""
    scores = card(name).scores
    return int(scores[f"{kind}_layer"]), int(scores[f"{kind}_head"])
