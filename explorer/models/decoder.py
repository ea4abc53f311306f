"""A transformer under the causal mask, which continues a text a token at a time."""

from collections.abc import Iterator
from itertools import islice

import torch

from explorer.attention import masks
from explorer.errors import InputError
from explorer.models.sampling import Sampling
from explorer.models.stack_model import StackModel


class Decoder(StackModel):
    family = "decoder"
    usual_mask = staticmethod(masks.causal)

    def generate(
        self,
        prompt: str,
        max_tokens: int = 40,
        seed: int = 0,
        *,
        temperature: float = 0.7,
        top_k: int = 40,
        top_p: float = 1.0,
    ) -> str:
        if max_tokens < 0:
            raise InputError("Give max_tokens as 0 or more.")
        tokens = self.continuation(self.encode(prompt), Sampling(temperature, top_k, top_p), seed)
        return self.tokenizer.decode(islice(tokens, max_tokens))

    @torch.no_grad()
    def continuation(self, prompt: list[int], sampling: Sampling, seed: int) -> Iterator[int]:
        """Draw a token, add it to the text, and go again, until the model ends the document."""
        generator, start = torch.Generator().manual_seed(seed), self.tokenizer.start_id
        ids = list(prompt)
        unread, carried = [start, *ids[-self.window :]], None
        while True:
            if carried and len(carried[0]) > self.window:
                # Positions are absolute, so a full context cannot slide: reread its later half.
                unread, carried = [start, *ids[-(self.window // 2) :]], None
            mask = None if carried else torch.from_numpy(masks.causal(len(unread)))
            result = self.network(torch.tensor([unread]), mask, carried=carried)
            token = sampling.draw(self.logits(result.output[0, -1]), generator)
            if token == start:
                return
            yield token
            ids.append(token)
            unread, carried = [token], result.seen
