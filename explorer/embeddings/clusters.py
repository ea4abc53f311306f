"""Groups of words that point the same way, found by k-means in the full space, not on the map."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Int

from explorer.embeddings.vectors import Vectors, top_k

FITTED_ON = 5_000


@dataclass(frozen=True)
class Clusters:
    labels: Int[np.ndarray, " word"]
    names: list[list[str]]  # For each cluster, the words that stand for it.


def find_clusters(vectors: Vectors, rows: Int[np.ndarray, " word"], count: int = 10) -> Clusters:
    """Group the words in `rows`, commonest first. Every other word joins the nearest group.

    A cluster is named by the three words nearest its centre, among its commoner members.
    """
    from scipy.cluster.vq import kmeans, vq  # scikit-learn takes seconds to import.

    common = vectors.unit[rows[:FITTED_ON]]
    count = max(1, min(count, len(np.unique(common[:200], axis=0)) // 6))
    centres, _ = kmeans(common, count, iter=1, rng=0)  # A group that ends up empty is dropped.
    labels, names = vq(vectors.unit, centres)[0], []
    for label, centre in enumerate(centres):
        familiar = rows[labels[rows] == label][:120]
        nearest = familiar[top_k(vectors.unit[familiar] @ centre, min(3, len(familiar)))]
        names.append([vectors.words[row] for row in nearest])
    return Clusters(labels, names)
