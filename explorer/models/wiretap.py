"""Listening in on a transformer's modules, and running it again from the middle.

torch does both through hooks, which are stored on a module. All visitors share one model, so a
wiretap has a copy of the modules for itself. The copy shares the weights, and costs little.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from jaxtyping import Float
from torch import Tensor, nn

from explorer.errors import InputError
from explorer.models import wiring
from explorer.models.block import BlockPass
from explorer.models.encoder_decoder import EncoderDecoder
from explorer.models.interface import Model
from explorer.models.long.decoder import LongDecoder
from explorer.models.stack_model import StackModel
from explorer.models.translator import Translator

Stream = Float[Tensor, "batch position d_model"]
Batch = Sequence[Sequence[int]]  # Texts of one length, with their special tokens.


@dataclass(frozen=True)
class Call:
    """What a module was given in one pass, and what it gave back."""

    input: Tensor
    output: Tensor
    arguments: tuple[Any, ...]  # Those after the input, such as a layer's mask.
    keywords: dict[str, Any]


Calls = dict[nn.Module, Call]


class Wiretap(ABC):
    wiring: wiring.Wiring
    heads: int  # In each layer.

    def __init__(self, model: Any) -> None:  # noqa: ANN401
        self.model = model
        network = model.network
        shared = {id(tensor): tensor for tensor in [*network.parameters(), *network.buffers()]}
        self.network = copy.deepcopy(network, memo=shared)

    @abstractmethod
    def run(self, batch: Batch) -> None:
        """One pass through the layers. A translator gets as far as choosing its first token."""

    def activation(self, x: Tensor) -> Tensor:
        """What follows `wiring.transform`."""
        name = self.wiring.activation
        return self.network.get_submodule(name)(x) if name else nn.functional.gelu(x)

    def logit_gains(self, raw: Float[Tensor, " vocab"]) -> Float[Tensor, " vocab"]:
        """By how much the model multiplies each of the scores that its output rows give."""
        return torch.ones_like(raw)

    def logit_biases(self) -> Float[Tensor, " vocab"] | float:
        """What it adds after that."""
        return 0.0

    @property
    def layers(self) -> list[nn.Module]:
        return list(self.network.get_submodule(self.wiring.layers))

    def projection(self, layer: int) -> nn.Module:
        """The module that is given the outputs of this layer's heads, side by side."""
        return self.layers[layer].get_submodule(self.wiring.writers[0].module)

    @torch.no_grad()
    def listen(self, batch: Batch, modules: Sequence[nn.Module]) -> Calls:
        """Run the batch, and keep the call to each of these modules."""
        calls: Calls = {}
        with ExitStack() as hooks:
            for module in modules:
                keep = partial(_keep_call, calls)
                hooks.enter_context(module.register_forward_hook(keep, with_kwargs=True))
            self.run(batch)
        return calls

    def read(self, batch: Batch) -> Stream:
        """The stream as it leaves the last layer."""
        last = self.layers[-1]
        return self.listen(batch, [last])[last].output

    @torch.no_grad()
    def resume(self, calls: Calls, first: int, stream: Stream) -> Stream:
        """Send `stream` through the layers from `first` on, each called as it was in `calls`."""
        for layer in self.layers[first:]:
            call = calls[layer]
            stream = _stream_in(layer(stream, *call.arguments, **call.keywords))
        return stream

    def resume_with_heads(
        self, calls: Calls, first: int, stream: Stream, edit: Callable[[Tensor], Tensor]
    ) -> Stream:
        """The same, with the outputs of the heads of layer `first` passed through `edit`."""
        with self.projection(first).register_forward_pre_hook(lambda _, given: edit(given[0])):
            return self.resume(calls, first, stream)


def _keep_call(
    calls: Calls,
    module: nn.Module,
    given: tuple[Any, ...],
    keywords: dict[str, Any],
    result: object,
) -> None:
    calls[module] = Call(given[0], _stream_in(result), given[1:], keywords)


def _stream_in(result: Any) -> Tensor:  # noqa: ANN401
    """Some layers return more than the stream."""
    if isinstance(result, BlockPass):
        return result.output
    return result[0] if isinstance(result, tuple) else result


class StackTap(Wiretap):
    wiring = wiring.OUR_STACK

    def __init__(self, model: StackModel) -> None:
        super().__init__(model)
        self.heads = model.network.config.heads

    def run(self, batch: Batch) -> None:
        mask = self.model.usual_mask(len(batch[0]))
        self.network(torch.tensor(batch), torch.from_numpy(mask))


class TranslatorTap(Wiretap):
    wiring = wiring.OUR_TRANSLATOR

    def __init__(self, model: Translator) -> None:
        super().__init__(model)
        self.heads = self.network.config.heads

    def run(self, batch: Batch) -> None:
        self.network(torch.tensor(batch), torch.full((len(batch), 1), self.model.target.start_id))


class OpenTap(Wiretap):
    """For a model from transformers."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.config = self.network.config
        self.wiring = wiring.OPEN_MODELS[self.config.model_type]
        self.heads = getattr(
            self.config, "decoder_attention_heads", self.config.num_attention_heads
        )

    def run(self, batch: Batch) -> None:
        rows = [self.model.inputs(ids) for ids in batch]
        inputs = {name: torch.cat([row[name] for row in rows]) for name in rows[0]}
        if self.model.family == "translator":
            inputs["decoder_input_ids"] = torch.tensor([self.model.opening] * len(batch))
        self.network.base_model(**inputs, use_cache=False)

    def logit_gains(self, raw: Float[Tensor, " vocab"]) -> Float[Tensor, " vocab"]:
        if cap := getattr(self.config, "final_logit_softcapping", None):  # Gemma 2
            return torch.where(raw == 0, 1, cap * torch.tanh(raw / cap) / raw)
        if getattr(self.config, "scale_decoder_outputs", False):  # T5
            return torch.full_like(raw, self.config.d_model**-0.5)
        return super().logit_gains(raw)

    def logit_biases(self) -> Float[Tensor, " vocab"] | float:
        if hasattr(self.network, "final_logits_bias"):  # BART and Marian
            return self.network.final_logits_bias[0]
        bias = self.network.get_submodule(self.wiring.output_rows).bias
        return super().logit_biases() if bias is None else bias


def check_model(model: object) -> None:
    """Refuse anything that cannot be tapped."""
    _tap_for(model)


def wiretap(model: Model) -> Wiretap:
    return _tap_for(model)(model)


def _tap_for(model: object) -> Callable[[Any], Wiretap]:
    if not isinstance(model, Model):
        raise InputError("Give as the model what explorer.load_model returns.")
    network = getattr(model, "network", None)
    if isinstance(model, StackModel) and not isinstance(model, LongDecoder):
        return StackTap
    if isinstance(network, EncoderDecoder):
        return TranslatorTap
    if hasattr(network, "base_model"):
        model.require("predictions")
        return OpenTap
    raise InputError(
        "This model is not a plain transformer, so its prediction cannot be taken apart by layer "
        "and head. Choose one such as tiny-gpt or tiny-bert."
    )
