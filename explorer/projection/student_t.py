"""t-SNE (van der Maaten and Hinton 2008): neighbours pull, and every pair of points pushes.

The schedule is scikit-learn's. That library groups far points in a tree (Barnes-Hut). Here every
pair is worked out, which is exact, and for some thousands of points several times as quick: a
processor does eight pairs at once, and walks a tree slowly.
"""

from collections.abc import Generator

import numpy as np
from numba import njit

from explorer.compiling import make_cache_optional
from explorer.shapes import Float, Int

make_cache_optional()

STEPS = 1_000
EARLY_STEPS = 250  # In these the pull is exaggerated, so that clusters form and move as wholes.
STEPS_A_PAUSE = 25
EXAGGERATION = 12
HALVINGS = 24

PerNeighbour = Float[np.ndarray, "word k"]
Places = Float[np.ndarray, "2 word"]


def affinities(distances: PerNeighbour, perplexity: float) -> PerNeighbour:
    """A Gaussian's shares for each point's neighbours, as wide as `perplexity` equal ones would be.

    >>> affinities(np.array([[1.0, 1.0, 9.0]]), perplexity=2).round(2).tolist()
    [[0.5, 0.5, 0.0]]
    """
    squares = distances.astype(float) ** 2
    squares -= squares.min(axis=1, keepdims=True)
    squares /= np.maximum(squares.max(axis=1, keepdims=True), 1e-300)
    log_sharpness, reach = np.zeros((len(squares), 1)), 40.0
    for _ in range(HALVINGS):
        scaled = squares * np.exp(log_sharpness)
        shares = np.exp(-scaled)
        whole = shares.sum(axis=1, keepdims=True)
        shares /= whole
        entropy = np.log(whole) + (shares * scaled).sum(axis=1, keepdims=True)
        reach /= 2
        log_sharpness += np.where(entropy > np.log(perplexity), reach, -reach)
    return shares


def descend(
    rows: Int[np.ndarray, "word k"], shares: PerNeighbour, seed: int
) -> Generator[None, None, Float[np.ndarray, "word 2"]]:
    """Gradient descent with momentum. A coordinate that keeps going one way gains speed."""
    count = len(rows)
    rows = np.ascontiguousarray(rows, dtype=np.uint32)
    pulls = (shares / (2 * count)).astype(np.float32)  # Each acts on both of its points.
    places = 1e-4 * np.random.default_rng(seed).standard_normal((2, count), dtype=np.float32)
    rate = max(count / EXAGGERATION / 4, 50)
    for steps, exaggeration, momentum in [
        (EARLY_STEPS, EXAGGERATION, 0.5),
        (STEPS - EARLY_STEPS, 1, 0.8),
    ]:
        move, gains = np.zeros_like(places), np.ones_like(places)
        for step in range(steps):
            slope = gradient(places, rows, exaggeration * pulls)
            gains = np.maximum(np.where(move * slope < 0, gains + 0.2, gains * 0.8), 0.01)
            move = momentum * move - rate * gains * slope
            places += move
            if step % STEPS_A_PAUSE == 0:
                yield
    return places.T.copy()


def gradient(places: Places, rows: Int[np.ndarray, "word k"], pulls: PerNeighbour) -> Places:
    """4 Σⱼ (pᵢⱼ − wᵢⱼ / Σw) wᵢⱼ (yᵢ − yⱼ), where the nearness wᵢⱼ is 1 / (1 + |yᵢ − yⱼ|²)."""
    pull, push = np.zeros_like(places), np.zeros_like(places)
    _add_pulls(places[0], places[1], rows, pulls, pull[0], pull[1])
    nearness = _add_pushes(places[0], places[1], push[0], push[1])
    return 4 * (pull - push / nearness)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _add_pulls(
    x: np.ndarray,
    y: np.ndarray,
    rows: np.ndarray,
    pulls: np.ndarray,
    along_x: np.ndarray,
    along_y: np.ndarray,
) -> None:
    for i in range(len(x)):
        sum_x = sum_y = np.float32(0)
        for k in range(rows.shape[1]):
            j = rows[i, k]
            dx, dy = x[i] - x[j], y[i] - y[j]
            force = pulls[i, k] / (np.float32(1) + dx * dx + dy * dy)
            sum_x += force * dx
            sum_y += force * dy
            along_x[j] -= force * dx
            along_y[j] -= force * dy
        along_x[i] += sum_x
        along_y[i] += sum_y


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _add_pushes(x: np.ndarray, y: np.ndarray, along_x: np.ndarray, along_y: np.ndarray) -> float:
    """Returns Σw. Each pair is met once, and pushes both of its points."""
    whole = 0.0
    for i in range(len(x)):
        own_x, own_y = x[i], y[i]
        sum_x = sum_y = sum_near = np.float32(0)
        for j in range(i):
            dx, dy = own_x - x[j], own_y - y[j]
            near = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
            sum_near += near
            sum_x += near * near * dx
            sum_y += near * near * dy
            along_x[j] -= near * near * dx
            along_y[j] -= near * near * dy
        along_x[i] += sum_x
        along_y[i] += sum_y
        whole += 2 * float(sum_near)
    return whole
