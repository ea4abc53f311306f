"""Any other text model: transformers runs it as it is, and hands over its attention weights."""

from collections.abc import Sequence

import numpy as np
import torch

from explorer.attention import masks
from explorer.attention.trace import AttentionMap, Trace
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.hub.architectures import Network
from explorer.models.hub.base import OpenModel
from explorer.models.hub.recorder import stack
from explorer.models.hub.tokens import Tokens
from explorer.models.interface import Logits, Vectors
from explorer.models.wiretap import Wiretap

SAMPLE = "the cat sat on the mat"


class WeightsOnly(OpenModel):
    def __init__(self, network: Network, tokens: Tokens, reason: str) -> None:
        super().__init__(network, tokens)
        self.lacks = {"predictions": reason, "internals": reason}
        ids = self.frame(tokens.encode(SAMPLE))
        weights = self._weights(ids)
        is_square = weights.ndim == 4 and weights.shape[2:] == (len(ids), len(ids))
        if not (is_square and np.allclose(weights.sum(axis=-1), 1, atol=1e-3)):
            raise InputError("Its attention is not a weight for each pair of tokens, adding to 1.")
        looks_ahead = np.triu(weights, k=1).any()
        self.family = "encoder" if looks_ahead else "decoder"

    def logits(self, stream: Vectors) -> Logits:
        raise InputError(self.lacks["predictions"])

    def wiretap(self) -> Wiretap:
        raise InputError(self.lacks["internals"])

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        if changes != UNCHANGED:
            self.require("internals")
        weights = self._weights(ids)
        tokens = self.labels(ids)
        no_vectors = weights[..., :0]
        usual_mask = masks.causal if self.family == "decoder" else masks.bidirectional
        attention = AttentionMap(
            weights,
            query_tokens=tokens,
            key_tokens=tokens,
            queries=no_vectors,
            keys=no_vectors,
            values=no_vectors,
            mask=usual_mask(len(ids)),
        )
        no_stream = np.zeros((len(weights) + 1, len(ids), 0), dtype=np.float32)
        return Trace({"self": attention}, list(ids), no_stream, tokens)

    @torch.no_grad()
    def _weights(self, ids: Sequence[int]) -> np.ndarray:
        layers = self.network(**self.inputs(ids), output_attentions=True).get("attentions")
        if not layers:
            raise InputError("It returns no attention weights.")
        return stack(layers)
