"""Reading the plot of the toy language, which two pages draw."""

import numpy as np

from explorer.analysis.toy_language import KINDS


def words_beside_their_kind(plane):
    """The coloured words whose nearest word, of all that are drawn, has their own colour."""
    words = [word for dots in plane.dots for word in dots.labels]
    points = np.vstack([dots.xy for dots in plane.dots])
    distances = np.linalg.norm(points[:, None] - points, axis=-1)
    np.fill_diagonal(distances, np.inf)
    nearest = dict(zip(words, np.array(words)[distances.argmin(axis=1)], strict=True))
    return {word for kind in KINDS.values() for word in kind if nearest[word] in kind}
