"""Every token's way through a bundled transformer, and what each part of the model adds to it.

A weight does not say how much a token takes from another, since a value may be nearly zero. So
`Part.shares` compares the lengths of the vectors that attention brings from each token, after
Kobayashi et al. (2020), "Attention is not only a weight".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor

from explorer.errors import InputError
from explorer.models.block import Block, BlockPass
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.encoder_decoder import EncoderDecoder
from explorer.models.interface import Model
from explorer.models.multi_head import AttentionPass, MultiHeadAttention
from explorer.models.stack_model import StackModel
from explorer.models.transformer import Transformer, TransformerPass
from explorer.models.translator import Translator

Vector = Float[np.ndarray, " d_model"]
Stream = Float[np.ndarray, "position d_model"]
Kind = Literal["attention", "cross", "mlp"]  # "cross" is a translator's attention to the English.


@dataclass(frozen=True)
class Part:
    """Attention or an MLP. It reads a normalised copy of the stream, and adds to the stream."""

    kind: Kind
    layer: int
    before: Stream
    normed: Stream
    output: Stream
    after: Stream
    has_residual: bool  # If not, the output replaces the stream.
    weights: Float[np.ndarray, "head query key"] | None
    shares: Float[np.ndarray, "query key"] | None  # Of what attention brings. A row sums to 1.


@dataclass(frozen=True)
class Journey:
    words: Stream  # The tokens' rows of the token table.
    positions: Stream
    parts: list[Part]  # In the order in which they run.

    @property
    def streams(self) -> list[Stream]:
        """The words, the words with their positions, and then what leaves each part."""
        return [self.words, self.parts[0].before, *(part.after for part in self.parts)]

    def parts_of(self, layer: int) -> list[Part]:
        return [part for part in self.parts if part.layer == layer]


@dataclass(frozen=True)
class Guesses:
    """What the model would guess from one vector, beside what it would guess from another."""

    tokens: list[str]  # The likeliest first.
    probabilities: Float[np.ndarray, " token"]
    others: Float[np.ndarray, " token"]  # The same tokens' probabilities, from the other vector.
    other_best: str


def stack_of(model: Model) -> Transformer:
    """The stack of layers that makes the model's guesses."""
    if isinstance(model, Translator) and isinstance(model.network, EncoderDecoder):
        return model.network.decoder
    if isinstance(model, StackModel):
        return model.network
    raise InputError("A token can be followed through the bundled transformers only.")


@torch.no_grad()
def follow_tokens(model: Model, ids: Sequence[int], changes: Changes = UNCHANGED) -> Journey:
    """`ids` are the input's. In a translator, the tokens that are followed are the French."""
    stack = stack_of(model)
    own_ids, result = _run(model, ids, changes)
    words = stack.embed(torch.tensor(own_ids))
    stream = result.embedded[0]
    positions = stream - words

    parts = []
    for layer, (block, done) in enumerate(zip(stack.blocks, result.blocks, strict=True)):
        assert isinstance(block, Block)
        parts += _parts_of(block, done, stream, layer, is_cut=changes.residual_off == layer)
        stream = done.output[0]
    return Journey(words.numpy(), positions.numpy(), parts)


def _run(model: Model, ids: Sequence[int], changes: Changes) -> tuple[list[int], TransformerPass]:
    """The tokens that go into the stack, and what it did with them."""
    if isinstance(model, Translator):
        (written,) = model.decode([ids])
        both = model.network(torch.tensor([ids]), torch.tensor([written]), changes=changes)
        return written, both.decoder
    assert isinstance(model, StackModel)
    mask = torch.from_numpy(model.usual_mask(len(ids)))
    return list(ids), model.network(torch.tensor([ids]), mask, changes=changes)


def _parts_of(
    block: Block, done: BlockPass, stream: Tensor, layer: int, *, is_cut: bool
) -> list[Part]:
    steps: dict[Kind, AttentionPass | None] = {"attention": done.attention}
    if done.cross:
        steps["cross"] = done.cross
    steps["mlp"] = None

    parts = []
    for kind, attended in steps.items():
        output = (attended.output if attended else done.mlp)[0]
        has_residual = not (is_cut and kind == "attention")
        after = stream + output if has_residual else output
        weights = shares = None
        if attended and attended.weights is not None:
            weights = attended.weights[0]
            brought = vectors_brought(getattr(block, kind), weights, attended.seen.values[0])
            lengths = brought.norm(dim=-1)
            shares = lengths / lengths.sum(dim=-1, keepdim=True)
        part = Part(
            kind,
            layer,
            before=stream.numpy(),
            normed=block.get_submodule(f"{kind}_norm")(stream).numpy(),
            output=output.numpy(),
            after=after.numpy(),
            has_residual=has_residual,
            weights=None if weights is None else weights.numpy(),
            shares=None if shares is None else shares.numpy(),
        )
        parts.append(part)
        stream = after
    return parts


def vectors_brought(
    attention: MultiHeadAttention,
    weights: Float[Tensor, "head query key"],
    values: Float[Tensor, "head key d_head"],
) -> Float[Tensor, "query key d_model"]:
    """What all the heads bring to each token from each token. Over keys, it sums to the output."""
    weighted = torch.einsum("hqk,hkd->qkhd", weights, values)
    return attention.to_output(weighted.flatten(2))


@torch.no_grad()
def compare_guesses(
    model: Model, vector: Vector, other: Vector, *, including: int | None = None, count: int = 5
) -> Guesses:
    """Read two vectors as the last layer's is read. The token `including` is always listed."""
    now = model.logits(torch.from_numpy(vector)).softmax(dim=-1)
    then = model.logits(torch.from_numpy(other)).softmax(dim=-1)
    best = now.topk(count).indices.tolist()
    if including is not None and including not in best:
        best[-1] = including
    return Guesses(
        tokens=[model.label(token) for token in best],
        probabilities=now[best].numpy(),
        others=then[best].numpy(),
        other_best=model.label(int(then.argmax())),
    )


@torch.no_grad()
def best_guesses(model: Model, stream: Stream) -> list[tuple[str, float]]:
    """The likeliest token for each vector, and its probability."""
    log_p = model.logits(torch.from_numpy(stream)).log_softmax(dim=-1)
    return [model.guesses(row, 1)[0] for row in log_p]
