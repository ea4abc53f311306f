"""A network's weights, as a tree of named arrays: `weights.blocks[0].attention.to_keys.weight`.

A *blueprint* is the same tree before it has any numbers. In place of each array it has a `Start`,
which gives the array's shape and says how its first numbers are drawn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

from explorer.operations import Array


class Weights(SimpleNamespace):
    """Each attribute is an array, more `Weights`, or a list of those."""


def map_weights(change: Callable[[str, Any], Any], weights: Weights) -> Weights:
    """The same tree, with `change(name, array)` in place of each array."""

    def visit(path: list[str], part: Any) -> Any:  # noqa: ANN401
        if isinstance(part, Weights):
            return Weights(**{key: visit([*path, key], each) for key, each in vars(part).items()})
        if isinstance(part, list):
            return [visit([*path, str(number)], each) for number, each in enumerate(part)]
        return change(".".join(path), part)

    return visit([], weights)


def by_name(weights: Weights) -> dict[str, Array]:
    """
    >>> by_name(Weights(blocks=[Weights(gain=1), Weights(gain=2)]))
    {'blocks.0.gain': 1, 'blocks.1.gain': 2}
    """
    arrays: dict[str, Array] = {}
    map_weights(arrays.__setitem__, weights)
    return arrays


def count_weights(weights: Weights) -> int:
    return sum(int(np.prod(array.shape)) for array in by_name(weights).values())


@dataclass(frozen=True)
class Start:
    shape: tuple[int, ...]
    mean: float = 0.0
    spread: float = 0.0  # The standard deviation, or if uniform, the furthest from the mean.
    is_uniform: bool = False

    def draw(self, rng: np.random.Generator) -> np.ndarray:
        noise = rng.uniform(-1, 1, self.shape) if self.is_uniform else rng.normal(size=self.shape)
        return (self.mean + self.spread * noise).astype(np.float32)


def random_weights(blueprint: Weights, seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    return map_weights(lambda _name, start: start.draw(rng), blueprint)


def linear_blueprint(d_in: int, d_out: int, *, bias: bool = True) -> Weights:
    """The more numbers a sum has, the smaller each starts. This is torch's usual start."""
    layer = Weights(weight=Start((d_out, d_in), spread=d_in**-0.5, is_uniform=True))
    if bias:
        layer.bias = Start((d_out,), spread=d_in**-0.5, is_uniform=True)
    return layer


def norm_blueprint(width: int) -> Weights:
    return Weights(weight=Start((width,), mean=1), bias=Start((width,)))


def table_blueprint(rows: int, width: int, spread: float) -> Weights:
    return Weights(weight=Start((rows, width), spread=spread))
