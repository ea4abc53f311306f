"""A chat model's reply, token by token: its rivals, its attention, and the key-value cache."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.arrays import top_k
from explorer.attention.head_scores import ranked
from explorer.errors import InputError
from explorer.models.chatting import Chatting, Prompt, conversation
from explorer.models.generation import Draw
from explorer.models.interface import NO_TEMPLATE, Model
from explorer.models.sampling import Sampling
from explorer.operations import softmax
from explorer.shapes import Float
from explorer.steps import Progress

LONGEST_REPLY = 40  # Tokens.
LONGEST_PROMPT = 220
RIVALS = 6
GREEDY = Sampling(temperature=0)
TEMPLATE = "template"  # The role of the tokens that the template puts around the messages.


@dataclass(frozen=True)
class Chat:
    """What to ask, and how. The model's own replies go between the questions."""

    questions: tuple[str, ...]
    system: str | None = None
    template: bool = True
    sampling: Sampling = GREEDY
    seed: int = 0


@dataclass(frozen=True)
class ReplyStep:
    rivals: list[str]  # The likeliest tokens. The one that was written is always among them.
    probabilities: Float[np.ndarray, " rival"]
    written: int  # Its place in that list.


@dataclass(frozen=True)
class Reply:
    """The last reply of a chat. At step n, the model has read the prompt and n tokens of it."""

    tokens: list[str]  # The prompt's, and then the reply's.
    roles: list[str]  # Who wrote each.
    turn_starts: list[int]
    question: list[int]  # The last question's positions.
    steps: list[ReplyStep]
    has_ended: bool  # Whether the last token is the one that ends the model's turn.
    earlier_were_cut: bool
    heads: list[tuple[int, int]]  # At each step, the one that takes most from the question.
    head_count: int
    head_weights: Float[np.ndarray, "step key"]
    mean_weights: Float[np.ndarray, "step key"]  # Over every head of every layer.
    key_lengths: Float[np.ndarray, "layer key"]  # The mean over a layer's heads.
    value_lengths: Float[np.ndarray, "layer key"]
    shared_heads: int
    d_head: int

    @property
    def prompt_length(self) -> int:
        return len(self.tokens) - len(self.steps)

    @property
    def written(self) -> list[str]:
        return self.tokens[self.prompt_length :]


def hold_chat(model: Model, chat: Chat) -> Generator[Progress, None, Reply]:
    """For each question, the whole conversation so far is written out and read again."""
    model.require("predictions")
    if not isinstance(model, Chatting):
        raise InputError(NO_TEMPLATE)
    turns: list[str] = []
    were_cut = []
    for number, question in enumerate(chat.questions):
        turns.append(question)
        prompt = model.write_out(conversation(turns, chat.system), template=chat.template)
        _check_length(prompt, model)
        draws = []
        for draw in islice(model.reply(prompt.ids, chat.sampling, chat.seed), LONGEST_REPLY):
            draws.append(draw)
            yield Progress((number + len(draws) / LONGEST_REPLY) / len(chat.questions))
        turns.append(model.spell_reply(draw.token for draw in draws))
        were_cut.append(not model.ends_text(draws[-1].token))
    return _look_inside(model, prompt, draws, earlier_were_cut=any(were_cut[:-1]))


def _check_length(prompt: Prompt, model: Model) -> None:
    most = min(LONGEST_PROMPT, model.window - LONGEST_REPLY)
    if len(prompt.ids) > most:
        raise InputError(
            f"The conversation has {len(prompt.ids):,} tokens, and this view has room for {most}. "
            "Shorten a question or the system prompt, or ask fewer questions."
        )


def _look_inside(
    model: Chatting, prompt: Prompt, draws: Sequence[Draw], *, earlier_were_cut: bool
) -> Reply:
    """Under the causal mask, one pass over the finished text repeats what each step computed."""
    ids = [*prompt.ids, *(draw.token for draw in draws)]
    attention = model.trace_ids(ids[:-1]).maps["self"]  # The last token is written, but never read.
    weights = attention.weights[:, :, len(prompt.ids) - 1 :]
    question = [at for at, owner in enumerate(prompt.owners) if owner == len(prompt.roles) - 1]
    value_lengths = np.linalg.norm(attention.values, axis=-1)
    heads = find_keenest_heads(weights, value_lengths, question)
    roles = [TEMPLATE if owner is None else prompt.roles[owner] for owner in prompt.owners]
    tokens = model.labels(ids)
    return Reply(
        tokens=tokens,
        roles=[*roles, *("assistant" for _ in draws)],
        turn_starts=_find_turn_starts(model, prompt, tokens),
        question=question,
        steps=[
            _rivals_of(draw, model, after=ids[: len(prompt.ids) + step])
            for step, draw in enumerate(draws)
        ],
        has_ended=model.ends_text(draws[-1].token),
        earlier_were_cut=earlier_were_cut,
        heads=heads,
        head_count=weights.shape[0] * weights.shape[1],
        head_weights=np.stack([weights[head][step] for step, head in enumerate(heads)]),
        mean_weights=weights.mean(axis=(0, 1)),
        key_lengths=np.linalg.norm(attention.keys, axis=-1).mean(axis=1),
        value_lengths=value_lengths.mean(axis=1),
        shared_heads=model.shared_heads,
        d_head=attention.keys.shape[-1],
    )


def find_keenest_heads(
    weights: Float[np.ndarray, "layer head step key"],
    value_lengths: Float[np.ndarray, "layer head key"],
    question: Sequence[int],
) -> list[tuple[int, int]]:
    """For each step, the head that looks hardest at one token of the question.

    Idle heads rest on a few tokens, the sinks, whose values are so short that next to nothing is
    fetched from them. One of those can lie in the question. So a weight counts for less where the
    value is shorter than is usual for that head.
    """
    usual = np.median(value_lengths, axis=-1, keepdims=True)
    worth = np.minimum(value_lengths / np.maximum(usual, 1e-9), 1)
    taken = weights[..., question] * worth[:, :, None, question]
    scores = taken.max(axis=-1, initial=0)
    return [ranked(scores[..., step])[0] for step in range(scores.shape[-1])]


def _rivals_of(draw: Draw, model: Model, after: Sequence[int]) -> ReplyStep:
    rivals = top_k(draw.logits, RIVALS).tolist()
    if draw.token not in rivals:
        rivals[-1] = draw.token
    return ReplyStep(
        rivals=[model.label(token, after) for token in rivals],
        probabilities=softmax(draw.logits)[rivals],
        written=rivals.index(draw.token),
    )


def _find_turn_starts(model: Chatting, prompt: Prompt, tokens: Sequence[str]) -> list[int]:
    """A turn starts after the token that ends another, or where two messages touch."""
    starts = [0]
    has_ended = False
    for at in range(1, len(prompt.ids)):
        has_ended = has_ended or model.ends_text(prompt.ids[at - 1])
        before, owner = prompt.owners[at - 1], prompt.owners[at]
        do_touch = before is not None and owner is not None and before != owner
        if do_touch or (has_ended and not tokens[at].isspace()):
            starts.append(at)
            has_ended = False
    return starts
