"""What the Chat view says of a reply."""

from explorer.analysis.chat import LONGEST_REPLY, TEMPLATE, Chat, Reply
from explorer.figures import safe
from explorer.figures.safe import Html, Sentence
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import name_of
from explorer.views.transformer.cache import ABOUT_THE_CACHE, size_of_a_column, work_saved

SINK = 0.3  # A first token that gets this much is named as one.
WORTH_NAMING = 0.05  # Of a question that gets less, no token is named.


def describe(reply: Reply, asked: Chat, step: int, *, is_mean: bool) -> Html:
    choice = describe_choice(reply, step)
    if step == 0 and not asked.template:
        opening = "With no template, nothing marks who speaks, or where a reply is to begin."
        return safe.sentences(opening, choice)
    if step == 0:
        added = f"{safe.count(reply.roles.count(TEMPLATE), 'token')} to mark who speaks"
        if "system" in reply.roles and not asked.system:
            added += ", and a system prompt"
        opening = (
            f"To the model, a chat is one text to continue. A <i>template</i> has added {added}."
        )
        return safe.sentences(Html(opening), choice)
    return safe.sentences(choice, describe_attention(reply, step, is_mean=is_mean))


def describe_choice(reply: Reply, step: int) -> Html:
    odds = reply.steps[step]
    rival = 1 if odds.written == 0 else 0
    if reply.has_ended and step + 1 == len(reply.steps):
        template = "The model ends its turn at once," if step == 0 else "The model ends its turn"
        template += " by writing the token {token} at {share}."
    elif odds.written == 0:
        template = "The model writes {token} at {share}, ahead of {rival} at {rivals_share}."
    else:
        template = "The model draws {token} at {share}, though {rival} had {rivals_share}."
    return safe.fill(
        template,
        token=safe.word(safe.visible(odds.rivals[odds.written])),
        share=safe.percent(float(odds.probabilities[odds.written])),
        rival=safe.word(safe.visible(odds.rivals[rival])),
        rivals_share=safe.percent(float(odds.probabilities[rival])),
    )


def describe_attention(reply: Reply, step: int, *, is_mean: bool) -> Sentence:
    if not reply.question:  # The template changed the question, so that it was not found.
        return ""
    weights = (reply.mean_weights if is_mean else reply.head_weights)[step]
    share = min(float(weights[reply.question].sum()), 1)
    looker = "On average, a head" if is_mean else name_of(reply.heads[step]).capitalize()
    template = "{looker} gives the question {share} of its attention"
    template += ", the largest part to {token}." if share >= WORTH_NAMING else "."
    if weights[0] >= SINK and 0 not in reply.question:
        template += " It rests {sink} on the first token, a sink."
    favourite = max(reply.question, key=lambda at: weights[at])
    return safe.fill(
        template,
        looker=looker,
        share=safe.percent(share),
        token=safe.word(safe.visible(reply.tokens[favourite])),
        sink=safe.percent(float(weights[0])),
    )


def notes(reply: Reply, asked: Chat, *, is_mean: bool) -> list[Sentence]:
    shading = (
        "The shading is the mean over every head, from the framed token, which was read last."
        if is_mean
        else "The shading is one head's attention from the framed token, which was read last. The "
        f"head is chosen afresh at each step: of all {reply.head_count}, it takes most from one "
        "token of the question."
    )
    return [
        f"{shading} The solid token is being written, and the pale ones are still to come. "
        "Attention shows where the model looks, and is no proof of what it uses.",
        ABOUT_THE_CACHE,
        about_the_system_prompt(reply, asked),
        about_cuts(reply),
    ]


def about_the_system_prompt(reply: Reply, asked: Chat) -> Sentence:
    if asked.system or "system" not in reply.roles:
        return ""
    return safe.sentences(
        Html("The first turn is the <i>system prompt</i>, which the template put in unasked."),
        safe.in_app("Type another to replace it."),
    )


def about_cuts(reply: Reply) -> str:
    if reply.earlier_were_cut:
        return (
            f"A reply is stopped after {LONGEST_REPLY} tokens, so the model reads an earlier reply "
            "that is unfinished."
        )
    return "" if reply.has_ended else f"The reply is stopped after {LONGEST_REPLY} tokens."


def work_out(reply: Reply) -> Maths:
    prompt, steps = reply.prompt_length, len(reply.steps)
    return [
        *size_of_a_column(len(reply.key_lengths), reply.shared_heads, reply.d_head),
        *work_saved([prompt, *[1] * (steps - 1)], range(prompt, prompt + steps)),
    ]
