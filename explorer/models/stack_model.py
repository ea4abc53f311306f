"""One transformer with its tokenizer: what a decoder and an encoder have in common."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention.masks import Mask
from explorer.attention.trace import Trace
from explorer.models import recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.interface import Model
from explorer.models.transformer import Transformer
from explorer.text.bpe import Tokenizer


class StackModel(Model):
    usual_mask: Callable[[int], Mask]

    def __init__(self, network: Transformer, tokenizer: Tokenizer) -> None:
        self.network, self.tokenizer = network, tokenizer
        self.window = network.config.context - 1
        self.specials = set(tokenizer.specials.values())

    def encode(self, text: str) -> list[int]:
        return self.tokenizer.encode(text)

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return [self.tokenizer.start_id, *ids]

    def logits(self, stream: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        return self.network.logits(stream)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return self.tokenizer.labels(ids)

    @torch.no_grad()
    def trace_ids(
        self, ids: Sequence[int], mask: Mask | None = None, *, changes: Changes = UNCHANGED
    ) -> Trace:
        """Run exactly these tokens, under the model's usual mask unless another is given."""
        mask = self.usual_mask(len(ids)) if mask is None else mask
        result = self.network(torch.tensor([ids]), torch.from_numpy(mask), changes=changes)
        tokens = self.tokenizer.labels(ids)
        attention = recording.self_attention(result, tokens, mask)
        return Trace({"self": attention}, list(ids), recording.residual(result), tokens)

    @torch.no_grad()
    def word_vectors(self, ids: Sequence[int]) -> Float[np.ndarray, "position d_model"]:
        """The tokens' vectors, before any position is added."""
        return self.network.embed(torch.tensor(ids)).numpy()
