"""Continuing a text a token at a time, for any decoder."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.multi_head import KeyValues
from explorer.models.prompts import without_last_space
from explorer.models.sampling import Sampling
from explorer.shapes import Float


@dataclass(frozen=True)
class Draw:
    token: int
    logits: Float[np.ndarray, " vocab"]


@dataclass(frozen=True)
class CachedDraw(Draw):
    context: list[int]  # The tokens that the model had in view, and that the cache now holds.
    newly_read: int  # How many of them went through the layers for this draw.
    carried: Any  # The cache. An open model goes on writing into the same one.


class Generating(Model):
    family = "decoder"
    end_id: int  # It ends one document and begins the next.

    @abstractmethod
    def read_on(self, ids: list[int], carried: Any) -> tuple[np.ndarray, Any]:  # noqa: ANN401
        """Read more tokens: the scores for the next one, and what to carry to the next call."""

    @abstractmethod
    def spell(self, ids: Iterable[int]) -> str:
        """The text of some tokens."""

    def keys_and_values(self, carried: Any) -> list[KeyValues]:  # noqa: ANN401
        """What `read_on` carries, for each layer."""
        raise InputError("This model keeps no plain key-value cache. Choose one such as tiny-gpt.")

    def ends_text(self, token: int) -> bool:
        return token == self.end_id

    def opened(self, ids: Sequence[int]) -> list[int]:
        """Framed as a text that is to go on: with no special token to close it."""
        return self.frame(ids)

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
        check_counts(max_tokens=max_tokens, seed=seed)
        ids = self.encode(without_last_space(prompt))
        draws = self.continuation(ids, Sampling(temperature, top_k, top_p), seed)
        written = self.spell(draw.token for draw in islice(draws, max_tokens))
        return written.removeprefix(" ") if prompt.endswith(" ") else written

    def continuation(
        self, prompt: list[int], sampling: Sampling, seed: int
    ) -> Iterator[CachedDraw]:
        """Draw a token, add it to the text, and go again, until the model ends the document."""
        rng = np.random.default_rng(seed)
        ids = list(prompt)
        unread, carried = self.opened(ids[-self.window :]) or [self.end_id], None
        room = self.window - min(len(ids), self.window)
        context: list[int] = []
        while True:
            context = unread if carried is None else [*context, *unread]
            logits, carried = self.read_on(unread, carried)
            token = sampling.draw(logits, rng)
            if self.ends_text(token):
                return
            yield CachedDraw(token, logits, context, len(unread), carried)
            ids.append(token)
            unread, room = [token], room - 1
            if room < 1:  # Positions are absolute, so a full context cannot slide: reread half.
                room = self.window // 2
                unread, carried = self.opened(ids[-room:]), None


def check_counts(**counts: object) -> None:
    for name, count in counts.items():
        if not (isinstance(count, Integral) and 0 <= int(count) < 2**63):
            raise InputError(f"Give {name} as a whole number, 0 or more.")
