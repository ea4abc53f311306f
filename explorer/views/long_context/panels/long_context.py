"""The pictures of long context: how far a token reaches, what scoring costs, and a state."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Bool, Float


@dataclass(frozen=True)
class Track:
    """One kind of model, and the tokens that can reach the asking token in it."""

    name: str
    about: str
    hops: Float[np.ndarray, " token"]  # How many layers each needs. NaN is out of reach.
    carried: Bool[np.ndarray, " token"]  # Those that come by `carrier`, and not by attention.
    carrier: str
    result: str
    detail: str = ""  # Under the result.
    is_success: bool = False
    weights: Float[np.ndarray, " token"] | None = None  # For the tips.
    # For each query, the first key that it attends to, and the first that is carried to it.
    mask: Float[np.ndarray, "query 2"] | None = None


@dataclass(frozen=True)
class ReachTracks(Panel):
    tracks: Sequence[Track]
    tokens: Sequence[str]
    asking: int
    asking_name: str
    wanted: int | None = None  # A token that is marked in every track.
    wanted_name: str = ""

    def table(self) -> Numbers:
        rows = ([track.name, track.result, track.detail, track.hops[None]] for track in self.tracks)
        return Numbers(["layers needed", "result", "detail", self.tokens], *rows)


@dataclass(frozen=True)
class ScoreTiles(Panel):
    """The square of all scores, in tiles as wide as the window, around those of shorter texts."""

    lengths: Sequence[int]  # The last is the text's.
    window: int
    full_colour: str
    window_colour: str

    def table(self) -> Numbers:
        rows = ([length, length**2, length * 2 * self.window] for length in self.lengths)
        return Numbers(["tokens", "scores: full", "scores: window"], *rows)


@dataclass(frozen=True)
class StateLinks(Panel):
    """The state's vectors above one block's tokens, with the strongest links between them."""

    weights: Float[np.ndarray, "state token"]
    tokens: Sequence[str]
    links: Sequence[tuple[int, int]]  # A state vector and a token each, strongest first.
    into_state: bool
    block: int
    blocks: int

    def table(self) -> Numbers:
        return Numbers(["state vector", self.tokens], [range(len(self.weights)), self.weights])
