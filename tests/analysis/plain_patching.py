"""Patching as it is usually written: one whole pass of transformers' model for each head.

The tests hold `explorer.patch` equal to it, and the benchmark times the two.
"""

from contextlib import ExitStack
from functools import partial

import numpy as np
import torch

from explorer.models.hub.wiring import OPEN_MODELS


@torch.no_grad()
def patch_plainly(model, text, changed_text, target, against):
    network = model.network
    wiring = OPEN_MODELS[network.config.model_type]
    layers = network.get_submodule(wiring.layers)
    projections = [layer.get_submodule(wiring.writers[0].module) for layer in layers]
    heads = network.config.num_attention_heads
    (first,), (second,) = model.encode(target), model.encode(against)

    def difference(ids):
        if model.family == "encoder":
            logits = network(**model.inputs(ids)).logits[0, ids.index(model.blank_id)]
        else:
            logits = network(**model.inputs(ids), logits_to_keep=1, use_cache=False).logits[0, -1]
        return float(logits[first] - logits[second])

    kept = []
    with ExitStack() as hooks:
        for projection in projections:
            hooks.enter_context(projection.register_forward_pre_hook(lambda _, x: kept.append(*x)))
        original = difference(model.frame(model.encode(text)))

    def put_back(layer, head, _module, given):
        pieces = list(given[0].chunk(heads, dim=-1))
        pieces[head] = kept[layer].chunk(heads, dim=-1)[head]
        return torch.cat(pieces, dim=-1)

    changed_ids = model.frame(model.encode(changed_text))
    changed = difference(changed_ids)
    restored = np.zeros((len(layers), heads))
    for layer, head in np.ndindex(*restored.shape):
        with projections[layer].register_forward_pre_hook(partial(put_back, layer, head)):
            restored[layer, head] = (difference(changed_ids) - changed) / (original - changed)
    return restored
