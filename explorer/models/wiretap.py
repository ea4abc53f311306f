"""Listening in on a transformer, and running it again from the middle.

This is what a model must offer for its prediction to be taken apart. `stack_tap.py` does it for
the bundled transformers, and `hub/open_tap.py` for open ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.models.changes import HeadEdit
from explorer.models.parts import Norm, Vector
from explorer.shapes import Float

Streams = Float[np.ndarray, "batch position d_model"]
Batch = Sequence[Sequence[int]]  # Texts of one length, with their special tokens.


@dataclass(frozen=True)
class TappedRun:
    """One pass over one text."""

    stages: Float[np.ndarray, "stage position d_model"]  # Into the first layer, then out of each.
    fetched: Float[np.ndarray, "layer head position d_head"]
    # Send other streams through the layers from this one on, with an edit to its heads.
    resume: Callable[[int, Streams, HeadEdit | None], Streams]


@dataclass(frozen=True)
class Write:
    """What one attention or one MLP adds to one token's vector."""

    vectors: Float[np.ndarray, "part d_model"]  # One for each head, or the MLP's only one.
    bias: Vector | float = 0.0
    own_norm: Norm | None = None  # On what it writes, before that is added, as in Gemma 2.
    sum_norm: Norm | None = None  # On the stream once it is added, as in the 2017 paper and BERT.


@dataclass(frozen=True)
class Writes:
    embedded: Vector
    in_order: list[Write]  # For each layer: its heads, any heads that read a source, and its MLP.
    output: Streams  # As they leave the last layer, in a batch of one.


class Wiretap(ABC):
    """A translator gets as far as choosing its first token."""

    layers: int
    heads: int  # In each layer.

    @abstractmethod
    def read(self, batch: Batch) -> Streams:
        """The streams as they leave the last layer."""

    @abstractmethod
    def record(self, ids: Sequence[int]) -> TappedRun:
        """Run one text, and keep what is needed to run it again from any layer."""

    @abstractmethod
    def writes(self, ids: Sequence[int], position: int) -> Writes:
        """Run one text, and keep what each part adds at one position."""


def one_head_a_row(fetched: Float[np.ndarray, "head d_head"]) -> Float[np.ndarray, "head joined"]:
    """The joined heads, once for each head, with all the others at zero.

    >>> one_head_a_row(np.array([[1.0, 2.0], [3.0, 4.0]])).tolist()
    [[1.0, 2.0, 0.0, 0.0], [0.0, 0.0, 3.0, 4.0]]
    """
    heads = len(fetched)
    return (np.eye(heads, dtype=fetched.dtype)[:, :, None] * fetched).reshape(heads, -1)
