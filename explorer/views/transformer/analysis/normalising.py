"""Layer norm (Ba et al. 2016) and RMSNorm (Zhang and Sennrich 2019), with every step kept."""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.attention.dot_product import attend
from explorer.attention.rotary import rotate
from explorer.errors import InputError
from explorer.models.parts import LayerParts, Norm
from explorer.shapes import Float

Vector = Float[np.ndarray, " d_model"]


@dataclass(frozen=True)
class NormSteps:
    norm: Norm
    x: Vector
    centred: Vector  # In RMSNorm, this is still x.
    mean_square: float  # Of `centred`. In layer norm, this is the variance.
    divisor: float
    scaled: Vector
    output: Vector


def normalise(x: Vector, norm: Norm) -> NormSteps:
    """Centre one token's numbers, divide them by their size, and apply the gain and the bias.

    >>> normalise(np.array([1, 2, 3]), Norm(np.ones(3), np.zeros(3))).output.round(4).tolist()
    [-1.2247, 0.0, 1.2247]
    """
    x = x.astype(np.float64)
    centred = centre(x) if norm.centres else x
    mean_square = float(np.mean(centred**2))  # It divides by d, and not by d − 1.
    divisor = math.sqrt(mean_square + norm.epsilon)
    if divisor == 0:
        raise InputError(
            "These numbers have a variance of 0, so with ε at 0 the norm would divide by zero. "
            "That is what ε is for. Under More, set it to 0.00001."
        )
    scaled = centred / divisor
    output = norm.gain * scaled + norm.bias
    return NormSteps(norm, x, centred, mean_square, divisor, scaled, output)


def centre(x: Vector) -> Vector:
    """x less its mean. The first number is taken away first, so that equal ones give exactly 0."""
    shifted = x - x[0]
    return shifted - shifted.mean()


def mean_of(x: Vector) -> float:
    """What rounding leaves of a mean that should be 0, as of 0.1, 0.2 and −0.3, counts as 0."""
    mean = math.fsum(x) / len(x)
    return mean if abs(mean) > 1e-14 * np.abs(x).max() else 0.0


def spread_of(x: Vector) -> float:
    """The standard deviation."""
    return math.sqrt(np.mean(centre(x.astype(np.float64)) ** 2))


def as_rms_norm(norm: Norm) -> Norm:
    """RMSNorm keeps the gain. It leaves the mean where it is, and has no bias."""
    return replace(norm, centres=False, bias=np.zeros_like(norm.bias))


def attend_with_and_without_scaling(
    parts: LayerParts,
    stream: Float[np.ndarray, "position d_model"],
    mask: Float[np.ndarray, "query key"],
) -> list[Float[np.ndarray, "head query key"]]:
    """A layer's own weights, and those that it would give if its norm left out the division."""
    norm, learned = parts.attention_norm, parts.attention
    assert norm
    found = []
    for x in (norm(stream), norm.gain * norm.centre(stream) + norm.bias):
        queries, keys, values = x @ learned.w_q, x @ learned.w_k, x @ learned.w_v
        if parts.rotates:
            queries, keys = rotate(queries), rotate(keys)
        found.append(attend(queries, keys, values, mask).weights)
    return found
