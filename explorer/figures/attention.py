"""One head's attention as a panel, and one of its rows in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.attention.trace import AttentionMap, Prediction
from explorer.figures import safe
from explorer.figures.panels import Axis, Heat, Panel
from explorer.figures.safe import Html
from explorer.figures.tables import Live, Masked, Numbers
from explorer.shapes import Float

QUERY_TITLE = "query: the token that looks"
KEY_TITLE = "key: the token looked at"


def weight_map(
    attention: AttentionMap,
    head: tuple[int, int],
    query: int | None = None,
    key: int | None = None,
    **options: Any,
) -> Heat:
    queries = safe.visible_all(attention.query_tokens)
    keys = safe.visible_all(attention.key_tokens)
    return Heat(
        masked_weights(attention, head),
        rows=Axis(queries, QUERY_TITLE, colour="query", chosen=query),
        columns=Axis(keys, KEY_TITLE, colour="key", chosen=key),
        **options,
    )


def masked_weights(
    attention: AttentionMap, head: tuple[int, int]
) -> Float[np.ndarray, "query key"]:
    """NaN where the mask hides a key, which is drawn differently from a weight of 0."""
    return np.where(np.isinf(attention.mask), np.nan, attention.weights[head])


def weight_table(
    queries: Sequence[str],
    keys: Sequence[str],
    weights: Float[np.ndarray, "query key"] | Live,
    name: str | Live = "Attention weights",
) -> Numbers:
    return Numbers(["weight", keys], [queries, weights], name=name)


@dataclass(frozen=True)
class Guesses:
    """A `Prediction` with its tokens as they are drawn."""

    guesses: Sequence[tuple[str, float]]
    actual: str | None

    @classmethod
    def of(cls, prediction: Prediction) -> "Guesses":
        guesses = [(safe.visible(token), share) for token, share in prediction.guesses]
        return cls(guesses, prediction.actual and safe.visible(prediction.actual))


@dataclass(frozen=True)
class AttendedText:
    tokens: Sequence[str]
    weights: Float[np.ndarray, "query key"]  # NaN where the mask hides a key.


@dataclass(frozen=True)
class Arcs(Panel):
    """Arcs over a sentence or two, from the place that is clicked, beside any guesses after it."""

    params = ("token",)

    sentences: Sequence[AttendedText]
    notices: Sequence[Html]  # What to notice at each place in the longest.
    heading: str = ""
    predictions: Sequence[Guesses] = ()  # After each token of the first.

    def table(self) -> Numbers:
        return self._weights(0, "Attention weights")

    def further_tables(self) -> list[Numbers]:
        if self.sentences[1:]:
            return [self._weights(1, "Attention weights in the other sentence")]
        rows = (
            [token, *guess]
            for token, prediction in zip(self.sentences[0].tokens, self.predictions, strict=False)
            for guess in prediction.guesses
        )
        return [Numbers(["token", "next token", "probability"], *rows, name="What comes next")]

    def _weights(self, order: int, name: str) -> Numbers:
        text = self.sentences[order]
        cells = text.weights.astype(object)
        cells[np.isnan(text.weights)] = Masked()  # So that each row still adds up to 1.
        return weight_table(text.tokens, text.tokens, Live(f"weights {order}", cells), name)


def name_token(tokens: Sequence[str], position: int) -> Html:
    """A token in a sentence. One that only goes on with a character is named by that character.

    >>> name_token(["·caf", "é", "⋯"], 2).text
    '⋯é'
    """
    name = tokens[position]
    if name == safe.REST:
        begun = (token for token in reversed(tokens[:position]) if token != safe.REST)
        name += next(begun, "")[-1:]
    return safe.word(name)


def describe_row(
    queries: Sequence[str],
    keys: Sequence[str],
    query: int,
    weights: Float[np.ndarray, " key"],
    *,
    sinks: bool = True,
) -> Html:
    """Where one query's attention goes. A hidden key's weight is NaN.

    In self-attention `keys` is the same list as `queries`. With `sinks`, the first key is the
    model's first token, where heads put the weight that they have no use for.

    `describeRow` in static/drawing/attention.js is its twin, for rows too many to send in words.
    """
    asker = name_token(queries, query)
    first = safe.word(keys[0])
    if np.isnan(weights[1:]).all():
        return safe.fill(
            "{} can see only {}, and gives it {}.", asker, first, safe.percent(float(weights[0]))
        )
    best = 1 + int(np.nanargmax(weights[1:]))
    target = name_token(keys, best)
    if best == query and keys is queries:
        target = Html("itself")
    elif keys.count(keys[best]) > 1:
        target += safe.fill(" (token {})", best)

    share = safe.percent(float(weights[best]))
    parked = safe.percent(float(weights[0]))
    plainly = "{asker} gives {share} of its attention to {target}."
    if not weights[0] > weights[best]:
        return safe.fill(plainly, asker=asker, share=share, target=target)
    if not sinks:
        return safe.fill(plainly, asker=asker, share=parked, target=first)
    return safe.fill(
        "{asker} gives {parked} to {first} (a “sink”, where heads park weight they have no use "
        "for), and then most, {share}, to {target}.",
        asker=asker,
        parked=parked,
        first=first,
        share=share,
        target=target,
    )
