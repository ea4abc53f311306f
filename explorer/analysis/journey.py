"""One token's way through a bundled transformer: every vector that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor, nn

from explorer.errors import InputError
from explorer.models.block import BlockPass
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.encoder_decoder import EncoderDecoder
from explorer.models.interface import Model
from explorer.models.stack_model import StackModel
from explorer.models.transformer import Transformer, TransformerPass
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
    has_residual: bool  # If not, the output replaces the stream.


@dataclass(frozen=True)
class Journey:
    word: Vector
    position: Vector
    layers: list[dict[str, Part]]  # By "attention", "cross" and "mlp".
    normed: Vector  # The end of the stream, as the token table reads it.


@dataclass(frozen=True)
class FinalGuesses:
    tokens: list[str]  # The unchanged model's best guess, and then the changed model's best.
    probabilities: Float[np.ndarray, " token"]
    unchanged: Float[np.ndarray, " token"]


@torch.no_grad()
def follow_token(
    model: Model, ids: Sequence[int], position: int, changes: Changes = UNCHANGED
) -> Journey:
    """`ids` are the input's. In a translator, `position` is in the translation."""
    network, own_ids, result = _run(model, ids, changes)
    word = network.embed(torch.tensor(own_ids[position]))
    stream = result.embedded[0, position]
    waves = stream - word

    layers = []
    for layer, (block, done) in enumerate(zip(network.blocks, result.blocks, strict=True)):
        is_cut = changes.residual_off == layer
        layers.append(_parts_of(block, done, stream, position, is_cut=is_cut))
        stream = torch.from_numpy(layers[-1]["mlp"].after)
    return Journey(word.numpy(), waves.numpy(), layers, network.final_norm(stream).numpy())


def _run(
    model: Model, ids: Sequence[int], changes: Changes
) -> tuple[Transformer, list[int], TransformerPass]:
    """The stack that makes the guesses, the tokens that go into it, and what it did with them."""
    if isinstance(model, Translator) and isinstance(model.network, EncoderDecoder):
        (written,) = model.decode([ids])
        both = model.network(torch.tensor([ids]), torch.tensor([written]), changes=changes)
        return model.network.decoder, written, both.decoder
    if isinstance(model, StackModel):
        mask = torch.from_numpy(model.usual_mask(len(ids)))
        return model.network, list(ids), model.network(torch.tensor([ids]), mask, changes=changes)
    raise InputError("A token can be followed through the bundled transformers only.")


def _parts_of(
    block: nn.Module, done: BlockPass, stream: Tensor, position: int, *, is_cut: bool
) -> dict[str, Part]:
    parts = {}
    for name, attended in [("attention", done.attention), ("cross", done.cross), ("mlp", None)]:
        if name == "cross" and attended is None:
            continue
        output = (attended.output if attended else done.mlp)[0, position]
        has_residual = not (is_cut and name == "attention")
        after = stream + output if has_residual else output
        weights = attended.weights if attended else None
        parts[name] = Part(
            before=stream.numpy(),
            normed=block.get_submodule(f"{name}_norm")(stream).numpy(),
            output=output.numpy(),
            after=after.numpy(),
            weights=None if weights is None else weights[0, :, position].numpy(),
            has_residual=has_residual,
        )
        stream = after
    return parts


@torch.no_grad()
def final_guesses(model: Model, changed: Vector, unchanged: Vector, count: int = 6) -> FinalGuesses:
    """What the model makes of the end of one token's stream, with a change and without it."""
    now = model.logits(torch.from_numpy(changed)).softmax(dim=-1)
    usual = model.logits(torch.from_numpy(unchanged)).softmax(dim=-1)
    best = list(dict.fromkeys([int(usual.argmax()), *now.topk(count).indices.tolist()]))[:count]
    tokens = [model.label(token) for token in best]
    return FinalGuesses(tokens, now[best].numpy(), usual[best].numpy())
