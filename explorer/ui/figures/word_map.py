"""The embedding map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from jaxtyping import Float

from explorer.embeddings.clusters import Clusters
from explorer.embeddings.vectors import Vectors
from explorer.ui.address import Param
from explorer.ui.figures import envelope
from explorer.ui.layouts import Placement


def show(
    vectors: Vectors,
    placement: Placement,
    clusters: Clusters,
    word: str | None,
    neighbours: list[tuple[str, float]],
    *,
    params: Sequence[Param[Any]],
    approach: bool,
    surround: bool,
    look: dict[str, Any],
) -> None:
    """`params` are the word, camera, cluster and selection, and `look` goes to the figure as it is.
    With `approach`, it opens zoomed to the word.

    The word and its neighbours are drawn however rare they are, and with `surround` so are the
    words that lie around it.
    """
    guests = [vectors.row(each) for each in ([word, *dict(neighbours)] if word else [])]
    guests = [row for row in guests if np.isfinite(placement.layout[row, 0])]
    if guests and surround:
        distances = np.linalg.norm(placement.layout - placement.layout[guests[0]], axis=1)
        guests += [row for row in np.argsort(distances)[:40] if np.isfinite(distances[row])]
    # Labels go to earlier words first. "the" and "was" would say little of their regions.
    lengths = np.array([len(vectors.words[row]) for row in placement.rows.tolist()])
    dull = (placement.rows < len(vectors) / 100) | (lengths < 4)
    own = placement.rows[np.argsort(dull, kind="stable")]
    rows = np.concatenate([own, np.setdiff1d(guests, own)]).astype(int)
    xy, extent = frame(placement.layout[rows], len(placement.rows))
    data = {
        "words": [vectors.words[row] for row in rows.tolist()],
        "clusters": [", ".join(names) for names in clusters.names],
        "extent": extent,
        "mainland": np.percentile(xy[: len(own)], [6, 94], axis=0).tolist(),
        "chosen": word,
        "neighbours": neighbours,
        "approach": approach,
        "identity": xy[:3].tobytes().hex(),
        **look,
    }
    arrays = {"xy": xy, "clusters": clusters.labels[rows]}
    if vectors.counts is not None:
        arrays["counts"] = vectors.counts[rows]
    envelope.show("map", data, arrays, params=params)


def frame(
    points: Float[np.ndarray, "word 2"], first: int
) -> tuple[Float[np.ndarray, "word 2"], list[float]]:
    """Turn the map so that its `first` points lie lengthwise, and centre them within ±1.

    Turning and scaling keep its shape. A few far strays may fall outside. Also returns half the
    width and height.
    """
    _, axes = np.linalg.eigh(np.cov(points[:first], rowvar=False, bias=True) * np.ones((2, 2)))
    turned = points @ axes[:, ::-1]
    stray = 0.2 if first > 500 else 0
    low, high = np.percentile(turned[:first], [stray, 100 - stray], axis=0)
    half = np.maximum((high - low) / 2, 1e-6)
    return (turned - (low + high) / 2) / half.max(), (half / half.max()).clip(0.05).tolist()
