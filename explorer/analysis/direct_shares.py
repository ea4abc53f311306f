"""The logit difference as a sum: one share for the embedding, each head and each MLP.

The residual stream is the sum of all that these parts wrote. So each part's vector is kept apart,
and sent on alone through whatever stands between it and the logits. That is exact for a matrix.
A norm divides by the size of the whole stream, which is held at its value in the real pass; so is
the factor by which BERT's last GELU, or Gemma 2's cap, shrinks each number.

A direct share leaves out what a part does by feeding later heads and MLPs. `patching.py` has that.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor, nn

from explorer.analysis.question import Question, logit_difference
from explorer.models.interface import Model
from explorer.models.wiretap import Calls, Wiretap, wiretap
from explorer.models.wiring import Writer

Vector = Float[Tensor, " d_model"]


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
class Parts:
    """One vector of the stream, as the terms of a sum."""

    written: Float[Tensor, "part d_model"]
    bias: Vector

    def __add__(self, later: "Parts") -> "Parts":
        return Parts(torch.cat([self.written, later.written]), self.bias + later.bias)

    def times(self, factors: Vector) -> "Parts":
        return Parts(self.written * factors, self.bias * factors)

    def through_matrix(self, linear: nn.Module) -> "Parts":
        own_bias = linear(torch.zeros_like(self.bias))
        return Parts(linear(self.written) - own_bias, linear(self.bias))


def through_norm(parts: Parts, norm: nn.Module, whole: Vector) -> Parts:
    """Norm each part with the scale that the `whole` vector had in the real pass."""
    if isinstance(norm, nn.LayerNorm):
        centred = Parts(
            parts.written - parts.written.mean(dim=-1, keepdim=True), parts.bias - parts.bias.mean()
        )
        scaled = centred.times(norm.weight / (whole.var(correction=0) + norm.eps).sqrt())
        return Parts(scaled.written, scaled.bias + norm.bias)
    # An RMS norm only multiplies. Any vector of the same size reveals by how much.
    size = whole.square().mean().sqrt()
    return parts.times(norm(size.expand_as(whole)) / size)


@torch.no_grad()
def direct_shares(model: Model, question: Question) -> DirectShares:
    tap = wiretap(model)
    calls = tap.listen([question.ids], modules_of_interest(tap))
    position = question.position

    embedded = calls[tap.layers[0]].input[0, position]
    parts = Parts(embedded[None], torch.zeros_like(embedded))
    for layer in tap.layers:
        for writer in tap.wiring.writers:
            parts = parts + written_by(writer, layer, calls, position, heads=tap.heads)
            if writer.sum_norm:
                norm = layer.get_submodule(writer.sum_norm)
                parts = through_norm(parts, norm, calls[norm].input[0, position])

    stream = calls[tap.layers[-1]].output
    shares, biases = read_out(tap, question, parts, stream)
    difference = logit_difference(model, question, stream).item()
    return sort_by_part(tap, shares.numpy(), biases, difference)


def written_by(
    writer: Writer, layer: nn.Module, calls: Calls, position: int, *, heads: int
) -> Parts:
    """An MLP's one vector, or a vector for each head."""
    module = layer.get_submodule(writer.module)
    call = calls[module]
    output = call.output[0, position]
    if writer.kind == "mlp":
        parts = Parts(output[None], torch.zeros_like(output))
    else:
        joined = call.input[0, position]
        one_head_a_row = torch.block_diag(*joined.chunk(heads))
        parts = Parts(one_head_a_row, torch.zeros_like(joined)).through_matrix(module)
    if writer.own_norm:
        return through_norm(parts, layer.get_submodule(writer.own_norm), output)
    return parts


def read_out(
    tap: Wiretap, question: Question, parts: Parts, stream: Tensor
) -> tuple[Float[Tensor, " part"], float]:
    """From the last layer to the difference: the share of each part, and that of the biases."""
    wiring, find = tap.wiring, tap.network.get_submodule
    whole = stream[0, question.position]
    if wiring.transform:
        before = find(wiring.transform)(whole)
        whole = tap.activation(before)
        kept = torch.where(before == 0, 0, whole / before)
        parts = parts.through_matrix(find(wiring.transform)).times(kept)
    if wiring.final_norm:
        parts = through_norm(parts, find(wiring.final_norm), whole)
        whole = find(wiring.final_norm)(whole)

    rows = find(wiring.output_rows).weight
    contrast = question.contrast(len(rows))
    direction = (contrast * tap.logit_gains(rows @ whole)) @ rows  # The two rows' difference.
    biases = parts.bias @ direction + (contrast * tap.logit_biases()).sum()
    return parts.written @ direction, biases.item()


def modules_of_interest(tap: Wiretap) -> Sequence[nn.Module]:
    writers = tap.wiring.writers
    names = [name for writer in writers for name in (writer.module, writer.sum_norm) if name]
    return [*tap.layers, *(layer.get_submodule(name) for layer in tap.layers for name in names)]


def sort_by_part(
    tap: Wiretap, shares: Float[np.ndarray, " part"], biases: float, difference: float
) -> DirectShares:
    """After the embedding, each layer has its heads, then any cross heads, and last its MLP."""
    by_layer = shares[1:].reshape(len(tap.layers), -1)
    return DirectShares(
        difference=difference,
        embedding=float(shares[0]),
        heads=by_layer[:, : tap.heads],
        cross_heads=by_layer[:, tap.heads : -1],
        mlps=by_layer[:, -1],
        biases=biases,
    )
