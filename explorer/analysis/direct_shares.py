"""The logit difference as a sum: one share for the embedding, each head and each MLP.

The residual stream is the sum of all that these parts wrote. So each part's vector is kept apart,
and sent on alone through whatever stands between it and the logits. That is exact for a matrix.
A norm divides by the size of the whole stream, which is held at its value in the real pass; so is
the factor by which BERT's last GELU, or Gemma 2's cap, shrinks each number.

A direct share leaves out what a part does by feeding later heads and MLPs. `patching.py` has that.
"""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.question import Question, logit_difference
from explorer.models.interface import Model
from explorer.models.parts import Matrix, Norm, Readout, Vector
from explorer.shapes import Float


@dataclass(frozen=True)
class DirectShares:
    difference: float  # From the model's own logits. The rest add up to it.
    embedding: float  # Of the token and its position.
    heads: Float[np.ndarray, "layer head"]
    cross_heads: Float[np.ndarray, "layer head"]  # Only a translator has any.
    mlps: Float[np.ndarray, " layer"]
    biases: float  # Of the norms, the heads' projections and the output rows.

    @property
    def total(self) -> float:
        written = self.heads.sum() + self.cross_heads.sum() + self.mlps.sum()
        return float(self.embedding + written + self.biases)


@dataclass(frozen=True)
class Terms:
    """One vector of the stream, as the terms of a sum."""

    written: Float[np.ndarray, "part d_model"]
    bias: Vector

    @property
    def whole(self) -> Vector:
        return self.written.sum(axis=0) + self.bias

    def __add__(self, later: "Terms") -> "Terms":
        return Terms(np.concatenate([self.written, later.written]), self.bias + later.bias)

    def times(self, factors: Vector) -> "Terms":
        return Terms(self.written * factors, self.bias * factors)

    def through_matrix(self, matrix: Matrix) -> "Terms":
        return Terms(self.written @ matrix.weight.T, matrix.weight @ self.bias + matrix.bias)


def through_norm(terms: Terms, norm: Norm | None) -> Terms:
    """Norm each term with the scale that their whole sum has."""
    if norm is None:
        return terms
    centred = Terms(norm.centre(terms.written), norm.centre(terms.bias))
    scaled = centred.times(norm.factors(terms.whole))
    return Terms(scaled.written, scaled.bias + norm.bias)


def direct_shares(model: Model, question: Question) -> DirectShares:
    tap = model.wiretap()
    writes = tap.writes(question.ids, question.position)

    nothing = np.zeros_like(writes.embedded)
    stream = Terms(writes.embedded[None], nothing)
    for write in writes.in_order:
        added = through_norm(Terms(write.vectors, nothing + write.bias), write.own_norm)
        stream = through_norm(stream + added, write.sum_norm)

    shares, biases = read_out(model.readout(), question, stream)
    # After the embedding, each layer has its heads, then any cross heads, and last its MLP.
    by_layer = shares[1:].reshape(tap.layers, -1)
    return DirectShares(
        difference=logit_difference(model, question, writes.output).item(),
        embedding=float(shares[0]),
        heads=by_layer[:, : tap.heads],
        cross_heads=by_layer[:, tap.heads : -1],
        mlps=by_layer[:, -1],
        biases=biases,
    )


def read_out(
    readout: Readout, question: Question, stream: Terms
) -> tuple[Float[np.ndarray, " part"], float]:
    """From the last layer to the difference: the share of each part, and that of the biases."""
    if readout.transform:
        stream = stream.through_matrix(readout.transform)
        before = stream.whole
        after = readout.activation(before)
        stream = stream.times(np.divide(after, before, out=np.zeros_like(after), where=before != 0))
    stream = through_norm(stream, readout.norm)

    rows = readout.rows
    contrast = question.contrast(len(rows))
    direction = (contrast * readout.gains(rows @ stream.whole)) @ rows  # The two rows' difference.
    biases = stream.bias @ direction + (contrast * readout.biases).sum()
    return stream.written @ direction, float(biases)
