"""The file of a model folder that holds its weights: safetensors, in float16."""

import numpy as np
from safetensors.numpy import load, save

from explorer.models.weights import Start, Weights, by_name, map_weights

# Where the format names a weight by its place among torch's layers, and the code by its job.
STORED_AS = {
    "mlp.widen.": "mlp.0.",
    "mlp.narrow.": "mlp.2.",
    "to_inner.": "widen.0.",
    "forward_gru.from_input.{}": "encoder.{}_ih_l0",
    "forward_gru.from_state.{}": "encoder.{}_hh_l0",
    "backward_gru.from_input.{}": "encoder.{}_ih_l0_reverse",
    "backward_gru.from_state.{}": "encoder.{}_hh_l0_reverse",
    "writing_gru.from_input.{}": "decoder.{}_ih",
    "writing_gru.from_state.{}": "decoder.{}_hh",
}


def stored_name(name: str) -> str:
    """
    >>> stored_name("blocks.1.mlp.narrow.bias"), stored_name("writing_gru.from_state.weight")
    ('blocks.1.mlp.2.bias', 'decoder.weight_hh')
    """
    last = name.rpartition(".")[2]
    for ours, stored in STORED_AS.items():
        name = name.replace(ours.format(last), stored.format(last))
    return name


def pack_weights(weights: Weights) -> bytes:
    arrays = by_name(weights).items()
    return save({stored_name(name): array.astype(np.float16) for name, array in arrays})


def unpack_weights(content: bytes, blueprint: Weights) -> Weights:
    """Raises ValueError unless the file has just the weights of the blueprint."""
    stored = load(content)

    def take(name: str, start: Start) -> np.ndarray:
        array = stored.pop(stored_name(name), None)
        if array is None or array.shape != start.shape:
            raise ValueError(f"its {stored_name(name)} is missing, or not as its card describes")
        if not (np.abs(array) <= np.finfo(np.float16).max).all():
            raise ValueError("some of its weights are not finite numbers")
        return array.astype(np.float32)

    weights = map_weights(take, blueprint)
    if stored:
        raise ValueError(f"it has weights that its card does not describe, such as {min(stored)}")
    return weights


def as_saved(weights: Weights) -> Weights:
    """Rounded to float16, so that what is scored next is what will be saved."""
    return map_weights(lambda _name, array: array.astype(np.float16).astype(np.float32), weights)
