"""What a token gains from one part of the model, in words."""

import numpy as np

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.views.transformer.analysis.journey import ComparedGuesses, Sublayer
from explorer.views.transformer.followed import Followed

WORTH_NAMING = 0.1  # A share of what attention brings.


def describe_taking(followed: Followed, part: Sublayer) -> Html:
    """The token that attention brings most from, and a second if it counts."""
    assert part.shares is not None
    shares = part.shares[followed.token]
    first, *others = np.argsort(-shares).tolist()
    named = [first, *(key for key in others[:1] if shares[key] >= WORTH_NAMING)]
    sources = [
        safe.fill("{} ({})", name_key(followed, part, key), safe.percent(shares[key]))
        for key in named
    ]
    return safe.fill(
        "{token} takes most from {sources}.",
        token=safe.word(followed.tokens[followed.token]),
        sources=safe.join(sources, " and "),
    )


def name_key(followed: Followed, part: Sublayer, key: int) -> Html:
    if part.kind == "attention" and key == followed.token:
        return Html("itself")
    word = safe.word(followed.keys_of(part)[key])
    return safe.fill("{}, the “sink” for spare weight", word) if key == 0 else word


def describe_change(guesses: ComparedGuesses) -> Html:
    """`guesses.others` are those of one step before."""
    best = safe.word(safe.visible(guesses.tokens[0]))
    now = safe.percent(guesses.probabilities[0])
    if guesses.other_best != guesses.tokens[0]:
        before = safe.word(safe.visible(guesses.other_best))
        return safe.fill("The best guess changes from {} to {} ({}).", before, best, now)
    change = safe.change(safe.percent, guesses.others[0], guesses.probabilities[0])
    return safe.fill("The best guess, {}, {}.", best, change)
