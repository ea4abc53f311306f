"""A transformer with its tokenizer, as a language model: text in, a trace or more text out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention import masks
from explorer.attention.trace import AttentionMap, Prediction, Trace
from explorer.errors import InputError
from explorer.models.transformer import Transformer
from explorer.text.bpe import Tokenizer


@dataclass(frozen=True)
class Decoder:
    network: Transformer
    tokenizer: Tokenizer

    @property
    def window(self) -> int:
        """How many tokens of text fit beside the start token."""
        return self.network.config.context - 1

    def trace(self, text: str, *, start: int | None = None) -> Trace:
        """Read `text` once and keep what every head did.

        A text longer than the context is refused unless `start` says at which token to open
        the window.
        """
        ids = self.tokenizer.encode(text)
        if not ids:
            raise InputError("There is nothing to read. Type a few words.")
        if start is None and len(ids) > self.window:
            raise InputError(
                f"The text has {len(ids):,} tokens and the model reads {self.window} at a time. "
                "Shorten it, or choose the window's first token with start=."
            )
        first = start or 0
        if not 0 <= first < len(ids):
            raise InputError(f"Choose a start from 0 to {len(ids) - 1}, not {start}.")
        return self.trace_ids([self.tokenizer.start_id, *ids[first : first + self.window]])

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], mask: masks.Mask | None = None) -> Trace:
        """Run exactly these tokens, under the causal mask unless another is given."""
        mask = masks.causal(len(ids)) if mask is None else mask
        result = self.network(torch.tensor([ids]), torch.from_numpy(mask))
        layers = [block.attention for block in result.blocks]
        tokens = self.tokenizer.labels(ids)
        attention = AttentionMap(
            weights=_stack([layer.weights for layer in layers]),
            query_tokens=tokens,
            key_tokens=tokens,
            queries=_stack([layer.queries for layer in layers]),
            keys=_stack([layer.seen.keys for layer in layers]),
            values=_stack([layer.seen.values for layer in layers]),
            mask=mask,
        )
        residual = _stack([result.embedded, *(block.output for block in result.blocks)])
        return Trace({"self": attention}, list(ids), residual)

    @torch.no_grad()
    def predict(self, trace: Trace, k: int = 5) -> list[Prediction]:
        """The k likeliest next tokens and the loss at every position, all from the one pass."""
        log_p = self.network.logits(torch.from_numpy(trace.residual[-1])).log_softmax(dim=-1)
        best_log_p, best_ids = log_p.topk(k)
        tokens = trace.maps["self"].query_tokens
        predictions = []
        for position in range(len(tokens)):
            labels = map(self.tokenizer.label, best_ids[position].tolist())
            guesses = list(zip(labels, best_log_p[position].exp().tolist(), strict=True))
            if position + 1 < len(tokens):
                loss = -log_p[position, trace.token_ids[position + 1]].item()
                predictions.append(Prediction(guesses, tokens[position + 1], loss))
            else:
                predictions.append(Prediction(guesses, None, None))
        return predictions

    @torch.no_grad()
    def word_vectors(self, ids: Sequence[int]) -> Float[np.ndarray, "position d_model"]:
        """The tokens' vectors, before any position is added."""
        return self.network.embed(torch.tensor(ids)).numpy()

    @torch.no_grad()
    def generate(
        self,
        prompt: str,
        max_tokens: int = 40,
        seed: int = 0,
        *,
        temperature: float = 0.7,
        top_k: int = 40,
    ) -> str:
        """The continuation of `prompt`. It stops early where the model ends the document."""
        if max_tokens < 0 or not temperature >= 0 or top_k < 1:
            raise InputError("Give max_tokens and temperature as 0 or more, top_k as 1 or more.")
        generator = torch.Generator().manual_seed(seed)
        start = self.tokenizer.start_id
        ids = self.tokenizer.encode(prompt)
        prompt_length = len(ids)
        unread, carried = [start, *ids[-self.window :]], None
        for _ in range(max_tokens):
            if carried and len(carried[0]) > self.window:
                # Positions are absolute, so a full context cannot slide: reread its later half.
                unread, carried = [start, *ids[-(self.window // 2) :]], None
            mask = torch.zeros(1, 1) if carried else torch.from_numpy(masks.causal(len(unread)))
            result = self.network(torch.tensor([unread]), mask, carried=carried)
            token = sample(self.network.logits(result.output[0, -1]), temperature, top_k, generator)
            if token == start:
                break
            ids.append(token)
            unread, carried = [token], result.seen
        return self.tokenizer.decode(ids[prompt_length:])


def sample(
    logits: Float[Tensor, " vocab"], temperature: float, top_k: int, generator: torch.Generator
) -> int:
    """Draw among the `top_k` likeliest tokens. A temperature of 0 always takes the first."""
    best, ids = logits.topk(min(top_k, len(logits)))
    if temperature == 0:
        return int(ids[0])
    return int(ids[torch.multinomial((best / temperature).softmax(-1), 1, generator=generator)])


def _stack(layers: list[Tensor]) -> np.ndarray:
    """Each layer holds a batch of one, so joining them makes the batch axis the layer axis."""
    return torch.cat(layers).numpy()
