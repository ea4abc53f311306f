"""The panel that shows every head in small, and one of them in full."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.head_readings import HeadReading
from explorer.attention.readings import shrink
from explorer.figures import safe
from explorer.figures.attention import describe_row, weight_table
from explorer.figures.panels import Panel
from explorer.figures.safe import Html
from explorer.figures.tables import Live, Numbers
from explorer.shapes import Float

VIEWS = {"heatmap": "Heat map", "lines": "Lines", "text": "Text"}
WALKS = {"tokens": "By token", "heads": "By head"}
MOST_WEIGHTS = 1_300_000  # Beyond this, only the heads in view are sent exactly.
MOST_OVERLAID = 4
MOST_LINES = 24  # A longer text opens as shaded text.


@dataclass(frozen=True)
class Heads(Panel):
    """Heads are numbered in one run, layer by layer."""

    params = ("layer", "head", "token", "key", "view", "walk", "overlay", "tab")
    weight_fields = ("unmasked", "mask", "thumbnails")

    queries: Sequence[str]
    keys: Sequence[str] | None  # None when they are the queries.
    layers: int
    heads: int  # In each layer.
    opened: int  # The head that is drawn in full at first.
    sent: Sequence[int]  # The heads whose exact weights go to the browser.
    # Only the weights that the mask leaves: half as much to send, under a causal mask.
    unmasked: Float[np.ndarray, "sent cell"]
    mask: Float[np.ndarray, "query key"]
    thumbnails: Float[np.ndarray, "head row column"]
    small: Sequence[int]  # The rows and columns of a thumbnail.
    names: Sequence[str]
    habits: Sequence[str]  # A sentence on each head.
    sinks: bool  # Whether the first key is the model's first token.
    workable: bool  # Whether a weight here is one head's own, and can be worked out.
    views: dict[str, str]
    walks: dict[str, str]
    least: float = 0  # In a head other than `opened`, a smaller weight may have been sent as 0.

    def weights_of(self, index: int) -> Float[np.ndarray, "query key"]:
        """One of the heads that are sent, with NaN where the mask hides a key."""
        weights = np.full(self.mask.shape, np.nan, dtype=np.float32)
        weights[self.mask == 0] = self.unmasked[self.sent.index(index)]
        return weights

    def describe(self, token: int) -> Html:
        """What `explain` in panels/heads.js says on opening."""
        weights = self.weights_of(self.opened)[token]
        row = describe_row(
            self.queries, self.keys or self.queries, token, weights, sinks=self.sinks
        )
        name = self.names[self.opened]
        return safe.sentences(name and f"{name}:", row, self.habits[self.opened])

    def table(self) -> Numbers:
        weights = Live("weights", self.weights_of(self.opened))
        name = Live("name", self.names[self.opened] or "Attention weights")
        return weight_table(self.queries, self.keys or self.queries, weights, name)

    def further_tables(self) -> list[Numbers]:
        if not any(self.habits):
            return []
        return [Numbers(["head", "habit"], [self.names, self.habits], name="Every head")]


def usual_view(queries: Sequence[str], keys: Sequence[str]) -> str:
    return "lines" if max(len(queries), len(keys)) <= MOST_LINES else "text"


def heads_panel(
    reading: HeadReading,
    *,
    opened: tuple[int, int],
    overlay: Sequence[float],
    names: Sequence[str],
    habits: Sequence[str],
    send_all: bool = False,
    sinks: bool = True,
) -> Heads:
    layers, heads, *size = reading.weights.shape
    weights = reading.weights.reshape(layers * heads, *size)
    first = opened[0] * heads + opened[1]
    sent = list(range(len(weights)))
    exact = weights
    if weights.size > MOST_WEIGHTS and not send_all:
        in_view = dict.fromkeys([first, *overlay[-MOST_OVERLAID:]])
        sent = [int(index) for index in in_view if index in sent]
        exact = weights[sent]
    side = 64 if len(weights) <= 16 else 32
    is_hidden = shrink(reading.mask, side) < 0
    return Heads(
        queries=safe.visible_all(reading.queries),
        keys=None if reading.is_self_attention else safe.visible_all(reading.keys),
        layers=layers,
        heads=heads,
        opened=first,
        sent=sent,
        unmasked=exact.reshape(len(sent), -1).compress(reading.mask.ravel() == 0, axis=1),
        mask=reading.mask,
        thumbnails=np.where(is_hidden, np.nan, shrink(weights, side)),
        small=is_hidden.shape,
        names=names,
        habits=habits,
        sinks=sinks and reading.has_first_token,
        workable=reading.combine == "heads" and not reading.is_regrouped,
        views=VIEWS,
        walks=WALKS,
    )
