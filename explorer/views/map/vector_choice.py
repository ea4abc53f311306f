"""The vectors that every view of this page works on, wherever they come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.analysis.examples import peculiar_word
from explorer.embeddings.settings import ARCHITECTURES, TRAINABLE
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.projection.methods import Layout
from explorer.shapes import Int
from explorer.text.corpus import Corpus
from explorer.views.common.counts import RANK, matrices_of
from explorer.views.common.model_picker import small_model
from explorer.views.common.texts import choose_source
from explorer.views.common.trained_models import trained_options, with_trained
from explorer.views.common.word_spaces import WordSpace, choose_space
from explorer.views.map.analysis.token_vectors import token_vectors
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

TRANSFORMER = "tiny-gpt"
MODELS = TRAINABLE | {
    "counts": "Counts and SVD",
    TRANSFORMER: f"{TRANSFORMER}'s tokens",
    "file": "Your vector file",
}
MODEL = ChoiceParam("model", "Vectors", "skipgram", MODELS)


@dataclass(frozen=True)
class ChosenVectors:
    key: str  # Names them, for caches.
    name: str  # For people.
    vectors: Vectors
    rows: Int[np.ndarray, " word"]  # The words to show, the commonest first.
    example: str
    corpus: Corpus | None = None  # The text whose words are shown.
    trained_on: Corpus | None = None  # The same, if the vectors were learned from it.
    layouts: Mapping[str, Layout] = field(default_factory=dict)  # Ready-made, by method.
    labels: Mapping[str, list[str]] = field(default_factory=dict)  # A file's metadata, by column.
    # Skip-gram's vectors of the same words, whose colours and way up this map is to keep.
    twin: "ChosenVectors | None" = None

    @property
    def rows_key(self) -> tuple[str, str]:
        """Names the vectors and the words that are shown of them, for caches."""
        return self.key, self.corpus.digest if self.corpus else ""

    @property
    def is_whole_and_bundled(self) -> bool:
        return bool(self.layouts) and self.corpus is None

    @property
    def is_by_frequency(self) -> bool:
        """A file or a table of tokens has no counts, and its words come in its own order."""
        return self.vectors.counts is not None


def choose_vectors(page: Page) -> ChosenVectors:
    menu = with_trained(page, MODEL.label, MODEL.default, MODELS)
    tokens = {name: f"{label}: its tokens" for name, label in trained_options(page).items()}
    menu = replace(menu, options=MODELS | tokens)
    model = page.read(menu)
    resets = ["camera", "cluster"]
    if model == "file":
        resets.append("colour")  # It may name a column of the file's metadata.
    page.control("menu", menu, resets, width=14)
    if model == TRANSFORMER or model in tokens:
        return _from_tokens(page, model)
    page.credit_model(MODELS[model])
    if model == "counts":
        return _from_counts(page)
    if model == "file":
        return _from_file(page)
    return _from_training(page, model)


def _from_training(page: Page, model: str) -> ChosenVectors:
    # CBOW and skip-gram train side by side, so that the other is ready when it is chosen.
    space = choose_space(page, ARCHITECTURES if model in ARCHITECTURES else [model])
    twin = _from_space(space, "skipgram") if model == "cbow" else None
    return replace(_from_space(space, model), twin=twin)


def _from_space(space: WordSpace, model: str) -> ChosenVectors:
    embedding = space.models[model]
    return ChosenVectors(
        key=f"{space.key}-{model}",
        name=MODELS[model],
        vectors=embedding.vectors,
        rows=space.rows,
        example=space.example_word("music"),
        corpus=space.corpus,
        trained_on=space.trained_on,
        layouts=embedding.layouts,
    )


def _from_counts(page: Page) -> ChosenVectors:
    corpus = choose_source(page).corpus
    rank = page.read(RANK)
    vectors = matrices_of(page, corpus).svd_vectors(rank)
    page.note(
        "Nothing was trained: these are co-occurrence counts, as PPMI, cut to "
        f"{safe.count(vectors.matrix.shape[1], 'dimension')} by SVD."
    )
    return ChosenVectors(
        key=f"{corpus.digest}-{rank}",
        name=MODELS["counts"],
        vectors=vectors,
        rows=np.arange(len(vectors)),
        example=peculiar_word(corpus, vectors.words),
        corpus=corpus,
        trained_on=corpus,
    )


def _from_tokens(page: Page, name: str) -> ChosenVectors:
    picked = small_model(page, name, stand_in=TRANSFORMER)
    vectors = page.compute(("token vectors", picked.key), lambda: token_vectors(picked.model))
    page.note(
        "The table that a transformer starts from. A hyphen marks a piece that continues a word."
    )
    return ChosenVectors(
        key=picked.key,
        name=f"{picked.name}'s tokens",
        vectors=vectors,
        rows=np.arange(len(vectors)),
        example=_example_from(vectors, preferred="dog"),
    )


def _from_file(page: Page) -> ChosenVectors:
    upload = page.uploaded_vectors
    if upload is None:
        raise InputError(
            "No vector file is loaded, and uploads do not travel with links. Load one in the "
            "Files tab."
        )
    vectors = upload.file.vectors
    page.credit_text(upload.name)
    page.remark(" ".join(upload.file.notes))
    return ChosenVectors(
        key=upload.digest,
        name=f"{upload.name}, as {upload.file.kind}",
        vectors=vectors,
        rows=np.arange(len(vectors)),
        example=_example_from(vectors, preferred="music"),
        labels=upload.file.labels,
    )


def _example_from(vectors: Vectors, preferred: str) -> str:
    return preferred if preferred in vectors else vectors.words[min(200, len(vectors) // 2)]
