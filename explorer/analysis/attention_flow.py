"""One layer of self-attention, worked out again from its weights, with every matrix kept."""

from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention.dot_product import Steps, attend
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.encoder_decoder import EncoderDecoder
from explorer.models.interface import Model
from explorer.models.long.decoder import LongDecoder
from explorer.models.multi_head import MultiHeadAttention
from explorer.models.stack_model import StackModel
from explorer.models.toy_attention import ToyAttention
from explorer.models.translator import Translator


@dataclass(frozen=True)
class LayerWeights:
    """As a textbook writes them: a row of X is multiplied from the right."""

    w_q: Float[Tensor, "head d_model d_head"]
    w_k: Float[Tensor, "head d_model d_head"]
    w_v: Float[Tensor, "head d_model d_head"]
    w_o: Float[Tensor, "d_model d_model"]
    w_u: Float[Tensor, "d_model vocab"]


@dataclass(frozen=True)
class AttentionFlow:
    learned: LayerWeights
    stream: Float[Tensor, "position d_model"]  # As it enters the layer.
    x: Float[Tensor, "position d_model"]  # The same after the layer's norm, if it has one.
    queries: Float[Tensor, "head position d_head"]
    keys: Float[Tensor, "head position d_head"]
    values: Float[Tensor, "head position d_head"]
    steps: Steps
    joined: Float[Tensor, "position d_model"]
    updated: Float[Tensor, "position d_model"]
    final: Float[Tensor, "position d_model"]  # After all the rest of the model, if there is any.
    logits: Float[Tensor, "position vocab"]


@torch.no_grad()
def work_out_attention(model: Model, trace: Trace, layer: int) -> AttentionFlow:
    """Every head of one layer, from the words' vectors to the scores for the guess."""
    learned, x, final = _open_layer(model, trace, layer)
    stream = torch.from_numpy(trace.residual[layer])
    mask = torch.from_numpy((trace.maps.get("self") or trace.maps["decoder"]).mask)

    queries = x @ learned.w_q
    keys = x @ learned.w_k
    values = x @ learned.w_v
    steps = attend(queries, keys, values, mask)
    joined = torch.cat(list(steps.output), dim=-1)
    updated = stream + joined @ learned.w_o
    logits = final @ learned.w_u
    return AttentionFlow(
        learned, stream, x, queries, keys, values, steps, joined, updated, final, logits
    )


def _open_layer(model: Model, trace: Trace, layer: int) -> tuple[LayerWeights, Tensor, Tensor]:
    """The layer's weights, what its attention reads, and what the guess is made from."""
    x, final = torch.from_numpy(trace.residual[layer]), torch.from_numpy(trace.residual[-1])
    if isinstance(model, ToyAttention):
        return _weights_of(model.network.attention, model.network.guess_table.weight), x, final
    if isinstance(model, Translator) and isinstance(model.network, EncoderDecoder):
        network = model.network.decoder
    elif isinstance(model, StackModel) and _scores_by_dot_product_alone(model):
        network = model.network
    else:
        raise InputError(
            "Attention can be worked out in the toy and the bundled transformers only."
        )
    block = network.get_submodule(f"blocks.{layer}")
    attention = block.get_submodule("attention")
    assert isinstance(attention, MultiHeadAttention)
    learned = _weights_of(attention, network.token_table.weight)
    return learned, block.get_submodule("attention_norm")(x), network.final_norm(final)


def _scores_by_dot_product_alone(model: StackModel) -> bool:
    return not isinstance(model, LongDecoder) and model.network.config.positions != "rotary"


def _weights_of(attention: MultiHeadAttention, guess_table: Tensor) -> LayerWeights:
    """torch stores each matrix transposed, and the heads' matrices side by side."""
    w_q, w_k, w_v = (
        attention.split(linear.weight.detach().T[None])[0]
        for linear in (attention.to_queries, attention.to_keys, attention.to_values)
    )
    return LayerWeights(
        w_q, w_k, w_v, w_o=attention.to_output.weight.detach().T, w_u=guess_table.detach().T
    )
