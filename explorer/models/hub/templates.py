"""A conversation as one text, written out by the model's own chat template or with none."""

from collections.abc import Sequence

from jinja2 import TemplateError

from explorer.errors import InputError
from explorer.models.chatting import ChatMessage, Prompt
from explorer.models.hub.tokens import Tokens, without_surrogates
from explorer.models.interface import NO_TEMPLATE

MARKER = "\U0010fffd"  # A private-use character, to stand in for a message.

Span = tuple[int, int]  # The characters text[start:stop].


def with_template(tokens: Tokens, messages: Sequence[ChatMessage]) -> Prompt:
    """The template writes every special token, so the tokenizer adds none."""
    if not tokens.tokenizer.chat_template:
        raise InputError(NO_TEMPLATE)
    try:
        text = _render(tokens, messages)
    except TemplateError as error:
        raise InputError(f"This model's chat template refuses the conversation: {error}") from error
    if messages[0].role != "system":  # The template may have put in a system prompt of its own.
        messages = [ChatMessage("system", MARKER), *messages]
        spans = [_find(tokens, text, messages, 0)]
        spans += [_find(tokens, text, messages[1:], at) for at in range(len(messages) - 1)]
    else:
        spans = [_find(tokens, text, messages, at) for at in range(len(messages))]
    return _split(tokens, text, messages, spans)


def without_template(tokens: Tokens, messages: Sequence[ChatMessage]) -> Prompt:
    """The messages alone, one to a line, opened as any other text would be."""
    lines = [without_surrogates(message.text) for message in messages]
    spans, start = [], 0
    for line in lines:
        spans.append((start, start + len(line) + 1))
        start += len(line) + 1
    return _split(tokens, "\n".join(lines), messages, spans, opening=tokens.alone.opening)


def _render(tokens: Tokens, messages: Sequence[ChatMessage]) -> str:
    plain = [{"role": message.role, "content": message.text} for message in messages]
    text = tokens.tokenizer.apply_chat_template(plain, add_generation_prompt=True, tokenize=False)
    return without_surrogates(text)


def _find(tokens: Tokens, text: str, messages: Sequence[ChatMessage], at: int) -> Span:
    """Where one message lies in `text`: between what comes before and after a marker in its place.

    To search for its words would go wrong when someone types "user".
    """
    marked = [*messages[:at], ChatMessage(messages[at].role, MARKER), *messages[at + 1 :]]
    try:
        before, _, after = _render(tokens, marked).partition(MARKER)
    except TemplateError:  # Gemma 2 has no system role.
        return 0, 0
    if text.startswith(before) and text.endswith(after):
        return len(before), len(text) - len(after)
    return 0, 0


def _split(
    tokens: Tokens,
    text: str,
    messages: Sequence[ChatMessage],
    spans: Sequence[Span],
    opening: Sequence[int] = (),
) -> Prompt:
    """Each token goes with the message whose characters it overlaps."""

    def message_of(first: int, last: int) -> int | None:
        overlaps = (max(first, start) < min(last, stop) for start, stop in spans)
        return next((at for at, does in enumerate(overlaps) if does), None)

    encoded = tokens.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
    owners = [message_of(*offsets) for offsets in encoded["offset_mapping"]]
    return Prompt(
        ids=[*opening, *encoded["input_ids"]],
        owners=[*(None for _ in opening), *owners],
        roles=[message.role for message in messages],
    )
