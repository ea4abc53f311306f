"""A program's way to word vectors: by name, from a folder or a file, or from gensim."""

import os
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from explorer.cards import bundled_names
from explorer.embeddings import foreign
from explorer.embeddings.files import UNUSED_METADATA, read_vectors
from explorer.embeddings.parsing import Limit
from explorer.embeddings.store import load_embedding
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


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
