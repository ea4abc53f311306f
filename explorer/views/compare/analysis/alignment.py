"""Two sets of vectors in one picture, after one has been turned to fit the other."""

from dataclasses import dataclass

import numpy as np

from explorer.embeddings.comparison import align
from explorer.embeddings.vectors import Vectors
from explorer.projection.methods import Layout, pca
from explorer.shapes import Float

FITTED_ON = 5_000


@dataclass(frozen=True)
class Rotation:
    turn: Float[np.ndarray, "dim dim"]
    fitted_on: int  # This many of the commonest words.
    before: float  # The mean cosine between each of those words' two vectors.
    after: float


@dataclass(frozen=True)
class Overlay:
    words: list[str]  # The chosen word, and its neighbours in either set.
    turned: Layout
    fixed: Layout
    cosines: Float[np.ndarray, " word"]  # Between each word's two vectors, in the full space.


def fit_alignment(moving: Vectors, fixed: Vectors) -> Rotation:
    turn = align(moving, fixed, FITTED_ON)
    common = moving.unit[:FITTED_ON]
    targets = fixed.unit[:FITTED_ON]
    return Rotation(
        turn,
        fitted_on=len(common),
        before=float((common * targets).sum(axis=1).mean()),
        after=float((common @ turn * targets).sum(axis=1).mean()),
    )


def overlay_neighbours(
    moving: Vectors, fixed: Vectors, alignment: Rotation, word: str, k: int = 9
) -> Overlay:
    near = [*dict(moving.neighbours(word, k)), *dict(fixed.neighbours(word, k))]
    words = list(dict.fromkeys([word, *near]))
    rows = [fixed.row(each) for each in words]
    turned = moving.unit[rows] @ alignment.turn
    targets = fixed.unit[rows]
    # Each neighbourhood is centred, or the gap between the two would be all that PCA showed.
    centred = np.vstack([turned - turned.mean(axis=0), targets - targets.mean(axis=0)])
    flat_turned, flat_fixed = np.split(pca(centred), 2)
    return Overlay(words, flat_turned, flat_fixed, cosines=(turned * targets).sum(axis=1))
