"""An attention function for transformers that computes with our own `attend` and keeps the parts.

The record of a pass lives in a context variable, so threads that share a model do not meet.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import eager_mask

from explorer.attention.dot_product import attend, capping
from explorer.attention.trace import AttentionMap
from explorer.models.changes import Changes

NAME = "attention_explorer"
LayerResult = Tensor | tuple[Tensor, ...]


@dataclass(frozen=True)
class AttentionCall:
    queries: Tensor
    keys: Tensor
    values: Tensor
    weights: Tensor
    mask: Tensor
    bias: Tensor | None
    scaled: bool
    cap: float | None


@dataclass
class Recording:
    changes: Changes
    changeable: range  # Which calls are the self-attention of layers 0, 1, 2...
    calls: list[AttentionCall] = field(default_factory=list)
    stream: list[Tensor] = field(default_factory=list)  # Before the first layer, and after each.


_current: ContextVar[Recording | None] = ContextVar("recording", default=None)


@contextmanager
def record(changes: Changes, changeable: range) -> Iterator[Recording]:
    recording = Recording(changes, changeable)
    token = _current.set(recording)
    try:
        yield recording
    finally:
        _current.reset(token)


def keep_stream(_layer: nn.Module, given: tuple[Tensor, ...], result: LayerResult) -> None:
    """A hook for each layer. transformers' own `hidden_states` may end with the last norm's."""
    if recording := _current.get():
        if not recording.stream:
            recording.stream.append(given[0])
        recording.stream.append(stream_in(result))


def stream_in(result: LayerResult) -> Tensor:
    """Some layers return more than the stream."""
    return result[0] if isinstance(result, tuple) else result


def attention(
    _module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    scaling: float | None = None,
    position_bias: Tensor | None = None,
    softcap: float | None = None,
    **_options: object,
) -> tuple[Tensor, None]:
    group = query.shape[1] // key.shape[1]  # Llama's heads share keys and values in groups.
    key, value = key.repeat_interleave(group, dim=1), value.repeat_interleave(group, dim=1)
    mask = torch.zeros(query.shape[2], key.shape[2])
    if attention_mask is not None:
        mask = mask.masked_fill(attention_mask[0, 0] < 0, -math.inf)
    scaled = scaling != 1 or bool(softcap)
    if scaled and scaling:  # Any unusual further factor goes into the queries.
        query = query * (scaling * math.sqrt(query.shape[-1]))
    added = mask if position_bias is None else mask + position_bias
    if softcap:
        added = added + capping(attend(query, key, value).scaled, softcap)
    steps = attend(query, key, value, added, scale=scaled)

    output = steps.output
    if recording := _current.get():
        if len(recording.calls) in recording.changeable:
            layer = recording.changeable.index(len(recording.calls))
            if edit_heads := recording.changes.in_layer(layer).edit_heads:
                output = edit_heads(output)
        call = AttentionCall(query, key, value, steps.weights, mask, position_bias, scaled, softcap)
        recording.calls.append(call)
    return output.transpose(1, 2).contiguous(), None


def stack(layers: Sequence[Tensor]) -> np.ndarray:
    """Each layer holds a batch of one, so joining them makes the batch axis the layer axis."""
    return torch.cat(list(layers)).numpy()


def attention_map(calls: list[AttentionCall], queries: list[str], keys: list[str]) -> AttentionMap:
    first = calls[0]
    return AttentionMap(
        weights=stack([call.weights for call in calls]),
        query_tokens=queries,
        key_tokens=keys,
        queries=stack([call.queries for call in calls]),
        keys=stack([call.keys for call in calls]),
        values=stack([call.values for call in calls]),
        mask=first.mask.numpy(),
        scaled=first.scaled,
        cap=first.cap,
        bias=first.bias[0].numpy() if first.bias is not None and first.bias.any() else None,
    )


AttentionInterface.register(NAME, attention)
# Without a mask function of the same name, a decoder silently loses its causal mask.
AttentionMaskInterface.register(NAME, eager_mask)
