"""Folders of trained word vectors, with what would be too slow to compute before a class."""

import os
import sys
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from jaxtyping import Float
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from explorer.cards import Card, bundled_names, find_folder
from explorer.embeddings import foreign
from explorer.embeddings.comparison import NeighbourTable
from explorer.embeddings.files import UNUSED_METADATA, read_vectors
from explorer.embeddings.parsing import Limit
from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

KIND = "vectors"
WEIGHTS = "weights.safetensors"
DERIVED = "derived.safetensors"
VOCABULARY = "vocabulary.tsv"
NGRAMS = "ngrams.txt"


@dataclass(frozen=True, eq=False)
class Embedding:
    """Vectors, every word's nearest neighbours, and any ready-made maps (seed 0) by method."""

    vectors: Vectors
    neighbours: NeighbourTable
    layouts: dict[str, Float[np.ndarray, "word 2"]] = field(default_factory=dict)


def load_vectors(
    name: "str | Path | KeyedVectors",
    *,
    metadata: str | Path | None = None,
    encoding: str | None = None,
    limit: int | None = None,
) -> Vectors:
    """Bundled vectors ("cbow", "skipgram", "fasttext"), a folder, a file, or gensim's vectors.

    A Projector file's `metadata` is looked for beside it, unless it is given. The `encoding` of a
    file's words is guessed, unless it is given. Every word is read, or the first `limit`. The
    result's `notes` list all that was assumed, and what could not be read raises a warning too.
    """
    if limit is not None and not (isinstance(limit, int | np.integer) and limit > 0):
        raise InputError(f"Give limit as a whole number from 1 up, not {limit!r}.")
    if foreign.is_from_gensim(name):
        return _first(foreign.from_gensim(name), limit)
    if not isinstance(name, str | os.PathLike):
        raise InputError(
            f"Give a name, a path or gensim's KeyedVectors, not a {type(name).__name__}. "
            "show_vectors draws a dictionary, a table or a matrix."
        )
    path = Path(name)
    if name in bundled_names() or not path.is_file():
        embedding = load_embedding(name if isinstance(name, str) else path)
        return _first(replace(embedding.vectors, layouts=embedding.layouts), limit)
    try:
        labels_path = Path(metadata) if metadata else _metadata_beside(path)
        labels = labels_path.read_bytes() if labels_path else None
        with path.open("rb") as file:
            most = Limit(words=int(limit or sys.maxsize), size=sys.maxsize)
            read = read_vectors(file, labels, encoding=encoding, limit=most)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error
    vectors, losses = read.vectors, list(read.losses)
    if UNUSED_METADATA in vectors.notes:
        if metadata:
            losses.append(UNUSED_METADATA)
        else:  # It only happened to lie beside them.
            vectors.notes.remove(UNUSED_METADATA)
    for loss in losses:
        warnings.warn(f"{path.name}: {loss}", stacklevel=2)
    return vectors


def _first(vectors: Vectors, limit: int | None) -> Vectors:
    return vectors if limit is None or limit >= len(vectors) else vectors.part(list(range(limit)))


def _metadata_beside(path: Path) -> Path | None:
    stem = path.name.partition(".")[0].removesuffix("_tensor")
    names = (f"{stem}_metadata.tsv", "metadata.tsv", "meta.tsv")
    return next(filter(Path.is_file, map(path.with_name, names)), None)


def load_outputs(name: str | Path) -> Float[np.ndarray, "word dim"]:
    """word2vec's second table, which scores the guesses."""
    with safe_open(find_folder(name) / WEIGHTS, "numpy") as weights:
        return weights.get_tensor("outputs").astype(np.float32)


def load_embedding(name: str | Path) -> Embedding:
    folder = find_folder(name)
    card = Card.load(folder)
    if card.kind != KIND:
        raise InputError(
            f"{card.name} holds no word vectors. Open language models with load_model."
        )
    try:
        lines = (folder / VOCABULARY).read_text(encoding="utf-8-sig").splitlines()
        words, counts = zip(*(line.split("\t") for line in lines if line), strict=True)
        with safe_open(folder / WEIGHTS, "numpy") as weights:
            matrix = weights.get_tensor("inputs").astype(np.float32)
        with safe_open(folder / DERIVED, "numpy") as derived:
            arrays = {key: derived.get_tensor(key) for key in derived.keys()}  # noqa: SIM118
        subwords = card.config["architecture"] == "fasttext"
        pieces = (folder / NGRAMS).read_text(encoding="utf-8-sig").splitlines() if subwords else []
        if len(words) + len(pieces) != len(matrix):
            raise ValueError(f"{len(words) + len(pieces):,} entries for {len(matrix):,} vectors")
        seen = np.array(counts, dtype=np.int64)
        vectors = (
            SubwordVectors.of(list(words), seen, pieces, matrix)
            if subwords
            else Vectors(list(words), matrix, seen)
        )
        return Embedding(vectors, arrays.pop("neighbours"), arrays)
    except (OSError, SafetensorError, ValueError, KeyError) as error:
        raise InputError(
            f"The vectors in {folder} are damaged ({error}). Copy the folder again, or retrain."
        ) from error


def save_embedding(
    embedding: Embedding, outputs: Float[np.ndarray, "word dim"], card: Card, folder: Path
) -> None:
    vectors = embedding.vectors
    assert vectors.counts is not None
    folder.mkdir(parents=True, exist_ok=True)
    rows = zip(vectors.words, vectors.counts, strict=True)
    (folder / VOCABULARY).write_bytes("".join(f"{word}\t{n}\n" for word, n in rows).encode())
    weights = {"inputs": vectors.matrix, "outputs": outputs}
    if isinstance(vectors, SubwordVectors):  # No page reads its outputs, and they are large.
        weights = {"inputs": vectors.table}
        (folder / NGRAMS).write_bytes("".join(f"{piece}\n" for piece in vectors.pieces).encode())
    save_file({key: table.astype(np.float16) for key, table in weights.items()}, folder / WEIGHTS)
    neighbours = embedding.neighbours.astype(np.min_scalar_type(len(vectors)))
    layouts = {key: np.ascontiguousarray(layout) for key, layout in embedding.layouts.items()}
    save_file({"neighbours": neighbours, **layouts}, folder / DERIVED)
    card.save(folder)
