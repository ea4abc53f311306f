"""Finding the attention in what a transformers model returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from explorer.arrays import as_array
from explorer.errors import InputError
from explorer.notebook import layouts
from explorer.notebook.shares import is_softmaxed
from explorer.notebook.weights import (
    NO_WEIGHTS,
    GivenWeights,
    is_matrices,
    output_and_weights,
    read_weights,
)

FIELDS = {
    "self": "attentions",
    "encoder": "encoder_attentions",
    "decoder": "decoder_attentions",
    "cross": "cross_attentions",
}


@dataclass(frozen=True)
class Wanted:
    """What the caller's other arguments say of the attention that is meant."""

    kind: str | None
    token_count: int | None
    has_key_tokens: bool
    is_batched: bool


def read_output(output: Any, wanted: Wanted) -> GivenWeights:  # noqa: ANN401
    """A model's whole output, one of its fields, or bare weights."""
    if _field(output, "text_model_output") is not None:  # CLIP has a model for pictures too.
        output = _field(output, "text_model_output")
    kinds = [kind for kind, name in FIELDS.items() if _is_filled(_field(output, name))]
    if not kinds:
        if any(hasattr(output, name) for name in FIELDS.values()):
            raise InputError(NO_WEIGHTS)
        return _read_field(_inside_tuple(output), None, "", wanted)

    def read(kind: str) -> GivenWeights:
        return _read_field(_field(output, FIELDS[kind]), output, kind, wanted)

    if wanted.kind is not None:
        if wanted.kind not in kinds:
            raise InputError(f"Choose the kind from {', '.join(kinds)}, not {wanted.kind!r}.")
        return read(wanted.kind)
    if len(kinds) == 1:
        return read(kinds[0])
    if "cross" in kinds and (wanted.has_key_tokens or wanted.token_count is None):
        batch = read("cross")
    else:
        batch = _fitting([read(kind) for kind in kinds if kind != "cross"], wanted.token_count)
    chosen = f"This is the {batch.kind} attention. Choose among {', '.join(kinds)} with kind=."
    return replace(batch, remarks=[chosen, *batch.remarks])


def _field(output: Any, name: str) -> Any:  # noqa: ANN401
    return output.get(name) if isinstance(output, Mapping) else getattr(output, name, None)


def _is_filled(field: object) -> bool:
    if isinstance(field, tuple | list):
        return any(map(_is_filled, field))
    return field is not None


def _fitting(batches: list[GivenWeights], token_count: int | None) -> GivenWeights:
    """The side of a translator that read so many tokens."""

    def fits(batch: GivenWeights) -> bool:
        queries = next(iter(batch.layers.values())).shape[-2]
        return token_count in (queries, queries + batch.is_generated)

    fitting = batches if len(batches) == 1 else list(filter(fits, batches))
    if len(fitting) != 1:
        raise InputError(
            'This model read two texts. Say whose the tokens are with kind="encoder" or '
            "kind=\"decoder\". For cross-attention, give the output's tokens, and the input's as "
            "key_tokens=."
        )
    return fitting[0]


def _inside_tuple(output: Any) -> Any:  # noqa: ANN401
    """With return_dict=False, the tuple of layers lies unnamed among the other results."""
    if not isinstance(output, tuple | list) or not any(hasattr(each, "shape") for each in output):
        return output
    axes = {
        len(each.shape) if hasattr(each, "shape") else -1 for each in output if each is not None
    }
    if len(axes) == 1 or output_and_weights(output):
        return output
    found = [part for part in output if _is_attentions(part)]
    if len(found) > 1:
        raise InputError(
            "This tuple holds several kinds of attention, and does not name them. Call the model "
            "with return_dict=True, or give one of them."
        )
    if not found and not output_and_weights(output[:2]):
        raise InputError(NO_WEIGHTS)
    return found[0] if found else output[:2]


def _is_attentions(part: object) -> bool:
    """Hidden states and the cache of keys and values have negative numbers."""
    if not isinstance(part, tuple | list) or not part or not all(map(is_matrices, part)):
        return False
    first = as_array(part[0], "the attention")
    return is_softmaxed(first) or (first.ndim == 4 and not (first < 0).any())


def _read_field(field: Any, output: Any, kind: str, wanted: Wanted) -> GivenWeights:  # noqa: ANN401
    if _is_steps(field):
        steps = [read_weights(step, is_batched=True) for step in field]
        return layouts.join_steps(steps, _field(output, "beam_indices"), kind)
    batch = replace(read_weights(field, is_batched=wanted.is_batched), kind=kind)
    if kind in ("cross", "decoder") or (wanted.has_key_tokens and not kind):
        return batch
    name = "encoder_global_attentions" if kind == "encoder" else "global_attentions"
    if _is_filled(_field(output, name)):
        return layouts.unfold_bands(batch, read_weights(_field(output, name), is_batched=True))
    is_band = hasattr(output, name) or (isinstance(field, tuple) and layouts.is_band(batch))
    return layouts.unfold_bands(batch, None) if is_band else batch


def _is_steps(field: object) -> bool:
    """generate() gives a tuple of layers for each token that it writes."""
    if not isinstance(field, tuple | list) or not field:
        return False
    if not all(isinstance(step, tuple | list) and step for step in field):
        return False
    layers = [layer for layer in field[0] if layer is not None]
    has_all_axes = all(len(getattr(layer, "shape", ())) == 4 for layer in layers)
    return bool(layers) and has_all_axes and not output_and_weights(field[0])
