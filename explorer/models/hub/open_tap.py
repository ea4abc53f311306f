"""The wiretap of an open model, and the way from its last layer to its logits.

torch listens to a module through hooks, which are stored on it. All visitors share one model, so a
wiretap has a copy of the modules for itself. The copy shares the weights, and costs little.
"""

import copy
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from explorer.models.changes import HeadEdit
from explorer.models.hub.architectures import Network
from explorer.models.hub.recorder import stream_in
from explorer.models.hub.wiring import OPEN_MODELS, StreamWriter
from explorer.models.multi_head import join_heads, split_heads
from explorer.models.parts import Matrix, Norm, Readout, Scores
from explorer.models.wiretap import (
    Batch,
    Streams,
    TappedRun,
    Wiretap,
    Write,
    Writes,
    one_head_a_row,
)

HUGE = 1e6  # Beside a vector of this size, a norm's epsilon is nothing.


@dataclass(frozen=True)
class Call:
    """What a module was given in one pass, and what it gave back."""

    input: Tensor
    output: Tensor
    arguments: tuple[Any, ...]  # Those after the input, such as a layer's mask.
    keywords: dict[str, Any]


Calls = dict[nn.Module, Call]


class OpenTap(Wiretap):
    def __init__(self, network: Network, inputs: Callable[[Batch], dict[str, Tensor]]) -> None:
        config = network.config
        self._shared = network
        self._inputs = inputs
        self._wiring = OPEN_MODELS[config.model_type]
        self.layers = len(network.get_submodule(self._wiring.layers))
        self.heads = getattr(config, "decoder_attention_heads", config.num_attention_heads)

    @cached_property
    def _network(self) -> Network:
        tensors = [*self._shared.parameters(), *self._shared.buffers()]
        return copy.deepcopy(self._shared, memo={id(tensor): tensor for tensor in tensors})

    @cached_property
    def _layers(self) -> list[nn.Module]:
        return list(self._network.get_submodule(self._wiring.layers))

    def read(self, batch: Batch) -> Streams:
        last = self._layers[-1]
        return self._listen(batch, [last])[last].output.numpy()

    def record(self, ids: Sequence[int]) -> TappedRun:
        joiners = [layer.get_submodule(self._wiring.writers[0].module) for layer in self._layers]
        calls = self._listen([ids], [*self._layers, *joiners])

        @torch.no_grad()
        def resume(first: int, streams: Streams, edit_heads: HeadEdit | None) -> Streams:
            """Each layer is called as it was in the recorded pass."""
            x = torch.from_numpy(streams)
            with ExitStack() as hooks:
                if edit_heads:
                    edit = partial(self._edit_joined, edit_heads)
                    hooks.enter_context(joiners[first].register_forward_pre_hook(edit))
                for layer in self._layers[first:]:
                    x = stream_in(layer(x, *calls[layer].arguments, **calls[layer].keywords))
            return x.numpy()

        stages = [calls[self._layers[0]].input, *(calls[layer].output for layer in self._layers)]
        joined = torch.cat([calls[joiner].input for joiner in joiners]).numpy()
        return TappedRun(torch.cat(stages).numpy(), split_heads(joined, self.heads), resume)

    def _edit_joined(self, edit: HeadEdit, _module: nn.Module, given: tuple[Tensor]) -> Tensor:
        return torch.from_numpy(join_heads(edit(split_heads(given[0].numpy(), self.heads))))

    @torch.no_grad()
    def writes(self, ids: Sequence[int], position: int) -> Writes:
        writers = [(layer, writer) for layer in self._layers for writer in self._wiring.writers]
        modules = [layer.get_submodule(writer.module) for layer, writer in writers]
        calls = self._listen([ids], [*self._layers, *modules])
        return Writes(
            embedded=calls[self._layers[0]].input[0, position].numpy(),
            in_order=[self._write(layer, writer, calls, position) for layer, writer in writers],
            output=calls[self._layers[-1]].output.numpy(),
        )

    def _write(self, layer: nn.Module, writer: StreamWriter, calls: Calls, position: int) -> Write:
        module = layer.get_submodule(writer.module)
        own_norm = _norm_in(layer, writer.own_norm)
        sum_norm = _norm_in(layer, writer.sum_norm)
        if writer.kind == "mlp":
            return Write(calls[module].output[:, position].numpy(), 0.0, own_norm, sum_norm)
        joined = calls[module].input[0, position]
        rows = one_head_a_row(joined.numpy().reshape(self.heads, -1))
        bias = module(torch.zeros_like(joined))
        vectors = module(torch.from_numpy(rows)) - bias
        return Write(vectors.numpy(), bias.numpy(), own_norm, sum_norm)

    @torch.no_grad()
    def _listen(self, batch: Batch, modules: Sequence[nn.Module]) -> Calls:
        """Run the batch, and keep the call to each of these modules."""
        calls: Calls = {}

        def keep(module: nn.Module, given: tuple[Any, ...], keywords: Any, result: Any) -> None:  # noqa: ANN401
            calls[module] = Call(given[0], stream_in(result), given[1:], keywords)

        with ExitStack() as hooks:
            for module in modules:
                hooks.enter_context(module.register_forward_hook(keep, with_kwargs=True))
            self._network.base_model(**self._inputs(batch), use_cache=False)
        return calls


def readout_of(network: Network) -> Readout:
    wiring = OPEN_MODELS[network.config.model_type]
    output = network.get_output_embeddings()
    # BART and Marian keep their biases apart.
    biases = network.final_logits_bias[0] if hasattr(network, "final_logits_bias") else output.bias
    transform = None
    if wiring.transform:
        matrix = network.get_submodule(wiring.transform)
        transform = Matrix(_numbers(matrix.weight), _numbers(matrix.bias))
    activation = network.get_submodule(wiring.activation) if wiring.activation else nn.GELU()
    return Readout(
        transform=transform,
        activation=lambda x: _numbers(activation(torch.from_numpy(x))),
        norm=_norm_in(network, wiring.final_norm),
        rows=_numbers(output.weight),
        gains=partial(_logit_gains, network),
        biases=0.0 if biases is None else _numbers(biases),
    )


def _logit_gains(network: Network, raw: Scores) -> Scores:
    if cap := getattr(network.config, "final_logit_softcapping", None):  # Gemma 2
        return np.divide(cap * np.tanh(raw / cap), raw, out=np.ones_like(raw), where=raw != 0)
    if getattr(network.config, "scale_decoder_outputs", False):  # T5
        return np.full_like(raw, network.config.d_model**-0.5)
    return np.ones_like(raw)


def _norm_in(parent: nn.Module, name: str) -> Norm | None:
    if not name:
        return None
    norm: Any = parent.get_submodule(name)
    if isinstance(norm, nn.LayerNorm):
        return Norm(_numbers(norm.weight), _numbers(norm.bias), norm.eps)
    # Each architecture has an RMS norm of its own, and Gemma's stores its gain less 1.
    gain = _numbers(norm(torch.full_like(norm.weight, HUGE)))
    epsilon = norm.eps if hasattr(norm, "eps") else norm.variance_epsilon
    return Norm(gain, np.zeros_like(gain), epsilon, centres=False)


def _numbers(tensor: Tensor) -> np.ndarray:
    return tensor.detach().numpy()
