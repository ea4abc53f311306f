"""One token's way through a bundled transformer: every vector that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float

from explorer.attention import masks
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.encoder_decoder import EncoderDecoder
from explorer.models.interface import Model
from explorer.models.stack_model import StackModel
from explorer.models.translator import Translator

Vector = Float[np.ndarray, " d_model"]


@dataclass(frozen=True)
class Part:
    """Attention, cross-attention or an MLP. It reads a normalised copy, and adds to the stream."""

    before: Vector
    normed: Vector
    output: Vector
    after: Vector
    weights: Float[np.ndarray, "head key"] | None


@dataclass(frozen=True)
class Journey:
    word: Vector
    position: Vector
    layers: list[dict[str, Part]]
    normed: Vector  # The end of the stream, as the token table reads it.


@torch.no_grad()
def follow(
    model: Model, ids: Sequence[int], position: int, changes: Changes = UNCHANGED
) -> Journey:
    """`ids` are the input's. In a translator, `position` is in the translation."""
    if isinstance(model, Translator) and isinstance(model.network, EncoderDecoder):
        (own,), network = model.decode([ids]), model.network.decoder
        result = model.network(torch.tensor([ids]), torch.tensor([own]), changes=changes).decoder
    else:
        assert isinstance(model, StackModel)
        own, network = list(ids), model.network
        mask = masks.causal if model.family == "decoder" else masks.bidirectional
        result = network(torch.tensor([own]), torch.from_numpy(mask(len(own))), changes=changes)

    word = network.embed(torch.tensor(own[position]))
    stream, layers = result.embedded[0, position], []
    for layer, (block, done) in enumerate(zip(network.blocks, result.blocks, strict=True)):
        parts = {}
        for name, attended in [("attention", done.attention), ("cross", done.cross), ("mlp", None)]:
            if name == "cross" and attended is None:
                continue
            output = (attended.output if attended else done.mlp)[0, position]
            bypassed = name == "attention" and changes.residual_off == layer
            after = output if bypassed else stream + output
            vectors = stream, getattr(block, f"{name}_norm")(stream), output, after
            weights = attended.weights[0, :, position].numpy() if attended else None
            parts[name], stream = Part(*(v.numpy() for v in vectors), weights), after  # type: ignore[call-arg]
        layers.append(parts)
    place = result.embedded[0, position] - word
    return Journey(word.numpy(), place.numpy(), layers, network.final_norm(stream).numpy())
