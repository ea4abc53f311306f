"""A chat is one text. A decoder continues it until it writes the token that ends its turn."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

import numpy as np

from explorer.errors import InputError
from explorer.models.generation import Draw, Generating, check_counts
from explorer.models.sampling import Sampling

Role = Literal["system", "user", "assistant"]


@dataclass(frozen=True)
class ChatMessage:
    role: Role
    text: str


@dataclass(frozen=True)
class Prompt:
    """A conversation as the tokens that the model reads."""

    ids: list[int]
    owners: list[int | None]  # Each token's message, or None for what the template put between.
    roles: list[Role]  # Each message's.


class Chatting(Generating):
    context: int  # The most tokens that the network has positions for.

    @abstractmethod
    def write_out(self, messages: Sequence[ChatMessage], *, template: bool = True) -> Prompt:
        """The conversation as one text. With the template, it ends where a reply is to begin."""

    @abstractmethod
    def spell_reply(self, ids: Iterable[int]) -> str:
        """The text of some tokens, without any special ones."""

    @property
    @abstractmethod
    def shared_heads(self) -> int:
        """How many keys a layer keeps for each token. Several heads may share one."""

    def chat(
        self,
        message: str | Sequence[str],
        max_tokens: int = 200,
        seed: int = 0,
        *,
        system: str | None = None,
        temperature: float = 0.7,
        top_k: int = 40,
        top_p: float = 1.0,
    ) -> str:
        check_counts(max_tokens=max_tokens, seed=seed)
        sampling = Sampling(temperature, top_k, top_p)
        prompt = self.write_out(conversation(message, system))
        draws = islice(self.reply(prompt.ids, sampling, seed), max_tokens)
        return self.spell_reply(draw.token for draw in draws if not self.ends_text(draw.token))

    def reply(self, prompt: list[int], sampling: Sampling, seed: int) -> Iterator[Draw]:
        """Each token of the reply, and last the one that ends it, unless the context fills up."""
        if len(prompt) >= self.context:
            raise InputError(
                f"The conversation has {len(prompt):,} tokens and the model reads "
                f"{self.context:,}, with its reply. Shorten it."
            )
        rng = np.random.default_rng(seed)
        unread, cache = prompt, None
        for _ in range(self.context - len(prompt)):
            logits, cache = self.read_on(unread, cache)
            token = sampling.draw(logits, rng)
            yield Draw(token, logits)
            if self.ends_text(token):
                return
            unread = [token]  # The keys and values of all the others are in the cache.


def conversation(turns: str | Sequence[str], system: str | None = None) -> list[ChatMessage]:
    """The user and the model take turns, and the user has the last.

    >>> [message.role for message in conversation(["Hi.", "Hello!", "Who are you?"], "Be brief.")]
    ['system', 'user', 'assistant', 'user']
    """
    texts = [turns] if isinstance(turns, str) else turns
    if not (isinstance(texts, Sequence) and all(isinstance(text, str) for text in texts)):
        raise InputError("Give the message as a string, or the turns so far as a list of strings.")
    if len(texts) % 2 == 0:
        raise InputError("The turns must begin and end with one of the user's.")
    if not texts[-1].strip():
        raise InputError("There is nothing to reply to. Type a question.")
    if not isinstance(system, str | None):
        raise InputError("Give the system prompt as a string.")
    roles: Iterator[Role] = cycle(["user", "assistant"])
    messages = [ChatMessage(role, text) for role, text in zip(roles, texts, strict=False)]
    return messages if system is None else [ChatMessage("system", system), *messages]
