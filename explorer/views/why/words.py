"""The text shaded by each word's effect, beside the same text shaded by the attention it got."""

import numpy as np

from explorer.analysis.question import logit_difference
from explorer.analysis.word_effects import (
    WordEffects,
    attention_to_words,
    find_mismatch,
    leave_each_out,
    without,
)
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Text
from explorer.figures.safe import Html
from explorer.shapes import Float
from explorer.views.common.formulas import Maths
from explorer.views.page import Page
from explorer.views.why.analysis.asked_words import is_blank
from explorer.views.why.controls import Asked, choose_question
from explorer.views.why.guesses import define_difference, guess_bars
from explorer.views.why.measuring import measure_words

Shares = Float[np.ndarray, " word"]
SMALL_EFFECT = 0.05


def which_words(page: Page) -> Figure:
    asked = choose_question(page)
    result = measure_words(page, asked)
    attention = attention_to_words(asked.trace.maps["self"], asked.question.position, result.words)

    notice = safe.sentences(
        describe_effects(asked, result), describe_attention(asked, result, attention)
    )
    return Figure(
        [Frame([guess_bars(asked), *shaded_texts(asked, result, attention)], notice)],
        notes=[cannot_show(asked), about_the_sink(asked, attention)],
        maths=[*define_difference(asked, result.difference), *work_out(result)],
        code=[leave_each_out, without, logit_difference, attention_to_words],
    )


def shaded_texts(asked: Asked, result: WordEffects, attention: Shares) -> list[Text]:
    text = asked.question.text
    labels = [
        safe.visible(f" {word.text}" if text[: word.start][-1:].isspace() else word.text)
        for word in result.words
    ]
    effects = [safe.number(effect, digits=1) for effect in result.effects]
    shares = [f"{share:.0%}" for share in attention]
    widest = max([*shares, *effects], key=len)  # So that the two texts break at the same words.
    by_effect = Text(
        labels,
        result.effects,
        quantity="effect",
        signed=True,
        limit=max(float(np.abs(result.effects).max()), 1),
        under=effects,
        room_under=widest,
        title="Effect: the lead that A loses without the word",
        caption="Red words help A, and blue ones hinder it.",
        largest=2.6,
        width=28,
    )
    by_attention = Text(
        labels,
        attention,
        quantity="attention",
        limit=float(attention.max()),
        under=shares,
        room_under=widest,
        title=f"Attention: what {asked.asker} gives the word",
        caption="The mean of all heads.",
        largest=2.6,
        width=28,
    )
    return [by_effect, by_attention]


def describe_effects(asked: Asked, result: WordEffects) -> Html:
    most = int(np.abs(result.effects).argmax())
    effect = result.effects[most]
    if abs(effect) < SMALL_EFFECT:
        lead = safe.number(result.difference, digits=1)
        return safe.fill("The lead of {} is {}. No one word moves it.", asked.comparison, lead)
    lead, left = safe.apart(safe.number, result.difference, result.difference - effect, digits=1)
    return safe.fill(
        "The lead of {comparison} is {lead}. What matters most is {word}: without it, the lead "
        "{moves} to {left}.",
        comparison=asked.comparison,
        lead=lead,
        word=name_word(result, most),
        moves="falls" if effect > 0 else "rises",
        left=left,
    )


def describe_attention(asked: Asked, result: WordEffects, attention: Shares) -> Html | str:
    if len(result.words) == 1 or np.abs(result.effects).max() < SMALL_EFFECT:
        return ""
    # A blank cannot be left out, so its effect of 0 says nothing.
    are_blank = [is_blank(asked.model, word.text) for word in result.words]
    mismatch = find_mismatch(np.where(are_blank, 0, attention), result.effects)
    if mismatch is None:
        return "Here, no word's attention is clearly at odds with its effect."
    idle, busy = mismatch
    is_sink = result.words[idle].tokens.start == 0
    more, less = safe.apart(safe.percent, attention[idle], attention[busy])
    small, large = safe.apart(safe.number, result.effects[idle], result.effects[busy], digits=1)
    return safe.fill(
        "<b>Attention is not effect:</b> {idle}{sink} gets {more} of it and has an effect of "
        "{small}, while {busy} gets {less} and has {large}.",
        idle=name_word(result, idle),
        sink=" (the first token, a “sink”)" if is_sink else "",
        more=more,
        small=small,
        busy=name_word(result, busy),
        less=less,
        large=large,
    )


def name_word(result: WordEffects, at: int) -> Html:
    word = result.words[at]
    places = [place for place, each in enumerate(result.words) if each.text == word.text]
    which = {places[0]: "the first ", places[-1]: "the last "}.get(at, "one ")
    return safe.fill("{}{}", which if len(places) > 1 else "", safe.word(word.text))


def cannot_show(asked: Asked) -> str:
    if asked.model.family == "encoder":
        harm = "A word is left out by putting blanks over it, which leaves the model more to guess"
    else:
        harm = (
            "Leaving a word out also moves the later words and can make the text ungrammatical, "
            "which may be what the model reacts to"
        )
    return (
        f"What this cannot show: how a word is used. {harm}. And where two words say the same "
        "thing, each can seem not to matter."
    )


def about_the_sink(asked: Asked, attention: Shares) -> str:
    if asked.trace.tokens[0] not in asked.model.specials:
        if len(attention) == 1 or attention.argmax() != 0:
            return ""
        return (
            "Heads rest on the first token when they have nothing to look for, whatever word it "
            "is. Such a token is called a “sink”."
        )
    rest = 1 - float(attention.sum())
    if rest < 0.005:
        return ""
    return (
        f"The other {safe.percent(rest)} of the attention goes to the model's special tokens, such "
        "as the first, a “sink” where heads rest when they have nothing to look for."
    )


def work_out(result: WordEffects) -> Maths:
    most = int(np.abs(result.effects).argmax())
    effect = result.effects[most]
    return [
        safe.fill("The model reads the text again without {}:", safe.word(result.words[most].text)),
        Latex(
            r"\text{effect} = \text{lead} - \text{lead without the word} = "
            f"{result.difference:.3f} - ({result.difference - effect:.3f}) = {effect:.3f}"
        ),
    ]
