"""The smallest model that attends: a token table, one layer of attention, and a guess.

It has no positions, no norms and no MLP, so that every number in it can be drawn. Without
positions it knows a subject only by the word itself.
"""

from collections.abc import Sequence

import regex
import torch
from jaxtyping import Float, Int
from torch import Tensor, nn

from explorer.attention import masks
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models import recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.interface import Model
from explorer.models.multi_head import AttentionPass, MultiHeadAttention


class ToyNetwork(nn.Module):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.config = config
        self.token_table = nn.Embedding(config.vocab, config.d_model)
        self.attention = MultiHeadAttention(config)
        self.guess_table = nn.Linear(config.d_model, config.vocab, bias=False)

    def forward(
        self, ids: Int[Tensor, "batch position"], heads_off: Sequence[int] = ()
    ) -> tuple[Float[Tensor, "batch position d_model"], AttentionPass]:
        """Each word's vector with what it fetched added to it, and how it was fetched."""
        x = self.token_table(ids)
        mask = torch.from_numpy(masks.causal(ids.shape[-1])).to(x.device)
        attention = self.attention(x, mask, heads_off=heads_off)
        return x + attention.output, attention


def split_toy_words(text: str) -> list[str]:
    """
    >>> split_toy_words("Today, the girl")
    ['today', 'the', 'girl']
    """
    return regex.findall(r"[^\s.,]+", text.lower())


class ToyAttention(Model):
    family = "decoder"

    def __init__(self, network: ToyNetwork, words: Sequence[str]) -> None:
        self.network = network
        self.words = list(words)
        self.window = network.config.context
        self.specials = set()

    def encode(self, text: str) -> list[int]:
        words = split_toy_words(text)
        if not set(words) <= set(self.words):
            raise InputError(f"The toy knows only these words: {', '.join(self.words)}.")
        return [self.words.index(word) for word in words]

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return list(ids)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return [self.words[token] for token in ids]

    def logits(self, stream: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        return self.network.guess_table(stream)

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        batch = torch.tensor([ids])
        output, attention = self.network(batch, changes.heads_off_in(0))
        tokens = self.labels(ids)
        heads = recording.attention_map([attention], tokens, tokens, masks.causal(len(ids)))
        residual = recording.stack([self.network.token_table(batch), output])
        return Trace({"self": heads}, list(ids), residual, tokens)
