"""The vectors on the map, wherever they come from."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import streamlit as st
from jaxtyping import Int

from explorer.embeddings.files import VectorFile
from explorer.embeddings.settings import ARCHITECTURES, TRAINABLE
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.projection.methods import Layout
from explorer.text.corpus import Corpus
from explorer.ui import address, bundled, cache, controls, counting, parts, sheet, spaces, texts

MODEL = address.choice(
    "model",
    TRAINABLE
    | {"counts": "Counts and SVD", "tiny-gpt": "tiny-gpt's tokens", "file": "Your vector file"},
    "skipgram",
)


@dataclass(frozen=True)
class Atlas:
    key: str
    vectors: Vectors
    rows: Int[np.ndarray, " word"]  # The words to show, the commonest first.
    example: str
    about: str = ""
    corpus: Corpus | None = None
    own: bool = False  # Whether they were learned from `corpus`.
    layouts: dict[str, Layout] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def whole(cls, key: str, vectors: Vectors, example: str, about: str, **more: object) -> "Atlas":
        example = example if example in vectors else vectors.words[min(200, len(vectors) // 2)]
        return cls(key, vectors, np.arange(len(vectors)), example, about, **more)  # type: ignore[arg-type]

    @property
    def taken(self) -> float:
        return 2.0 * bool(self.about)


def vector_file() -> tuple[str, str, VectorFile] | None:
    """The visitor's own: its name, a hash of it, and its contents."""
    return st.session_state.get("vector_file")


def choose() -> Callable[[], Atlas | None]:
    """Draw the controls in the current row, and return a function to call below it."""
    model = controls.menu(
        "Vectors", MODEL, resets=controls.named(["camera", "cluster", "only", "colour"]), width=11
    )
    source = None
    if model in TRAINABLE:
        open_space = spaces.choose(ARCHITECTURES if model in ARCHITECTURES else [model])
    elif model == "counts":
        source = texts.require()

    def open_atlas() -> Atlas | None:
        if model in TRAINABLE:
            atlas = _from_space(space, model) if (space := open_space()) else None
        else:
            atlas = (
                _counted(source.corpus) if source else _tokens() if model == "tiny-gpt" else _file()
            )
        if atlas:
            sheet.current().credit(MODEL.labels[model])
            if atlas.about:
                parts.caption("{}", atlas.about)
        return atlas

    return open_atlas


def _from_space(space: spaces.Space, model: str) -> Atlas:
    embedding, example = space.models[model], space.example_word("music")
    return Atlas(
        f"{space.key}-{model}",
        embedding.vectors,
        space.rows,
        example,
        space.about,
        space.corpus,
        not space.is_bundled,
        embedding.layouts,
    )


def _counted(corpus: Corpus) -> Atlas:
    rank = counting.RANK.get()
    vectors = counting.svd_vectors(corpus, rank)
    about = (
        "Nothing was trained: these are co-occurrence counts, as PPMI, cut to "
        f"{vectors.matrix.shape[1]} dimensions by SVD."
    )
    key = f"{corpus.digest}-{rank}"
    return Atlas.whole(
        key, vectors, spaces.peculiar_word(corpus, vectors.words), about, corpus=corpus, own=True
    )


def _tokens() -> Atlas:
    model = bundled.decoder("tiny-gpt")

    def table() -> Vectors:
        names = {token: model.label(token) for token in range(256, model.tokenizer.start_id)}
        kept = {
            n[1:] if n[0] == " " else f"-{n}": t for t, n in names.items() if n.strip().isalpha()
        }
        return Vectors(list(kept), model.word_vectors(list(kept.values())))

    about = (
        "The table that a transformer starts from. A hyphen marks a piece that continues a word."
    )
    return Atlas.whole("tiny-gpt", cache.shared.compute("token table", table), "dog", about)


def _file() -> Atlas:
    if (loaded := vector_file()) is None:
        raise InputError(
            "No vector file is loaded, and uploads do not travel with links. Load one in the "
            "Files tab."
        )
    sheet.current().text, digest, file = loaded
    return Atlas.whole(digest, file.vectors, "music", " ".join(file.notes), labels=file.labels)
