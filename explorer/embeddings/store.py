"""Folders of trained word vectors, with what would be too slow to compute before a class."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from explorer.cards import Card, find_folder
from explorer.embeddings.comparison import NeighbourTable
from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.shapes import Float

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


def load_outputs(name: str | Path) -> Float[np.ndarray, "word dim"]:
    """word2vec's second table, which scores the guesses."""
    with safe_open(find_folder(name) / WEIGHTS, "numpy") as weights:
        return weights.get_tensor("outputs").astype(np.float32)


def load_embedding(name: str | Path) -> Embedding:
    folder = find_folder(name, [KIND], or_give="the path of a file or a folder of vectors")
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
