"""A transformer under the causal mask, which continues a text a token at a time."""

from collections.abc import Iterable

import torch
from torch import Tensor

from explorer.attention import masks
from explorer.models.generation import Generating
from explorer.models.multi_head import KeyValues
from explorer.models.stack_model import StackModel
from explorer.models.transformer import Transformer
from explorer.text.bpe import Tokenizer


class Decoder(StackModel, Generating):
    usual_mask = staticmethod(masks.causal)

    def __init__(self, network: Transformer, tokenizer: Tokenizer) -> None:
        super().__init__(network, tokenizer)
        self.end_id = tokenizer.start_id

    def read_on(
        self, ids: list[int], carried: list[KeyValues] | None
    ) -> tuple[Tensor, list[KeyValues]]:
        """The keys and values of earlier tokens never change, so they are kept: the KV cache."""
        mask = None if carried else torch.from_numpy(masks.causal(len(ids)))
        result = self.network(torch.tensor([ids]), mask, carried=carried)
        return self.logits(result.output[0, -1]), result.seen

    def spell(self, ids: Iterable[int]) -> str:
        return self.tokenizer.decode(ids)
