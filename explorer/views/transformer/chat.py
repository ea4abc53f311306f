"""A chat model continues one text, in which a template marks who is speaking."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from explorer.analysis.chat import LONGEST_REPLY, Chat, Reply, find_keenest_heads, hold_chat
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Bars, Click, Text
from explorer.jobs.chatting import reply_to
from explorer.jobs.requests import Request
from explorer.models.chatting import Chatting
from explorer.models.sampling import Sampling
from explorer.views.common.heads import name_of
from explorer.views.common.passages import tell_if_not_english
from explorer.views.page import Page
from explorer.views.transformer import chat_sentences
from explorer.views.transformer.chat_model import choose_chat_model, find_chat_model
from explorer.views.transformer.experiments import QUESTION
from explorer.views.transformer.panels.chat import Conversation, GrowingCache

ATTENTION = {"head": "The keenest head", "mean": "Mean of all heads"}
MOST_LATER_QUESTIONS = 2
MOST_CHARACTERS = 2000
MOST_COMPARED = 20  # Tokens.
LEAST_SHADE = 0.1  # The darkest shade stands for at least this weight.


@dataclass(frozen=True)
class Comparison:
    """The same chat with one thing undone."""

    chat: Chat
    title: str


def chat(page: Page) -> Figure:
    asked = choose_chat(page)
    with page.popover():
        attention = page.buttons("attention", "Attention", ATTENTION)
        name = choose_chat_model(page)
    page.step(LONGEST_REPLY)
    check_chat(page, asked)
    folder = find_chat_model(page, name)

    comparison = choose_comparison(asked)
    requests = [ask(page, "chat", folder, asked)]
    if comparison:
        requests.append(ask(page, "chat to compare", folder, comparison.chat))
    else:
        page.give_up("chat to compare")
    reply, *others = (each.result for each in page.wait_for(requests, f"{name} is replying"))

    page.step(len(reply.steps))
    beside = [other_reply(others[0], reply, comparison.title)] if comparison else []
    return Figure(
        build_frames(reply, asked, beside, is_mean=attention == "mean"),
        pace=900,
        notes=chat_sentences.notes(reply, asked, is_mean=attention == "mean"),
        maths=chat_sentences.work_out(reply),
        code=[Chatting.reply, hold_chat, find_keenest_heads],
    )


def choose_chat(page: Page) -> Chat:
    first = page.text("question", "Question", QUESTION, resets=["step"])
    later = page.text("then", "Then ask", resets=["step"])
    system = page.text("system", "System prompt", resets=["step"])
    is_bare = page.switch("bare", "No template", resets=["step"])
    with page.popover():
        temperature = page.float_slider(
            "heat", "Temperature", 0, least=0, most=2, step=0.1, resets=["step"]
        )
        seed = page.seed(resets=["step"])
    questions = [first.strip(), *(each.strip() for each in later.split("|") if each.strip())]
    return Chat(
        tuple(questions),
        system=system.strip() or None,
        template=not is_bare,
        sampling=Sampling(temperature),
        seed=seed if temperature else 0,
    )


def check_chat(page: Page, asked: Chat) -> None:
    """What can be refused without the model waits in no line."""
    if not asked.questions[0]:
        raise InputError("There is nothing to reply to yet. Type a question.")
    if len(asked.questions) > 1 + MOST_LATER_QUESTIONS:
        raise InputError(f"Ask at most {MOST_LATER_QUESTIONS} more questions, with | between them.")
    typed = " ".join([asked.system or "", *asked.questions])
    if len(typed) > MOST_CHARACTERS:
        raise InputError("That is too long to draw. Shorten the questions or the system prompt.")
    page.credit_text(f"“{safe.shorten(' '.join(asked.questions), 120)}”")
    tell_if_not_english(page, typed)


def choose_comparison(asked: Chat) -> Comparison | None:
    if not asked.template:
        return Comparison(replace(asked, template=True), "With the template")
    if asked.system:
        return Comparison(replace(asked, system=None), "Without your system prompt")
    if len(asked.questions) > 1:
        alone = replace(asked, questions=asked.questions[-1:])
        return Comparison(alone, "Without the earlier turns")
    return None


def ask(page: Page, slot: str, folder: Path, asked: Chat) -> Request:
    task = partial(reply_to, folder, asked)
    return page.start(slot, "open models", ("chat", folder, asked), lambda: task)


def build_frames(reply: Reply, asked: Chat, beside: list[Text], *, is_mean: bool) -> list[Frame]:
    tokens = safe.visible_all(reply.tokens)
    weights = reply.mean_weights if is_mean else reply.head_weights
    # The first token is a sink, and would leave every other pale.
    limit = max(float(weights[:, 1:].max(initial=0)), LEAST_SHADE)
    to_its_step = Click("step", [max(at - reply.prompt_length, 0) for at in range(len(tokens))])
    cache = GrowingCache(tokens[:-1], reply.key_lengths, reply.value_lengths, reply.prompt_length)
    frames = []
    for step in range(len(reply.steps)):
        read = reply.prompt_length + step
        whose = "all heads" if is_mean else name_of(reply.heads[step])
        text = Conversation(
            tokens,
            reply.roles,
            reply.turn_starts,
            weights[step, :read],
            limit,
            title=f"The one text that the model reads, shaded by the attention of {whose}",
            clicks=[to_its_step],
            width=50,
            height=2.2,
        )
        frames.append(
            Frame(
                [[text, cache.filled_to(read)], [rivals(reply, step), *beside]],
                notice=chat_sentences.describe(reply, asked, step, is_mean=is_mean),
                label=f"Token {step + 1} of {len(reply.steps)}",
            )
        )
    return frames


def rivals(reply: Reply, step: int) -> Bars:
    return Bars(
        [safe.visible(token) for token in reply.steps[step].rivals],
        reply.steps[step].probabilities,
        lit=[reply.steps[step].written],
        most=1,
        title="The next token, and its rivals",
        width=19,
    )


def other_reply(other: Reply, reply: Reply, title: str) -> Text:
    shown = safe.visible_all(other.written)[:MOST_COMPARED]
    if other.written == reply.written:
        title += ", it says the same"
    else:
        title += (
            ", it says" if other.has_ended and len(shown) == len(other.written) else ", it begins"
        )
    return Text(shown, colours=["muted" for _ in shown], title=title, largest=1.5, width=19)
